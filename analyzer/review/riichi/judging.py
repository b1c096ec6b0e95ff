"""The riichi review: every discard's table, and judgements of discards, riichi and calls."""

from collections.abc import Sequence
from itertools import groupby

from analyzer.review.results import CallChance, Judged
from analyzer.review.riichi import advice, call_notes, discard_notes, riichi_notes
from analyzer.review.riichi.calls import call_features, effect_of
from analyzer.review.riichi.network import Models, chance, load_models
from analyzer.review.turns import Turn
from analyzer.review.walking import HandPlay, PossibleCall


def judge(hands: Sequence[HandPlay], judged: Judged) -> None:
    _judge_discards([turn for hand in hands for turn in hand.turns], load_models(), judged)
    _judge_calls([call for hand in hands for call in hand.calls()], load_models(), judged)


def _judge_discards(turns: list[Turn], models: Models, judged: Judged) -> None:
    known = [turn for turn in turns if turn.view.legal]
    advised = advice.advise(known, models) if known else []
    in_order = iter(advised)
    judged.decisions += [next(in_order) if turn.view.legal else turn.decision() for turn in turns]
    told: dict[object, int] = {}
    for turn, decision in zip(known, advised, strict=True):
        notes = discard_notes.judge(turn.view, decision), riichi_notes.judge(turn.view, decision)
        if note := max(filter(None, notes), key=lambda note: note.importance, default=None):
            # The same advice turn after turn is given once, and again only if it gets graver.
            point = note.hand, note.seat, note.code, note.better
            if note.grade.rank > told.get(point, 0):
                told[point] = note.grade.rank
                judged.notes.append(note)


def _judge_calls(calls: list[PossibleCall], models: Models, judged: Judged) -> None:
    if not calls:
        return
    views = [possible.view for possible in calls]
    table, _, _, described = advice.study(views, models.tenpai, models.waits)
    change = effect_of(calls, table)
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


def _moment(possible: PossibleCall) -> tuple[int, int, int]:
    return possible.view.hand, possible.event, possible.view.seat
