"""The record's claims about values and payments, against what the engine computed."""

from collections import Counter

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault
from analyzer.engine.prose import by_seat, say_size
from analyzer.engine.results import WinResult
from analyzer.engine.table import Table
from analyzer.hands.winning import Value
from parsers.messages import joined, listed, lowered, msg, sentence
from parsers.model.events import Points, Win
from parsers.model.patterns import BROADER, DORA


def value_faults(family: Family, table: Table, win: Win, result: WinResult) -> list[Fault]:
    value = result.value
    if value is None or result.points is None or not result.exact:
        return []
    wrong: list[str] = []
    if result.hand is not None:
        if win.han is not None and win.han != value.han:
            claimed = say_size(win.han, None, family.terms)
            wrong.append(msg("{claimed} instead of {han}", claimed=claimed, han=value.han))
        if win.fu is not None and value.fu is not None and win.fu != value.fu and not value.yakuman:
            wrong.append(msg("{fu} fu instead of {other_fu}", fu=win.fu, other_fu=value.fu))
        wrong += _pattern_differences(win, value)
    if win.points is not None and result.points not in (None, win.points):
        wrong.append(
            msg(
                "{points:,} points instead of {other_points:,}",
                points=win.points,
                other_points=result.points,
            )
        )
    if not wrong:
        return []
    message = msg(
        "{name}'s hand was scored wrongly: {wrong}.",
        name=table.name(win.seat),
        wrong=joined(wrong, "; "),
    )
    return [Fault(Code.WRONG_VALUE, win.seat, message)]


def _pattern_differences(win: Win, value: Value) -> list[str]:
    if win.patterns is None:
        return []
    found = {(item.id, item.amount) for item in value.patterns}
    if len(win.patterns) == len(value.patterns) and found.issubset(win.patterns):
        return []
    claimed: Counter[str] = Counter()
    for pattern, amount in win.patterns:
        claimed[pattern] += amount or 0
    without_amount = {pattern for pattern, amount in win.patterns if amount is None}
    ours: Counter[str] = Counter()
    names = {}
    for item in value.patterns:
        broad = "dora" if item.id in DORA else BROADER.get(item.id, item.id)  # as people type them
        pattern = broad if broad in claimed and item.id not in claimed else item.id
        ours[pattern] += item.amount
        names[pattern] = lowered(item.name)

    def name(pattern: str) -> str:
        return names.get(pattern, pattern.replace("_", " "))

    missing = [name(pattern) for pattern in ours if pattern not in claimed]
    extra = [name(p) for p in claimed if p not in ours and (claimed[p] or p in without_amount)]
    differences: list[str] = (
        [msg("it has {missing}, left out", missing=listed(missing))] if missing else []
    )
    differences += [msg("it has no {extra}", extra=listed(extra, either=True))] if extra else []
    return differences + [
        msg(
            "{claimed} for {name} instead of {amount}",
            claimed=claimed[pattern],
            name=name(pattern),
            amount=amount,
        )
        for pattern, amount in ours.items()
        if claimed.get(pattern, amount) != amount and pattern not in without_amount
    ]


def liability_faults(table: Table, win: Win, result: WinResult) -> list[Fault]:
    if win.liable is None or result.hand is None or win.liable == result.liable:
        return []
    liable, winner = table.name(win.liable), table.name(win.seat)
    message = msg(
        "{liable} is named as liable for {winner}'s hand, but is not.", liable=liable, winner=winner
    )
    return [Fault(Code.WRONG_PAYMENT, win.seat, message)]


def payment_faults(
    table: Table, seat: int | None, claimed: Points | None, due: Points, what: str = "payment"
) -> list[Fault]:
    """For a payment, or with `what` as "score" the scores after it. `seat` is any winner."""
    if claimed is None or claimed == due:
        return []
    wrong = [other for other in range(table.seats) if claimed[other] != due[other]]
    sign, details = "+" if what == "payment" else "", []
    for other in wrong:
        name = table.name(other)
        given, right = by_seat([claimed[other]], sign), by_seat([due[other]], sign)
        details.append(
            msg(
                "{name}'s payment is {given} instead of {right}",
                name=name,
                given=given,
                right=right,
            )
            if sign
            else msg(
                "{name}'s score is {given} instead of {right}", name=name, given=given, right=right
            )
        )
    seat = wrong[0] if seat is None else seat
    return [Fault(Code.WRONG_PAYMENT, seat, sentence(listed(details)))]
