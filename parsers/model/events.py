"""What happens in a hand. Seats count from 0, the first dealer of the game.

Events hold what the record says, true or not. Fields that a record may leave out are None.
"""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from parsers.model.tiles import Tile, Tiles

Points: TypeAlias = tuple[int, ...]
"""One number for each seat."""


class MeldKind(StrEnum):
    CHOW = "chow"
    PUNG = "pung"
    KONG = "kong"
    ADDED_KONG = "added_kong"
    CONCEALED_KONG = "concealed_kong"


class Meld(Struct, frozen=True, gc=False):
    """A declared set. `called` came from the seat `source`; `added` made a pung a kong."""

    kind: MeldKind
    tiles: Tiles
    called: Tile | None = None
    source: int | None = None
    added: Tile | None = None


class DrawReason(StrEnum):
    EXHAUSTIVE = "exhaustive"
    NAGASHI_MANGAN = "nagashi-mangan"
    NINE_TERMINALS = "nine-terminals"
    FOUR_WINDS = "four-winds"
    FOUR_RIICHI = "four-riichi"
    FOUR_KANS = "four-kans"
    TRIPLE_RON = "triple-ron"
    ABORTED = "aborted"  # an abortive draw whose cause was not written down


class PenaltyKind(StrEnum):
    CHOMBO = "chombo"
    DEAD_HAND = "dead-hand"


class Deal(Struct, frozen=True, gc=False):
    """Thirteen tiles for each seat and, in riichi, the first dora indicator.

    The dealer's fourteenth tile is an ordinary draw.
    """

    hands: tuple[Tiles, ...]
    indicator: Tile | None = None


class Draw(Struct, frozen=True, gc=False):
    """A tile from the wall, replacement tiles included."""

    seat: int
    tile: Tile


class Discard(Struct, frozen=True, gc=False):
    """`drawn` says whether it is the very tile just drawn; `riichi` that it declares riichi."""

    seat: int
    tile: Tile
    drawn: bool | None = None
    riichi: bool = False


class Call(Struct, frozen=True, gc=False):
    """A chow, pung or kong made of the discard `tile` and the caller's `own` tiles."""

    seat: int
    kind: MeldKind
    tile: Tile
    own: Tiles
    source: int | None = None


class ConcealedKong(Struct, frozen=True, gc=False):
    seat: int
    tiles: Tiles


class AddedKong(Struct, frozen=True, gc=False):
    seat: int
    tile: Tile


class Bonus(Struct, frozen=True, gc=False):
    """A tile set aside for a replacement: a flower, or a North in three-player riichi."""

    seat: int
    tile: Tile


class Indicator(Struct, frozen=True, gc=False):
    """A further dora indicator is turned."""

    tile: Tile


class LostClaim(Struct, frozen=True, gc=False):
    """A claim on the last discard that did not get it. `kind` is None for a claim to win."""

    seat: int
    kind: MeldKind | None = None


class Win(Struct, frozen=True, gc=False):
    """A declared win: self-drawn when `source` is `seat`. Several winners are one event each.

    All after `ura` is the record's claim, which the engine compares with its own result.
    """

    seat: int
    source: int
    tile: Tile | None = None
    ura: Tiles | None = None
    indicators: Tiles | None = None
    concealed: Tiles | None = None  # without the winning tile
    melds: tuple[Meld, ...] | None = None
    han: int | None = None  # fan under Hong Kong rules; 13 for each yakuman
    fu: int | None = None
    points: int | None = None  # without honba and sticks
    patterns: tuple[tuple[str, int | None], ...] | None = None  # id and han, see `patterns`
    liable: int | None = None
    # With honba and sticks won, without the sticks paid in this hand. It also covers the earlier
    # winners on the same tile that have no deltas of their own.
    deltas: Points | None = None
    scores: Points | None = None  # after the payment


class NoWin(Struct, frozen=True, gc=False):
    """A drawn hand. Without a `reason`, the engine takes the one that the table shows.

    `seats` declared it: nine terminals, the three who called ron, or who has nagashi mangan.
    `ready` were tenpai at an exhaustive draw. `deltas` and `scores` are as for a win.
    """

    reason: DrawReason | None = None
    seats: tuple[int, ...] | None = None
    ready: tuple[int, ...] | None = None
    shown: tuple[Tiles | None, ...] | None = None  # each seat's concealed tiles
    deltas: Points | None = None
    scores: Points | None = None


class Penalty(Struct, frozen=True, gc=False):
    """A foul that the table noticed. A chombo ends the hand; a dead hand plays on.

    `deltas` were paid at the table; `deduction` comes off the offender's result, in points.
    """

    seat: int
    kind: PenaltyKind
    reason: str = ""
    deltas: Points | None = None
    deduction: int | None = None


Event: TypeAlias = (
    Deal
    | Draw
    | Discard
    | Call
    | ConcealedKong
    | AddedKong
    | Bonus
    | Indicator
    | LostClaim
    | Win
    | NoWin
    | Penalty
)
