"""From a CSV text or a workbook to its games, and the rows that are wrong."""

from parsers.errors import ReadError
from parsers.formats.sheets import hands, totals
from parsers.formats.sheets.grids import SEPARATORS, Grid, csv_rows, workbook_grids
from parsers.formats.sheets.headers import Layout, find_header
from parsers.formats.sheets.sheet import Sheet
from parsers.model.record import Record
from parsers.options import ReadOptions

NO_HEADER = (
    "is a table, but no row of it is the header of a score sheet, such as "
    "Date, Game, Player, Score. A sheet of hands needs East, South, West, North and Winner. "
    "`paifu club template` writes a blank sheet"
)
_SAMPLE_ROWS = 250


def read_csv(text: str, options: ReadOptions) -> list[Record | ReadError] | None:
    """None if the text is no score sheet. Its separator is the one that shows a header."""
    for separator in SEPARATORS:
        if separator in text and find_header(csv_rows(text, separator, _SAMPLE_ROWS)):
            return _read([Grid("", csv_rows(text, separator))], options)
    return None


def read_workbook(data: bytes, options: ReadOptions) -> list[Record | ReadError]:
    """Worksheets without a score sheet's header, such as notes or standings, are passed over."""
    return _read(workbook_grids(data), options)


def _read(grids: list[Grid], options: ReadOptions) -> list[Record | ReadError]:
    found = [(grid, header) for grid in grids if (header := find_header(grid.rows))]
    if not found:
        raise ReadError(NO_HEADER)
    games: list[Record | ReadError] = []
    for grid, header in found:
        sheet = Sheet(grid, header, options)
        if header.doubled:
            cause = f"there is more than one column for {header.doubled[0]!r}. Remove one"
            games.append(sheet.fault(ReadError(cause), [header.row]))
        else:
            games += hands.read(sheet) if header.layout is Layout.HANDS else totals.read(sheet)
    if not games:
        raise ReadError("is a score sheet with no games in it")
    return games
