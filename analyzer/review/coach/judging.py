"""The review's advice: every option's forecast, a price for each poor move, the odds, and luck."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from analyzer.review.coach import move_notes
from analyzer.review.coach.advice import CHANCE_DIGITS, Advice, Weighed
from analyzer.review.coach.choice import Choice
from analyzer.review.coach.luck import luck_in
from analyzer.review.coach.needs import needs_at
from analyzer.review.coach.school import School
from analyzer.review.coach.stakes import Stakes
from analyzer.review.moments import Moment
from analyzer.review.results import Decision, HandOdds, Judged, Note
from analyzer.review.walking import HandPlay


class Coach(NamedTuple):
    school: School
    on_discard: Callable[[Choice], Iterable[Note | None]]
    on_moment: Callable[[Moment, Weighed, Advice, Stakes], Note | None]

    def judge(self, hands: Sequence[HandPlay], judged: Judged) -> None:
        game = hands[0].replay
        stakes = Stakes(game.family, self.school.models["placement"])
        starts = [game.hands[hand.number].start for hand in hands]
        every = stakes.odds(starts).round(CHANCE_DIGITS).tolist()
        for start, odds in zip(starts, every, strict=True):
            judged.hands.append(HandOdds(tuple(map(tuple, odds)), (*needs_at(game.family, start),)))

        turns = [turn for hand in hands for turn in hand.turns]
        known = [turn for turn in turns if turn.view.legal]
        moments = [moment for hand in hands for moment in hand.moments()]
        decisions = {(turn.view.hand, turn.event): turn.decision() for turn in turns}
        if known or moments:
            advice = Advice([turn.view for turn in known], moments, self.school)
            advised = advice.decisions(known)
            decisions |= {(decision.hand, decision.event): decision for decision in advised}
            self._judge_discards(advised, advice, stakes, judged)
            self._judge_moments(moments, advice, stakes, judged)
        judged.decisions += decisions.values()
        plays = (play for hand in hands for play in hand.seats)
        judged.luck += [(play.seat, luck_in(play, decisions)) for play in plays]

    def _judge_discards(
        self, decisions: Sequence[Decision], advice: Advice, stakes: Stakes, judged: Judged
    ) -> None:
        for row, decision in enumerate(decisions):
            if (played := decision.chosen) and not advice.table.views[row].own.dead:
                choice = Choice(advice, stakes, row, decision, played)
                judged.notes += filter(None, self.on_discard(choice))

    def _judge_moments(
        self, moments: Sequence[Moment], advice: Advice, stakes: Stakes, judged: Judged
    ) -> None:
        for moment, weighed in zip(moments, advice.weighed(), strict=True):
            chance = move_notes.chance_of(moment, weighed)
            chances = judged.calls if chance.kind in move_notes.CALLS else judged.declarations
            chances.append(chance)
            if note := self.on_moment(moment, weighed, advice, stakes):
                judged.notes.append(note)
