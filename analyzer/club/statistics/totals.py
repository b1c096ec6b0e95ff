"""From the totals kept with each game to the value of each figure. No hand is loaded for this."""

import numpy as np
import pandas as pd

from analyzer.club.data import ClubData, remembered
from analyzer.club.rows import GameKind
from analyzer.club.rows.tallies import TOTAL_COLUMNS
from analyzer.club.statistics import intervals
from analyzer.club.statistics.catalogue import figures_for
from analyzer.club.statistics.figure import GAME_TALLIES, Figure, Unit


def of_player(table: pd.DataFrame, player: str | None) -> pd.DataFrame:
    return table if player is None else table[table["player"] == player]


@remembered
def seat_games(data: ClubData) -> pd.DataFrame:
    """One row for each seat of each game, in order of play, with the date and how it ended."""
    _ = data.kind
    seats = data.seats
    place, score = seats["place"], seats["score"]
    return seats[["game", "seat", "player", "name", "score", "place", "result"]].assign(
        date=data.games.set_index("game")["date"].reindex(seats["game"]).to_numpy(),
        first=place == 1,
        top_two=place <= 2,
        last=(place > 1) & (place == place.groupby(seats["game"]).transform("max")),
        bust=score < 0,
    )


@remembered
def seat_totals(data: ClubData) -> pd.DataFrame:
    """The same rows as `seat_games`, as numbers that can be added up in any grouping."""
    games = seat_games(data)
    columns = {name: data.seats[name].to_numpy() for name in (*TOTAL_COLUMNS, "chombos")}
    for tally in GAME_TALLIES.values():
        values = games[tally.column].to_numpy(float, na_value=np.nan)
        known = np.nan_to_num(values)
        columns |= zip(tally.columns, (known, ~np.isnan(values), known**2), strict=False)
    places = games["place"].to_numpy(float, na_value=np.nan)
    columns |= {f"place_{place}": places == place for place in range(1, data.kind.rules.seats + 1)}
    columns["unfinished_games"] = np.isnan(places)
    return pd.DataFrame(columns, index=games.index, copy=False)  # they are most of a club's memory


def estimate(
    figure: Figure, sums: pd.DataFrame, kind: GameKind, all_seats: bool = False
) -> intervals.Estimate:
    """The figure for each row of summed `seat_totals`."""
    total, of, *squares = (sums[column] for column in figure.source.columns)
    if figure.unit is Unit.RATE:
        # One draw seen from four seats is still one observation.
        repeats = kind.rules.seats if all_seats and figure.shared else 1
        return intervals.share(total / repeats, of / repeats)
    if figure.tally == "places":
        return intervals.place(total, of, kind.rules.seats)
    value, low, high = intervals.mean(total, of, squares[0])
    may_be_negative = figure.unit in (Unit.SIGNED, Unit.SIGNED_TENTHS) or figure.per_game
    return intervals.Estimate(value, low if may_be_negative else np.maximum(low, 0), high)


def figure_table(data: ClubData, player: str | None = None) -> pd.DataFrame:
    """Every figure by its key: value, low, high, count (the numerator), of, and houou."""
    own = seat_totals(data).loc[of_player(seat_games(data), player).index]
    sums, kind = own.sum().to_frame().T, data.kind
    rows = {}
    for figure in figures_for(kind):
        count, of = (sums[column].iloc[0] for column in figure.source.columns[:2])
        value, low, high = (array[0] for array in estimate(figure, sums, kind, player is None))
        rows[figure.key] = (value, low, high, count if of else None, of, figure.published(kind))
    columns = ["value", "low", "high", "count", "of", "houou"]
    return pd.DataFrame(list(rows.values()), index=list(rows), columns=columns, dtype=float)
