"""The end of a hand: its wins, draw or chombo are judged together, paid, and compared."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.engine.claims import liability_faults, payment_faults, value_faults
from analyzer.engine.findings import Code, Fault, Foul
from analyzer.engine.priority import lost_claim_faults, winner_faults
from analyzer.engine.report import HandReport
from analyzer.engine.results import Outcome, WinResult, add
from analyzer.engine.table import Table
from analyzer.engine.wins import judge_win, shown_faults
from parsers.messages import msg
from parsers.model.events import DrawReason, NoWin, Penalty, Points, Win

_MISCOUNTED = 8  # a draw with no more tiles left was meant as the wall's end, not as a stop

Ending = Sequence[tuple[int, Win | NoWin | Penalty]]
"""The events that end a hand, with their numbers."""


class Settlement(NamedTuple):
    outcome: Outcome
    recorded_scores: Points | None  # after the hand, if the record's payments tell


def settle(report: HandReport, table: Table, ending: Ending) -> Settlement:
    """Leaves the table as it is once the hand is over."""
    wins: list[tuple[int, Win]] = []
    draws: list[tuple[int, NoWin]] = []
    chombos: list[tuple[int, Penalty]] = []
    for number, event in ending:
        if isinstance(event, Win):
            wins.append((number, event))
        elif isinstance(event, NoWin):
            draws.append((number, event))
        else:
            chombos.append((number, event))

    good = _judge_wins(report, table, wins)
    if chombos:
        # A chombo takes away its player's win, unless the tiles show nothing wrong with it.
        offenders = [chombo.seat for _, chombo in chombos]
        good = [
            (win, result)
            for win, result in good
            if win.seat not in offenders or (result.hand and not report.has_foul(win.seat))
        ]
    for number, _ in draws[0 if wins else 1 :]:
        message = msg("The hand is recorded as drawn, but it has another result as well.")
        report.add(number, [Fault(Code.ILLEGAL_DRAW, None, message)])

    if good:
        for number, chombo in chombos:
            _cancel_chombo(report, number, chombo, [win.seat for win, _ in good])
        return _settle_wins(report, table, good)
    if chombos:
        return _settle_chombos(report, table, chombos)
    return _settle_draw(report, table, *draws[0])


def _cancel_chombo(report: HandReport, number: int, chombo: Penalty, winners: list[int]) -> None:
    name = report.start.name(chombo.seat)
    if chombo.seat in winners:
        message = msg("{name} was penalised, but its win was good.", name=name)
    else:
        report.penalise(number, chombo, cancelled=True)
        if not (chombo.deduction or any(chombo.deltas or ())):
            return
        message = msg(
            "{name} paid a penalty, but a good win at the same moment cancels it.", name=name
        )
    report.add(number, [Fault(Code.WRONG_PAYMENT, chombo.seat, message)])


def _judge_wins(
    report: HandReport, table: Table, wins: list[tuple[int, Win]]
) -> list[tuple[Win, WinResult]]:
    family = report.family
    judged = [(win, *judge_win(family, table, win, number)) for number, win in wins]
    if len(wins) > 1 or table.lost_claims:
        true_wins = [
            win
            for win, _, faults in judged
            if not any(fault.foul in (Foul.FALSE_WIN, Foul.EXCUSED_WIN) for fault in faults)
        ]
        for win, _, faults in judged:
            if win in true_wins:
                faults += winner_faults(family, table, win, true_wins)
    results = []
    for win, result, faults in judged:
        report.add(result.event, faults)
        results.append((win, result))
    return results


def _settle_wins(report: HandReport, table: Table, good: list[tuple[Win, WinResult]]) -> Settlement:
    wins, unpaid = zip(*good, strict=True)
    results = report.family.pay_wins(table, unpaid)
    nothing = (0,) * table.seats
    recorded: Points | None = None  # the scores by the record's payments
    scores, due, known = table.scores, nothing, True
    for win, result in zip(_paid_with_the_last(wins, results), results, strict=True):
        report.add(result.event, value_faults(report.family, table, win, result))
        if win.scores:
            recorded = win.scores
        elif win.deltas is not None:
            recorded = add(recorded or table.scores, win.deltas)
        if result.hand is None and table.event >= 0:
            report.not_checked(
                msg("{name}'s winning hand is not shown.", name=table.name(win.seat))
            )
        elif not result.exact:
            report.not_checked(
                msg("not every indicator is shown for {name}'s win.", name=table.name(win.seat))
            )
        if result.deltas is None or not known:
            known = False
            continue
        due, scores = add(due, result.deltas), add(scores, result.deltas)
        faults = (
            payment_faults(table, win.seat, win.deltas, due)
            or payment_faults(table, win.seat, win.scores, scores, "score")
            or liability_faults(table, win, result)
        )
        if faults and not result.exact:
            known = False
        else:
            report.add(result.event, faults)
        due = due if win.deltas is None else nothing
    table.apply(good[0][0])
    if not known:
        report.not_checked(msg("the payment could not be worked out."))
    deltas = add(*[result.deltas or nothing for result in results]) if known else None
    return Settlement(Outcome(wins=results, deltas=deltas), recorded)


def _paid_with_the_last(wins: Sequence[Win], results: Sequence[WinResult]) -> Sequence[Win]:
    """Programs put a double ron's payment on either win, so a right sum is all that is asked."""
    if len(wins) == 1:
        return wins
    paid, due = [w.deltas for w in wins if w.deltas], [r.deltas for r in results if r.deltas]
    if not paid or len(due) < 2 or paid == due or add(*paid) != add(*due):
        return wins
    earlier = (replace(win, deltas=None, scores=None) for win in wins[:-1])
    return [*earlier, replace(wins[-1], deltas=add(*paid))]


