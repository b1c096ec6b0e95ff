"""The record's claims about values and payments, against what the engine computed."""

from collections import Counter

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault
from analyzer.engine.prose import by_seat, listed
from analyzer.engine.results import WinResult
from analyzer.engine.table import Table
from analyzer.hands.winning import Value
from parsers.model.events import Points, Win
from parsers.model.patterns import BROADER


def value_faults(family: Family, table: Table, win: Win, result: WinResult) -> list[Fault]:
    value = result.value
    if value is None or result.points is None or not result.exact:
        return []
    wrong = []
    if result.hand is not None:
        if win.han is not None and win.han != value.han:
            wrong.append(f"{win.han} {family.han_word} instead of {value.han}")
        if win.fu is not None and value.fu is not None and win.fu != value.fu and not value.yakuman:
            wrong.append(f"{win.fu} fu instead of {value.fu}")
        wrong += _pattern_differences(win, value)
    if win.points is not None and result.points not in (None, win.points):
        wrong.append(f"{win.points:,} points instead of {result.points:,}")
    if not wrong:
        return []
    message = f"{table.name(win.seat)}'s hand was scored wrongly: {'; '.join(wrong)}."
    return [Fault(Code.WRONG_VALUE, win.seat, message)]


def _pattern_differences(win: Win, value: Value) -> list[str]:
    if win.patterns is None:
        return []
    if len(win.patterns) == len(value.patterns) and all(
        (item.id, item.amount) in win.patterns for item in value.patterns
    ):
        return []
    claimed: Counter[str] = Counter()
    for pattern, amount in win.patterns:
        claimed[pattern] += amount or 0
    without_amount = {pattern for pattern, amount in win.patterns if amount is None}
    ours: Counter[str] = Counter()
    names = {}
    for item in value.patterns:
        broad = BROADER.get(item.id, item.id)
        pattern = broad if broad in claimed and item.id not in claimed else item.id
        ours[pattern] += item.amount
        names[pattern] = item.name.lower()

    def name(pattern: str) -> str:
        return names.get(pattern, pattern.replace("_", " "))

    missing = [name(pattern) for pattern in ours if pattern not in claimed]
    extra = [name(p) for p in claimed if p not in ours and (claimed[p] or p in without_amount)]
    differences = [f"it has {listed(missing)}, left out"] if missing else []
    differences += [f"it has no {listed(extra, 'or')}"] if extra else []
    return differences + [
        f"{claimed[pattern]} for {name(pattern)} instead of {amount}"
        for pattern, amount in ours.items()
        if claimed.get(pattern, amount) != amount and pattern not in without_amount
    ]


def liability_faults(table: Table, win: Win, result: WinResult) -> list[Fault]:
    if win.liable is None or result.hand is None or win.liable == result.liable:
        return []
    liable, winner = table.name(win.liable), table.name(win.seat)
    message = f"{liable} is named as liable for {winner}'s hand, but is not."
    return [Fault(Code.WRONG_PAYMENT, win.seat, message)]


def payment_faults(
    table: Table, seat: int | None, claimed: Points | None, due: Points, what: str = "payment"
) -> list[Fault]:
    """For a payment, or with `what` as "score" the scores after it. `seat` is any winner."""
    if claimed is None or claimed == due:
        return []
    wrong = [other for other in range(table.seats) if claimed[other] != due[other]]
    sign = "+" if what == "payment" else ""
    details = listed(
        f"{table.name(other)}'s {what} is {by_seat([claimed[other]], sign)} "
        f"instead of {by_seat([due[other]], sign)}"
        for other in wrong
    )
    return [Fault(Code.WRONG_PAYMENT, wrong[0] if seat is None else seat, f"{details}.")]
