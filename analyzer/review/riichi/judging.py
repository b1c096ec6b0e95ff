"""The riichi review: every option's forecast, a price for each poor move, the odds, and luck."""

from collections.abc import Sequence

from analyzer.review.coach.luck import luck_in
from analyzer.review.coach.needs import needs_at
from analyzer.review.coach.stakes import Stakes
from analyzer.review.results import HandOdds, Judged
from analyzer.review.riichi import discard_notes, move_notes, riichi_notes
from analyzer.review.riichi.advice import CHANCE_DIGITS, MODELS, Advice
from analyzer.review.riichi.choice import Choice
from analyzer.review.walking import HandPlay


def judge(hands: Sequence[HandPlay], judged: Judged) -> None:
    game, numbers = hands[0].seats[0].replay, [hand.seats[0].hand for hand in hands]
    stakes, starts = (
        Stakes(game.family, MODELS["placement"]),
        [game.hands[n].start for n in numbers],
    )
    for start, odds in zip(starts, stakes.odds(starts).round(CHANCE_DIGITS).tolist(), strict=True):
        judged.hands.append(HandOdds(tuple(map(tuple, odds)), (*needs_at(game.family, start),)))
    turns = [turn for hand in hands for turn in hand.turns]
    known, moments = [t for t in turns if t.view.legal], [m for h in hands for m in h.moments()]
    decisions = {(turn.view.hand, turn.event): turn.decision() for turn in turns}
    if known or moments:
        advice = Advice([turn.view for turn in known], moments)
        for row, decision in enumerate(advice.decisions(known)):
            decisions[decision.hand, decision.event] = decision
            if decision.chosen and not known[row].view.own.dead:
                choice = Choice(advice, stakes, row, decision, decision.chosen)
                judged.notes += filter(
                    None, (discard_notes.judge(choice), riichi_notes.judge(choice))
                )
        for moment, weighed in zip(moments, advice.weighed(), strict=True):
            chance = move_notes.chance_of(moment, weighed)
            (judged.calls if chance.kind in move_notes.CALLS else judged.declarations).append(
                chance
            )
            judged.notes += filter(None, [move_notes.judge(moment, weighed, advice, stakes)])
    judged.decisions += decisions.values()
    for play in (play for hand in hands for play in hand.seats):
        judged.luck.append((play.seat, luck_in(play, decisions)))
