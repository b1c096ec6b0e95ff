"""Records and awards. A tie is shared, and an award that nobody has earned is not given."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import pandas as pd

from analyzer.club.data import ClubData, remembered_in_words
from analyzer.club.statistics.catalogue import FIGURES
from analyzer.club.statistics.evidence import hands_behind, listed, own_hands
from analyzer.club.statistics.figure import Unit, result_unit, written
from analyzer.club.statistics.patterns import hands_with_pattern, patterns_of, scoring_patterns
from analyzer.club.statistics.standings import regular_games, regulars
from analyzer.club.statistics.totals import seat_games, seat_totals
from parsers.messages import msg, msg_n, numeral
from parsers.model.patterns import DORA

_FEWEST = 3  # games with a win, for the award for their average

Words = Callable[[str], str]
"""From a value as it is written to what an award says, which has that value in it."""

# fmt: off
# Title, figure, whether the highest takes it, and its words.
_BY_FIGURE: tuple[tuple[str, str, bool, Words], ...] = (
    (msg("Steadiest"), "average_place", False, lambda v: msg("{place} average place", place=v)),
    (msg("Sharpest attack"), "win_rate", True, lambda v: msg("{share} of hands won", share=v)),
    (msg("Iron wall"), "deal_in_rate", False, lambda v: msg("{share} of hands dealt in", share=v)),
    (msg("Heavy hitter"), "average_win", True, lambda v: msg("{points} points a win", points=v)),
    (msg("Riichi devotee"), "riichi_rate", True,
     lambda v: msg("{share} of hands in riichi", share=v)),
)
# fmt: on
_DEALER, _COLLECTOR, _IPPATSU = msg("Dealer's pride"), msg("Collector"), msg("One shot")
_LIMITS = {"limit": msg("Limit hands"), "yakuman": msg("Yakuman")}


class Award(NamedTuple):
    """A record set in one game or hand says where: that of the first of its `players`."""

    title: str  # its English names it in links
    players: tuple[str, ...]
    value: str
    detail: str  # the value in words: "12,000 points in one hand"
    game: int | None = None
    hand: int | None = None
    event: int | None = None
    seat: int | None = None


@remembered_in_words
def awards(data: ClubData) -> list[Award]:
    found = (*_for_figures(data), *_for_games(data), *_for_hands(data))
    return [award for award in found if award.players]


def award_rule(data: ClubData) -> str:
    return msg_n(
        "An award for a rate or an average takes {n} game that records it.",
        "An award for a rate or an average takes {n} games that record it.",
        regular_games(data),
    )


def behind_award(data: ClubData, award: Award) -> pd.DataFrame:
    """Its holders' hands that earned it or, for an award over games, their finished games."""
    figures = {title: key for title, key, _, _ in _BY_FIGURE}
    if award.title in figures:
        rows = hands_behind(data, figures[award.title])
    elif award.title in (_DEALER, _COLLECTOR, *_LIMITS.values()) or award.hand is not None:
        rows = hands_behind(data, "win_rate")
        limits: dict[str, str] = {title: limit for limit, title in _LIMITS.items()}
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
    best["patterns"] = [*map(str, patterns_of(data, best))]
    return best.sort_values(["value", "han"], ascending=False, kind="stable", ignore_index=True)


def _top(title: str, values: pd.Series, unit: Unit, words: Words, highest: bool) -> Award:
    values = values.dropna()
    best = values.max() if highest else values.min()
    value = written(best, unit)
    return Award(title, tuple(values.index[values == best]), value, words(value))


def _record(title: str, rows: pd.DataFrame, column: str, unit: Unit, words: Words) -> Award:
    rows = rows[rows["player"].notna() & rows[column].notna()]
    best = rows[rows[column] == rows[column].max()]
    if best.empty:
        return Award(title, (), "", "")
    first = best.iloc[0]
    where = {key: int(first[key]) for key in ("game", "hand", "event", "seat") if key in first}
    players, value = tuple(dict.fromkeys(best["player"])), written(first[column], unit)
    return Award(title, players, value, words(value), **where)


def _most(title: str, counts: pd.Series, words: Callable[[int], str], fewest: int = 1) -> Award:
    best = int(max([fewest, *counts]))
    return Award(title, tuple(counts.index[counts == best]), numeral(best), words(best))


def _for_figures(data: ClubData) -> Iterator[Award]:
    table = regulars(data)
    recording = (seat_totals(data) > 0).groupby(seat_games(data)["player"]).sum().loc[table.index]
    for title, key, highest, words in _BY_FIGURE:
        figure = FIGURES[key]
        if key in table:
            counted = recording[f"{figure.tally}_of"]
            # A game in which the player won nothing still records their wins.
            games = recording["wins_of"] if key == "average_win" else counted
            values = table.loc[(games >= regular_games(data)) & (counted >= _FEWEST), key]
            if values.nunique() > 1:  # there was a contest
                yield _top(title, values, figure.unit.of(data.kind), words, highest)


def _for_games(data: ClubData) -> Iterator[Award]:
    seats = seat_games(data).dropna(subset=["player", "place"])
    has_uma = data.kind.rules.has_uma
    column, unit = ("score", Unit.WHOLE) if has_uma else ("result", result_unit(data.kind))
    yield _record(
        msg("Best game"),
        seats,
        column,
        unit,
        lambda v: msg("{points} points in one game", points=v),
    )

    def longest(broken: pd.Series) -> pd.Series:
        breaks = broken.astype(int).groupby(seats["player"]).cumsum()
        runs = (~broken).astype(int).groupby([seats["player"], breaks]).sum()
        return runs.groupby(level=0).max()

    yield _most(
        msg("Winning streak"),
        longest(~seats["first"]),
        lambda n: msg_n("{n:,} first place in a row", "{n:,} first places in a row", n),
        fewest=2,
    )
    yield _most(
        msg("Survivor"),
        longest(seats["last"]),
        lambda n: msg_n(
            "{n:,} game without a last place", "{n:,} games in a row without a last place", n
        ),
        fewest=2,
    )
    played = seats["player"].value_counts()
    if played.nunique() > 1:
        yield _most(
            msg("Most devoted"),
            played,
            lambda n: msg_n("{n:,} game played", "{n:,} games played", n),
        )


def _for_hands(data: ClubData) -> Iterator[Award]:
    hands = own_hands(data, None)
    wins = hands[hands["won"]]
    yield _record(
        msg("Biggest hand"),
        wins,
        "value",
        Unit.WHOLE,
        lambda v: msg("{points} points in one hand", points=v),
    )
    as_dealer = wins.loc[wins["dealer"], "player"].value_counts()
    yield _most(
        _DEALER, as_dealer, lambda n: msg_n("{n:,} won as dealer", "{n:,} won as dealer", n)
    )
    patterns = scoring_patterns(data, None)
    yaku = patterns.loc[~patterns["pattern"].isin(DORA), ["player", "pattern"]].drop_duplicates()
    yield _most(_COLLECTOR, yaku["player"].value_counts(), data.kind.terms.pattern_count)
    limit = data.kind.terms.top_limit
    limits = wins.loc[wins["limit_name"] == limit, "player"].value_counts()
    yield _most(_LIMITS[limit], limits, lambda n: msg_n("{n:,} won", "{n:,} won", n))
    ippatsu = patterns.loc[patterns["pattern"] == "ippatsu", "player"].value_counts()
    yield _most(
        _IPPATSU, ippatsu, lambda n: msg_n("{n:,} won with ippatsu", "{n:,} won with ippatsu", n)
    )
