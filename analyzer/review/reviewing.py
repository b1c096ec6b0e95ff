"""Review a refereed game: the way in to this package."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from analyzer.engine.replay import Replay
from analyzer.review.deal_ins import deal_ins_of
from analyzer.review.results import DealIn, Judged, Note, Review, Summary
from analyzer.review.summary import summarise
from analyzer.review.verdicts import Verdicts
from analyzer.review.walking import HandPlay
from parsers.model.rules import Rules

if TYPE_CHECKING:
    from analyzer.review.coach.judging import Coach

_HANDS_A_BATCH = 12  # enough for NumPy to pay off, and memory stays flat in a game of any length
_FIRST_BATCHES = (2, 4)  # for a reader who is waiting

# The module whose `COACH` advises each family. They bring NumPy, so they are loaded when needed.
_ADVICE = {
    "riichi": "analyzer.review.riichi.judging",
    "hong-kong": "analyzer.review.hong_kong.judging",
}

REVIEW_VERSION = "6"
"""Reviews stored under another one are made again. A test fails until it follows a change."""

Follower = Callable[[Review, int], None]
"""Is shown the review of a game's first so many hands, without `seats`, while more are to come."""


def coach_for(rules: Rules) -> "Coach":
    coach: Coach = import_module(_ADVICE[rules.family]).COACH
    return coach


@contextmanager
def _uncollected() -> Iterator[None]:
    """A review makes no cycles, and the collector would go through its views again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_uncollected()
def review(replay: Replay, follow: Follower | None = None) -> Review:
    """Explain a game's mistakes. What the record does not show is left unjudged."""
    judged, notes, deal_ins = Judged(), list[Note](), list[DealIn]()

    def so_far(*seats: Summary) -> Review:
        return Review(
            players=replay.record.players,
            notes=tuple(notes),
            decisions=tuple(judged.decisions),
            seats=seats,
            usual_win=replay.family.usual_win,
            calls=tuple(judged.calls),
            declarations=tuple(judged.declarations),
            deal_ins=tuple(deal_ins),
            hands=tuple(judged.hands),
        )

    numbers, done = range(len(replay.hands)), 0
    sizes = iter(_FIRST_BATCHES if follow else ())
    while batch := numbers[done:][: next(sizes, _HANDS_A_BATCH)]:
        hands, done = [HandPlay(replay, hand) for hand in batch], batch.stop
        verdicts = judge_hands(hands, judged)
        notes += verdicts.notes
        deal_ins += deal_ins_of(hands, verdicts)
        if follow and done < len(numbers):
            follow(so_far(), done)
    return so_far(*(summarise(replay, seat, judged, notes) for seat in range(replay.rules.seats)))


def judge_hands(hands: list[HandPlay], judged: Judged) -> Verdicts:
    start, judged.notes, rules = len(judged.decisions), [], hands[0].replay.rules
    if rules.family in _ADVICE:
        coach_for(rules).judge(hands, judged)
    else:
        judged.decisions += [turn.decision() for hand in hands for turn in hand.turns]
    verdicts = Verdicts(hands, judged.decisions[start:], judged.notes)
    judged.decisions[start:] = verdicts.decisions.values()
    return verdicts
