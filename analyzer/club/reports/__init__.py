"""The report on a club or one player, as a single HTML page or a workbook.

It has a section for each kind of game in the data, so `select` a season or a kind first.
"""

import io
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

from analyzer.club.data import ClubData
from analyzer.club.pages.scope import scope_of
from analyzer.files.outputs import Output
from parsers.errors import WriteError
from parsers.messages import msg

__all__ = ["html_report", "write_report", "xlsx_report"]


def html_report(data: ClubData, player: str | None = None) -> bytes:
    from analyzer.club.reports.page import render

    return render(scope_of(data, player))


def xlsx_report(data: ClubData, player: str | None = None) -> bytes:
    from analyzer.club.reports.workbook import render

    return render(scope_of(data, player))


def write_report(
    data: ClubData, output: Output, player: str | None = None, club_id: str = ""
) -> None:
    """The end of the file's name says which of the two it is.

    Its last bytes name the club. A program that saves the file again drops them, so a report that
    somebody has worked on is not taken for one that may be replaced.
    """
    suffix = Path(output.path).suffix.lower()
    if suffix not in (".html", ".htm", ".xlsx"):
        raise WriteError(
            msg("{file}: a report's name must end in .html or .xlsx", file=str(output.path))
        )
    stamp = f"<!-- Paifu report of club {club_id} -->\n".encode()
    output = replace(output, is_earlier=lambda file: file.read_bytes().endswith(stamp))
    output.check()
    if suffix == ".xlsx":
        with ZipFile(book := io.BytesIO(xlsx_report(data, player)), "a") as parts:
            parts.comment = stamp
        output.write(book.getvalue())
    else:
        output.write(html_report(data, player) + stamp)
