"""What an entry of the history can say. These are stored and exported, so fields only get added.

The games that a decision concerns are listed with its entry, since their numbers differ by club.
"""

import datetime
from enum import StrEnum
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from analyzer.club.kinds import GameKind
from parsers.model.events import Points

STAND_IN = "Former member"  # English: it is stored, and known again by this

Key: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z0-9]{8,32}\Z")]
TypedRules: TypeAlias = dict[str, Any]
"""A preset and the settings changed in it, as `choose_rules` reads them."""


class Seat(Struct, frozen=True, array_like=True):
    """A seat as recorded when the decision was made. By this a later copy's seat is found."""

    name: str
    net: int | None = None


class _Decision(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    pass


class Import(_Decision, frozen=True, tag="import"):
    """What it brought is in the copies that name its entry."""

    carried_over: bool = False  # it stands for all imports from before clubs had a history


class Correct(_Decision, frozen=True, tag="correction"):
    """None leaves that part as it is. `scores` are without uma, from `start` points each."""

    seats: tuple[Seat, ...]
    date: Annotated[datetime.datetime, Meta(tz=False)] | None = None
    players: tuple[str | None, ...] | None = None
    scores: Points | None = None
    start: int = 0
    rules: TypedRules | None = None
    reason: str | None = None


class Rescore(_Decision, frozen=True, tag="rescore"):
    rules: TypedRules


class Remove(_Decision, frozen=True, tag="removal"):
    pass


class Answer(_Decision, frozen=True, tag="answer"):
    """Whether two games that look alike are one. If so, the second stands for both."""

    same: bool


class Merge(_Decision, frozen=True, tag="merge"):
    member: str
    others: tuple[str, ...]


class Split(_Decision, frozen=True, tag="split"):
    name: str


class Penalise(_Decision, frozen=True, tag="penalty"):
    """`seat`, of the `seats` of the entry's game, finds the person if the name loses its games."""

    player: str
    points: float
    reason: str
    date: datetime.date
    game: GameKind
    seats: tuple[Seat, ...] = ()
    seat: int = 0


class SetSeason(_Decision, frozen=True, tag="season"):
    name: str
    start: datetime.date | None = None
    end: datetime.date | None = None
    deleted: bool = False


class EraseGame(_Decision, frozen=True, tag="erased-game"):
    """All that is left of it: marks without names, which keep it from being imported again."""

    number: int
    marks: tuple[int, ...]
    keys: tuple[str, ...]


class EraseName(_Decision, frozen=True, tag="erased-name"):
    """The names are kept as salted hashes, by which later imports get `stand_in` for them."""

    stand_in: str
    salt: str
    hashes: tuple[str, ...]


class Role(StrEnum):
    MEMBER = "member"
    GUEST = "guest"  # is not ranked in the league
    SUBSTITUTE = "substitute"  # nor in the event


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: str
    role: Role = Role.MEMBER
    present: bool = True
    ema: str = ""
    country: str = ""


class SetEvent(_Decision, frozen=True, tag="event"):
    """All about an event but its rounds. The latest one holds."""

    event: Key
    name: str
    date: datetime.date
    rules: TypedRules
    league: bool = False
    minutes: Annotated[int, Meta(ge=0, le=600)] = 0  # of a round's clock
    last_hands: Annotated[int, Meta(ge=0, le=1)] = 1  # after the one in play when time is up
    entrants: tuple[Entrant, ...] = ()
    deleted: bool = False


class EventTable(Struct, frozen=True):
    draft: Key
    players: Annotated[tuple[str, ...], Meta(max_length=4)]  # from East


class SetRound(_Decision, frozen=True, tag="round"):
    """The latest one for its number holds. Without tables, the round is cancelled."""

    event: Key
    number: int
    tables: tuple[EventTable, ...]
    resting: tuple[str, ...] = ()
    confirmed: bool = False


class PutInEvent(_Decision, frozen=True, tag="event-games"):
    """With no `event`, the entry's games are in none."""

    event: str


class PenaliseInEvent(_Decision, frozen=True, tag="event-penalty"):
    event: Key
    player: str
    points: float
    reason: str


AboutEvent: TypeAlias = SetEvent | SetRound | PutInEvent | PenaliseInEvent
Decision: TypeAlias = (
    Import
    | Correct
    | Rescore
    | Remove
    | Answer
    | Merge
    | Split
    | Penalise
    | SetSeason
    | EraseGame
    | EraseName
    | AboutEvent
)


def kind_of(decision: type[Struct] | Decision) -> str:
    return str(decision.__struct_config__.tag)
