"""The value of a win whose tiles are not known, from the han and fu or the points written down."""

from msgspec.structs import replace

from analyzer.engine.findings import Code, Fault
from analyzer.engine.table import Table
from analyzer.hands.winning import Item, Value
from analyzer.riichi.payments import hand_points
from analyzer.riichi.scoring import value_of
from parsers.messages import msg
from parsers.model.events import Win
from parsers.model.patterns import LOCAL_YAKU, RIICHI_PATTERNS, YAKUMAN, YAKUMAN_HAN
from parsers.model.rules import RiichiRules

FU_VALUES = (20, 25, *range(30, 180, 10))
FU_MATTERS_BELOW = 5  # han
_MOST_YAKUMAN = 6


def is_possible(han: int, fu: int, self_drawn: bool) -> bool:
    """20 fu is pinfu with a self-draw; 25 fu is seven pairs, one han more if self-drawn."""
    if fu == 20:
        return self_drawn and han >= 2
    return han >= (2 + self_drawn if fu == 25 else 1) and fu in FU_VALUES


def claimed_value(rules: RiichiRules, table: Table, win: Win) -> tuple[Value | None, list[Fault]]:
    name, han, fu = table.name(win.seat), win.han, win.fu
    if han is not None and han < 1:
        return None, [
            Fault(
                Code.NO_YAKU,
                win.seat,
                msg("{name} won with no han, but a win needs a yaku.", name=name),
            )
        ]
    if han is None or (fu is None and han < FU_MATTERS_BELOW):
        return _value_of_points(rules, table, win)
    if (
        fu is not None
        and han < FU_MATTERS_BELOW
        and not is_possible(han, fu, win.source == win.seat)
    ):
        message = msg(
            "{name}'s win is written as {han} han {fu} fu, which no ron can be.",
            name=name,
            han=han,
            fu=fu,
        )
        if win.source == win.seat:
            message = msg(
                "{name}'s win is written as {han} han {fu} fu, which no self-draw can be.",
                name=name,
                han=han,
                fu=fu,
            )
        return None, [Fault(Code.WRONG_VALUE, win.seat, message)]
    patterns = win.patterns or ()
    counted = bool(patterns) and not any(
        pattern in YAKUMAN or (pattern == LOCAL_YAKU and (amount or 0) >= YAKUMAN_HAN)
        for pattern, amount in patterns
    )
    value = value_of(han, fu or 30, rules, 0 if counted else han // YAKUMAN_HAN)
    items = tuple(Item(key, RIICHI_PATTERNS.get(key, key), amount or 0) for key, amount in patterns)
    return replace(value, fu=fu, patterns=items), []


def _value_of_points(
    rules: RiichiRules, table: Table, win: Win
) -> tuple[Value | None, list[Fault]]:
    if win.points is None:
        return None, []
    dealer, self_drawn = win.seat == table.start.dealer, win.source == win.seat
    hans = [
        *range(1, YAKUMAN_HAN),
        *range(YAKUMAN_HAN, YAKUMAN_HAN * _MOST_YAKUMAN + 1, YAKUMAN_HAN),
    ]
    # Many values share their points. The likeliest is taken, and it is marked by having no fu.
    for fu in (30, 40, *FU_VALUES):
        for han in hans if win.han is None else [win.han]:
            value = value_of(han, fu, rules, han // YAKUMAN_HAN)
            if is_possible(han, fu, self_drawn) and win.points == hand_points(
                rules, value.unit, dealer, self_drawn
            ):
                return replace(value, fu=None), []
    message = msg(
        "{name}'s win is written as {points:,} points, which it cannot be.",
        name=table.name(win.seat),
        points=win.points,
    )
    return None, [Fault(Code.WRONG_VALUE, win.seat, message)]
