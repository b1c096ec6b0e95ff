"""Hands and stretches of play that the riichi tests share."""

from parsers.model.events import DrawReason, NoWin, Win
from parsers.model.tiles import NAMES, parse_tiles
from tests.analyzer.typed import passes

PINFU = "234m567m345s88s45p"  # all simples, waits on 3p and 6p
OTHER_PINFU = "345m678m456s22s45p"  # the same waits
THIRD_PINFU = "234m678m678s33s45p"
NO_YAKU = "123m789m123s99p46p"  # waits on 5p
NOTEN = "147m258p369s1234z"
KOKUSHI = "19m19p19s1234566z"  # waits on the red dragon

LIVE_TILES = 70


def to_the_end():
    """A whole hand of unseen turns."""
    return passes(0, LIVE_TILES)


def wall_out(seat, hand, discards="5555666677z7777p4444s", start=0):
    """The hands and moves of a deal in which one seat keeps its tiles until the wall is used up."""
    tiles = iter(parse_tiles(discards))
    return {seat: hand}, "".join(
        f"{turn % 4} pass {NAMES[next(tiles)] if turn % 4 == seat else '?'},"
        for turn in range(start, LIVE_TILES)
    )


def exhaustive(*ready, **claims):
    return NoWin(DrawReason.EXHAUSTIVE, ready=ready, **claims)


def riichi_win(seat, source, ura="9m", **claims):
    return Win(seat, source, ura=parse_tiles(ura), **claims)
