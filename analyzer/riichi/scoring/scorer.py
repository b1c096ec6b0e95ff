"""Value every reading of a hand, and keep the best."""

from msgspec.structs import replace

from analyzer.hands.shapes import is_seven_pairs, is_thirteen_orphans
from analyzer.hands.winning import Circumstance, Item, Value, WinningHand
from analyzer.riichi.scoring.dora import dora_items
from analyzer.riichi.scoring.fu import SEVEN_PAIRS_FU, fu_items, total
from analyzer.riichi.scoring.limits import value_of
from analyzer.riichi.scoring.win import Shape, Win
from analyzer.riichi.scoring.yaku import (
    is_renhou,
    yaku_items,
    yaku_of_chows,
    yaku_of_play,
    yaku_of_pungs,
    yaku_of_tiles,
)
from analyzer.riichi.scoring.yakuman import (
    yakuman_items,
    yakuman_of_hand,
    yakuman_of_orphans,
    yakuman_of_pungs,
)
from parsers.model.patterns import YAKUMAN_HAN
from parsers.model.rules import RiichiRules
from parsers.model.tiles import KINDS, kinds_of

_HAND_SIZE = 13


def score(hand: WinningHand, rules: RiichiRules) -> Value | None:
    """What the hand is worth, or None when its tiles make no winning shape.

    A complete hand with no yaku comes back with `legal` false.
    """
    if len(hand.concealed) + 3 * len(hand.melds) != _HAND_SIZE:
        return None
    if max(kinds_of((*hand.concealed, hand.tile))) >= KINDS:
        return None
    if rules.double_yakuman and Circumstance.HEAVENLY in hand.circumstances and not hand.melds:
        values = [value for way in _with_each_tile_last(hand) for value in _values(Win(way, rules))]
    else:
        values = _values(Win(hand, rules))
    return values[0] if len(values) == 1 else max(values, key=_rank, default=None)


def scored_shape(win: Win, value: Value) -> Shape | None:
    """The grouping that gave this value. None for seven pairs and thirteen orphans."""
    named = {item.id for item in value.patterns}

    def explained(shape: Shape) -> int:
        found = (*yaku_of_chows(win, shape), *yaku_of_pungs(win, shape), *yakuman_of_pungs(shape))
        return len(named.intersection(found))

    fitting = (shape for shape in win.shapes() if fu_items(win, shape) == value.fu_items)
    return max(fitting, key=explained, default=None)


def _with_each_tile_last(hand: WinningHand) -> list[WinningHand]:
    """The dealer's first fourteen tiles come together, so they get the wait that doubles."""
    tiles = (hand.tile, *hand.concealed)
    return [
        replace(hand, tile=tile, concealed=tiles[:at] + tiles[at + 1 :])
        for at, tile in enumerate(tiles)
    ]


def _rank(value: Value) -> tuple[int, int, int, int]:
    return value.unit, value.yakuman, value.han, value.fu or 0


def _values(win: Win) -> list[Value]:
    common_yakuman = [*yakuman_of_hand(win)]
    common_yaku = [*yaku_of_play(win), *yaku_of_tiles(win)]
    dora, values = dora_items(win), []
    for yakuman, yaku, fu in _groupings(win):
        if yakuman or common_yakuman:
            items = tuple(yakuman_items(common_yakuman + yakuman, win.rules))
            values.append(_itemised(win, items, fu, yakuman=total(items) // YAKUMAN_HAN))
            continue
        items = yaku_items(win.closed, *common_yaku, *yaku)
        values.append(_itemised(win, (*items, *dora) if items else (), fu))
        if is_renhou(win):
            values.append(_itemised(win, yaku_items(win.closed, "renhou"), fu))
    return values


def _groupings(win: Win) -> list[tuple[list[str], list[str], tuple[Item, ...]]]:
    """For each way to group the tiles: the yakuman and yaku which that gives, and its fu."""
    found = []
    for shape in win.shapes():
        yaku = [*yaku_of_chows(win, shape), *yaku_of_pungs(win, shape)]
        found.append(([*yakuman_of_pungs(shape)], yaku, fu_items(win, shape)))
    if is_seven_pairs(win.concealed_counts):
        found.append(([], ["chiitoitsu"], SEVEN_PAIRS_FU))
    elif not found and is_thirteen_orphans(win.concealed_counts):
        found.append(([yakuman_of_orphans(win)], [], ()))
    return found


def _itemised(
    win: Win, patterns: tuple[Item, ...], fu: tuple[Item, ...], yakuman: int = 0
) -> Value:
    value = value_of(total(patterns), total(fu), win.rules, yakuman)
    return replace(value, patterns=patterns, fu_items=fu)
