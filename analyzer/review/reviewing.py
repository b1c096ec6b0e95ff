"""Review a refereed game: the way in to this package."""

from analyzer.engine.replay import Replay
from analyzer.review.results import Grade, Judged, Note, NoteCode, Review
from analyzer.review.summary import summarise
from parsers.model.rules import RiichiRules

REVIEW_VERSION = "2"
"""Reviews stored under another one are made again. A test fails until it follows a change."""


def review(replay: Replay) -> Review:
    """Explain a game's mistakes. What the record does not show is left unjudged."""
    # Imported here, since they bring NumPy and `import analyzer` must stay quick.
    from analyzer.review.facts import fact_notes

    judged, facts = _judge(replay), fact_notes(replay)
    notes = facts + _not_yet_said(judged.notes, facts)
    return Review(
        players=replay.record.players,
        notes=tuple(sorted(notes, key=_move)),
        decisions=tuple(judged.decisions),
        seats=tuple(summarise(s, judged.decisions, notes) for s in range(replay.rules.seats)),
        calls=tuple(judged.calls),
    )


def _judge(replay: Replay) -> Judged:
    if isinstance(replay.rules, RiichiRules):
        from analyzer.review.riichi.judging import review_riichi
        from analyzer.review.riichi.network import load_models

        return review_riichi(replay, load_models())
    from analyzer.review.hong_kong import judge_hong_kong

    return Judged(*judge_hong_kong(replay), [])


def _not_yet_said(judgements: list[Note], facts: list[Note]) -> list[Note]:
    """A move that a fact already faults needs no opinion too, unless that is about its danger."""
    faulted = {_move(fact) for fact in facts if fact.grade is not Grade.INFO}
    # A missed self-draw stands at the draw, and the discard after it is the same choice.
    faulted |= {(f.hand, f.event + 1, f.seat) for f in facts if f.code is NoteCode.MISSED_WIN}
    return [n for n in judgements if n.code is NoteCode.RISKY_DISCARD or _move(n) not in faulted]


def _move(note: Note) -> tuple[int, int, int]:
    return note.hand, note.event, note.seat
