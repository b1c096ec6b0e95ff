"""How a score sheet is laid out, as a value that can be shown, changed, stored and given back."""

import datetime
from enum import StrEnum
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parsers.dates import Order
from parsers.model.names import likeness, spelling


class Role(StrEnum):
    """What a column holds. docs/reference/sheets.md explains each."""

    DATE = "date"
    TIME = "time"
    YEAR = "year"
    MONTH = "month"
    TIMESTAMP = "timestamp"
    GAME = "game"
    TABLE = "table"
    HAND = "hand"
    PLAYER = "player"
    SURNAME = "surname"
    MEMBER = "member"  # only told: the column is then the score of the member in its title
    SEAT = "seat"
    PLACE = "place"
    SCORE = "score"
    CHANGE = "change"
    MINUS = "minus"
    RESULT = "result"
    UMA = "uma"
    PENALTY = "penalty"
    BONUS = "bonus"
    STICKS = "sticks"
    OUTCOME = "outcome"
    WINNER = "winner"
    DISCARDER = "discarder"
    LIABLE = "liable"
    OFFENDER = "offender"
    HAN = "han"
    FU = "fu"
    FAN = "fan"
    POINTS = "points"
    RIICHI = "riichi"
    TENPAI = "tenpai"
    TOTAL = "total"  # only a title's: it is a score, a result or nothing, as its cells show
    IGNORE = "ignore"
    UNUSED = "unused"  # nothing in it so far could change a result
    UNKNOWN = "unknown"  # it could, so it has to be asked about


TOLD_ROLES = tuple(role for role in Role if role not in (Role.TOTAL, Role.UNUSED, Role.UNKNOWN))
"""Those that a user can give a column."""


class Shape(StrEnum):
    """What the rows tell."""

    GAMES = "games"  # how games ended
    GAINS = "gains"  # each hand's gains and losses
    RUNNING = "running"  # the scores after each hand
    OUTCOMES = "outcomes"  # who won each hand, from whom, and with what


Owner: TypeAlias = int | str | None
"""Whose a column is: a seat's from 0, a member's, or nobody's in particular."""


class Column(Struct, frozen=True, omit_defaults=True):
    index: int  # from 0
    title: str
    role: Role
    of: Owner = None
    unit: int | None = None  # the points that 1 stands for, in riichi gains and results

    @property
    def label(self) -> str:
        return self.title or letter(self.index)

    @property
    def shown(self) -> Role:
        """The role as a user would give it."""
        if self.role is Role.SCORE and self.of == self.label:
            return Role.MEMBER
        return Role.IGNORE if self.role is Role.UNUSED else self.role


class Table(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The layout of the rows under one header, on each of the `tabs` that have it."""

    columns: tuple[Column, ...]
    shape: Shape | None = Shape.GAMES  # None has to be asked about
    across: bool = False  # games run to the right, so rows and columns change places
    dates: Order | None = None
    tabs: tuple[str, ...] = ()

    @property
    def titles(self) -> frozenset[str]:
        """Without members' names, since these come and go."""
        return frozenset(c.title for c in self.columns if c.title and not isinstance(c.of, str))

    @property
    def members(self) -> frozenset[str]:
        return frozenset(c.title for c in self.columns if isinstance(c.of, str))

    def suits(self, titles: frozenset[str]) -> bool:
        """Whether a header is this one, in a later copy of the sheet or on a new tab."""
        if self.members:
            return self.titles <= titles and len(self.members & titles) >= len(self.members) / 2
        return self.titles <= titles if self.titles else not titles

    def subject(self, column: Column) -> str:
        """The column as an answer names it."""
        alike = {other.role for other in self.columns if other.title == column.title}
        return column.title if column.title and len(alike) == 1 else letter(column.index)


class Topic(StrEnum):
    """What can be asked, and so answered."""

    COLUMN = "column"  # its title or letter: a role
    TAB = "tab"  # its name: read or skip
    ROW = "row"  # "4", "4-9" or "May 4": keep, skip, or join to the game above
    NAME = "name"  # a name as it is typed: whose it is
    DATES = "dates"  # an `Order`
    YEAR = "year"  # of the first date that has none
    FIGURES = "figures"  # that add up to 0: results, gains or hong-kong
    UNIT = "unit"  # of gains and results: 1, 100 or 1000
    SHAPE = "shape"  # a `Shape`


class Answer(Struct, frozen=True, array_like=True):
    topic: Topic
    subject: str  # empty where the topic is the whole file's
    value: str

    @property
    def about(self) -> tuple[Topic, str]:
        """The same for all answers to one question."""
        return self.topic, self.subject if self.topic is Topic.NAME else spelling(self.subject)

    @property
    def is_about_spelling(self) -> bool:
        """Whether it says if two names that look alike are one person's."""
        return self.topic is Topic.NAME and likeness(self.subject) == likeness(self.value)


class Layout(Struct, frozen=True, omit_defaults=True):
    """What is known of a file. The reader proposes the rest; `answers` win over `tables`."""

    tables: tuple[Table, ...] = ()
    answers: tuple[Answer, ...] = ()

    def answered(self, *answers: Answer) -> "Layout":
        latest = {one.about: one for one in (*self.answers, *answers)}
        return replace(self, answers=tuple(latest.values()))

    def suits(self, later: "Layout") -> bool:
        """Whether `later`, as proposed for some file, is that of another copy of this sheet."""
        headers = [table.titles | table.members for table in later.tables]
        return any(table.suits(titles) for table in self.tables for titles in headers)


class KnownSheet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A sheet whose reading was confirmed. Clubs store and export it, so fields only get added."""

    file: str
    day: datetime.date
    marks: tuple[str, ...]  # of some of its rows
    layout: Layout
    rules: dict[str, Any] | None = None  # that were chosen for it, as `choose_rules` reads them
    entry: str = ""  # the import that confirmed it, without which it is forgotten


def letter(index: int) -> str:
    """A column as a spreadsheet heads it."""
    before, last = divmod(index, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)
