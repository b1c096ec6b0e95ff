"""What the coach knows of riichi: its networks, its yaku, and why a tile is safe."""

from pathlib import Path

import numpy as np

from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.danger import STEP, Opponents
from analyzer.review.coach.grid import DEPTH, IS_HONOUR, NOWHERE, Array, first_that_holds, padded
from analyzer.review.coach.network import Models
from analyzer.review.coach.school import School
from analyzer.review.names import RIICHI_REASONS
from analyzer.review.riichi import aims
from parsers.messages import english

_REASONS = np.array([*map(english, RIICHI_REASONS)], object)


def _reasons(table: Candidates, rivals: Opponents) -> Array:
    """[candidate, opponent]: the first of `RIICHI_REASONS` that applies."""
    rows, kinds = table.rows, table.kinds
    safe, unseen = padded(rivals.safe), padded(rivals.unseen)

    def at(planes: Array, step: int = 0) -> Array:
        return np.asarray(planes[rows, :, STEP[step][kinds]])

    suji, walled, thin = [], [], []
    for side in (1, -1):
        # A run on the outer side of a 1, 2 or 3 is not two-sided.
        one_sided = STEP[3 * side][kinds, None] == NOWHERE
        fewest = np.minimum(at(unseen, side), at(unseen, 2 * side))
        suji.append(one_sided | at(safe, 3 * side))
        walled.append(suji[-1] | (fewest == 0))
        thin.append(suji[-1] | (fewest <= 1))
    is_honour = IS_HONOUR[kinds, None]
    conditions = (
        rivals.dead[rows, :, 0],
        at(rivals.discarded),
        at(rivals.passed & rivals.riichi),
        at(rivals.passed),
        ~at(rivals.ways).any(-1),
        *(is_honour & (at(unseen) == left) for left in range(3)),
        is_honour,
        suji[0] & suji[1],
        walled[0] & walled[1],
        thin[0] & thin[1],
        (suji[0] | suji[1]) & (DEPTH[kinds, None] > 3),
    )
    return np.asarray(_REASONS[first_that_holds(conditions)])


RIICHI = School(Models(Path(__file__).with_name("weights")), Candidates, aims.patterns, _reasons)
