"""A game's rows as one compressed piece of CSV.

Arrow reads a whole club's pieces many times faster than Python fetches as many SQLite rows, and
a new column needs no migration.
"""

import csv
import io
import zlib
from collections.abc import Sequence
from typing import NamedTuple


class Packed(NamedTuple):
    rows: int
    data: bytes


def pack(rows: Sequence[Sequence[object]]) -> Packed:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return Packed(len(rows), zlib.compress(text.getvalue().encode(), 3))
