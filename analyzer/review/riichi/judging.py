"""The riichi review: every discard's table, and judgements of discards, riichi and calls."""

from collections.abc import Iterator
from itertools import groupby

from analyzer.engine.replay import Replay
from analyzer.engine.state import HOLDING
from analyzer.review.results import CallChance, Decision, Judged
from analyzer.review.riichi import advice, call_notes, discard_notes, riichi_notes
from analyzer.review.riichi.calls import Prospect, call_features, chances_to_call, change_of
from analyzer.review.riichi.network import Models, chance
from analyzer.review.riichi.view import View, view_of
from parsers.model.events import Discard

_HANDS_A_BATCH = 8  # enough for NumPy to pay off, and memory stays flat in a game of any length


def review_riichi(replay: Replay, models: Models) -> Judged:
    judged = Judged([], [], [])
    for first in range(0, len(replay.hands), _HANDS_A_BATCH):
        hands = range(first, min(first + _HANDS_A_BATCH, len(replay.hands)))
        _judge_discards(replay, hands, models, judged)
        _judge_calls(replay, hands, models, judged)
    return judged


def _judge_discards(replay: Replay, hands: range, models: Models, judged: Judged) -> None:
    moves = list(_discards(replay, hands))
    known = [(view, decision) for view, decision in moves if view]
    advised = advice.advise(known, models) if known else []
    in_order = iter(advised)
    judged.decisions.extend(next(in_order) if view else decision for view, decision in moves)
    told: dict[object, int] = {}
    for (view, _), decision in zip(known, advised, strict=True):
        notes = discard_notes.judge(view, decision), riichi_notes.judge(view, decision)
        if note := max(filter(None, notes), key=lambda note: note.importance, default=None):
            # The same advice turn after turn is given once, and again only if it gets graver.
            point = note.hand, note.seat, note.code, note.better
            if note.grade.rank > told.get(point, 0):
                told[point] = note.grade.rank
                judged.notes.append(note)


def _discards(replay: Replay, hands: range) -> Iterator[tuple[View | None, Decision]]:
    """Every discard as a bare decision, with a view if there is anything to advise."""
    for hand in hands:
        for event, table in replay.walk(hand):
            if isinstance(event, Discard):
                view = None
                if table.phase is HOLDING and table.turn == event.seat:
                    view = view_of(replay.family, table, hand, event.seat)
                decision = Decision(
                    hand=hand,
                    event=table.event + 1,
                    seat=event.seat,
                    played=event.tile,
                    forced=table.players[event.seat].riichi is not None,
                    riichi=event.riichi,
                )
                yield (view if view and view.legal else None), decision


def _judge_calls(replay: Replay, hands: range, models: Models, judged: Judged) -> None:
    calls = [prospect for hand in hands for prospect in chances_to_call(replay, hand)]
    if not calls:
        return
    views = [prospect.view for prospect in calls]
    table, _, _, described = advice.study(views, models.tenpai, models.waits)
    change = change_of(calls, table)
    liking = chance(models.call, call_features(calls, table, described, change))
    for _, group in groupby(range(len(calls)), lambda at: _moment(calls[at])):
        ways = list(group)
        made = next((at for at in ways if calls[at].made), None)
        at = max(ways, key=lambda at: liking[at]) if made is None else made
        call, view, event, _ = calls[at]
        preference = round(min(float(liking[ways].sum()), 1), 4)
        offered = CallChance(
            hand=view.hand,
            event=event,
            seat=view.seat,
            tile=call.tile,
            own=call.own,
            called=made is not None,
            preference=preference,
        )
        judged.calls.append(offered)
        after = int(table.shanten[change.fastest[at]])
        if note := call_notes.judge(view, offered, int(change.shanten[at]), after):
            judged.notes.append(note)


def _moment(prospect: Prospect) -> tuple[int, int, int]:
    return prospect.view.hand, prospect.event, prospect.view.seat
