"""Knowing a sheet again. Its rows tell that: two different sheets may well have one header."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from parsers.formats.sheets.cells import is_blank, number
from parsers.formats.sheets.grids import Grid, Row
from parsers.formats.sheets.sections import sections
from parsers.house_rules import choose_rules
from parsers.options import ReadOptions
from parsers.sheet_layout import Answer, KnownSheet, Layout, Topic

_MOST_MARKS = 24


class Recalled(NamedTuple):
    sheet: KnownSheet | None = None  # of which this is a later copy
    columns: tuple[Answer, ...] = ()  # or else, what was told of other sheets with its header

    def options(self, given: ReadOptions) -> ReadOptions:
        """What is given now wins."""
        layout = self.sheet.layout if self.sheet else Layout(answers=self.columns)
        layout = replace(layout, tables=(*given.layout.tables, *layout.tables))
        rules = choose_rules(self.sheet.rules) if self.sheet and self.sheet.rules else None
        return replace(
            given, layout=layout.answered(*given.layout.answers), rules=given.rules or rules
        )


def mark(cells: Iterable[str]) -> str:
    """A row's fingerprint. It stays when columns move, or one is added for a new member."""
    filled = sorted(cell for cell in cells if not is_blank(cell) and number(cell) != 0)
    return "#" + hashlib.sha256("\n".join(filled).encode(errors="replace")).hexdigest()[:12]


def marks_of(rows: Sequence[Row]) -> tuple[str, ...]:
    some = rows[:: len(rows) // _MOST_MARKS + 1]
    return tuple(dict.fromkeys(mark(row.cells.values()) for row in some))


def recall(grids: Sequence[Grid], known: Sequence[KnownSheet]) -> Recalled:
    """The latest of the `known` comes last."""
    if not known:
        return Recalled()
    if any(table.across for sheet in known for table in sheet.layout.tables):
        grids = [*grids, *(grid.turned() for grid in grids)]
    marks = {mark(row.cells.values()) for grid in grids for row in grid.rows}
    for sheet in reversed(known):
        if 2 * len(marks.intersection(sheet.marks)) >= max(len(sheet.marks), 1):
            return Recalled(sheet)
    headers = {frozenset(part.titles.values()) for grid in grids for part in sections(grid)}
    columns = (
        answer
        for sheet in known
        for answer in sheet.layout.answers
        if answer.topic is Topic.COLUMN
        and any(table.suits(header) for table in sheet.layout.tables for header in headers)
    )
    return Recalled(columns=Layout().answered(*columns).answers)
