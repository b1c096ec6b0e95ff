"""A hand's fu, line by line. The lines add up to the total, so rounding is one of them."""

from collections.abc import Iterable
from functools import cache

from analyzer.hands.winning import Item
from analyzer.riichi.scoring.win import ORPHAN_KINDS, Pung, Shape, Wait, Win
from analyzer.riichi.scoring.yaku import is_pinfu
from parsers.messages import msg
from parsers.model.tiles import NAMES, Kind

SEVEN_PAIRS_FU = (Item("seven_pairs", msg("Seven pairs"), 25),)

_BASE = Item("base", msg("Winning"), 20)
_CLOSED_RON = Item("closed_ron", msg("Closed hand, won on a discard"), 10)
_TSUMO = Item("tsumo", msg("Self-drawn"), 2)
_OPEN_PINFU = Item("open_pinfu", msg("Open hand with no other fu"), 2)
_ROUNDING = {fu: Item("rounding", msg("Rounded up"), fu) for fu in range(1, 10)}
_DRAGON_PAIR = Item("value_pair", msg("Pair of dragons"), 2)
_SEAT_WIND_PAIR = Item("value_pair", msg("Pair of the seat wind"), 2)
_ROUND_WIND_PAIR = Item("value_pair", msg("Pair of the round wind"), 2)
_WAITS = {
    Wait.CLOSED: Item("closed_wait", msg("Closed wait"), 2),
    Wait.EDGE: Item("edge_wait", msg("Edge wait"), 2),
    Wait.PAIR: Item("pair_wait", msg("Pair wait"), 2),
}


def fu_items(win: Win, shape: Shape) -> tuple[Item, ...]:
    items = [_BASE]
    if not win.hand.self_drawn:
        if win.closed:
            items.append(_CLOSED_RON)
    elif not is_pinfu(win, shape) and (win.rules.rinshan_tsumo_fu or not win.rinshan):
        items.append(_TSUMO)
    items += map(_pung_fu, shape.pungs)
    if win.is_value_kind(shape.pair):
        items.append(_pair_fu(win, shape.pair))
    if shape.wait in _WAITS:
        items.append(_WAITS[shape.wait])
    if len(items) == 1 and not win.closed:
        items.append(_OPEN_PINFU)
    if short := -total(items) % 10:
        items.append(_ROUNDING[short])
    return tuple(items)


def total(items: Iterable[Item]) -> int:
    amount = 0
    for item in items:
        amount += item.amount
    return amount


@cache
def _pung_fu(pung: Pung) -> Item:
    fu = 4 if pung.kind in ORPHAN_KINDS else 2
    fu *= (2 if pung.concealed else 1) * (4 if pung.kan else 1)
    state = "concealed" if pung.concealed else "open"
    size = "kan" if pung.kan else "triplet"
    tile = NAMES[pung.kind]
    names = {
        "concealed_kan": msg("Concealed kan of {tile}", tile=tile),
        "concealed_triplet": msg("Concealed triplet of {tile}", tile=tile),
        "open_kan": msg("Open kan of {tile}", tile=tile),
        "open_triplet": msg("Open triplet of {tile}", tile=tile),
    }
    return Item(key := f"{state}_{size}", names[key], fu)


def _pair_fu(win: Win, pair: Kind) -> Item:
    if pair == win.seat_wind == win.round_wind:
        return Item(
            "value_pair", msg("Pair of the seat and round wind"), win.rules.double_wind_pair_fu
        )
    if pair == win.seat_wind:
        return _SEAT_WIND_PAIR
    return _ROUND_WIND_PAIR if pair == win.round_wind else _DRAGON_PAIR
