"""Follows one hand, move by move."""

from typing import NamedTuple

from analyzer.engine.checks import MOVE_CHECKS
from analyzer.engine.findings import Code, Fault
from analyzer.engine.priority import lost_claim_faults
from analyzer.engine.report import HandReport
from analyzer.engine.results import HandResult, add, subtract
from analyzer.engine.routine import play_routine_turns
from analyzer.engine.settlement import Ending, settle
from analyzer.engine.table import MOVES, Table
from analyzer.engine.wall import Wall
from analyzer.engine.wall_checks import open_wall, wall_faults
from parsers.messages import msg
from parsers.model.events import (
    Call,
    Deal,
    Discard,
    Event,
    NoWin,
    Penalty,
    PenaltyKind,
    Points,
    Win,
)
from parsers.model.record import Hand

_STEPS = {kind: (check, MOVES[kind]) for kind, check in MOVE_CHECKS.items()}


class RefereedHand(NamedTuple):
    result: HandResult
    recorded_scores: Points | None  # after the hand, if the record's payments tell


def referee_hand(report: HandReport, hand: Hand) -> RefereedHand:
    table = report.family.new_table(report.start)
    wall, faults = open_wall(report.family, hand)
    report.add(0, faults)
    if hand.has_moves:
        end = _follow_moves(report, table, hand.events, wall)
    else:
        end, table.riichi_paid = 0, hand.riichi or ()
    ending = _ending(report, table, hand.events, end)
    if not ending:
        return RefereedHand(HandResult(start=report.start, riichi_paid=table.riichi_paid), None)
    if wall:
        for number, event in ending:
            report.add(number, wall_faults(report.family, table, wall, event))
    outcome, recorded = settle(report, table, ending)
    report.waive_unseen_fouls(outcome)
    scores = outcome.deltas and add(table.scores, outcome.deltas)
    result = HandResult(
        start=report.start,
        outcome=outcome,
        deltas=scores and subtract(scores, report.start.scores),
        scores=scores or recorded,
        riichi_paid=table.riichi_paid,
    )
    return RefereedHand(result, recorded)


def _follow_moves(
    report: HandReport, table: Table, events: tuple[Event, ...], wall: Wall | None
) -> int:
    """Check and play each move. Returns the number of the first event that is not one."""
    family, number = report.family, 0
    while number < len(events):
        event = events[number]
        kind = type(event)
        if kind not in _STEPS or (kind is Deal and number):
            return number
        if type(event) is Penalty:
            if event.kind is PenaltyKind.CHOMBO:
                return number
            report.penalise(number, event)
        check, play = _STEPS[kind]
        faults = check(family, table, event)
        if table.lost_claims:
            faults += lost_claim_faults(family, table, event)
        if wall is not None:
            faults = _with_wall(faults, wall_faults(family, table, wall, event))
        if faults:
            report.add(number, faults)
            table.faulted = number
            if kind is Call:
                report.cascade.doubt_turn()
        table.event = number
        play(table, event)
        if (kind is Discard or kind is Deal) and wall is None:
            play_routine_turns(family, table, events)
        number = table.event + 1
    return number


def _with_wall(faults: list[Fault], from_wall: list[Fault]) -> list[Fault]:
    """The wall names a wrong tile better than counting copies does, and a wrong turn worse."""
    others = [fault for fault in faults if fault.code is not Code.TOO_MANY_COPIES]
    return others or from_wall or faults


def _ending(report: HandReport, table: Table, events: tuple[Event, ...], start: int) -> Ending:
    ending: list[tuple[int, Win | NoWin | Penalty]] = []
    for number, event in enumerate(events[start:], start):
        if isinstance(event, Penalty) and event.kind is PenaltyKind.DEAD_HAND:
            report.penalise(number, event)
            table.players[event.seat].dead = True
        elif isinstance(event, (Win, NoWin, Penalty)):
            ending.append((number, event))
        else:
            message = msg("The record has a move that does not follow from a deal.")
            if ending:
                message = msg("The record has a move after the hand had ended.")
            report.add(number, [Fault(Code.OUT_OF_TURN, getattr(event, "seat", None), message)])
            break
    return ending
