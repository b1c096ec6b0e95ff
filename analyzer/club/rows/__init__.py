"""Tidy rows made from a replay: all that the club's statistics need of a game.

Rows are keyed by seat, never by name. None means "not recorded" or "does not apply".
"""

from analyzer.club.kinds import GameKind, game_kind
from analyzer.club.rows.game import game_rows
from analyzer.club.rows.tables import (
    TABLES,
    GameRow,
    GameRows,
    HandRow,
    PatternRow,
    SeatRow,
)

__all__ = [
    "TABLES",
    "GameKind",
    "GameRow",
    "GameRows",
    "HandRow",
    "PatternRow",
    "SeatRow",
    "game_kind",
    "game_rows",
]
