"""A sheet's reading as every other format gives it: games, and faults in whole sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.sheets.layout import KnownSheet, Topic
from parsers.formats.sheets.questions import OpenQuestionError, Place, Problem, Question
from parsers.formats.sheets.reader import Reading
from parsers.model.record import Record
from parsers.model.words import quote

_MOST_ALIKE = 3  # bad rows with one cause, that each get a message
_MOST_LISTED = 20
_VALUES = re.compile(r"""'[^']*'|"[^"]*"|[+-]?\d[\d,.-]*""")
_REMEMBERED = {
    Topic.COLUMN: "The column {} has the role {}.",
    Topic.TAB: "For the tab {}, the answer is {}.",
    Topic.NAME: "The seat of {} counts for {}.",
    Topic.DATES: "Its dates are {1}.",
    Topic.YEAR: "Its dates start in {1}.",
    Topic.FIGURES: "Figures that add up to 0 are {1}.",
    Topic.UNIT: "Its gains are in units of {1}.",
    Topic.SHAPE: "Its rows are {1}.",
}


def games_and_faults(reading: Reading) -> list[Record | ReadError]:
    """The first game carries what there is to say of the whole file."""
    games: list[Record | ReadError] = list(reading.games)
    if reading.games:
        games[0] = replace(reading.games[0], notes=tuple(notes(reading)))
    games += _faults(reading.problems)
    for question in gathered(reading.questions):
        if not question.assumed:
            error = OpenQuestionError(_worded(question, reading), str(question.place))
            error.question = question
            games.append(error)
    return games or [ReadError("is a score sheet with no games in it")]


def gathered(questions: Iterable[Question]) -> list[Question]:
    """Each question once, however many rows or tabs raise it."""
    alike: dict[object, list[Question]] = {}
    for one in questions:
        about = (one.place.tab, _cause(one.text)) if one.topic is Topic.ROW else one.subject
        alike.setdefault((one.topic, about), []).append(one)
    found = []
    for first, *others in alike.values():
        if first.topic is Topic.ROW and others:
            place = _together([one.place for one in (first, *others)])
            text = f"{first.text}. The same goes for {_together([one.place for one in others])}"
            first = replace(first, subject=place.subject, text=text)
        found.append(first)
    return found


def notes(reading: Reading) -> Iterator[str]:
    """What was recalled, passed over or assumed."""
    known, columns = reading.recalled
    if known:
        yield f"It was read with the answers that were given for {known.file} on {known.day}."
    if told := [f"{quote(c.subject)} as {c.value}" for c in columns if c in reading.layout.answers]:
        yield f"These columns were read as in an earlier sheet with this header: {_listed(told)}."
    yield from passed_over(reading)
    for question in gathered(reading.questions):
        if question.assumed:
            yield sentence(question.place, _worded(question, reading))
    for title in reading.unmatched:
        yield f"There is no column {quote(title)}."


def remembered(sheet: KnownSheet) -> Iterator[str]:
    """What a club keeps of a sheet, a sentence for each answer."""
    rows = [answer for answer in sheet.layout.answers if answer.topic is Topic.ROW]
    for answer in sheet.layout.answers:
        if answer.topic is not Topic.ROW:
            yield _REMEMBERED[answer.topic].format(quote(answer.subject), quote(answer.value))
    if rows:
        yield f"Rows that were asked about: {len(rows):,}."
    if sheet.rules:
        yield f"Its rules are {sheet.rules['preset']}."


def sentence(place: Place, text: str) -> str:
    told = ": ".join(filter(None, (str(place), text)))
    return f"{told[0].upper()}{told[1:]}{'' if told.endswith('?') else '.'}"


def _worded(question: Question, reading: Reading) -> str:
    return question.text if reading.options.on_a_page else question.on_the_command_line


def passed_over(reading: Reading) -> Iterator[str]:
    passed = reading.passed_over
    if columns := [title for one in passed for title in one.columns]:
        yield f"These columns were passed over: {_listed(map(quote, columns))}."
    if tabs := [one.place.tab for one in passed if not (one.columns or one.place.rows)]:
        yield f"These tabs were passed over: {_listed(map(quote, tabs))}."
    for repeated, text in (
        (False, "No game was found in {}."),
        (True, "Games that another tab has too count once: {}."),
    ):
        by_tab: dict[str, list[Place]] = {}
        for one in passed:
            if one.place.rows and one.repeated is repeated:
                by_tab.setdefault(one.place.tab, []).append(one.place)
        if by_tab:
            yield text.format(_listed((str(_together(p)) for p in by_tab.values()), "; "))


def _faults(problems: Iterable[Problem]) -> Iterator[ReadError]:
    alike: dict[str, list[Problem]] = {}
    for problem in problems:
        alike.setdefault(_cause(problem.cause), []).append(problem)
    for group in alike.values():
        if len(group) <= _MOST_ALIKE:
            yield from (ReadError(problem.cause, str(problem.place)) for problem in group)
            continue
        by_tab: dict[str, list[Place]] = {}
        for problem in group[1:]:
            by_tab.setdefault(problem.place.tab, []).append(problem.place)
        others = _listed((str(_together(places)) for places in by_tab.values()), "; ")
        stop = "" if group[0].cause.endswith("?") else "."
        yield ReadError(f"{group[0].cause}{stop} The same goes for {others}", str(group[0].place))


def _cause(text: str) -> str:
    return _VALUES.sub("", text)


def _together(places: Sequence[Place]) -> Place:
    return replace(places[0], rows=tuple(row for place in places for row in place.rows))


def _listed(items: Iterable[str], joint: str = ", ") -> str:
    distinct = list(dict.fromkeys(items))
    return joint.join(distinct[:_MOST_LISTED] + ["..."] * (len(distinct) > _MOST_LISTED))
