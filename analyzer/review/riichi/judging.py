"""The riichi review: every option's forecast, a price for each poor move, the odds, and luck."""

from collections.abc import Sequence

from analyzer.review.coach.luck import luck_in
from analyzer.review.coach.needs import needs_at
from analyzer.review.coach.stakes import Stakes
from analyzer.review.moments import Moment
from analyzer.review.results import Decision, HandOdds, Judged
from analyzer.review.riichi import discard_notes, move_notes, riichi_notes
from analyzer.review.riichi.advice import CHANCE_DIGITS, MODELS, Advice
from analyzer.review.riichi.choice import Choice
from analyzer.review.walking import HandPlay


def judge(hands: Sequence[HandPlay], judged: Judged) -> None:
    game = hands[0].replay
    stakes = Stakes(game.family, MODELS["placement"])
    starts = [game.hands[hand.number].start for hand in hands]
    for start, odds in zip(starts, stakes.odds(starts).round(CHANCE_DIGITS).tolist(), strict=True):
        judged.hands.append(HandOdds(tuple(map(tuple, odds)), (*needs_at(game.family, start),)))

    turns = [turn for hand in hands for turn in hand.turns]
    known = [turn for turn in turns if turn.view.legal]
    moments = [moment for hand in hands for moment in hand.moments()]
    decisions = {(turn.view.hand, turn.event): turn.decision() for turn in turns}
    if known or moments:
        advice = Advice([turn.view for turn in known], moments)
        advised = advice.decisions(known)
        decisions |= {(decision.hand, decision.event): decision for decision in advised}
        _judge_discards(advised, advice, stakes, judged)
        _judge_moments(moments, advice, stakes, judged)
    judged.decisions += decisions.values()
    judged.luck += [(play.seat, luck_in(play, decisions)) for hand in hands for play in hand.seats]


def _judge_discards(
    decisions: Sequence[Decision], advice: Advice, stakes: Stakes, judged: Judged
) -> None:
    for row, decision in enumerate(decisions):
        if (played := decision.chosen) and not advice.table.views[row].own.dead:
            choice = Choice(advice, stakes, row, decision, played)
            judged.notes += filter(None, (discard_notes.judge(choice), riichi_notes.judge(choice)))


def _judge_moments(
    moments: Sequence[Moment], advice: Advice, stakes: Stakes, judged: Judged
) -> None:
    for moment, weighed in zip(moments, advice.weighed(), strict=True):
        chance = move_notes.chance_of(moment, weighed)
        chances = judged.calls if chance.kind in move_notes.CALLS else judged.declarations
        chances.append(chance)
        if note := move_notes.judge(moment, weighed, advice, stakes):
            judged.notes.append(note)
