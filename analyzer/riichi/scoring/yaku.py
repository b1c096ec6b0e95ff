"""The ordinary yaku that a hand has, and their han."""

from collections.abc import Iterator
from functools import lru_cache

from analyzer.hands.winning import Circumstance, Item
from analyzer.riichi.scoring.win import ORPHAN_KINDS, TWO_SIDED, Shape, Win
from parsers.model.patterns import YAKU
from parsers.model.tiles import DRAGONS, GREEN, HONOURS, PIN, RED, SOU, WHITE

# Han in a closed hand and in an open one, where 0 means that it does not count.
_HAN = {
    "riichi": (1, 0),
    "double_riichi": (2, 0),
    "ippatsu": (1, 0),
    "menzen_tsumo": (1, 0),
    "chankan": (1, 1),
    "rinshan": (1, 1),
    "haitei": (1, 1),
    "houtei": (1, 1),
    "pinfu": (1, 0),
    "tanyao": (1, 1),
    "iipeikou": (1, 0),
    "seat_wind": (1, 1),
    "round_wind": (1, 1),
    "white_dragon": (1, 1),
    "green_dragon": (1, 1),
    "red_dragon": (1, 1),
    "chiitoitsu": (2, 0),
    "chanta": (2, 1),
    "ittsu": (2, 1),
    "sanshoku_doujun": (2, 1),
    "sanshoku_doukou": (2, 2),
    "sankantsu": (2, 2),
    "toitoi": (2, 2),
    "sanankou": (2, 2),
    "shousangen": (2, 2),
    "honroutou": (2, 2),
    "ryanpeikou": (3, 0),
    "junchan": (3, 2),
    "honitsu": (3, 2),
    "chinitsu": (6, 5),
    "renhou": (5, 0),
}
_CLOSED_ITEMS = {yaku: Item(yaku, YAKU[yaku], han) for yaku, (han, _) in _HAN.items()}
_OPEN_ITEMS = {yaku: Item(yaku, YAKU[yaku], han) for yaku, (_, han) in _HAN.items() if han}
_ORDER = {yaku: place for place, yaku in enumerate(YAKU)}
_DRAGON_YAKU = {WHITE: "white_dragon", GREEN: "green_dragon", RED: "red_dragon"}


@lru_cache(maxsize=4096)
def yaku_items(closed: bool, *found: str) -> tuple[Item, ...]:
    """Those of the yaku that count in such a hand, with their han, in the usual order."""
    items = _CLOSED_ITEMS if closed else _OPEN_ITEMS
    return tuple(items[yaku] for yaku in sorted(found, key=_ORDER.__getitem__) if yaku in items)


def yaku_of_play(win: Win) -> Iterator[str]:
    """The yaku that come from how the hand was won."""
    circumstances, self_drawn = win.hand.circumstances, win.hand.self_drawn
    if win.riichi:
        yield "double_riichi" if Circumstance.DOUBLE_RIICHI in circumstances else "riichi"
        if Circumstance.IPPATSU in circumstances and win.rules.ippatsu:
            yield "ippatsu"
    if self_drawn:
        yield "menzen_tsumo"
    if win.rinshan:
        yield "rinshan"
    elif not self_drawn and Circumstance.ROBBING_KONG in circumstances:
        yield "chankan"
    elif Circumstance.LAST_TILE in circumstances:
        yield "haitei" if self_drawn else "houtei"


def yaku_of_tiles(win: Win) -> Iterator[str]:
    """The yaku that come from which kinds the hand holds, however they are grouped."""
    if win.kinds.isdisjoint(ORPHAN_KINDS):
        if win.closed or win.rules.open_tanyao:
            yield "tanyao"
    elif win.kinds <= ORPHAN_KINDS:
        yield "honroutou"
    if win.suit_count == 1:
        yield "honitsu" if win.has_honours else "chinitsu"


def yaku_of_chows(win: Win, shape: Shape) -> Iterator[str]:
    chows = shape.chows
    if is_pinfu(win, shape):
        yield "pinfu"
    distinct = set(chows)
    if len(distinct) < len(chows):
        twins = sum(chows.count(first) // 2 for first in distinct)
        yield "ryanpeikou" if twins == 2 else "iipeikou"
    if len(distinct) >= 3:
        for first in distinct:
            if first % 9 == 0 and first + 3 in distinct and first + 6 in distinct:
                yield "ittsu"
            if first + PIN in distinct and first + SOU in distinct:
                yield "sanshoku_doujun"
    if chows and _is_outside(shape):
        yield "chanta" if win.has_honours else "junchan"


def yaku_of_pungs(win: Win, shape: Shape) -> Iterator[str]:
    if not (pungs := shape.pungs):
        return
    kinds = [pung.kind for pung in pungs]
    if win.seat_wind in kinds:
        yield "seat_wind"
    if win.round_wind in kinds:
        yield "round_wind"
    dragons = [_DRAGON_YAKU[kind] for kind in kinds if kind in DRAGONS]
    yield from dragons
    if len(dragons) == 2 and shape.pair in DRAGONS:
        yield "shousangen"
    if len(pungs) < 3:
        return
    if len(pungs) == 4:
        yield "toitoi"
    if sum(pung.concealed for pung in pungs) == 3:
        yield "sanankou"
    if sum(pung.kan for pung in pungs) == 3:
        yield "sankantsu"
    if any(kind + SOU < HONOURS and {kind + PIN, kind + SOU} <= set(kinds) for kind in kinds):
        yield "sanshoku_doukou"


def is_pinfu(win: Win, shape: Shape) -> bool:
    return (
        win.closed
        and not shape.pungs
        and shape.wait is TWO_SIDED
        and not win.is_value_kind(shape.pair)
    )


def is_renhou(win: Win) -> bool:
    hand = win.hand
    return (
        win.rules.renhou
        and Circumstance.RENHOU in hand.circumstances
        and not (hand.self_drawn or hand.melds)
    )


def _is_outside(shape: Shape) -> bool:
    """Whether every set, and the pair, has a terminal or an honour."""
    return (
        shape.pair in ORPHAN_KINDS
        and all(first % 9 in (0, 6) for first in shape.chows)
        and all(pung.kind in ORPHAN_KINDS for pung in shape.pungs)
    )
