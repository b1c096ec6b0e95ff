"""Review a refereed game: the way in to this package."""

import zlib
from collections.abc import Sequence
from pathlib import Path

from analyzer.engine.replay import Replay
from analyzer.review.facts import fact_notes
from analyzer.review.results import Decision, Note, Review
from analyzer.review.summary import summarise
from parsers.model.events import Discard

_METHOD = 1  # raise it when the same weights would give other notes
_WEIGHTS = sorted(Path(__file__).with_name("weights").glob("*.npz"))

MODEL_VERSION = f"{_METHOD}-{zlib.crc32(b''.join(map(Path.read_bytes, _WEIGHTS))):08x}"
"""Changes whenever reviews do, so that stored ones can be made again."""


def review(replay: Replay) -> Review:
    """Explain a game's mistakes. What the record does not show is left unjudged."""
    decisions = [
        Decision(hand=hand, event=table.event + 1, seat=event.seat, played=event.tile)
        for hand in range(len(replay.hands))
        for event, table in replay.walk(hand)
        if isinstance(event, Discard)
    ]
    return _assemble(replay, decisions, fact_notes(replay))


def _assemble(replay: Replay, decisions: Sequence[Decision], notes: Sequence[Note]) -> Review:
    return Review(
        players=replay.record.players,
        notes=tuple(sorted(notes, key=lambda note: (note.hand, note.event, note.seat))),
        decisions=tuple(decisions),
        seats=tuple(summarise(seat, decisions, notes) for seat in range(replay.rules.seats)),
    )
