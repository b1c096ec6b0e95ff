"""Review notes graded as an inaccuracy or worse, per 100 reviewed hands.

A hand counts for a seat if its game is reviewed and the record shows that seat's tiles.
"""

import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.statistics import intervals
from analyzer.club.statistics.evidence import listed
from analyzer.club.statistics.totals import of_player, seat_games
from analyzer.club.statistics.trends import periods
from analyzer.review import names
from analyzer.review.results import Grade

GRADES = [grade.value for grade in Grade if grade is not Grade.INFO]
GRADE_NAMES = {grade: names.GRADE_NAMES[grade] for grade in GRADES}


def _reviewed_seats(data: ClubData, player: str | None) -> pd.DataFrame:
    seats = seat_games(data)[["game", "player", "date"]]
    seats = seats.assign(hands=data.seats["start_shanten_of"])
    return of_player(seats[seats["game"].isin(data.reviewed["game"])], player)


def _faults(data: ClubData, player: str | None) -> pd.DataFrame:
    notes = of_player(data.notes, player)
    return notes[notes["grade"].isin(GRADES) & notes["game"].isin(data.reviewed["game"])]


def _rates(count: pd.Series, of: "pd.Series | int") -> pd.DataFrame:
    table = pd.DataFrame({"count": count, "of": of})
    return table.assign(**intervals.per_hundred(table["count"], table["of"])._asdict())


def _count(notes: pd.DataFrame, rows: str, column: str) -> pd.DataFrame:
    table = notes.groupby([rows, column], observed=True).size().unstack(fill_value=0)
    assert isinstance(table, pd.DataFrame)
    return table.set_axis(list(table.index)).set_axis(list(table.columns), axis=1)


def mistakes(data: ClubData, player: str | None = None) -> pd.DataFrame:
    """By note code, the commonest first: name, count, of, value, low, high and each grade."""
    grades = _count(_faults(data, player), "code", "grade").reindex(columns=GRADES, fill_value=0)
    table = _rates(grades.sum(axis=1), int(_reviewed_seats(data, player)["hands"].sum()))
    table = table.assign(name=[str(names.NOTE_NAMES[code]) for code in table.index]).join(grades)
    return table.sort_values("count", ascending=False, kind="stable")


def mistakes_by_player(data: ClubData) -> pd.DataFrame:
    """By member with reviewed hands: count, of, value, low, high and each grade."""
    hands = _reviewed_seats(data, None).groupby("player")["hands"].sum()
    hands = hands[hands > 0]
    grades = _count(_faults(data, None), "player", "grade")
    grades = grades.reindex(index=hands.index, columns=GRADES, fill_value=0)
    return _rates(grades.sum(axis=1), hands).join(grades)


def mistake_trend(data: ClubData, player: str | None = None) -> pd.DataFrame:
    """One row for each period and note code: period, code, name, count, of, value, low, high."""
    seats, notes = _reviewed_seats(data, player), listed(data, _faults(data, player))
    hands = seats["hands"].groupby(periods(data, player, seats["date"])).sum()
    hands = hands[hands > 0]
    counts = _count(notes.assign(period=periods(data, player, notes["date"])), "period", "code")
    counts = counts.reindex(hands.index, fill_value=0).rename_axis("period").reset_index()
    long = counts.melt("period", var_name="code", value_name="count")
    long = long.assign(name=[str(names.NOTE_NAMES[code]) for code in long["code"]])
    rates = _rates(long.pop("count"), pd.Series(hands.reindex(long["period"]).to_numpy()))
    return long.join(rates)


def notes_behind(
    data: ClubData, code: str | None = None, player: str | None = None
) -> pd.DataFrame:
    """The notes that are counted, of one kind or of all."""
    notes = _faults(data, player)
    return listed(data, notes if code is None else notes[notes["code"] == code])
