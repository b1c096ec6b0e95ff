"""What a Hong Kong hand is worth: its fan, item by item, and the unit that the fan buys."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import asdict

from analyzer.hands.shapes import SpecialShapes
from analyzer.hands.winning import Item, Value, WinningHand
from analyzer.hong_kong.patterns import NAMES, ways_to_read
from parsers.model.rules import HongKongRules
from parsers.model.rules.hong_kong import Worth
from parsers.model.tiles import Tiles

FLOWER_WINS = {"eight_flowers": 8, "seven_flowers": 7}

_FLOWER_FAN = ("no_flowers", "seat_flower", "flower_set")
_PLACE = {pattern: place for place, pattern in enumerate(NAMES)}
_BANDED = (1, 2, 4, 8, 16, 16, 16, 32, 32, 32, 64)


def special_shapes(rules: HongKongRules) -> SpecialShapes:
    return SpecialShapes(rules.fan.seven_pairs != "off", rules.fan.thirteen_orphans != "off")


def score(hand: WinningHand, rules: HongKongRules) -> Value | None:
    """The best reading of the hand, or None if its tiles are no winning shape."""
    return best(add_up(tuple(patterns), rules) for patterns in ways_to_read(hand, rules))


def flower_win(flowers: Tiles, rules: HongKongRules) -> Value | None:
    """The win that these flowers are by themselves, whatever the hand. It adds no other fan."""
    for pattern, needed in FLOWER_WINS.items():
        if len(flowers) >= needed and pattern in _worths(rules):
            return add_up((pattern,), rules, exempt=True)
    return None


def best(values: Iterable[Value | None]) -> Value | None:
    """The highest of several readings. At the limit, a limit hand goes before a capped sum."""
    return max(
        (value for value in values if value is not None),
        key=lambda value: (
            value.legal,
            value.han,
            max((item.amount for item in value.patterns), default=0),
        ),
        default=None,
    )


def value_of(fan: int, rules: HongKongRules) -> Value:
    """The value of a hand of which a score sheet gives only the fan."""
    return _capped(fan, (), rules, legal=fan >= min(rules.minimum_fan, rules.limit))


def unit_for(fan: int, rules: HongKongRules) -> int:
    """The points table. A table that ends before the limit repeats its last row."""
    table = _BANDED if rules.points_table == "banded" else rules.points_table
    if isinstance(table, tuple):
        return table[min(fan, len(table) - 1)]
    if table == "full-spicy" or fan <= 4:
        return 1 << fan
    # Half-spicy doubles every second fan, with a step half way between.
    doublings, half_step = divmod(fan - 4, 2)
    return (24 if half_step else 16) << doublings


def fan_toward_minimum(patterns: Iterable[Item], rules: HongKongRules) -> int:
    counted = rules.flowers_count_to_minimum
    return sum(item.amount for item in patterns if counted or item.id not in _FLOWER_FAN)


@lru_cache(maxsize=64)
def _worths(rules: HongKongRules) -> dict[str, Worth]:
    """The patterns that these rules score."""
    worths = {pattern: worth for pattern, worth in asdict(rules.fan).items() if worth != "off"}
    if not rules.flowers and rules.concealed_fan_without_flowers:
        worths.setdefault("concealed_hand", rules.concealed_fan_without_flowers)
    return worths


def _included(patterns: list[str], rules: HongKongRules) -> set[str]:
    """The patterns whose fan is already part of a greater one."""
    included = set()
    if not rules.dragon_hands_add_pungs and {"small_dragons", "big_dragons"} & {*patterns}:
        included.add("dragon_pung")
    if not rules.all_honours_adds_pungs and "all_honours" in patterns:
        included.add("all_pungs")
    if {"all_honours", "all_terminals"} & {*patterns}:
        included.add("mixed_terminals")
    return included


@lru_cache(maxsize=4096)
def add_up(shown: tuple[str, ...], rules: HongKongRules, *, exempt: bool = False) -> Value:
    """Add up one reading. A limit hand and an `exempt` one need not reach the minimum."""
    worths = _worths(rules)
    scored = sorted((pattern for pattern in shown if pattern in worths), key=_PLACE.__getitem__)
    limit_hands = [Item(p, NAMES[p], rules.limit) for p in scored if worths[p] == "limit"]
    if limit_hands:
        return _capped(rules.limit, tuple(limit_hands), rules, legal=True)
    included = _included(scored, rules)
    items = tuple(Item(p, NAMES[p], int(worths[p])) for p in scored if p not in included)
    legal = exempt or fan_toward_minimum(items, rules) >= min(rules.minimum_fan, rules.limit)
    return _capped(sum(item.amount for item in items), items, rules, legal=legal)


def _capped(fan: int, items: tuple[Item, ...], rules: HongKongRules, *, legal: bool) -> Value:
    fan = min(fan, rules.limit)
    return Value(
        han=fan,
        unit=unit_for(fan, rules),
        legal=legal,
        patterns=items,
        limit="limit" if fan == rules.limit else "",
    )
