"""Tiles and their one notation, `123m406p789s11z`.

A tile is a small integer, so that it can index a table. The 34 kinds come first, then the flowers,
the red fives and the tile that a record does not show. `KIND[tile]` makes a red five a plain one.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import TypeAlias

from parsers.errors import TileError
from parsers.messages import msg

Tile: TypeAlias = int
Kind: TypeAlias = int
Tiles: TypeAlias = tuple[Tile, ...]

KINDS = 34
MAN, PIN, SOU, HONOURS = 0, 9, 18, 27
EAST, SOUTH, WEST, NORTH, WHITE, GREEN, RED = range(HONOURS, KINDS)
WINDS = (EAST, SOUTH, WEST, NORTH)
DRAGONS = (WHITE, GREEN, RED)
TERMINALS = (0, 8, 9, 17, 18, 26)
ORPHANS = TERMINALS + WINDS + DRAGONS
FLOWERS = range(34, 42)
RED_FIVES = range(42, 45)
HIDDEN = 45

WIND_NAMES = (msg("East"), msg("South"), msg("West"), msg("North"))

NAMES: tuple[str, ...] = (
    *(f"{number}{suit}" for suit in "mps" for number in range(1, 10)),
    *(f"{number}z" for number in range(1, 8)),
    *(f"{number}f" for number in range(1, 9)),
    *("0m", "0p", "0s", "?"),
)
KIND: tuple[Kind, ...] = (*range(RED_FIVES.start), MAN + 4, PIN + 4, SOU + 4, HIDDEN)

_TO_KIND = bytes.maketrans(bytes(range(len(KIND))), bytes(KIND))
_BY_NAME = {name: tile for tile, name in enumerate(NAMES)}
_GROUP = re.compile(r"([0-9]+)([mpszf])|\?")


def kinds_of(tiles: Tiles) -> bytes:
    """The kind of each tile. Bytes are quick to make, to search and to count in."""
    return bytes(tiles).translate(_TO_KIND)


def red_five(kind: Kind) -> Tile:
    """The red five of that kind's suit."""
    return RED_FIVES[kind // 9]


def parse_tiles(text: str) -> Tiles:
    """Read tile notation in any letter case, with or without spaces, keeping the order."""
    compact = "".join(text.lower().split())
    tiles: list[Tile] = []
    position = 0
    while position < len(compact):
        group = _GROUP.match(compact, position)
        if group is None:
            raise TileError(
                msg(
                    "{text!r} is not tile notation: write digits and then their suit (m, p, s, z "
                    "or f), as in 123m406p11z",
                    text=text[:40],
                )
            )
        for name in [digit + group[2] for digit in group[1]] if group[1] else ["?"]:
            if name not in _BY_NAME:
                raise TileError(
                    msg("there is no tile {name}: honours are 1z-7z, flowers 1f-8f", name=name)
                )
            tiles.append(_BY_NAME[name])
        position = group.end()
    return tuple(tiles)


def parse_tile(text: str) -> Tile:
    """Read exactly one tile."""
    if text in _BY_NAME:
        return _BY_NAME[text]
    tiles = parse_tiles(text)
    if len(tiles) != 1:
        raise TileError(msg("{text!r} should be one tile, such as 5p", text=text[:40]))
    return tiles[0]


def format_tiles(tiles: Iterable[Tile]) -> str:
    """Write tiles in the order given."""
    runs = groupby((NAMES[tile] for tile in tiles), key=lambda name: name[1:])
    return "".join("".join(name[0] for name in names) + suit for suit, names in runs)


_ORDER = [2 * kind + (kind == tile) for tile, kind in enumerate(KIND)]


def sort_tiles(tiles: Iterable[Tile]) -> Tiles:
    """The order in which players hold tiles: a red five stands before the plain ones."""
    return tuple(sorted(tiles, key=_ORDER.__getitem__))
