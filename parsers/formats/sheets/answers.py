"""Answers as they are typed on the command line."""

import re

from msgspec.structs import replace

from parsers.dates import Order
from parsers.errors import PaifuError
from parsers.formats.sheets.layout import TOLD_ROLES, Answer, Shape, Topic
from parsers.formats.sheets.questions import ROW_SUBJECT
from parsers.formats.sheets.words import told_title
from parsers.model.words import match, quote, suggest

_OF_THE_FILE = (Topic.DATES, Topic.YEAR, Topic.FIGURES, Topic.UNIT, Topic.SHAPE)
_CHOICES: dict[Topic, tuple[str, ...]] = {
    Topic.TAB: ("read", "skip"),
    Topic.ROW: ("keep", "skip", "join"),
    Topic.DATES: tuple(Order),
    Topic.FIGURES: ("results", "gains", "hong-kong"),
    Topic.UNIT: ("1", "100", "1000"),
    Topic.SHAPE: (Shape.GAMES, Shape.GAINS, Shape.RUNNING),
}


def typed_column(text: str) -> Answer:
    """From "Final=score"."""
    if not text.rpartition("=")[0].strip():
        raise PaifuError(f'{quote(text)} should be a title and a role, as in "Final=score"')
    return typed_answer(f"{Topic.COLUMN} {text}")


def typed_answer(text: str) -> Answer:
    """From "tab May=skip"."""
    about, equals, value = (part.strip() for part in text.rpartition("="))
    first, _, subject = about.partition(" ")
    if not equals or (topic := match(first, tuple(Topic))) is None:
        raise PaifuError(
            f'{quote(text)} is no answer. Write it as in "row 4=skip", '
            f"starting with one of {', '.join(Topic)}"
        )
    answer = Answer(Topic(topic), subject.strip(), value)
    if bool(answer.subject) == (answer.topic in _OF_THE_FILE):
        shape = topic if answer.subject else f"{topic} WHICH"
        raise PaifuError(f'{quote(text)} should be written as "{shape}={value}"')
    if answer.topic is Topic.ROW and not ROW_SUBJECT.fullmatch(answer.subject):
        raise PaifuError(f"{quote(answer.subject)} names no row. Write it as 4, as 4-9 or as May 4")
    return checked_answer(answer)


def checked_answer(answer: Answer) -> Answer:
    topic, subject, value = answer.topic, answer.subject, answer.value
    if topic is Topic.COLUMN and told_title(value) is None:
        raise PaifuError(f"there is no role called {quote(value)}. {suggest(value, TOLD_ROLES)}")
    if topic is Topic.YEAR and not re.fullmatch(r"(19|20)\d\d", value, re.ASCII):
        raise PaifuError(f"{quote(value)} is no year. Write it with four digits")
    if topic is Topic.NAME and not value:
        raise PaifuError(f"the answer about {quote(subject)} needs a name after its =")
    if topic in _CHOICES and (choice := match(value, _CHOICES[topic])) is None:
        raise PaifuError(f"the {topic} cannot be {quote(value)}. {suggest(value, _CHOICES[topic])}")
    return replace(answer, value=str(choice)) if topic in _CHOICES else answer