def _settle_draw(report: HandReport, table: Table, number: int, no_win: NoWin) -> Settlement:
    family = report.family
    outcome, faults = family.judge_no_win(table, no_win)
    unexplained = no_win.reason in (None, DrawReason.ABORTED) and not any(no_win.deltas or ())
    ends_early = (
        table.event >= 0
        and table.tiles_left > _MISCOUNTED
        and any(fault.code is Code.ILLEGAL_DRAW for fault in faults)
    )
    if report.is_last and unexplained and ends_early:
        report.not_checked(msg("the game was stopped here, with no reason given."))
        outcome, faults = Outcome(reason=DrawReason.ABORTED, deltas=(0,) * table.seats), []
    if outcome.reason is not DrawReason.TRIPLE_RON:
        faults += lost_claim_faults(family, table, no_win)
    if not faults and table.event >= 0:
        for seat, shown in enumerate(no_win.shown or ()):
            faults += shown_faults(table, seat, list(shown or ()), table.players[seat].tiles)
    report.add(number, faults)
    table.apply(replace(no_win, reason=outcome.reason))
    if outcome.deltas is None:
        report.not_checked(msg("it is not known who was tenpai, so the payment was not checked."))
    else:
        faults = payment_faults(table, None, no_win.deltas, outcome.deltas)
        scores = add(table.scores, outcome.deltas)
        report.add(number, faults or payment_faults(table, None, no_win.scores, scores, "score"))
    recorded = no_win.scores or (no_win.deltas and add(table.scores, no_win.deltas))
    return Settlement(outcome, recorded)


def _settle_chombos(
    report: HandReport, table: Table, chombos: list[tuple[int, Penalty]]
) -> Settlement:
    table.apply(chombos[0][1])
    nothing = (0,) * table.seats
    due: Points | None = nothing
    recorded = table.scores
    for number, chombo in chombos:
        sanction = report.family.chombo(table.start, chombo.seat)
        recorded = add(recorded, chombo.deltas or sanction.deltas or nothing)
        if sanction.deltas is None:
            due = None
            report.not_checked(msg("the rules name no amount for this penalty."))
            report.penalise(number, chombo)
            continue
        due = due and add(due, sanction.deltas)
        # A record that gives one form of the penalty says that the other was not applied.
        stated = chombo.deltas is not None or chombo.deduction is not None
        given = (chombo.deltas or nothing, chombo.deduction or 0)
        if stated and given != (sanction.deltas, sanction.deduction):
            name = table.name(chombo.seat)
            message = msg(
                "{name} was penalised wrongly: the rules ask for {description}.",
                name=name,
                description=sanction.description,
            )
            report.add_regardless(number, Fault(Code.WRONG_PAYMENT, chombo.seat, message))
        report.penalise(number, chombo)
    offenders = tuple(chombo.seat for _, chombo in chombos)
    return Settlement(Outcome(offenders=offenders, deltas=due), recorded)
