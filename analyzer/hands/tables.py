"""The look-up tables behind shanten and acceptance.

A *group* is one suit, or the honours. Its counts, read as the digits of a number in base 5, are
its *code*. A *goal* is something that a group could become: 0 to 4 sets, with or without a pair,
using no kind more than four times. Goal number `2 * sets + pairs` is bit `1 << goal` of a mask.
A group's *profile* is how many tiles it lacks for each goal. There are few different profiles,
even for several groups taken together, so they are numbered and everything else is a table.

`python -m analyzer.hands.build_tables` writes the file again.
"""

import zlib
from functools import cache
from pathlib import Path

from msgspec import Struct, msgpack

from parsers.model.tiles import HONOURS, KINDS

FILE = Path(__file__).with_name("tables.bin")

COPIES = 4
MOST_SETS = 4
MOST_TILES = 14
SUIT_SIZE = 9
BASE = COPIES + 1

FIRST_KINDS = tuple(range(0, KINDS, SUIT_SIZE))
STEPS: tuple[int, ...] = tuple(BASE ** (kind % SUIT_SIZE) for kind in range(KINDS))
"""What one more tile of a kind adds to its group's code."""
EMPTY_CODES: tuple[int, ...] = tuple(BASE**SUIT_SIZE * (first >= HONOURS) for first in FIRST_KINDS)
"""The three suits share their codes, and those of the honours come after them."""


class Tables(Struct, frozen=True):
    profile: bytes  # [code], for groups of up to 14 tiles
    lacking: list[list[int]]  # [sets][profile]: tiles lacking for that many sets and a pair
    merged: list[list[int]]  # [profile][profile]: the profile of both together
    best_goals: list[list[list[int]]]  # [sets][own][rest of the hand]: goals on a shortest way
    nearer_goals: list[list[int]]  # [before a draw][after it]: goals that the draw brought nearer


@cache
def load() -> Tables:
    return msgpack.decode(zlib.decompress(FILE.read_bytes()), type=Tables)
