"""What a review holds. Tiles are the integers of `parsers.model.tiles`.

Nothing here needs NumPy, so a stored review can be read without it.
"""

from enum import StrEnum

from msgspec import Struct

from analyzer.seat import Wait
from parsers.messages import Message
from parsers.model.tiles import Kind, Tile, Tiles


class Grade(StrEnum):
    INFO = "info"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def rank(self) -> int:
        """From 0 for information to 3 for a blunder."""
        return list(Grade).index(self)


class NoteCode(StrEnum):
    # Facts
    FURITEN_TENPAI = "furiten-tenpai"
    FURITEN_RIICHI = "furiten-riichi"
    MISSED_WIN = "missed-win"
    WIN_BLOCKED_BY_FURITEN = "win-blocked-by-furiten"
    NO_YAKU_TENPAI = "no-yaku-tenpai"
    BELOW_MINIMUM_TENPAI = "below-minimum-tenpai"
    DEAD_WAIT = "dead-wait"
    MISSED_TENPAI = "missed-tenpai"
    # Judgements
    LOST_EFFICIENCY = "lost-efficiency"
    LOST_VALUE = "lost-value"
    RISKY_DISCARD = "risky-discard"
    DOUBTFUL_RIICHI = "doubtful-riichi"
    MISSED_RIICHI = "missed-riichi"
    DOUBTFUL_CALL = "doubtful-call"


class Note(Struct, frozen=True, kw_only=True):
    """One remark on one player's play. `cause` and `until` are events of the same hand."""

    code: NoteCode
    hand: int
    event: int
    seat: int
    grade: Grade
    message: Message
    weight: float = 0.0  # from 0 to 1: ranks the notes of one grade, heaviest first
    cause: int | None = None  # the earlier event that is to blame
    better: Tile | None = None  # the discard to make instead
    until: int | None = None  # the event that ended the state which the note describes

    @property
    def importance(self) -> float:
        return self.grade.rank + self.weight


class Accepted(Struct, frozen=True, gc=False):
    """A kind that brings the hand nearer, and how many of it the player cannot see."""

    tile: Kind
    unseen: int


class Option(Struct, frozen=True, kw_only=True, gc=False):
    """One legal discard and the hand that it leaves."""

    tile: Tile
    shanten: int
    acceptance: int  # unseen copies of all the accepted kinds
    preference: float  # those of a decision add up to 1
    # By seat: the chance that the seat can win on this tile, and why ("suji"). The chance is None
    # for the player's own seat, and where there is no model.
    danger: tuple[float | None, ...]
    danger_reasons: tuple[str | None, ...] = ()
    accepted: tuple[Accepted, ...] = ()
    waits: tuple[Wait, ...] = ()  # at tenpai
    furiten: bool = False  # at tenpai: the player could not ron after this discard
    good: bool = False  # the best option, or about as good


class Decision(Struct, frozen=True, kw_only=True):
    """One discard. `options` are best first, and empty where the hand is not known."""

    hand: int
    event: int
    seat: int
    played: Tile
    forced: bool = False  # in riichi already, or with one legal discard
    options: tuple[Option, ...] = ()
    riichi: bool = False  # the discard declared riichi
    riichi_preference: float | None = None  # for declaring with the tile played, where legal
    tenpai: tuple[float | None, ...] = ()  # by seat: the chance that it is ready

    @property
    def chosen(self) -> Option | None:
        """The option that was played, unless it was illegal or the hand is not known."""
        return next((option for option in self.options if option.tile == self.played), None)


class CallChance(Struct, frozen=True, kw_only=True, gc=False):
    """A chii or pon that a riichi player made or let go. `event` is the call, or the discard."""

    hand: int
    event: int
    seat: int
    tile: Tile
    own: Tiles  # the tiles used, or those of the best way to call
    called: bool
    preference: float  # for calling in any way, against letting the tile go


class Judged(Struct):
    """What a rule family's advice says of some hands, before the facts are added."""

    decisions: list[Decision] = []
    notes: list[Note] = []
    calls: list[CallChance] = []


class Summary(Struct, frozen=True, kw_only=True):
    """One seat's game. `accuracy` runs from 0 to 100, and is None if no discard was judged."""

    accuracy: float | None
    judged: int  # discards that were a choice, from a known hand
    matched: int  # of those, how many were the first option
    codes: dict[NoteCode, int]  # notes of each kind, information included
    grades: dict[Grade, int]


class Review(Struct, frozen=True, kw_only=True):
    """Notes and decisions are in the order of play, and `seats` in the order of the players."""

    players: tuple[str, ...]
    notes: tuple[Note, ...]
    decisions: tuple[Decision, ...]
    seats: tuple[Summary, ...]
    calls: tuple[CallChance, ...] = ()

    def ranked(self, seat: int | None = None) -> list[Note]:
        """The notes on one seat, or on all, the most important first."""
        notes = (note for note in self.notes if seat in (None, note.seat))
        return sorted(notes, key=lambda note: -note.importance)
