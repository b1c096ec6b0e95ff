"""What the coach knows of riichi: its networks, its yaku, and why a tile is safe."""

from pathlib import Path

import numpy as np

from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.danger import STEP, Opponents, ways
from analyzer.review.coach.grid import DEPTH, IS_HONOUR, NOWHERE, Array, padded
from analyzer.review.coach.network import Models
from analyzer.review.coach.school import School
from analyzer.review.names import RIICHI_REASONS
from analyzer.review.riichi import aims
from parsers.messages import english

REASONS = tuple(map(english, RIICHI_REASONS))


def reasons(rivals: Opponents) -> Array:
    """[view, opponent, 34]: the index in `REASONS` of the first that applies."""
    safe, unseen = padded(rivals.safe), padded(rivals.unseen)
    suji, walled, thin = [], [], []
    for side in (1, -1):
        # A run on the outer side of a 1, 2 or 3 is not two-sided.
        one_sided = STEP[3 * side] == NOWHERE
        fewest = np.minimum(unseen[..., STEP[side]], unseen[..., STEP[2 * side]])
        suji.append(one_sided | safe[..., STEP[3 * side]])
        walled.append(suji[-1] | (fewest == 0))
        thin.append(suji[-1] | (fewest <= 1))
    conditions = (
        rivals.dead,
        rivals.discarded,
        rivals.passed & rivals.riichi,
        rivals.passed,
        ~ways(rivals).any(-1),
        *(IS_HONOUR & (rivals.unseen == left) for left in range(3)),
        IS_HONOUR,
        suji[0] & suji[1],
        walled[0] & walled[1],
        thin[0] & thin[1],
        (suji[0] | suji[1]) & (DEPTH > 3),
    )
    return np.select(np.broadcast_arrays(*conditions), range(len(conditions)), len(conditions))


def _named_reasons(table: Candidates, rivals: Opponents) -> Array:
    return np.asarray(np.array(REASONS, object)[reasons(rivals)[table.rows, :, table.kinds]])


RIICHI = School(
    Models(Path(__file__).with_name("weights")), Candidates, aims.patterns, _named_reasons
)
