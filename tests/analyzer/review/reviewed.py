"""Reviews that several test files share."""

from functools import cache

import analyzer
from parsers.model.tiles import NAMES
from tests.analyzer.typed import play
from tests.simulated import simulated


@cache
def reviewed(preset="tenhou", seed=1):
    game = analyzer.replay(simulated(preset, seed))
    return game, analyzer.review_game(game)


def review_of(hands, *moves, **start):
    game = play(hands, *moves, **start)
    assert game.valid, game.findings
    return analyzer.review_game(game)


def last_options(hands, *moves, **start):
    """The options of the last discard, by the name of the tile."""
    return {NAMES[o.tile]: o for o in review_of(hands, *moves, **start).decisions[-1].options}
