"""A sheet's reading as every other format gives it: games, and faults in whole sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.sheets.questions import OpenQuestionError, Place, Problem, Question
from parsers.formats.sheets.reader import Reading
from parsers.messages import COMMA, STOP, joined, msg, sentence
from parsers.model.record import Record
from parsers.model.spelling import quote
from parsers.sheet_layout import KnownSheet, Topic

_MOST_ALIKE = 3  # bad rows with one cause, that each get a message
_MOST_LISTED = 20
_VALUES = re.compile(r"""'[^']*'|"[^"]*"|[+-]?\d[\d,.-]*""")


def games_and_faults(reading: Reading) -> list[Record | ReadError]:
    """The first game carries what there is to say of the whole file."""
    games: list[Record | ReadError] = list(reading.games)
    if reading.games:
        games[0] = replace(reading.games[0], notes=tuple(notes(reading)))
    games += _faults(reading.problems)
    for question in gathered(reading.questions):
        if not question.assumed:
            error = OpenQuestionError(_worded(question, reading), question.place.named)
            error.question = question
            games.append(error)
    return games or [ReadError(msg("is a score sheet with no games in it"))]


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
            rest = _together([one.place for one in others]).named
            text = msg("{text}. The same goes for {rest}", text=first.text, rest=rest)
            first = replace(first, subject=place.subject, text=text)
        found.append(first)
    return found


def notes(reading: Reading) -> Iterator[str]:
    """What was recalled, passed over or assumed."""
    known, columns = reading.recalled
    if known:
        yield msg(
            "It was read with the answers that were given for {file} on {day}.",
            file=known.file,
            day=known.day,
        )
    if told := [
        msg("{subject} as {c}", subject=quote(c.subject), c=c.value)
        for c in columns
        if c in reading.layout.answers
    ]:
        yield msg(
            "These columns were read as in an earlier sheet with this header: {listed}.",
            listed=_listed(told),
        )
    yield from passed_over(reading)
    yield from typed_twice(reading)
    for question in gathered(reading.questions):
        if question.assumed:
            yield placed(question.place, _worded(question, reading))
    for title in reading.unmatched:
        yield msg("There is no column {title}.", title=quote(title))


def remembered(sheet: KnownSheet) -> Iterator[str]:
    """What a club keeps of a sheet, a sentence for each answer."""
    rows = [answer for answer in sheet.layout.answers if answer.topic is Topic.ROW]
    for answer in sheet.layout.answers:
        if answer.topic is not Topic.ROW:
            yield _remembered(answer.topic, quote(answer.subject), quote(answer.value))
    if rows:
        yield msg("Rows that were asked about: {count:,}.", count=len(rows))
    if sheet.rules:
        yield msg("Its rules are {rules}.", rules=sheet.rules["preset"])


def _remembered(topic: Topic, subject: str, value: str) -> str:
    return {
        Topic.COLUMN: msg(
            "The column {subject} has the role {value}.", subject=subject, value=value
        ),
        Topic.TAB: msg(
            "For the tab {subject}, the answer is {value}.", subject=subject, value=value
        ),
        Topic.NAME: msg("The seat of {subject} counts for {value}.", subject=subject, value=value),
        Topic.DATES: msg("Its dates are {value}.", value=value),
        Topic.YEAR: msg("Its dates start in {value}.", value=value),
        Topic.FIGURES: msg("Figures that add up to 0 are {value}.", value=value),
        Topic.UNIT: msg("Its gains are in units of {value}.", value=value),
        Topic.SHAPE: msg("Its rows are {value}.", value=value),
    }[topic]


def placed(place: Place, text: str) -> str:
    return sentence(joined((place.named, text), ": "))


def _worded(question: Question, reading: Reading) -> str:
    return question.text if reading.options.on_a_page else question.on_the_command_line


def typed_twice(reading: Reading) -> Iterator[str]:
    if reading.twins:
        yield msg(
            "A game with the same day, players and scores as an earlier one counts too: {by_tab}. "
            "If it was typed twice, delete it from the sheet.",
            by_tab=_by_tab(reading.twins),
        )


def passed_over(reading: Reading) -> Iterator[str]:
    passed = reading.passed_over
    if columns := [title for one in passed for title in one.columns]:
        yield msg("These columns were passed over: {listed}.", listed=_listed(map(quote, columns)))
    if tabs := [one.place.tab for one in passed if not (one.columns or one.place.rows)]:
        yield msg("These tabs were passed over: {listed}.", listed=_listed(map(quote, tabs)))
    if rows := [one.place for one in passed if one.place.rows and not one.repeated]:
        yield msg("No game was found in {by_tab}.", by_tab=_by_tab(rows))
    if rows := [one.place for one in passed if one.place.rows and one.repeated]:
        yield msg("Games that another tab has too count once: {by_tab}.", by_tab=_by_tab(rows))


def _faults(problems: Iterable[Problem]) -> Iterator[ReadError]:
    alike: dict[str, list[Problem]] = {}
    for problem in problems:
        alike.setdefault(_cause(problem.cause), []).append(problem)
    for group in alike.values():
        if len(group) <= _MOST_ALIKE:
            yield from (ReadError(problem.cause, problem.place.named) for problem in group)
            continue
        cause, others = group[0].cause, _by_tab(problem.place for problem in group[1:])
        told = joined(
            (cause, msg("The same goes for {others}", others=others)),
            " " if cause.endswith("?") else STOP,
        )
        yield ReadError(told, group[0].place.named)


def _by_tab(places: Iterable[Place]) -> str:
    by_tab: dict[str, list[Place]] = {}
    for place in places:
        by_tab.setdefault(place.tab, []).append(place)
    return _listed((_together(each).named for each in by_tab.values()), "; ")


def _cause(text: str) -> str:
    return _VALUES.sub("", text)


def _together(places: Sequence[Place]) -> Place:
    return replace(places[0], rows=tuple(row for place in places for row in place.rows))


def _listed(items: Iterable[str], joint: str = COMMA) -> str:
    distinct = list(dict.fromkeys(items))
    return joined(distinct[:_MOST_LISTED] + ["..."] * (len(distinct) > _MOST_LISTED), joint)
