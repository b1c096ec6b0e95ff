"""Final scores that stand in a file's header, where they outlive the hands cut from its end."""

from msgspec.structs import replace

from parsers.model.events import NoWin, Points, Win
from parsers.model.record import Hand, Record
from parsers.model.rules.riichi import STICK


def with_standings(record: Record, scores: Points, results: tuple[float, ...] | None) -> Record:
    """Scores that the last hand does not lead to are no proof that the record reaches the end."""
    finished = leads_to(record.hands[-1], scores) or None
    return replace(record, finished=finished, final_scores=scores, final_results=results)


def leads_to(hand: Hand, final_scores: Points) -> bool:
    """Riichi sticks are the only leeway."""
    paid = [one.deltas for one in hand.events if isinstance(one, Win | NoWin) and one.deltas]
    leeway = STICK * ((hand.sticks or 0) + len(final_scores))
    gaps = [
        final - start - sum(deltas[seat] for deltas in paid)
        for seat, (start, final) in enumerate(zip(hand.scores or (), final_scores, strict=False))
    ]
    return all(-STICK <= gap <= leeway and gap % STICK == 0 for gap in gaps)
