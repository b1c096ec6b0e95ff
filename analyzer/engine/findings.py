"""Broken rules, and what a table does about them."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from parsers.model.events import PenaltyKind, Points


class Code(StrEnum):
    TILE_NOT_HELD = "tile-not-held"
    TOO_MANY_COPIES = "too-many-copies"
    WRONG_TILE_COUNT = "wrong-tile-count"
    WRONG_DRAW = "wrong-draw"
    OUT_OF_TURN = "out-of-turn"
    CLAIM_PRIORITY = "claim-priority"
    ILLEGAL_CALL = "illegal-call"
    SWAP_CALL = "swap-call"
    ILLEGAL_KAN = "illegal-kan"
    ILLEGAL_RIICHI = "illegal-riichi"
    CHANGED_AFTER_RIICHI = "changed-after-riichi"
    FURITEN_RON = "furiten-ron"
    NO_YAKU = "no-yaku"
    BELOW_MINIMUM = "below-minimum"
    INCOMPLETE_HAND = "incomplete-hand"
    ILLEGAL_DRAW = "illegal-draw"
    WRONG_TENPAI = "wrong-tenpai"
    WRONG_DORA = "wrong-dora"
    WRONG_VALUE = "wrong-value"
    WRONG_PAYMENT = "wrong-payment"
    WRONG_PROGRESSION = "wrong-progression"
    WRONG_RESULT = "wrong-result"


class Foul(StrEnum):  # English: never shown
    """The offences that rule books put a penalty on."""

    FALSE_WIN = "false win"
    EXCUSED_WIN = "false win that the rules do not penalise"
    NOTEN_RIICHI = "riichi without tenpai"
    OPEN_RIICHI = "riichi with an open hand"
    CALL_AFTER_RIICHI = "call after riichi"
    KAN_AFTER_RIICHI = "illegal kan after riichi"
    CHANGED_AFTER_RIICHI = "hand changed after riichi"
    SWAP_CALL = "swap call"
    INVALID_MELD = "invalid meld"
    INVALID_KONG = "invalid kong"
    WRONG_TILE_COUNT = "wrong number of tiles"
    CALL_WITH_DEAD_HAND = "call with a dead hand"


class Fault(NamedTuple):
    """Why a move is not allowed. The referee adds where it happened to make it a finding."""

    code: Code
    seat: int | None
    message: str
    foul: Foul | None = None


class Finding(Struct, frozen=True):
    """A broken rule. `penalty` says what the rule set asks for a foul that went unpunished."""

    code: Code
    hand: int | None
    event: int | None
    seat: int | None
    message: str
    penalty: str | None = None


class Sanction(NamedTuple):
    """What a chombo costs. `deltas` is None where the rules name no amount."""

    description: str
    deltas: Points | None
    deduction: int = 0


class PenalisedFoul(Struct, frozen=True):
    """A foul that the table recorded. `code` is None if the tiles do not show what it was."""

    kind: PenaltyKind
    code: Code | None
    hand: int
    event: int
    seat: int
    message: str
    deltas: Points | None = None
    deduction: int = 0
