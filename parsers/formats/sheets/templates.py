"""Blank score sheets, to fill in at the table."""

import io

from parsers.errors import WriteError
from parsers.messages import joined, msg, msg_in
from parsers.model.spelling import match, quote, suggest

_DATE, _GAME = msg_in("in words.toml", "Date"), msg_in("in words.toml", "Game")
_SCORE, _OUTCOME = msg_in("in words.toml", "Score"), msg_in("in words.toml", "Outcome")
_HAN, _FU, _FAN = (
    msg_in("in words.toml", "Han"),
    msg_in("in words.toml", "Fu"),
    msg_in("in words.toml", "Fan"),
)
_OFFENDER, _PLAYER = msg_in("in words.toml", "Offender"), msg_in("in words.toml", "Player")
_HANDS = (
    *(_DATE, _GAME, msg_in("in words.toml", "East"), msg_in("in words.toml", "South")),
    *(msg_in("in words.toml", "West"), msg_in("in words.toml", "North"), _OUTCOME),
    *(msg_in("in words.toml", "Winner"), msg_in("in words.toml", "Discarder")),
)
_SCORES = [joined((_SCORE, str(n))) for n in range(1, 5)]
TEMPLATES = {
    "totals": (
        _DATE,
        *(t for n, s in enumerate(_SCORES, 1) for t in (joined((_PLAYER, str(n))), s)),
    ),
    "riichi": (
        *_HANDS,
        _HAN,
        _FU,
        msg_in("in words.toml", "Riichi"),
        msg_in("in words.toml", "Tenpai"),
        _OFFENDER,
    ),
    "hong-kong": (*_HANDS, _FAN, msg_in("in words.toml", "Liable"), _OFFENDER),
}
OUTCOMES = {
    "riichi": msg_in("in words.toml", "ron,tsumo,draw,chombo"),
    "hong-kong": msg_in("in words.toml", "discard,self-draw,draw,false win"),
}
_NUMBERS = (*_SCORES, _GAME, _HAN, _FU, _FAN)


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
    return (
        _workbook(name) if workbook else f"{joined(TEMPLATES[name], ',')}\r\n".encode("utf-8-sig")
    )


def _workbook(kind: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    page = book.worksheets[0]
    page.title, page.freeze_panes = str(msg("Scores")), "A2"
    for number, title in enumerate(TEMPLATES[kind], 1):
        letter = get_column_letter(number)
        page.cell(1, number, str(title)).font = Font(bold=True)
        column = page.column_dimensions[letter]
        column.width = 9 if title in _NUMBERS else 15
        if title not in _NUMBERS:
            # As text, a member called 007 keeps the zeros.
            column.number_format = "yyyy-mm-dd" if title == _DATE else "@"
        if title == _OUTCOME:
            choices = DataValidation(type="list", formula1=f'"{OUTCOMES[kind]}"')
            choices.add(f"{letter}2:{letter}2000")
            page.add_data_validation(choices)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
