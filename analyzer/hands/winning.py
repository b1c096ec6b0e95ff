"""What a scorer is given and what it answers, in both rule families."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from parsers.model.events import Meld
from parsers.model.tiles import Tile, Tiles


class Circumstance(StrEnum):
    """How a win came about, beyond what its tiles show. A scorer ignores what its rules lack."""

    RIICHI = "riichi"
    DOUBLE_RIICHI = "double_riichi"
    IPPATSU = "ippatsu"
    LAST_TILE = "last_tile"  # the last tile of the wall, or the discard after it
    KONG_REPLACEMENT = "kong_replacement"  # in riichi, the replacement for a North too
    FLOWER_REPLACEMENT = "flower_replacement"
    DOUBLE_KONG = "double_kong"  # with KONG_REPLACEMENT: the second kong in a row
    ROBBING_KONG = "robbing_kong"
    HEAVENLY = "heavenly"  # the dealer's first fourteen tiles
    EARTHLY = "earthly"  # riichi: on one's first draw; Hong Kong: on East's first discard
    RENHOU = "renhou"  # on a discard before one's first draw


class WinningHand(Struct, frozen=True, kw_only=True):
    """Winds count from 0 for East, so the dealer's `seat_wind` is 0."""

    concealed: Tiles  # without the winning tile
    tile: Tile
    self_drawn: bool
    seat_wind: int
    round_wind: int
    melds: tuple[Meld, ...] = ()
    bonus: Tiles = ()  # flowers, or extracted Norths
    indicators: Tiles = ()
    ura: Tiles = ()
    circumstances: frozenset[Circumstance] = frozenset()

    @property
    def held(self) -> Tiles:
        return (*self.concealed, self.tile, *(tile for meld in self.melds for tile in meld.tiles))

    @property
    def in_sight(self) -> Tiles:
        return (*self.held, *self.bonus, *self.indicators, *self.ura)

    @property
    def kongs(self) -> int:
        return sum(len(meld.tiles) == 4 for meld in self.melds)


class Item(NamedTuple):
    """One line of a hand's value: han or fan for a pattern, or fu for a part of the hand."""

    id: str
    name: str
    amount: int


class Value(Struct, frozen=True, kw_only=True):
    """What a complete hand is worth, and why."""

    han: int  # fan under Hong Kong rules; 13 for each yakuman
    unit: int  # riichi's basic points, or the Hong Kong unit: payments are multiples of it
    legal: bool = True  # it has a yaku, or reaches the minimum
    patterns: tuple[Item, ...] = ()
    fu: int | None = None
    fu_items: tuple[Item, ...] = ()
    yakuman: int = 0
    limit: str = ""  # "mangan", "haneman", "baiman", "sanbaiman", "yakuman"; Hong Kong: "limit"
