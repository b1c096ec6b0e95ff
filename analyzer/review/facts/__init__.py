"""What certainly happened to a player, under any rule family. Only the grades are opinions."""

from analyzer.review.facts.draws import missed_tenpai_notes
from analyzer.review.facts.furiten import blocked_win_notes, furiten_notes
from analyzer.review.facts.waits import dead_wait_notes, worthless_wait_notes
from analyzer.review.facts.wins import missed_win_notes
from analyzer.review.results import Note
from analyzer.review.walking import HandPlay

_FINDERS = (
    missed_win_notes,
    furiten_notes,
    blocked_win_notes,
    worthless_wait_notes,
    dead_wait_notes,
    missed_tenpai_notes,
)


def fact_notes(hand: HandPlay) -> list[Note]:
    """Hands that are hidden, dead or in doubt after a foul get none."""
    return [note for play in hand.seats for find in _FINDERS for note in find(play)]
