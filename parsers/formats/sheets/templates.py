"""Blank score sheets, to fill in at the table."""

# All English: titles that the reader knows.

import io

from parsers.errors import WriteError
from parsers.messages import msg
from parsers.model.spelling import match, quote, suggest

_HANDS = ("Date", "Game", "East", "South", "West", "North", "Outcome", "Winner", "Discarder")
TEMPLATES = {
    "totals": ("Date", *(f"{title} {n}" for n in range(1, 5) for title in ("Player", "Score"))),
    "riichi": (*_HANDS, "Han", "Fu", "Riichi", "Tenpai", "Offender"),
    "hong-kong": (*_HANDS, "Fan", "Liable", "Offender"),
}
_OUTCOMES = {"riichi": "ron,tsumo,draw,chombo", "hong-kong": "discard,self-draw,draw,false win"}
_NUMBERS = ("Score", "Game", "Han", "Fu", "Fan")


def template(kind: str, *, workbook: bool = False) -> bytes:
    """A sheet with only its header, as CSV or xlsx. `kind` is a key of `TEMPLATES`."""
    name = match(kind, TEMPLATES)
    if name is None:
        raise WriteError(
            msg(
                "there is no template called {kind}. {hint}",
                kind=quote(kind),
                hint=suggest(kind, TEMPLATES),
            )
        )
    return _workbook(name) if workbook else f"{','.join(TEMPLATES[name])}\r\n".encode("utf-8-sig")


def _workbook(kind: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    page = book.worksheets[0]
    page.title, page.freeze_panes = "Scores", "A2"
    for number, title in enumerate(TEMPLATES[kind], 1):
        letter = get_column_letter(number)
        page.cell(1, number, title).font = Font(bold=True)
        column = page.column_dimensions[letter]
        column.width = 9 if title.startswith(_NUMBERS) else 15
        if not title.startswith(_NUMBERS):
            # As text, a member called 007 keeps the zeros.
            column.number_format = "yyyy-mm-dd" if title == "Date" else "@"
        if title == "Outcome":
            choices = DataValidation(type="list", formula1=f'"{_OUTCOMES[kind]}"')
            choices.add(f"{letter}2:{letter}2000")
            page.add_data_validation(choices)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
