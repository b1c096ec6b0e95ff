"""Records and awards. A tie is shared, and an award that nobody has earned is not given."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from analyzer.club.data import ClubData, remembered
from analyzer.club.rows import GameKind
from analyzer.club.statistics.catalogue import FIGURES
from analyzer.club.statistics.evidence import hands_behind, listed, own_hands
from analyzer.club.statistics.figure import Unit, result_unit, written
from analyzer.club.statistics.patterns import hands_with_pattern, patterns_of, scoring_patterns
from analyzer.club.statistics.standings import regular_games, regulars
from analyzer.club.statistics.totals import seat_games, seat_totals
from parsers.model.patterns import DORA

_FEWEST = 3  # games with a win, for the award for their average

# Title, figure, whether the highest takes it, and what is said of the value.
_BY_FIGURE = (
    ("Steadiest", "average_place", False, "average place"),
    ("Sharpest attack", "win_rate", True, "of hands won"),
    ("Iron wall", "deal_in_rate", False, "of hands dealt in"),
    ("Heavy hitter", "average_win", True, "points a win"),
    ("Riichi devotee", "riichi_rate", True, "of hands in riichi"),
)
_DEALER, _COLLECTOR, _IPPATSU = "Dealer's pride", "Collector", "One shot"
_LIMITS = {"limit": "Limit hands", "yakuman": "Yakuman"}


class Award(NamedTuple):
    """A record set in one game or hand says where: that of the first of its `players`."""

    title: str
    players: tuple[str, ...]
    value: str
    detail: str
    game: int | None = None
    hand: int | None = None
    event: int | None = None
    seat: int | None = None


@remembered
def awards(data: ClubData) -> list[Award]:
    found = (*_for_figures(data), *_for_games(data), *_for_hands(data))
    return [award for award in found if award.players]


def award_rule(data: ClubData) -> str:
    return f"An award for a rate or an average takes {regular_games(data)} games that record it."


def behind_award(data: ClubData, award: Award) -> pd.DataFrame:
    """Its holders' hands that earned it or, for an award over games, their finished games."""
    figures = {title: key for title, key, _, _ in _BY_FIGURE}
    if award.title in figures:
        rows = hands_behind(data, figures[award.title])
    elif award.title in (_DEALER, _COLLECTOR, *_LIMITS.values()) or award.hand is not None:
        rows = hands_behind(data, "win_rate")
        limits = {title: limit for limit, title in _LIMITS.items()}
        if award.title in limits:
            rows = rows[rows["limit_name"] == limits[award.title]]
        elif award.title == _DEALER:
            rows = rows[rows["dealer"]]
        elif award.hand is not None:
            rows = rows[rows["value"] == rows.loc[rows["player"].notna(), "value"].max()]
    elif award.title == _IPPATSU:
        rows = hands_with_pattern(data, "ippatsu")
    else:
        rows = hands_behind(data, "average_place")
    return rows[rows["player"].isin(award.players)]


def best_hands(data: ClubData, player: str | None = None, count: int = 10) -> pd.DataFrame:
    """Members' most valuable wins, with the names of their `patterns`."""
    hands = own_hands(data, player)
    wins = hands[hands["value"].notna() & hands["player"].notna()]
    best = listed(data, wins.nlargest(count, ["value", "han"]))
    best["patterns"] = patterns_of(data, best)
    return best.sort_values(["value", "han"], ascending=False, kind="stable", ignore_index=True)


def _top(title: str, values: pd.Series, unit: Unit, detail: str, highest: bool = True) -> Award:
    values = values.dropna()
    best = values.max() if highest else values.min()
    return Award(title, tuple(values.index[values == best]), written(best, unit), detail)


def _record(title: str, rows: pd.DataFrame, column: str, unit: Unit, detail: str) -> Award:
    rows = rows[rows["player"].notna() & rows[column].notna()]
    best = rows[rows[column] == rows[column].max()]
    if best.empty:
        return Award(title, (), "", detail)
    first = best.iloc[0]
    where = {key: int(first[key]) for key in ("game", "hand", "event", "seat") if key in first}
    players = tuple(dict.fromkeys(best["player"]))
    return Award(title, players, written(first[column], unit), detail, **where)


def _most(title: str, players: pd.Series, detail: str) -> Award:
    counts = players.value_counts()
    return _top(title, counts[counts > 0], Unit.WHOLE, detail)


def _for_figures(data: ClubData) -> Iterator[Award]:
    table = regulars(data)
    recording = (seat_totals(data) > 0).groupby(seat_games(data)["player"]).sum().loc[table.index]
    for title, key, highest, detail in _BY_FIGURE:
        figure = FIGURES[key]
        if key in table:
            counted = recording[f"{figure.tally}_of"]
            # A game in which the player won nothing still records their wins.
            games = recording["wins_of"] if key == "average_win" else counted
            values = table.loc[(games >= regular_games(data)) & (counted >= _FEWEST), key]
            if values.nunique() > 1:  # there was a contest
                yield _top(title, values, figure.unit.of(data.kind), detail, highest)


def _for_games(data: ClubData) -> Iterator[Award]:
    seats = seat_games(data).dropna(subset=["player", "place"])
    if data.kind is GameKind.HONG_KONG:
        yield _record("Best game", seats, "result", result_unit(data.kind), "points in one game")
    else:
        yield _record("Best game", seats, "score", Unit.WHOLE, "points in one game")
    for title, broken, detail in (
        ("Winning streak", ~seats["first"], "first places in a row"),
        ("Survivor", seats["last"], "games in a row without a last place"),
    ):
        breaks = broken.astype(int).groupby(seats["player"]).cumsum()
        runs = (~broken).astype(int).groupby([seats["player"], breaks]).sum()
        longest = runs.groupby(level=0).max()
        yield _top(title, longest[longest > 1], Unit.WHOLE, detail)
    played = seats["player"].value_counts()
    if played.nunique() > 1:
        yield _top("Most devoted", played, Unit.WHOLE, "games played")


def _for_hands(data: ClubData) -> Iterator[Award]:
    hands = own_hands(data, None)
    wins = hands[hands["won"]]
    yield _record("Biggest hand", wins, "value", Unit.WHOLE, "points in one hand")
    yield _most(_DEALER, wins.loc[wins["dealer"], "player"], "won as dealer")
    patterns = scoring_patterns(data, None)
    yaku = patterns.loc[~patterns["pattern"].isin(DORA), ["player", "pattern"]].drop_duplicates()
    hong_kong = data.kind is GameKind.HONG_KONG
    yield _most(_COLLECTOR, yaku["player"], f"different {'patterns' if hong_kong else 'yaku'}")
    limit = "limit" if hong_kong else "yakuman"
    yield _most(_LIMITS[limit], wins.loc[wins["limit_name"] == limit, "player"], "won")
    ippatsu = patterns.loc[patterns["pattern"] == "ippatsu", "player"]
    yield _most(_IPPATSU, ippatsu, "won with ippatsu")
