"""A game as its record tells it, whatever the format, rule family or number of seats."""

import datetime
from enum import StrEnum
from typing import Literal, TypeAlias

from msgspec import Struct

from parsers.errors import ReadError
from parsers.model.events import Deal, Event, Points
from parsers.model.rules import Rules
from parsers.model.tiles import Tiles

ASSUMED = "preset"
"""In a record's `unstated`: nobody said which rules a score sheet was played under."""
SWITCHES = "switches"
"""Likewise: the game may have had house rules, which only its play can tell."""
ROOM = "room"
"""Likewise, and a server refereed it, so that its scores stand whatever our rules would give."""


class Depth(StrEnum):
    MOVES = "moves"
    HANDS = "hands"
    TOTALS = "totals"


Contradicted: TypeAlias = Literal[
    "too-many-copies",
    "tile-not-held",
    "out-of-turn",
    "wrong-value",
    "wrong-payment",
    "wrong-progression",
]


class Contradiction(Struct, frozen=True):
    """Where a file disagrees with itself, in a figure that the record has no other place for.

    It is a finding with this `code`, unless the hand has another, which would explain it.
    """

    code: Contradicted
    event: int
    seat: int | None
    message: str


class Rated(Struct, frozen=True):
    move: str  # a tile to discard, or such as "riichi", "pass" and "chii 23m"
    share: float


class Opinion(Struct, frozen=True):
    """What another program would have had `seat` do just after `event`, the best move first."""

    event: int
    seat: int
    moves: tuple[Rated, ...]


class Hand(Struct, frozen=True, kw_only=True):
    """One deal. What is None about its start is carried forward from the hand before.

    With every move recorded, `events` starts with the deal. On a score sheet it holds only the
    outcome, and `riichi` lists who paid a stick (None: not recorded).
    """

    events: tuple[Event, ...]
    wind: int | None = None  # 0 is the East round
    dealer: int | None = None
    honba: int | None = None
    sticks: int | None = None
    scores: Points | None = None
    dice: tuple[int, ...] | None = None
    wall: Tiles | None = None  # see `analyzer.engine.wall` for the order
    riichi: tuple[int, ...] | None = None
    contradiction: Contradiction | None = None
    opinions: tuple[Opinion, ...] = ()  # those of the record's `reviewer`

    @property
    def has_moves(self) -> bool:
        return bool(self.events) and isinstance(self.events[0], Deal)


class Record(Struct, frozen=True, kw_only=True):
    """One game. It may start or stop in the middle; `finished` says whether it reaches the end.

    Where the file does not say so, `finished` is None and the rules decide.

    `final_scores` and `final_results` (thousands, with uma and oka) are the record's claims.
    Its results are kept as they are where it has nothing else, or says `results_stand`.

    A file may leave its rules in doubt, and players are never blamed for our guess. The game is
    valid if it is so under `rules` or one of `other_rules`. What depends on a setting named in
    `unstated` ("uma", "start_points", "length") is listed as unchecked, and so are the reader's
    `remarks`.
    """

    rules: Rules
    players: tuple[str, ...]
    hands: tuple[Hand, ...] = ()
    finished: bool | None = None
    final_scores: Points | None = None
    final_results: tuple[float, ...] | None = None
    results_stand: bool = False  # whatever the rules' uma would make of the scores
    places: tuple[int, ...] | None = None  # from 1; they decide between equal scores
    deductions: Points | None = None  # penalties beside the hands', in points off each result
    leftover_sticks: int = 0  # on the table at the end of a game without hands; not in the scores
    date: datetime.datetime | None = None  # local time at the table, without a zone
    title: str = ""
    game_id: str = ""
    simulated: bool = False
    reviewer: str = ""  # the program whose opinions the hands hold
    other_rules: tuple[Rules, ...] = ()
    unstated: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    source: str = ""  # where it was read from; not part of the game
    rows: tuple[int, ...] = ()  # on a score sheet, the row of each hand or of the totals; likewise
    tab: str = ""  # the worksheet that `rows` count in; likewise
    notes: tuple[str, ...] = ()  # with a file's first game, what of it was passed over; likewise

    @property
    def stated_results(self) -> tuple[float, ...] | None:
        """The results that no rules may change."""
        stand = self.results_stand or not (self.hands or self.final_scores)
        return self.final_results if stand else None

    @property
    def depth(self) -> Depth:
        if not self.hands:
            return Depth.TOTALS
        return Depth.MOVES if any(hand.has_moves for hand in self.hands) else Depth.HANDS


Games: TypeAlias = list[Record | ReadError]
"""One game's fault stands in its place. A fault of the whole file is raised."""
