"""Change over time. Games without a date are in no period."""

from collections.abc import Sequence

import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.statistics.catalogue import FIGURES
from analyzer.club.statistics.totals import estimate, of_player, seat_games, seat_totals

# The longest span of days that each period serves, which keeps a chart to a few dozen points.
_PERIODS = ((21, "D"), (120, "W"), (1100, "M"), (2900, "Q"))


def periods(data: ClubData, player: str | None, dates: pd.Series) -> pd.Series:
    """The first day of each date's day, week, month, quarter or year, as suits the time played."""
    played = of_player(seat_games(data), player)["date"]
    span = played.max() - played.min()
    days = 0 if pd.isna(span) else span.days
    size = next((size for longest, size in _PERIODS if days <= longest), "Y")
    return pd.Series(dates.dt.to_period(size).dt.start_time, name="period")


def progress(data: ClubData, players: Sequence[str]) -> pd.DataFrame:
    """Each one's running `total` of results after each game, and its `number` among theirs."""
    seats = seat_games(data)
    seats = seats[seats["player"].isin(players) & seats["result"].notna()]
    results = seats.groupby("player")["result"]
    return seats[["game", "date", "player", "place", "result"]].assign(
        number=results.cumcount() + 1, total=results.cumsum().round(3)
    )


def trend(data: ClubData, key: str, player: str | None = None) -> pd.DataFrame:
    """A figure by period: value, low, high and of. Periods that do not record it are left out."""
    figure, seats = FIGURES[key], of_player(seat_games(data), player)
    own = seat_totals(data).loc[seats.index, list(figure.source.columns)]
    sums = own.groupby(periods(data, player, seats["date"])).sum()
    columns = estimate(figure, sums, data.kind, player is None)._asdict()
    columns["of"] = sums[f"{figure.tally}_of"]
    return pd.DataFrame(columns, index=sums.index).dropna(subset="value")


def activity(data: ClubData, player: str | None = None) -> pd.DataFrame:
    """By period: how many games were played, and by how many members."""
    seats = of_player(seat_games(data), player)
    by_period = seats.groupby(periods(data, player, seats["date"]))
    return by_period.agg(games=("game", "nunique"), players=("player", "nunique"))
