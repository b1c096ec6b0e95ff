"""The value of a win whose tiles are not known, from the fan or the points written down."""

from msgspec.structs import replace

from analyzer.engine.findings import Code, Fault, Foul
from analyzer.engine.results import WinResult
from analyzer.engine.table import Table
from analyzer.hands.winning import Item, Value
from analyzer.hong_kong.patterns import NAMES
from analyzer.hong_kong.scoring import fan_toward_minimum, value_of
from analyzer.hong_kong.settlement import pay_win
from parsers.messages import listed, lowered, msg
from parsers.model.events import Win
from parsers.model.rules import HongKongRules


def below_minimum(rules: HongKongRules, seat: int, won: str, value: Value) -> Fault:
    fan = msg("{han} fan", han=value.han)
    if value.patterns:
        fan = msg(
            "{han} fan ({patterns})",
            han=value.han,
            patterns=listed(lowered(item.name) for item in value.patterns),
        )
    message = msg(
        "{won} with {fan}, but the minimum is {minimum_fan}.",
        won=won,
        fan=fan,
        minimum_fan=rules.minimum_fan,
    )
    if fan_toward_minimum(value.patterns, rules) < sum(item.amount for item in value.patterns):
        message = msg(
            "{won} with {fan}, but the minimum is {minimum_fan} without the fan for flowers.",
            won=won,
            fan=fan,
            minimum_fan=rules.minimum_fan,
        )
    foul = Foul.FALSE_WIN if rules.below_minimum_penalised else Foul.EXCUSED_WIN
    return Fault(Code.BELOW_MINIMUM, seat, message, foul)


def judge_claim(
    rules: HongKongRules, table: Table, win: Win, result: WinResult
) -> tuple[WinResult, list[Fault]]:
    name, claimed = table.name(win.seat), win.patterns or ()
    items = tuple(Item(key, NAMES.get(key, key), amount or 0) for key, amount in claimed)

    def worth(fan: int) -> Value:
        return replace(value_of(max(fan, 0), rules), patterns=items)

    if win.han is not None:
        value = worth(win.han)
    elif claimed and all(amount is not None for _, amount in claimed):
        value = worth(sum(item.amount for item in items))
    elif win.points is None:
        return result, []
    else:
        # Several fan may share their points. The lowest that wins is taken.
        fitting = (
            value
            for value in map(worth, range(rules.limit + 1))
            if pay_win(rules, table, replace(result, value=value)).points == win.points
        )
        if (found := next(fitting, None)) is None:
            message = msg(
                "{name}'s win is written as {points:,} points, which no hand collects.",
                name=name,
                points=win.points,
            )
            return result, [Fault(Code.WRONG_VALUE, win.seat, message)]
        value = found
    faults = (
        [] if value.legal else [below_minimum(rules, win.seat, msg("{name} won", name=name), value)]
    )
    return replace(result, value=value), faults
