"""Review a refereed game: the way in to this package."""

from importlib import import_module

from analyzer.engine.replay import Replay
from analyzer.review.facts import fact_notes
from analyzer.review.results import Grade, Judged, Note, NoteCode, Review
from analyzer.review.summary import summarise
from analyzer.review.walking import HandPlay, Watcher

_HANDS_A_BATCH = 8  # enough for NumPy to pay off, and memory stays flat in a game of any length

# The module whose `judge` advises each family. They bring NumPy, so they are loaded when needed.
_ADVICE = {
    "riichi": "analyzer.review.riichi.judging",
    "hong-kong": "analyzer.review.hong_kong.judging",
}

REVIEW_VERSION = "3"
"""Reviews stored under another one are made again. A test fails until it follows a change."""


def review(replay: Replay, watch: Watcher | None = None) -> Review:
    """Explain a game's mistakes. What the record does not show is left unjudged."""
    advice, judged, facts = _ADVICE.get(replay.rules.family), Judged(), []
    judge = import_module(advice).judge if advice else _list_discards
    numbers = range(len(replay.hands))
    for first in numbers[::_HANDS_A_BATCH]:
        hands = [HandPlay(replay, hand, watch) for hand in numbers[first:][:_HANDS_A_BATCH]]
        facts += [note for hand in hands for note in fact_notes(hand)]
        judge(hands, judged)
    notes = facts + _not_yet_said(judged.notes, facts)
    return Review(
        players=replay.record.players,
        notes=tuple(sorted(notes, key=_move)),
        decisions=tuple(judged.decisions),
        seats=tuple(summarise(s, judged.decisions, notes) for s in range(replay.rules.seats)),
        calls=tuple(judged.calls),
    )


def _list_discards(hands: list[HandPlay], judged: Judged) -> None:
    judged.decisions += [turn.decision() for hand in hands for turn in hand.turns]


def _not_yet_said(judgements: list[Note], facts: list[Note]) -> list[Note]:
    """A move that a fact already faults needs no opinion too, unless that is about its danger."""
    faulted = {_move(fact) for fact in facts if fact.grade is not Grade.INFO}
    # A missed self-draw stands at the draw, and the discard after it is the same choice.
    faulted |= {(f.hand, f.event + 1, f.seat) for f in facts if f.code is NoteCode.MISSED_WIN}
    return [n for n in judgements if n.code is NoteCode.RISKY_DISCARD or _move(n) not in faulted]


def _move(note: Note) -> tuple[int, int, int]:
    return note.hand, note.event, note.seat
