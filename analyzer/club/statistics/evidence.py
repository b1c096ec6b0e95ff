"""From a figure to the hands and games behind it. Each row says where in which replay it is."""

import numpy as np
import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.statistics.catalogue import FIGURES
from analyzer.club.statistics.figure import Unit
from analyzer.club.statistics.totals import of_player, seat_games


def is_true(column: pd.Series) -> "pd.Series[bool]":
    return column.fillna(False).astype(bool)


def own_hands(data: ClubData, player: str | None) -> pd.DataFrame:
    _ = data.kind
    return of_player(data.hands, player)


def listed(data: ClubData, rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with the date and depth of their games, the latest game, hand and move first."""
    order = pd.Index(data.games["game"]).get_indexer(pd.Index(rows["game"]))
    games = data.games.iloc[order]
    rows = rows.assign(date=games["date"].to_numpy(), depth=games["depth"].to_numpy())
    moments = [-rows[key].to_numpy(float) for key in ("event", "hand") if key in rows]
    return rows.take(np.lexsort([*moments, -order])).reset_index(drop=True)


def hands_behind(data: ClubData, key: str, player: str | None = None) -> pd.DataFrame:
    """The hands that a rate counts or an average is taken over; for a figure of games, games."""
    figure = FIGURES[key]
    tally = figure.source
    rows = of_player(seat_games(data), player) if figure.per_game else own_hands(data, player)
    column = rows[tally.column]
    keep = is_true(column) if figure.unit is Unit.RATE else column.notna()
    rows = rows[keep & is_true(rows[tally.among]) if tally.among else keep]
    if not figure.per_game:
        rows = rows.assign(event=rows[figure.event].fillna(rows["event"]).astype(int))
    return listed(data, rows)


def game_list(data: ClubData, player: str | None = None) -> pd.DataFrame:
    """Every seat of the games that the player was in: the latest game first, then by place."""
    seats = seat_games(data)
    seats = seats[seats["game"].isin(of_player(seats, player)["game"])]
    return listed(data, seats.sort_values("place", kind="stable"))
