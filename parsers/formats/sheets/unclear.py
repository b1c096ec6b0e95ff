"""The questions that a proposed layout leaves, and what it assumed that the user should know."""

from collections.abc import Iterator

from parsers.formats.sheets import words
from parsers.formats.sheets.cells import Kind, kind
from parsers.formats.sheets.proposing.hand_columns import NAMING, VALUES
from parsers.formats.sheets.questions import Place, Question
from parsers.formats.sheets.sheet import Sheet
from parsers.messages import msg
from parsers.model.spelling import quote
from parsers.sheet_layout import Column, Role, Shape, Topic

_FIGURES = (Role.PENALTY, Role.BONUS, Role.RESULT, Role.UMA, Role.SCORE)
_WEIGHTY = (Role.WINNER, Role.DISCARDER, Role.FU, Role.STICKS, Role.RESULT)


def layout_questions(sheet: Sheet) -> Iterator[Question]:
    if sheet.table.shape is None:
        text = msg("it is not clear whether each row is a game, or a hand with the scores or gains")
        yield Question(
            Topic.SHAPE, "", text, (Shape.GAMES, Shape.RUNNING, Shape.GAINS), Place(sheet.tab)
        )
    filled = {at: cell for line in sheet.lines for at, cell in line.cells.items()}
    asked = set()
    for column in sheet.table.columns:
        # One answer does for every seat's or member's column of a figure.
        figure = words.title(column.title.replace(str(column.of), "")).stem
        key = (column.role, figure, None if column.of is not None else column.index)
        if key not in asked and column.index in filled:
            asked.add(key)
            yield from _about(sheet, column, filled[column.index])


def _about(sheet: Sheet, column: Column, cell: str) -> Iterator[Question]:
    role, account = column.role, sheet.account
    subject = sheet.table.subject(column)
    if role is Role.UNKNOWN:
        text = msg(
            "it is not clear what the column {subject} holds, and it could change a result",
            subject=quote(subject),
        )
        choices = (*_choices(sheet, column, cell), Role.IGNORE)
        yield Question(Topic.COLUMN, subject, text, choices, Place(sheet.tab))
        return
    confirmed = any(column in table.columns for table in account.layout.tables)
    by_cells = role in _WEIGHTY and words.title(column.title).role is not role
    if (by_cells or role is Role.PENALTY) and not (
        confirmed or account.answer(Topic.COLUMN, subject)
    ):
        text = msg(
            "the column {subject} was read with the role {role}",
            subject=quote(subject),
            role=quote(role.value),
        )
        if role is Role.PENALTY:
            text = msg(
                "the column {subject} was read as penalties, which come off the results",
                subject=quote(subject),
            )
        yield Question(Topic.COLUMN, subject, text, (role, Role.IGNORE), assumed=role)


def _choices(sheet: Sheet, column: Column, cell: str) -> tuple[Role, ...]:
    if kind(cell) is Kind.DATE:
        return (Role.DATE,)
    is_figure = any(map(str.isdigit, cell))
    if sheet.table.shape is Shape.OUTCOMES:
        roles = VALUES if is_figure else NAMING
        own = words.role_of(column.title)
        return tuple(role for role in roles if role is own or not sheet.has(role))
    if column.of is None and sheet.owners != [None]:
        return (Role.MEMBER,) if is_figure and not sheet.has(Role.PLAYER) else ()
    if not is_figure:
        return (Role.PLAYER,) if column.of is None else ()
    return (*_FIGURES, Role.PLACE, Role.SEAT) if words.place_of(cell) else _FIGURES
