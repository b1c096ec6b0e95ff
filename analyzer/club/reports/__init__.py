"""The report on a club or one player, as a single HTML page or a workbook.

It has a section for each kind of game in the data, so `select` a season or a kind first.
"""

import os
from pathlib import Path

from analyzer.club.data import ClubData
from analyzer.club.reports.scope import scope_of
from parsers.errors import WriteError
from parsers.files import write_atomically

__all__ = ["html_report", "write_report", "xlsx_report"]


def html_report(data: ClubData, player: str | None = None) -> bytes:
    from analyzer.club.reports.page import render

    return render(scope_of(data, player))


def xlsx_report(data: ClubData, player: str | None = None) -> bytes:
    from analyzer.club.reports.workbook import render

    return render(scope_of(data, player))


def write_report(data: ClubData, path: str | os.PathLike[str], player: str | None = None) -> None:
    """The end of the file's name says which of the two it is."""
    makers = {".html": html_report, ".htm": html_report, ".xlsx": xlsx_report}
    make = makers.get(Path(path).suffix.lower())
    if make is None:
        raise WriteError(f"{path}: a report's name must end in .html or .xlsx")
    write_atomically(path, make(data, player))
