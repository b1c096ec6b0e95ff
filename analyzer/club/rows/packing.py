"""A game's rows as CSV, the form in which they are kept and sent between processes.

Arrow reads a whole club's CSV many times faster than Python fetches as many SQLite rows, and a
new column needs no migration. `frames.frame` is the way back.
"""

import csv
import io
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from analyzer.club.rows.tables import TABLES, GameRows


class Packed(NamedTuple):
    rows: int
    data: bytes


def pack(rows: Sequence[Sequence[object]]) -> Packed:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return Packed(len(rows), text.getvalue().encode())


def pack_game(rows: GameRows) -> dict[str, Packed]:
    """By the name of each table."""
    tables: list[Sequence[Struct]] = [[rows.game], rows.seats, rows.hands, rows.patterns]
    return {name: pack([*map(astuple, table)]) for name, table in zip(TABLES, tables, strict=True)}
