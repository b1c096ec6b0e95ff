"""The parts of a table: where the game stands, a player's tiles, and tiles on offer."""

from enum import Enum
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from analyzer.hands.shapes import count_kinds
from parsers.messages import msg
from parsers.model.events import Meld, MeldKind, Points
from parsers.model.tiles import WIND_NAMES, Tile, Tiles

HAND_SIZE = 13


@cache
def _label(wind: int, number: int) -> str:
    return msg("{wind} {number}", wind=WIND_NAMES[wind], number=number)


class Position(Struct, frozen=True):
    """Where the game stands between two hands."""

    wind: int
    dealer: int
    honba: int
    sticks: int
    scores: Points

    @property
    def label(self) -> str:
        return _label(self.wind % 4, self.dealer + 1)

    @property
    def deal_number(self) -> int:
        """How many times the deal has passed since the game began."""
        return self.wind * len(self.scores) + self.dealer

    def seat_wind(self, seat: int) -> int:
        return (seat - self.dealer) % len(self.scores)

    def name(self, seat: int) -> str:
        """What messages call a seat: its wind in this hand."""
        return WIND_NAMES[self.seat_wind(seat)]


class Phase(Enum):
    DEALT = "dealt"  # the dealer is to draw
    HOLDING = "holding"  # the seat whose turn it is has drawn or called, and is to act
    DISCARDED = "discarded"  # its discard may be claimed
    REPLACING = "replacing"  # it is owed a replacement tile; what it declared may be robbed
    OVER = "over"


class Act(Enum):  # English: never shown
    """The ways in which a tile leaves a hand."""

    DISCARD = "discard"
    KONG = "kong"
    ADDED_KONG = "added kong"
    CONCEALED_KONG = "concealed kong"
    BONUS = "bonus"


# Looking up an enum's member is slow, and these are tested at every move.
DEALT, HOLDING, DISCARDED, REPLACING, OVER = Phase
DISCARD = Act.DISCARD


class Offer(Struct, frozen=True, gc=False):
    """A tile that the other players had a chance at. In a river, it is a discard."""

    event: int
    seat: int
    tile: Tile
    act: Act
    drawn: bool = False  # it went straight from the draw
    riichi: bool = False
    taken_by: int | None = None  # who called it


class Player(Struct, gc=False):
    tiles: list[Tile] = []  # concealed, unsorted, the drawn tile last
    melds: tuple[Meld, ...] = ()  # in the order of their first declaration
    river: list[Offer] = []  # called tiles stay listed
    bonus: Tiles = ()
    last_kong: Meld | None = None
    riichi: Offer | None = None  # the declaring discard
    double_riichi: bool = False
    # How many tiles had been offered by the player's last draw and discard, and their riichi.
    offers_at_draw: int = 0
    offers_at_discard: int = 0
    offers_at_riichi: int = 0
    dead: bool = False
    doubtful: bool = False  # after an impossible move, `tiles` may not be what the player holds

    @property
    def is_open(self) -> bool:
        return any(meld.kind is not MeldKind.CONCEALED_KONG for meld in self.melds)

    @property
    def melded(self) -> list[Tile]:
        return [tile for meld in self.melds for tile in meld.tiles]

    def counts(self) -> list[int] | None:
        """The concealed tiles counted by kind, or None if they are not a hand that we know."""
        size = len(self.tiles) + 3 * len(self.melds)
        if self.doubtful or size not in (HAND_SIZE, HAND_SIZE + 1):
            return None
        try:
            return count_kinds(self.tiles)
        except IndexError:  # a flower or a hidden tile
            return None

    def copy(self) -> "Player":
        return replace(self, tiles=self.tiles[:], river=self.river[:])
