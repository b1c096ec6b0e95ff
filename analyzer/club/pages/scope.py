"""What a report covers, in words."""

from typing import NamedTuple

import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.statistics.totals import of_player
from analyzer.engine.state import Position
from parsers.messages import day, english, joined, msg, msg_n

_HANDS = (Position(wind, dealer, 0, 0, ()).label for wind in range(4) for dealer in range(4))
_HAND_LABELS = {english(label): label for label in _HANDS}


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
    club = data.name or msg("Mahjong club")
    season = data.season.name if data.season else ""
    whole = msg("Event report") if data.is_event else msg("Club report")
    return Scope(
        title=player or club,
        above=joined([club, msg("Player report")], " · ") if player else whole,
        below=joined([season, days_covered(games)], " · "),
        player=player,
        parts=[data.select(kind) for kind in kinds],
    )


def own_games(data: ClubData, player: str | None) -> pd.DataFrame:
    if player is None:
        return data.games
    return data.games[data.games["game"].isin(of_player(data.seats, player)["game"])]


def hand_label(stored: str) -> str:
    """Rows keep only the English of "East 1"."""
    return _HAND_LABELS.get(stored, stored)


def coverage(data: ClubData, player: str | None) -> str:
    """How deeply the games are recorded, and what else a reader must know to trust the figures."""
    games = own_games(data, player)
    moves, hands, totals = ((games["depth"] == key).sum() for key in ("moves", "hands", "totals"))
    first = (data.seats["seat"] == 0) & data.seats["game"].isin(games["game"])
    seats = data.seats.loc[first, ["place", "result"]]
    placed = seats["place"].notna()
    simulated, unfinished = games["simulated"].sum(), (~games["finished"]).sum()
    unscored = games["finished"].sum() - placed.sum()
    no_uma, broken = (placed & seats["result"].isna()).sum(), (games["findings"] > 0).sum()
    sentences = (
        msg_n("{n:,} game recorded move by move.", "{n:,} games recorded move by move.", moves),
        msg_n("{n:,} game recorded hand by hand.", "{n:,} games recorded hand by hand.", hands),
        msg_n(
            "{n:,} game recorded as final scores only.",
            "{n:,} games recorded as final scores only.",
            totals,
        ),
        msg("Simulated games: {n:,}.", n=simulated),
        msg("Games that are unfinished, and have no result or places: {n:,}.", n=unfinished),
        msg("Games that have no final scores, and are in no standings: {n:,}.", n=unscored),
        msg("Games that have no known uma, and add to no result: {n:,}.", n=no_uma),
        msg("Games that count although a rule was broken: {n:,}.", n=broken),
    )
    return joined(sentence for sentence in sentences if sentence.arguments["n"])


def days_covered(games: pd.DataFrame) -> str:
    if (dates := games["date"].dropna()).empty:
        return ""
    first, last = day(dates.min()), day(dates.max())
    return (
        first if first == last else msg("{first_day} to {last_day}", first_day=first, last_day=last)
    )
