"""One game's examples for the networks that need no other: danger, and the final places."""

# All English: the names of arrays, for programmers.

import numpy as np

from analyzer.engine.replay import Replay
from analyzer.review.coach.grid import Features
from analyzer.review.coach.placement import MOST_SEATS, seat_features
from analyzer.review.coach.school import School
from analyzer.review.training.danger_examples import danger_examples
from analyzer.review.training.store import named


def first_examples(game: Replay, school: School) -> Features:
    return danger_examples(game, school.about) | _placement_examples(game)


def _placement_examples(game: Replay) -> Features:
    """With three players, an empty seat fills the row."""
    if not game.finished or not game.standing:
        return {}
    starts, empty = [hand.start for hand in game.hands], MOST_SEATS - game.rules.seats
    places = np.argsort(np.argsort(game.standing.places, kind="stable")) + 1  # a tie is broken
    found = named("placement.inputs", seat_features(game.family, starts), slice(None), 2)
    return found | {
        "placement.inputs": np.pad(found["placement.inputs"], ((0, 0), (0, empty), (0, 0)), "edge"),
        "placement.label": np.array([[*places, *[0] * empty]] * len(starts)) - 1,
    }
