"""What a report covers, in words."""

import datetime
from typing import NamedTuple

import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.rows import GameKind
from analyzer.club.statistics.totals import of_player
from analyzer.engine.prose import counted

KIND_NAMES = {
    GameKind.RIICHI: "Riichi",
    GameKind.SANMA: "Three-player riichi",
    GameKind.HONG_KONG: "Hong Kong",
}
_DEPTHS = {
    "moves": "recorded move by move",
    "hands": "recorded hand by hand",
    "totals": "recorded as final scores only",
}


class Scope(NamedTuple):
    title: str
    above: str  # the line over the title
    below: str
    player: str | None
    parts: list[ClubData]  # one for each kind of game


def scope_of(data: ClubData, player: str | None) -> Scope:
    player = None if player is None else data.member(player)
    games = own_games(data, player)
    kinds = [kind for kind in data.kinds if (games["kind"] == kind.value).any()]
    club = data.name or "Mahjong club"
    season = [data.season.name] if data.season else []
    return Scope(
        title=player or club,
        above=f"{club} · Player report" if player else "Club report",
        below=" · ".join(filter(None, [*season, _span(games["date"].dropna())])),
        player=player,
        parts=[data.select(kind) for kind in kinds],
    )


def own_games(data: ClubData, player: str | None) -> pd.DataFrame:
    return data.games[data.games["game"].isin(of_player(data.seats, player)["game"])]


def day(date: datetime.date) -> str:
    return f"{date.day} {date:%b %Y}"


def coverage(data: ClubData, player: str | None) -> str:
    """How deeply the games are recorded, and what else a reader must know to trust the figures."""
    games = own_games(data, player)
    depths = [(int((games["depth"] == key).sum()), words) for key, words in _DEPTHS.items()]
    text = ", ".join(f"{counted(count, 'game')} {words}" for count, words in depths if count) + "."
    seats = data.seats[data.seats["game"].isin(games["game"])].drop_duplicates("game")
    placed = seats["place"].notna()
    for count, words in (
        (games["simulated"].sum(), "Simulated games"),
        ((~games["finished"]).sum(), "Unfinished, so without a result or places"),
        (games["finished"].sum() - placed.sum(), "Without final scores, so in no standings"),
        ((placed & seats["result"].isna()).sum(), "Without a known uma, so adding to no result"),
        ((games["findings"] > 0).sum(), "Counted although a rule was broken"),
    ):
        if count:
            text += f" {words}: {count:,}."
    return text


def _span(dates: pd.Series) -> str:
    ends = dict.fromkeys(map(day, (dates.min(), dates.max()))) if len(dates) else {}
    return " to ".join(ends)
