"""A decision for every discard of a Hong Kong game, and the notes on them."""

from analyzer.engine.family import Family
from analyzer.engine.legal import discards, move_faults
from analyzer.engine.replay import Replay
from analyzer.engine.state import HOLDING
from analyzer.engine.table import Table
from analyzer.review.hong_kong.choices import Choice, Choices
from analyzer.review.hong_kong.distance import Stock
from analyzer.review.hong_kong.liability import risks
from analyzer.review.hong_kong.notes import (
    Remark,
    lost_efficiency,
    may_be_folding,
    risky_discard,
)
from analyzer.review.results import Decision, Note, NoteCode, Option
from analyzer.review.sight import known_counts, sight_of
from parsers.model.events import Discard
from parsers.model.rules import HongKongRules
from parsers.model.tiles import KIND

_SHARPNESS = 4  # preference is in proportion to promise to this power


def judge_hong_kong(replay: Replay) -> tuple[list[Decision], list[Note]]:
    decisions, notes = [], []
    for hand in range(len(replay.hands)):
        warned: set[int] = set()  # one warning about liability a hand is enough
        for event, table in replay.walk(hand):
            if not isinstance(event, Discard):
                continue
            decision, remark = _judge(replay.family, table, hand, event)
            decisions.append(decision)
            if remark is None:
                continue
            if remark.code is NoteCode.RISKY_DISCARD:
                if event.seat in warned:
                    continue
                warned.add(event.seat)
            notes.append(Note(hand=hand, event=decision.event, seat=event.seat, **remark._asdict()))
    return decisions, notes


def _judge(
    family: Family, table: Table, hand: int, discard: Discard
) -> tuple[Decision, Remark | None]:
    seat, remark, excused = discard.seat, None, None
    choices = _choices(family, table, seat)
    if choices:
        played = next((c for c in choices.ranked if c.kind == KIND[discard.tile]), None)
        if played and choices.ranked[1:]:
            remark = risky_discard(table, choices, played)
            if not remark and may_be_folding(table, seat, choices, played):
                excused = played
            elif not remark:
                remark = lost_efficiency(choices, played)
    decision = Decision(
        hand=hand,
        event=table.event + 1,
        seat=seat,
        played=discard.tile,
        forced=bool(choices and len(choices.ranked) == 1),
        options=_options(table, seat, choices, excused) if choices else (),
        tenpai=(None,) * table.seats,
    )
    return decision, remark


def _choices(family: Family, table: Table, seat: int) -> Choices | None:
    rules, player = family.rules, table.players[seat]
    assert isinstance(rules, HongKongRules)
    if not known_counts(player) or len(player.tiles) % 3 != 2:
        return None
    moves = discards(table, seat)
    # After an ordinary draw every tile may go, and asking the referee about each is slow.
    if table.phase is not HOLDING or table.turn != seat or table.drawn is None:
        moves = [move for move in moves if not move_faults(family, table, move)]
    if not moves:
        return None
    sight = sight_of(family, table, seat)
    unseen = Stock.of(sight.unseen)
    legal = sorted({KIND[move.tile] for move in moves})
    return Choices(rules, sight, unseen, legal, risks(rules, table, seat, unseen))


def _options(
    table: Table, seat: int, choices: Choices, excused: Choice | None
) -> tuple[Option, ...]:
    best, no_danger = choices.ranked[0], (None,) * table.seats
    weights = [(choice.promise / best.promise) ** _SHARPNESS for choice in choices.ranked]
    total = sum(weights)
    return tuple(
        Option(
            tile=choice.kind,
            shanten=choice.shanten,
            acceptance=choices.unseen.among(choice.useful),
            preference=weight / total,
            danger=no_danger,
            danger_reasons=_reasons(table, seat, choice) if choice.risks else no_danger,
            accepted=choices.accepted(choice.useful),
            waits=choice.waits,
            good=choice is excused or choices.is_good(choice),
        )
        for choice, weight in zip(choices.ranked, weights, strict=True)
    )


def _reasons(table: Table, seat: int, choice: Choice) -> tuple[str | None, ...]:
    def reason(other: int) -> str | None:
        rule = next((risk.rule for risk in choice.risks if risk.seat in (None, other)), None)
        return f"{rule.replace('-', ' ')} liability" if rule and other != seat else None

    return tuple(map(reason, range(table.seats)))
