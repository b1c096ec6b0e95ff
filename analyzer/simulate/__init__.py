"""Games played by bots from seeded walls, under any rule set."""

from analyzer.simulate.game import simulate_game

__all__ = ["simulate_game"]
