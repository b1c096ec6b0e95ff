"""What a review holds. Tiles are the integers of `parsers.model.tiles`.

Nothing here needs NumPy, so a stored review can be read without it.
"""

from enum import StrEnum
from math import prod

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


LEAST_COSTS = {Grade.BLUNDER: 0.3, Grade.MISTAKE: 0.125, Grade.INACCURACY: 0.01}
"""Of a judgement, in usual wins."""

VALUE_DIGITS, COST_DIGITS, SAID_DIGITS = 4, 3, 2


def rounded(points: float, usual_win: int, digits: int) -> float:
    """To the place of a usual win's so many leading digits. In riichi that is a whole number."""
    places = digits - len(str(usual_win))
    return round(float(points), places) + 0.0 if places > 0 else int(round(points, places))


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
    MISSED_CALL = "missed-call"
    WEAK_SHAPE = "weak-shape"
    NEEDLESS_FOLD = "needless-fold"
    DOUBTFUL_KAN = "doubtful-kan"
    MISSED_KAN = "missed-kan"
    DOUBTFUL_NORTH = "doubtful-north"
    MISSED_NORTH = "missed-north"
    DOUBTFUL_ABORT = "doubtful-abort"
    MISSED_ABORT = "missed-abort"

    @property
    def is_judgement(self) -> bool:
        codes = list(NoteCode)
        return codes.index(self) >= codes.index(NoteCode.LOST_EFFICIENCY)


class Reason(StrEnum):
    """What makes the difference between a move and the better one."""

    SPEED = "speed"
    VALUE = "value"
    SAFETY = "safety"
    PLACEMENT = "placement"


class Situation(StrEnum):
    PUSH_FAR = "push-far"
    PUSH_NEAR = "push-near"
    PUSH_READY = "push-ready"
    PUSH_OTHER = "push-other"
    UNGUARDED = "unguarded"
    FOLD = "fold"
    SLOW_FAR = "slow-far"
    SLOW_NEAR = "slow-near"
    VALUE = "value"
    RIICHI = "riichi"
    SILENCE = "silence"
    CALL = "call"
    NO_CALL = "no-call"
    DECLARATION = "declaration"
    FURITEN = "furiten"
    MISSED_WIN = "missed-win"
    EMPTY_WAIT = "empty-wait"


class Verdict(StrEnum):
    FORCED = "forced"
    FAIR = "fair"
    AVOIDABLE = "avoidable"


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
    cost: float | None = None  # the expected points given up, where that can be priced
    reason: Reason | None = None
    declare: bool | None = None  # where the fault is riichi or silence: whether to declare
    repeats: int | None = None  # the event of the hand's first note with the same advice
    situation: Situation | None = None  # of a graded note

    @property
    def importance(self) -> float:
        return self.grade.rank + self.weight


class Accepted(Struct, frozen=True, gc=False):
    """A kind that brings the hand nearer, and how many of it the player cannot see."""

    tile: Kind
    unseen: int


class Option(Struct, frozen=True, gc=False):
    """One legal discard and the hand that it leaves."""

    tile: Tile
    shanten: int
    acceptance: int  # unseen copies of all the accepted kinds
    preference: float  # those of a decision add up to 1
    # By seat: the chance that the seat can win on this tile, and why ("suji"). The chance is None
    # for the player's own seat.
    danger: tuple[float | None, ...]
    danger_reasons: tuple[str | None, ...] = ()
    accepted: tuple[Accepted, ...] = ()
    waits: tuple[Wait, ...] = ()  # at tenpai
    furiten: bool = False  # at tenpai: the player could not ron after this discard
    good: bool = False  # the best option, or about as good
    # Forecasts for the whole hand. `value` is in points.
    win: float | None = None
    deal_in: float | None = None
    value: float | None = None
    win_points: float | None = None  # what a win would bring, on average
    riichi: bool = False  # the forecasts are for declaring riichi with this tile

    @property
    def risk(self) -> float:
        """The chance that this very tile deals in to anybody."""
        return 1 - prod([1 - (chance or 0) for chance in self.danger])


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
    """A call or declaration that a player made or let go. `event` is it, or the discard."""

    hand: int
    event: int
    seat: int
    kind: str
    tile: Tile | None  # None for nine terminals
    own: Tiles  # the tiles used, or those of the best way to call
    called: bool
    preference: float  # for calling in any way, against letting the tile go


class DealIn(Struct, frozen=True, kw_only=True):
    """A discard that another seat won on, judged by what its player could see."""

    hand: int
    event: int
    seat: int
    verdict: Verdict
    message: Message
    better: Tile | None = None


class Need(Struct, frozen=True):
    """The smallest win on `source`'s tile, its own for a self-draw, that reaches a place."""

    seat: int
    place: int  # from 1
    source: int
    points: int  # without honba and sticks, though they are counted toward the place
    han: int
    fu: int | None
    ends_game: bool


class HandOdds(Struct, frozen=True):
    odds: tuple[tuple[float, ...], ...]  # at the deal: by seat, the chance of each final place
    needs: tuple[Need, ...] = ()


class Luck(Struct, frozen=True):
    """In points. `others` is what remains: their hands, their draws and their mistakes."""

    deal: float = 0
    draws: float = 0
    ura: float = 0
    others: float = 0


class Judged(Struct):
    """What a rule family's advice says of some hands, before the facts are added."""

    decisions: list[Decision] = []
    notes: list[Note] = []
    calls: list[CallChance] = []
    declarations: list[CallChance] = []
    hands: list[HandOdds] = []
    luck: list[tuple[int, Luck]] = []  # a seat's, in one hand


class Summary(Struct, frozen=True, kw_only=True):
    """One seat's game. `accuracy` runs from 0 to 100, and is None if no discard was judged."""

    accuracy: float | None
    judged: int  # discards that were a choice, from a known hand
    matched: int  # of those, how many were the first option
    codes: dict[NoteCode, int]  # notes of each kind, information included
    grades: dict[Grade, int]
    # In points, where there are forecasts. Luck less cost is what the seat won or lost.
    cost: float | None = None
    luck: float | None = None
    luck_from: Luck | None = None


class Review(Struct, frozen=True, kw_only=True):
    """Notes and decisions are in the order of play, and `seats` in the order of the players."""

    players: tuple[str, ...]
    notes: tuple[Note, ...]
    decisions: tuple[Decision, ...]
    seats: tuple[Summary, ...]
    usual_win: int = 1  # the rules' own, in points
    calls: tuple[CallChance, ...] = ()
    declarations: tuple[CallChance, ...] = ()  # kans, Norths and nine terminals
    deal_ins: tuple[DealIn, ...] = ()
    hands: tuple[HandOdds, ...] = ()

    def ranked(self, seat: int | None = None) -> list[Note]:
        """The notes on one seat, or on all, the most important first."""
        notes = (note for note in self.notes if seat in (None, note.seat))
        return sorted(notes, key=lambda note: -note.importance)
