"""Review a refereed game: the way in to this package."""

from importlib import import_module

from analyzer.engine.replay import Replay
from analyzer.review.deal_ins import deal_ins_of
from analyzer.review.results import DealIn, Judged, Note, Review
from analyzer.review.summary import summarise
from analyzer.review.verdicts import Verdicts
from analyzer.review.walking import HandPlay, Watcher

_HANDS_A_BATCH = 8  # enough for NumPy to pay off, and memory stays flat in a game of any length

# The module whose `judge` advises each family. They bring NumPy, so they are loaded when needed.
_ADVICE = {
    "riichi": "analyzer.review.riichi.judging",
    "hong-kong": "analyzer.review.hong_kong.judging",
}

REVIEW_VERSION = "4"
"""Reviews stored under another one are made again. A test fails until it follows a change."""


def review(replay: Replay, watch: Watcher | None = None) -> Review:
    """Explain a game's mistakes. What the record does not show is left unjudged."""
    advice, judged = _ADVICE.get(replay.rules.family), Judged()
    judge = import_module(advice).judge if advice else _list_discards
    numbers, notes, deal_ins = range(len(replay.hands)), list[Note](), list[DealIn]()
    for first in numbers[::_HANDS_A_BATCH]:
        hands = [HandPlay(replay, hand, watch) for hand in numbers[first:][:_HANDS_A_BATCH]]
        start, judged.notes = len(judged.decisions), []
        judge(hands, judged)
        verdicts = Verdicts(hands, judged.decisions[start:], judged.notes)
        judged.decisions[start:] = verdicts.decisions.values()
        notes += verdicts.notes
        deal_ins += deal_ins_of(hands, verdicts)
    return Review(
        players=replay.record.players,
        notes=tuple(notes),
        decisions=tuple(judged.decisions),
        seats=tuple(summarise(replay, seat, judged, notes) for seat in range(replay.rules.seats)),
        calls=tuple(judged.calls),
        declarations=tuple(judged.declarations),
        deal_ins=tuple(deal_ins),
        hands=tuple(judged.hands),
    )


def _list_discards(hands: list[HandPlay], judged: Judged) -> None:
    judged.decisions += [turn.decision() for hand in hands for turn in hand.turns]
