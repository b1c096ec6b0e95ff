"""The yakuman that a hand has, and how many times each counts."""

from collections.abc import Iterable, Iterator

from analyzer.hands.winning import Circumstance, Item
from analyzer.riichi.scoring.win import Shape, Wait, Win
from parsers.model.patterns import YAKUMAN, YAKUMAN_HAN
from parsers.model.rules import RiichiRules
from parsers.model.tiles import DRAGONS, TERMINALS, WINDS, parse_tiles

_DOUBLE = {"suuankou_tanki", "chuuren_nine_sided", "kokushi_thirteen_sided", "daisuushii"}
_GREEN_KINDS = frozenset(parse_tiles("23468s6z"))
_TERMINAL_KINDS = frozenset(TERMINALS)
_NINE_GATES = (3, 1, 1, 1, 1, 1, 1, 1, 3)


def yakuman_items(found: Iterable[str], rules: RiichiRules) -> list[Item]:
    """Those of the yakuman that count under these rules, at 13 han each or 26 for a double."""
    doubles = _DOUBLE if rules.double_yakuman else ()
    items = [
        Item(yakuman, YAKUMAN[yakuman], YAKUMAN_HAN * (2 if yakuman in doubles else 1))
        for yakuman in sorted(found, key=list(YAKUMAN).index)
    ]
    return items if rules.yakuman_add_up else [max(items, key=lambda item: item.amount)]


def yakuman_of_hand(win: Win) -> Iterator[str]:
    """The yakuman that do not depend on how the tiles are grouped."""
    hand = win.hand
    if hand.self_drawn and not hand.melds:
        if Circumstance.HEAVENLY in hand.circumstances:
            yield "tenhou"
        elif Circumstance.EARTHLY in hand.circumstances:
            yield "chiihou"
    if not win.suit_count:
        yield "tsuuiisou"
    if win.kinds <= _GREEN_KINDS:
        yield "ryuuiisou"
    if win.kinds <= _TERMINAL_KINDS:
        yield "chinroutou"
    if win.suit_count == 1 and not win.has_honours and not hand.melds:
        yield from _nine_gates(win)


def yakuman_of_pungs(shape: Shape) -> Iterator[str]:
    pungs = shape.pungs
    if len(pungs) < 3:
        return
    if sum(pung.kind in DRAGONS for pung in pungs) == 3:
        yield "daisangen"
    if sum(pung.concealed for pung in pungs) == 4:
        yield "suuankou_tanki" if shape.wait is Wait.PAIR else "suuankou"
    winds = sum(pung.kind in WINDS for pung in pungs)
    if winds == 4:
        yield "daisuushii"
    elif winds == 3 and shape.pair in WINDS:
        yield "shousuushii"
    if sum(pung.kan for pung in pungs) == 4:
        yield "suukantsu"


def yakuman_of_orphans(win: Win) -> str:
    """Which thirteen orphans it is: the wait was on all of them if the last tile made the pair."""
    return "kokushi_thirteen_sided" if win.concealed_counts[win.winning_kind] == 2 else "kokushi"


def _nine_gates(win: Win) -> Iterator[str]:
    place = win.winning_kind % 9
    first = win.winning_kind - place
    suit = win.concealed_counts[first : first + 9]
    if all(held >= needed for held, needed in zip(suit, _NINE_GATES, strict=True)):
        yield "chuuren_nine_sided" if suit[place] > _NINE_GATES[place] else "chuuren"
