"""Review a refereed game: the way in to this package."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from analyzer.engine.replay import Replay
from analyzer.review.deal_ins import deal_ins_of
from analyzer.review.results import DealIn, Judged, Note, Review
from analyzer.review.summary import summarise
from analyzer.review.verdicts import Verdicts
from analyzer.review.walking import HandPlay, Watcher
from parsers.model.rules import Rules

if TYPE_CHECKING:
    from analyzer.review.coach.judging import Coach

_HANDS_A_BATCH = 12  # enough for NumPy to pay off, and memory stays flat in a game of any length

# The module whose `COACH` advises each family. They bring NumPy, so they are loaded when needed.
_ADVICE = {
    "riichi": "analyzer.review.riichi.judging",
    "hong-kong": "analyzer.review.hong_kong.judging",
}

REVIEW_VERSION = "5"
"""Reviews stored under another one are made again. A test fails until it follows a change."""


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
def review(replay: Replay, watch: Watcher | None = None) -> Review:
    """Explain a game's mistakes. What the record does not show is left unjudged."""
    judged = Judged()
    numbers, notes, deal_ins = range(len(replay.hands)), list[Note](), list[DealIn]()
    for first in numbers[::_HANDS_A_BATCH]:
        hands = [HandPlay(replay, hand, watch) for hand in numbers[first:][:_HANDS_A_BATCH]]
        verdicts = judge_hands(hands, judged)
        notes += verdicts.notes
        deal_ins += deal_ins_of(hands, verdicts)
    return Review(
        players=replay.record.players,
        notes=tuple(notes),
        decisions=tuple(judged.decisions),
        seats=tuple(summarise(replay, seat, judged, notes) for seat in range(replay.rules.seats)),
        usual_win=replay.family.usual_win,
        calls=tuple(judged.calls),
        declarations=tuple(judged.declarations),
        deal_ins=tuple(deal_ins),
        hands=tuple(judged.hands),
    )


def judge_hands(hands: list[HandPlay], judged: Judged) -> Verdicts:
    start, judged.notes, rules = len(judged.decisions), [], hands[0].replay.rules
    if rules.family in _ADVICE:
        coach_for(rules).judge(hands, judged)
    else:
        judged.decisions += [turn.decision() for hand in hands for turn in hand.turns]
    verdicts = Verdicts(hands, judged.decisions[start:], judged.notes)
    judged.decisions[start:] = verdicts.decisions.values()
    return verdicts
