"""Finding the headers in a grid, and so parting it into tables. A header stands over numbers."""

from typing import NamedTuple

from parsers.formats.sheets import words
from parsers.formats.sheets.cells import Kind, kind
from parsers.formats.sheets.grids import Grid, Row
from parsers.sheet_layout import Role

Titles = dict[int, str]

_LOOK_DOWN = 8  # rows
_FIGURES = (Kind.NUMBER, Kind.DATE)


class Section(NamedTuple):
    """A header and the rows below it. The rows before a grid's first header have no `titles`."""

    grid: Grid
    titles: Titles
    header: list[Row]  # none, one or two
    rows: list[Row]
    repeats: dict[int, Titles]  # the header again among the rows, perhaps with other members
    above: list[Row]  # all that comes before the header, where that is a heading


def sections(grid: Grid) -> list[Section]:
    found = [Section(grid, {}, [], [], {}, [])]
    for at, row in enumerate(grid.rows):
        last = found[-1]
        if not _is_header(row, grid.rows[at + 1 : at + 1 + _LOOK_DOWN], first=not last.titles):
            last.rows.append(row)
            continue
        upper = grid.rows[at - 1] if at and _is_upper(grid.rows[at - 1], row) else None
        header = [upper, row] if upper else [row]
        titles = _joined(upper.cells, row.cells) if upper else row.cells
        if upper and last.rows[-1:] == [upper]:
            last.rows.pop()
        elif upper and not last.rows:  # it had been taken for a header itself
            last = found.pop()._replace(titles={})
            last = last._replace(rows=last.above)
        if last.titles and last.rows and _known(titles) in ({}, _known(last.titles)):
            last.rows.append(row)
            last.repeats[row.number] = titles
        else:
            above = last.rows if not last.titles else _headings(last.rows)
            found.append(Section(grid, titles, header, [], {}, above))
    return [section for section in found if section.rows or section.titles]


def _known(titles: Titles) -> dict[int, str]:
    return {at: words.plain(text) for at, text in titles.items() if words.role_of(text)}


def _is_header(row: Row, below: list[Row], first: bool) -> bool:
    kinds = [kind(cell) for cell in row.cells.values()]
    figures = kinds.count(Kind.NUMBER)
    if len(kinds) < 2 or figures * 2 > len(kinds):
        return False
    known = sum(map(_is_title, row.cells.values()))
    if known >= 3 and not figures and Kind.DATE not in kinds:
        return True
    texts = [at for at, one in zip(row.cells, kinds, strict=True) if one is Kind.TEXT]
    over = [row.cells[at] for at in texts if _next_kind(at, below) in _FIGURES]
    if len(over) <= figures:
        return False
    # A bad row may have words for its numbers, but hardly three different ones.
    return known >= 2 or len(set(over)) >= 3 or over.count("+") >= 3 or first


def _is_title(cell: str) -> bool:
    """A lone letter may be a wind's, but is as likely a player's."""
    title = words.title(cell)
    return title.exact and kind(cell) is Kind.TEXT and (len(cell) > 1 or title.role is not None)


def _next_kind(column: int, below: list[Row]) -> Kind:
    cells = (row.cells.get(column, "") for row in below if len(row.cells) > 1)
    filled = (cell for cell in cells if kind(cell) is not Kind.BLANK and not is_unit(cell))
    return kind(next(filled, ""))


def is_unit(cell: str) -> bool:
    """Such as "(points)", or a rule, under a header."""
    return kind(cell) is Kind.TEXT and (cell[0] + cell[-1] in ("()", "[]") or not cell.strip("-=:"))


def _is_upper(upper: Row, lower: Row) -> bool:
    """Whether a header has two rows, such as each member's name over "Score" and "Result"."""
    cells = upper.cells.values()
    if len(cells) < 3 or any(kind(cell) is Kind.NUMBER for cell in cells):
        return False
    repeated = len(lower.cells) - len(set(lower.cells.values())) >= 2
    return repeated or any(words.role_of(upper.cells[at]) for at in {*upper.cells} - {*lower.cells})


def _joined(upper: Titles, lower: Titles) -> Titles:
    """A merged cell is filled only at its left end, and stands over those to its right."""
    typed = list(lower.values())
    titles, spanning = {}, ""
    for at in sorted({*upper, *lower}):
        below = lower.get(at, "")
        spanning = upper.get(at, spanning)
        shared = typed.count(below) > 1 or not below or words.role_of(below) is Role.TOTAL
        titles[at] = f"{spanning} {below}".strip() if shared else below
    return titles


def _headings(rows: list[Row]) -> list[Row]:
    """The last of a section's rows, where they are too short to be anything but the next's."""
    start = len(rows)
    while start and len(rows[start - 1].cells) <= 2 and len(rows) - start < 3:
        start -= 1
    return rows[start:]
