"""One game's examples of choices, and of how the hand ended after them."""

# All English: the names of arrays, for programmers.

from collections.abc import Sequence

import numpy as np

from analyzer.engine.replay import Replay
from analyzer.review.coach.forecasts import DEAL_IN, MOST_WINS, THEIR_TSUMO, ending_of
from analyzer.review.coach.grid import Array, Features
from analyzer.review.coach.school import School
from analyzer.review.coach.study import Study
from analyzer.review.moments import Moment
from analyzer.review.training.games import is_sampled
from analyzer.review.training.store import named
from analyzer.review.turns import Turn
from analyzer.review.walking import HandPlay

_CALL_SAMPLE = 2  # calls are many and slow to describe


def choice_examples(game: Replay, school: School, one_in: float = 1) -> Features:
    """`one_in` takes a sample of the plentiful games."""
    if not is_sampled(game, one_in):
        return {}
    hands = [HandPlay(game, number) for number, hand in enumerate(game.hands) if hand.deltas]
    turns = [turn for hand in hands for turn in hand.turns if turn.view.legal]
    calls = is_sampled(game, one_in * _CALL_SAMPLE)
    moments = [m for hand in hands for m in hand.moments(calls=calls)]
    if not turns:
        return {}
    study = Study([turn.view for turn in turns], moments, school)
    found = _discards(game, turns, study)
    return found | _moves(game, moments, study) if moments else found


def _discards(game: Replay, turns: Sequence[Turn], study: Study) -> Features:
    table, rows = study.table, np.arange(len(turns))
    label = np.array([turn.view.legal.index(turn.discard.tile) for turn in turns])
    played, declared = table.starts[rows] + label, np.array([t.discard.riichi for t in turns])
    could = np.array([turn.discard.tile in turn.view.riichi_tiles for turn in turns])
    choices = rows[table.sizes[rows] > 1]
    endings, every = _endings(game, study, rows, "forecast"), slice(None)
    column = endings["forecast.ending"] - DEAL_IN
    last = {turn.view.hand: turn for turn in turns}
    hit = np.array([turn is last[turn.view.hand] for turn in turns]) & (column >= 0)
    return endings | {
        **named("discard.tiles", study.tiles, np.isin(table.rows, choices)),
        **named("discard.context", study.described.context, choices),
        "discard.sizes": table.sizes[choices],
        "discard.label": label[choices],
        **named("riichi.inputs", study.in_context(study.tiles, played[could]), every),
        "riichi.label": declared[could],
        **named("forecast.inputs", study.hand_left(played, declared), every),
        "forecast.hit": np.where(hit & (column < THEIR_TSUMO - DEAL_IN), column, -1),
        "forecast.next": _to_next(turns),
        "forecast.order": study.described.threats.order[rows][:, [0, 1, -1]].astype(np.int8),
    }


def _to_next(turns: Sequence[Turn]) -> Array:
    """How many turns later the same seat discards again in that hand; 0 if it does not."""
    steps, latest = np.zeros(len(turns), np.int16), dict[tuple[int, int], int]()
    for row, turn in enumerate(turns):
        if (before := latest.get((turn.view.hand, turn.view.seat))) is not None:
            steps[before] = row - before
        latest[turn.view.hand, turn.view.seat] = row
    return steps


def _moves(game: Replay, moments: Sequence[Moment], study: Study) -> Features:
    sizes = np.array([len(moment.ways) for moment in moments])
    return _endings(game, study, study.way_rows[np.cumsum(sizes) - sizes], "moves") | {
        **named("moves.inputs", study.moves(), slice(None)),
        "moves.sizes": sizes,
        "moves.label": np.array([0 if m.made is None else m.made + 1 for m in moments]),
    }


def _endings(game: Replay, study: Study, rows: Array, model: str) -> Features:
    endings, points = [], []
    for row in rows.tolist():
        view = study.table.views[row]
        result = game.hands[view.hand]
        assert result.deltas
        endings.append(ending_of(result, view.seat, study.opponents(row)))
        points.append(result.deltas[view.seat])
    wins = np.clip(np.array(points, np.float32) / game.family.usual_win, -MOST_WINS, MOST_WINS)
    return {f"{model}.ending": np.array(endings), f"{model}.wins": wins}
