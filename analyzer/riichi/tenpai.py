"""Whether a hand counts as ready."""

from collections.abc import Sequence

from analyzer.hands.shapes import Counts, waits
from parsers.model.events import Meld
from parsers.model.rules import RiichiRules
from parsers.model.tiles import KIND


def is_tenpai(rules: RiichiRules, counts: Counts, melds: Sequence[Meld]) -> bool:
    """A hand that waits only on a fifth copy is not ready; the rules say if melds count."""
    for kind in waits(counts):
        copies = counts[kind]
        if melds and rules.fifth_copy_counts_melds:
            copies += sum(KIND[tile] == kind for meld in melds for tile in meld.tiles)
        if copies < 4:
            return True
    return False
