"""Answers as they are typed on the command line."""

import re

from msgspec.structs import replace

from parsers.dates import Order
from parsers.errors import PaifuError
from parsers.formats.sheets.questions import ROW_SUBJECT
from parsers.formats.sheets.words import told_title
from parsers.messages import COMMA, joined, msg
from parsers.model.spelling import match, quote, suggest
from parsers.sheet_layout import TOLD_ROLES, Answer, Shape, Topic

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
        raise PaifuError(
            msg('{text} should be a title and a role, as in "Final=score"', text=quote(text))
        )
    return typed_answer(f"{Topic.COLUMN} {text}")


def typed_answer(text: str) -> Answer:
    """From "tab May=skip"."""
    about, equals, value = (part.strip() for part in text.rpartition("="))
    first, _, subject = about.partition(" ")
    if not equals or (topic := match(first, tuple(Topic))) is None:
        raise PaifuError(
            msg(
                '{text} is no answer. Write it as in "row 4=skip", starting with one of {topic}',
                text=quote(text),
                topic=joined(Topic, COMMA),
            )
        )
    answer = Answer(Topic(topic), subject.strip(), value)
    if bool(answer.subject) == (answer.topic in _OF_THE_FILE):
        shape = topic if answer.subject else f"{topic} WHICH"
        raise PaifuError(
            msg(
                '{text} should be written as "{shape}={value}"',
                text=quote(text),
                shape=shape,
                value=value,
            )
        )
    if answer.topic is Topic.ROW and not ROW_SUBJECT.fullmatch(answer.subject):
        raise PaifuError(
            msg(
                "{subject} names no row. Write it as 4, as 4-9 or as May 4",
                subject=quote(answer.subject),
            )
        )
    return checked_answer(answer)


def checked_answer(answer: Answer) -> Answer:
    topic, subject, value = answer.topic, answer.subject, answer.value
    if topic is Topic.COLUMN and told_title(value) is None:
        raise PaifuError(
            msg(
                "there is no role called {value}. {hint}",
                value=quote(value),
                hint=suggest(value, TOLD_ROLES),
            )
        )
    if topic is Topic.YEAR and not re.fullmatch(r"(19|20)\d\d", value, re.ASCII):
        raise PaifuError(msg("{value} is no year. Write it with four digits", value=quote(value)))
    if topic is Topic.NAME and not value:
        raise PaifuError(
            msg("the answer about {subject} needs a name after its =", subject=quote(subject))
        )
    if topic in _CHOICES and (choice := match(value, _CHOICES[topic])) is None:
        raise PaifuError(
            msg(
                "the {topic} cannot be {value}. {hint}",
                topic=topic,
                value=quote(value),
                hint=suggest(value, _CHOICES[topic]),
            )
        )
    return replace(answer, value=str(choice)) if topic in _CHOICES else answer
