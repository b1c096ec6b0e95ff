"""One seat's accuracy and counts, and its result as skill and luck."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec.structs import astuple, replace

from analyzer.engine.replay import Replay
from analyzer.review.results import (
    VALUE_DIGITS,
    Decision,
    Grade,
    Judged,
    Luck,
    Note,
    Summary,
    rounded,
)

# The most that a move with a note of each grade can score.
_CEILINGS = {Grade.INFO: 1.0, Grade.INACCURACY: 0.5, Grade.MISTAKE: 0.2, Grade.BLUNDER: 0.0}
_FULL_MARKS = 0.5  # this share of the best option's preference is as good as the best
_FLOOR = 0.1  # keeps one blunder from taking the harmonic mean to zero


def summarise(game: Replay, seat: int, found: Judged, notes: Sequence[Note]) -> Summary:
    judged = [d for d in found.decisions if d.seat == seat and not d.forced and d.chosen]
    own = [note for note in notes if note.seat == seat]
    marks = {(decision.hand, decision.event): _mark(decision) for decision in judged}
    for note in own:
        if note.grade is not Grade.INFO:
            move = note.hand, note.event
            marks[move] = min(marks.get(move, 1.0), _CEILINGS[note.grade])
    summary = Summary(
        accuracy=_accuracy(list(marks.values())) if judged else None,
        judged=len(judged),
        matched=sum(decision.played == decision.options[0].tile for decision in judged),
        codes=dict(Counter(note.code for note in own)),
        grades=dict(Counter(note.grade for note in own)),
    )
    if not judged or judged[0].options[0].value is None:
        return summary
    exact = partial(rounded, usual_win=game.family.usual_win, digits=VALUE_DIGITS)
    cost = exact(sum(note.cost or 0 for note in own))
    luck = exact(_won(game, seat) + cost)
    hands = [astuple(each) for whose, each in found.luck if whose == seat]
    deal, draws, ura, _ = (exact(sum(part)) for part in zip(*hands, strict=True))
    sources = Luck(deal, draws, ura, others=exact(luck - deal - draws - ura))
    return replace(summary, cost=cost, luck=luck, luck_from=sources)


def _won(game: Replay, seat: int) -> int:
    if game.finished and game.standing and game.standing.scores:
        return game.standing.scores[seat] - game.hands[0].start.scores[seat]
    return sum(hand.deltas[seat] for hand in game.hands if hand.deltas)


def _mark(decision: Decision) -> float:
    chosen, best = decision.chosen, decision.options[0]
    if chosen is None or chosen.good:
        return 1.0
    return float(min(1.0, chosen.preference / best.preference / _FULL_MARKS) ** 0.5)


def _accuracy(marks: list[float]) -> float:
    """Half mean and half harmonic mean, so that a few bad moves show among many good ones."""
    harmonic = len(marks) / sum(1 / max(mark, _FLOOR) for mark in marks)
    return round(50 * (sum(marks) / len(marks) + harmonic), 1)
