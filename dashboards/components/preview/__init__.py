"""The pieces of a score sheet's preview. Only the sheet itself needs a script."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import Any

import streamlit as st

from analyzer.club.pages.blocks import template
from dashboards.components.preview.wording import ROLE_GROUPS
from dashboards.components.web.assets import asset, mountable, styles
from dashboards.components.web.text import all_plain
from parsers.formats.sheets.answers import checked_answer
from parsers.formats.sheets.grids import Row
from parsers.formats.sheets.questions import Question
from parsers.formats.sheets.reader import Reading
from parsers.formats.sheets.tabs import Part
from parsers.sheet_layout import Answer, Column, Role, Table, Topic, letter
from parsers.text import plain

_FIRST_ROWS, _MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 40, 100, 120, 60
_EXAMPLES = 2


def show(piece: str, *arguments: object) -> None:
    """One of the macros in `pieces.html`, which escape all that they are given."""
    st.html(plain(str(getattr(_macros(), piece)(*arguments)), lines=True))


@cache
def _macros() -> Any:
    return template(asset("preview/pieces.html")).module


def show_sheet(reading: Reading, part: Part, told: Callable[[Answer], None], *, key: str) -> None:
    """The rows under one header, with a role above each column that can be changed."""

    def changed() -> None:
        match st.session_state[key].get("role"):
            case {"column": int(at), "role": str(role)} if at in columns:
                told(checked_answer(Answer(Topic.COLUMN, table.subject(columns[at]), role)))

    table = part.table or _untold(reading, part)
    columns = {column.index: column for column in table.columns}
    mount = mountable("preview/sheet.js", css=styles("preview/css"))
    mount(key=key, data=all_plain(sheet_data(reading, part)), on_role_change=changed)


def sheet_data(reading: Reading, part: Part) -> dict[str, object]:
    """The first rows, and those further down that are in doubt or at fault."""
    table = part.table or _untold(reading, part)
    columns = {column.index: column for column in table.columns[:_MOST_COLUMNS]}
    marks = _marks(reading, part)
    doubts = [column.index for column in columns.values() if column.role is Role.UNKNOWN]
    first, rest = part.section.rows[:_FIRST_ROWS], part.section.rows[_FIRST_ROWS:]
    telling = (r for r in rest if marks.get(r.number, "out") != "out" or r.cells.keys() & doubts)
    rows = [*first, *telling][:_MOST_ROWS]
    return {
        "roles": [[group, list(roles.items())] for group, roles in ROLE_GROUPS.items()],
        "columns": [
            {"column": at, "title": column.title[:_LONGEST_CELL], "letter": letter(at)}
            | {"role": column.shown}
            for at, column in columns.items()
        ],
        "rows": [
            {
                "label": letter(row.number - 1) if table.across else str(row.number or ""),
                "mark": marks.get(row.number, ""),
                "cells": [row.cells.get(at, "")[:_LONGEST_CELL] for at in columns],
            }
            for row in rows
        ],
        "answers": hash(reading.options.layout.answers),
        "more": len(part.section.rows) - len(rows),
    }


def rows_about(reading: Reading, question: Question) -> list[Row]:
    """The first that a question names, or that have something in the column that it names."""

    def rows() -> Iterator[Row]:
        for section, table, _ in reading.parts:
            columns = table.columns if table and question.topic is Topic.COLUMN else ()
            asked = {c.index for c in columns if table and table.subject(c) == question.subject}
            named = question.place.rows if section.grid.name == question.place.tab else ()
            yield from (r for r in section.rows if r.number in named or r.cells.keys() & asked)

    return list(islice(rows(), _EXAMPLES))


def _untold(reading: Reading, part: Part) -> Table:
    """Rows that are no score sheet yet, with the roles that they have been given so far."""
    titles, told = part.section.titles, {a.about: a.value for a in reading.options.layout.answers}
    filled = sorted({*titles, *(at for row in part.section.rows for at in row.cells)})
    table = Table(columns=tuple(Column(at, titles.get(at, ""), Role.UNUSED) for at in filled))
    roles = (told.get(Answer(Topic.COLUMN, table.subject(c), "").about) for c in table.columns)
    columns = (
        Column(column.index, column.title, Role(role) if role in tuple(Role) else column.role)
        for column, role in zip(table.columns, roles, strict=True)
    )
    return Table(columns=tuple(columns), across=part.section.grid.across)


def _marks(reading: Reading, part: Part) -> dict[int, str]:
    asked = (one for one in reading.questions if one.topic is Topic.ROW)
    places = (
        *((one.place, "out") for one in reading.passed_over),
        *((one.place, "doubt") for one in asked),
        *((one.place, "bad") for one in reading.problems),
    )
    tab = part.section.grid.name
    return {row: mark for place, mark in places if place.tab == tab for row in place.rows}
