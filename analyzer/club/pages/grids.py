"""Tables for the eye: sorted, a page at a time, and with links in their cells."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from analyzer.club.pages.blocks import Selection, html
from analyzer.club.pages.cards import interval_line, lines, published
from analyzer.club.pages.table import Cell, Column, Table
from analyzer.club.statistics import FIGURES
from analyzer.club.statistics.breakdowns import UNKNOWN
from analyzer.club.statistics.figure import interval
from parsers.messages import msg

ROWS = 25
_WHOLE_ROWS, _TOP_ROWS = 200, 30  # every member of any real club; of an archive's, the top
_LOWEST_FIRST = ("rank", "average_place", "deal_in_rate")
_NAMES = ("player", "opponent")

Row = Mapping[Any, Any]
Linker = Callable[[Row, str], str | None]
"""From a row and a column's key to the address of what is behind that cell."""


def paging(
    count: int, page: int | None, link: Callable[[int], str], size: int | None = None
) -> tuple[slice, Row | None]:
    """The rows of a page, and what its foot says. A page past the end is the last one."""
    size = size or ROWS
    last = max(math.ceil(count / size), 1)
    page = min(max(page or 1, 1), last)
    rows = slice((page - 1) * size, min(page * size, count))
    foot = {
        "text": msg(
            "{first:,} to {last:,} of {count:,}", first=rows.start + 1, last=rows.stop, count=count
        ),
        "before": link(page - 1) if page > 1 else "",
        "after": link(page + 1) if page < last else "",
    }
    return rows, foot if last > 1 else None


def grid(
    selection: Selection, table: Table, linker: Linker | None = None, *, main: bool = True
) -> str:
    """The address sorts and pages a section's `main` table. Any other is shown whole."""
    at, foot = selection.at, None
    if main:
        frame = _sorted(table, at.sort)
        size = _WHOLE_ROWS if len(frame) <= _WHOLE_ROWS else _TOP_ROWS
        size = size if selection.whole_tables else ROWS
        rows, foot = paging(len(frame), at.page, lambda page: at.but(page=page).link, size)
        table = replace(table, frame=frame.iloc[rows])
    head = [_heading(selection, column, main) for column in table.columns]
    body = [
        [_cell(selection, cell, row, linker) for cell in cells]
        for cells, row in zip(table.rows(), table.frame.to_dict("records"), strict=True)
    ]
    return html("grid", table.title, table.note, head, body, foot)


def _ascends(column: Column, sort: str) -> bool:
    return (column.key in _LOWEST_FIRST or column.unit is None) != sort.startswith("-")


def _sorted(table: Table, sort: str | None) -> pd.DataFrame:
    """Members with too few games for a rank stay at the end, whatever their rates."""
    frame = table.frame
    for column in table.columns:
        if sort and column.key == sort.removeprefix("-"):
            frame = frame.sort_values(
                column.key,
                ascending=_ascends(column, sort),
                kind="stable",
                key=(lambda names: names.str.casefold()) if column.key in _NAMES else None,
            )
            if "rank" in frame and column.unit:
                frame = frame.sort_values("rank", key=pd.isna, kind="stable")
    return frame


def _heading(selection: Selection, column: Column, sortable: bool) -> Row:
    at, figure = selection.at, FIGURES.get(column.key)
    chosen = at.sort if sortable and (at.sort or "").removeprefix("-") == column.key else None
    again = f"-{column.key}" if chosen == column.key else column.key
    hint = figure.definition if figure else column.hint
    houou = published(figure, selection.data.kind) if figure else ""
    return {
        "key": column.key,
        "text": column.heading,
        "number": column.unit is not None,
        "tip": hint and lines(column.heading, hint, houou),
        "link": at.but(sort=again, page=None).link if sortable else "",
        "order": chosen and ("ascending" if _ascends(column, chosen) else "descending"),
    }


def _cell(selection: Selection, cell: Cell, row: Row, linker: Linker | None) -> Row:
    key = cell.column.key
    tip: str
    if cell.missing:
        link, tip = None, msg("Too few games for a rank") if key == "rank" else UNKNOWN
    elif key in _NAMES:
        link, tip = selection.at.player(cell.value), ""
    else:
        link, tip = linker and linker(row, key), _tip(selection, cell, row)
    looks = {
        "number": cell.unit is not None,
        "strong": cell.column.strong,
        "missing": cell.missing,
        "minus": cell.unit is not None and cell.text.startswith("−"),
    }
    return {
        "key": key,
        "text": cell.text,
        "range": cell.range,
        "link": link,
        "tip": tip,
        "looks": " ".join(look for look, holds in looks.items() if holds),
    }


def _tip(selection: Selection, cell: Cell, row: Row) -> str:
    figure = FIGURES.get(cell.column.key)
    if figure is None or cell.unit is None or f"{figure.key}_of" not in row:
        return interval_line(cell.range)
    low, high, of = (row[f"{figure.key}_{part}"] for part in ("low", "high", "of"))
    return lines(
        figure.name,
        figure.denominator.under(cell.text, of),
        interval_line(interval(low, high, cell.unit)),
        published(figure, selection.data.kind),
    )


def member_links(selection: Selection) -> Linker:
    """For tables with a row for each member."""

    def link(row: Row, key: str) -> str | None:
        if key in FIGURES:
            return selection.at.behind(f"figure:{key}", row["player"])
        if key.startswith("place_") and row[key]:
            return selection.at.behind(f"games:{key.removeprefix('place_')}", row["player"])
        if key in ("games", "result", "total", "hands"):
            return selection.at.behind("games:", row["player"])
        return None

    return link


def rival_links(selection: Selection) -> Linker:
    def link(row: Row, key: str) -> str | None:
        player, opponent = row["player"], row["opponent"]
        if key not in ("won_from", "dealt_to"):
            return selection.at.behind(f"against:{opponent}", player)
        winner, loser = (player, opponent) if key == "won_from" else (opponent, player)
        return selection.at.behind(f"won-from:{loser}", winner) if row[key] else None

    return link
