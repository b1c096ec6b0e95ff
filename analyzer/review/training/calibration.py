"""Fits the correction that `danger.when_held` makes, by logistic regression."""

# All English: training is for programmers.

from collections.abc import Iterable

import numpy as np

from analyzer.engine.replay import Replay
from analyzer.hands.shanten import mask_of
from analyzer.review.riichi import danger
from analyzer.review.riichi.grid import Array, flags
from analyzer.review.riichi.network import Weights, sigmoid
from analyzer.review.training.examples import turns

_NEWTON_STEPS = 8


def fit_held(games: Iterable[Replay], tenpai: Weights, waits: Weights) -> Weights:
    """A slope and a shift of the log odds, for each number of players."""
    found: dict[int, list[Array]] = {3: [], 4: []}
    for game in games:
        found[game.rules.seats] += _held_against_riichi(game, tenpai, waits)
    return {f"{seats} players": fit_line(parts) for seats, parts in found.items()}


def _held_against_riichi(game: Replay, tenpai: Weights, waits: Weights) -> list[Array]:
    """Rows of a forecast and what happened."""
    played = [turn for turn in turns(game) if any(shown.riichi for shown in turn.view.players)]
    if not played:
        return []
    views = [turn.view for turn in played]
    rivals = danger.opponents_of(views)
    chances = danger.assess(views, rivals, tenpai, waits).if_tenpai
    held = flags(np.array([mask_of(view.legal) for view in views]))
    happened = flags(np.array([turn.can_ron for turn in played]))
    counted = rivals.riichi & held[:, None] & (chances > 0)
    return [np.column_stack([chances[counted], happened[counted]])]


def fit_line(parts: list[Array]) -> Array:
    line = np.array([1.0, 0.0])
    if not parts:
        return line
    chances, happened = np.vstack(parts).astype(np.float64).T
    inputs = np.column_stack([np.log(chances / (1 - chances)), np.ones(len(chances))])
    for _ in range(_NEWTON_STEPS):
        fitted = sigmoid(inputs @ line)
        curvature = inputs.T * (fitted * (1 - fitted)) @ inputs + np.eye(2)
        line += np.linalg.solve(curvature, inputs.T @ (happened - fitted))
    return line.round(4)
