"""The grid of a text: separated values, or the result lines of a Tenhou lobby."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from parsers.formats.sheets import words
from parsers.formats.sheets.cells import Kind, kind
from parsers.formats.sheets.grids import SEPARATORS, Grid, Row, filled_rows

_SAMPLE_ROWS = 100
# The lobby, the time, the minutes played, the room's rules, a link, and the players.
_LOBBY_LINE = re.compile(
    r"(?mi)^[ \t]*(?:L\d+ *\| *)?(\d\d?:\d\d) *\| *(?:\d+ *\| *)?[三四][^|\n]*\| *"
    r"(?:<a [^<]*</a> *\| *)?(.*)"
)
_LOBBY_PLAYER = re.compile(r"(\S+?)(?:[(（]([+−-]?[\d.]+)(?:,[^()\s]*)?[)）](?:<br>|\|)?)?(?:\s|$)")
_LOBBY_TITLES = [  # English: titles for the reader
    "Date",
    "Time",
    *(f"{title} {n}" for n in "1234" for title in ("Player", "Result")),
]


def text_grid(text: str, name: str) -> Grid | None:
    """None if nothing parts the text into cells."""
    if _LOBBY_LINE.search(text[:4000].replace("\xa0", " ")):
        return _lobby_grid(text.replace("\xa0", " "), name)
    sense = {mark: _sense(_rows(text, mark, _SAMPLE_ROWS)) for mark in SEPARATORS if mark in text}
    if not any(sense.values()):
        return None
    return Grid("", _rows(text, max(sense, key=sense.__getitem__)))


def _sense(rows: list[Row]) -> int:
    """The right separator leaves the most numbers, dates and known titles."""
    cells = (cell for row in rows if len(row.cells) > 1 for cell in row.cells.values())
    return sum(kind(cell) is not Kind.TEXT or words.title(cell).exact for cell in cells)


def _rows(text: str, separator: str, most: int | None = None) -> list[Row]:
    """With `most`, a sample to try the separator on, in which no other separator counts."""

    def split(lines: Iterable[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    try:
        return filled_rows(islice(split(io.StringIO(text, newline=""), True), most), not most)
    except csv.Error:
        # A stray quotation mark would swallow the rows after it, so each line stands alone.
        lines, limit = islice(io.StringIO(text, newline=None), most), csv.field_size_limit()
        return filled_rows((next(split([line[:limit]], False)) for line in lines), not most)


def _lobby_grid(text: str, name: str) -> Grid:
    """The lines have no date, but Tenhou names each day's file by it."""
    day = re.search(r"sc[abc](20\d{6})", name)

    def cells(line: str) -> list[str]:
        if not (game := _LOBBY_LINE.match(line)):
            return line.split(" | ")
        seats = _LOBBY_PLAYER.findall(game[2][:1000])
        return [day[1] if day else "", game[1], *(cell for seat in seats for cell in seat)]

    rows = filled_rows(map(cells, io.StringIO(text, newline=None)))
    return Grid("", [Row(0, dict(enumerate(_LOBBY_TITLES))), *rows], preset="tenhou")
