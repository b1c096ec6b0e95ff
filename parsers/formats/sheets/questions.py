"""What reading a sheet leaves besides games: questions, bad rows and what was passed over."""

import re
from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from parsers.errors import ReadError
from parsers.messages import COMMA, joined, listed, msg, msg_n
from parsers.model.spelling import quote
from parsers.sheet_layout import Answer, Topic, letter


class Place(Struct, frozen=True):
    tab: str = ""
    rows: tuple[int, ...] = ()
    across: bool = False  # the rows are the worksheet's columns, from 1

    @property
    def subject(self) -> str:
        """The rows as an answer names them."""
        return f"{self.tab} {spans(self.rows)}".strip()

    @property
    def named(self) -> str:
        n, which = len(self.rows), spans(self.rows, self.across, most=12)
        rows = msg_n("row {which}", "rows {which}", n, which=which)
        if self.across:
            rows = msg_n("column {which}", "columns {which}", n, which=which)
        return joined((self.tab and msg("sheet {tab}", tab=self.tab), rows if n else None), COMMA)


class Problem(Struct, frozen=True):
    """Rows that cannot be read until the sheet is mended. Their game is left out."""

    place: Place
    cause: str


class PassedOver(Struct, frozen=True):
    """Rows or columns that hold no game; with neither, a whole tab."""

    place: Place
    columns: tuple[str, ...] = ()
    repeated: bool = False  # the rows hold games, which another tab has too


class Question(Struct, frozen=True):
    """Until it is answered, the games that depend on it are left out, unless it has `assumed`."""

    topic: Topic
    subject: str
    text: str  # says nothing of how to answer
    choices: tuple[str, ...]
    place: Place = Place()
    assumed: str | None = None

    @property
    def about(self) -> tuple[Topic, str]:
        return self.answer("").about

    def answer(self, choice: str) -> Answer:
        """For `Layout.answered`."""
        return Answer(self.topic, self.subject, choice)

    @property
    def on_the_command_line(self) -> str:
        choices = [choice for choice in self.choices if choice != self.assumed]
        ways = [_OPTIONS.get((self.topic, c)) or _option(self.answer(c)) for c in choices]
        either = listed(ways, either=True)
        if len(ways) > 2 and self.topic not in (Topic.DATES, Topic.FIGURES):
            option, values = _option(self.answer("...")), (quote(str(one)) for one in choices)
            either = msg(
                "{option} with {values}", option=option, values=listed(values, either=True)
            )
        if self.assumed:
            return msg("{text}. If not, give {either}", text=self.text, either=either)
        return msg("{text}. Give {either}", text=self.text, either=either)


class OpenQuestionError(ReadError):
    """Its cause is worded for the command line. A page words the `question` itself."""

    question: Question


def question_in(error: ReadError) -> Question | None:
    return error.question if isinstance(error, OpenQuestionError) else None


ROW_SUBJECT = re.compile(r"(?:(.*?) +)??(\d{1,7}(?:-\d{1,7})?(?:, ?\d{1,7}(?:-\d{1,7})?)*)")
"""Rows by number, perhaps after their tab. A stored layout names a row by its mark instead."""

_OPTIONS = {
    (Topic.DATES, "day-first"): "--day-first",
    (Topic.DATES, "month-first"): "--month-first",
    (Topic.FIGURES, "results"): "--uma-included",
    (Topic.FIGURES, "gains"): "--no-uma-included",
    (Topic.FIGURES, "hong-kong"): msg("for Hong Kong points --rules hkos"),
}


def _option(answer: Answer) -> str:
    if answer.topic is Topic.COLUMN:
        return f'--column "{answer.subject}={answer.value}"'
    about = f"{answer.topic} {answer.subject}".strip()
    return f'--answer "{about}={answer.value}"'


def spans(numbers: Iterable[int], letters: bool = False, most: int | None = None) -> str:
    """As in "2, 5-9"."""
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    parts = []
    for _, run in runs:
        first, *rest = (letter(number - 1) if letters else str(number) for _, number in run)
        parts.append(f"{first}-{rest[-1]}" if rest else first)
    return ", ".join(parts[:most]) + (", ..." if most and parts[most:] else "")
