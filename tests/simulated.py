"""Simulated games for any test. Each is played once in a process."""

from functools import cache

from analyzer.simulate import simulate_game
from parsers.model.rules.presets import HONG_KONG_PRESETS, PRESETS

HONG_KONG = tuple(HONG_KONG_PRESETS)
RIICHI = (*(name for name in PRESETS if name not in HONG_KONG), "tenhou-sanma", "ema-sanma")
EVERY_PRESET = RIICHI + HONG_KONG


@cache
def simulated(preset="tenhou", seed=1):
    """A whole game, with the bots fast, closed, cautious and beginner in seats 0 to 3."""
    return simulate_game(preset, seed)
