"""A sheet's reading as every other format gives it: games, and faults in whole sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.sheets.layout import Topic
from parsers.formats.sheets.questions import OpenQuestionError, Place, Problem, Question
from parsers.formats.sheets.reader import Reading
from parsers.model.record import Record
from parsers.model.words import quote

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
            error = OpenQuestionError(question.on_the_command_line, str(question.place))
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
    """What was passed over or assumed."""
    passed = reading.passed_over
    if columns := [title for one in passed for title in one.columns]:
        yield f"These columns were passed over: {_listed(map(quote, columns))}."
    if tabs := [one.place.tab for one in passed if not (one.columns or one.place.rows)]:
        yield f"These tabs were passed over: {_listed(map(quote, tabs))}."
    for repeated, sentence in (
        (False, "No game was found in {}."),
        (True, "Games that another tab has too count once: {}."),
    ):
        by_tab: dict[str, list[Place]] = {}
        for one in passed:
            if one.place.rows and one.repeated is repeated:
                by_tab.setdefault(one.place.tab, []).append(one.place)
        if by_tab:
            yield sentence.format(_listed((str(_together(p)) for p in by_tab.values()), "; "))
    for question in gathered(reading.questions):
        if question.assumed:
            told = ": ".join(filter(None, (str(question.place), question.on_the_command_line)))
            yield f"{told[0].upper()}{told[1:]}."
    for title in reading.unmatched:
        yield f"There is no column {quote(title)}."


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
