"""The hands of some games as one DataFrame, for people who do their own statistics."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from analyzer.engine.replay import Replay

if TYPE_CHECKING:
    import pandas as pd


def hand_table(replays: Iterable[Replay]) -> "pd.DataFrame":
    """One row for each seat in each hand. What is not recorded, or does not apply, is missing.

    `game` counts the replays from 0, and `kind` is "riichi", "sanma" or "hong-kong". `player` is
    missing for a seat called NoName or one that shares its name with another at the table.
    """
    from analyzer.club.data import ClubData

    data = ClubData.from_replays(replays)
    games = data.games[["game", "date", "kind"]].sort_values("game")
    table = games.merge(data.hands, on="game")
    table.insert(3, "player", table.pop("player"))
    return table
