"""What Houou players' mistakes cost, or whether a habit planted in a bot is found.

    python -m benchmarks.leaks RECORDS... [--every N] > analyzer/club/statistics/houou.toml
    python -m benchmarks.leaks --planted [--games N] [--seed S]

The first reviews the games that were left out of training.
"""

import argparse
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import analyzer
from analyzer.club.kinds import GameKind, game_kind
from analyzer.club.statistics.leaks import LEAKS_SHOWN, leaks
from analyzer.review.results import Situation
from analyzer.review.training.games import Part, houou_sources, valid_games
from analyzer.workers import map_in_order
from tests.habits import HABITS, played_with


def houou(asked):
    hands, totals = Counter(), defaultdict(Counter)
    for game in valid_games(houou_sources(asked.records, asked.every), [Part.TEST]):
        hands[kind := game_kind(game.rules)] += len(game.hands) * game.rules.seats
        for note in analyzer.review_game(game).notes:
            totals[kind][note.situation] += note.cost or 0
    print("# The points that a Houou player gives up in a hand. `benchmarks/leaks.py` writes this.")
    for kind in sorted(hands):
        print(f"\n[{kind}]  # over {hands[kind]:,} hands, each counted once for every seat")
        for situation in Situation:
            print(f"{situation} = {totals[kind][situation] / hands[kind]:.2f}")


def planted(asked):
    for habit in (None, *HABITS):
        seeds = [f"{asked.seed}-{number}" for number in range(asked.games)]
        games = list(map_in_order(partial(played_with, habit), seeds))
        found = leaks(games, GameKind.RIICHI)[:LEAKS_SHOWN]
        print(f"{habit or 'no habit'}:", ", ".join(f"{k.situation} {k.value:,.0f}" for k in found))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("records", type=Path, nargs="*")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--planted", action="store_true")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    (planted if given.planted else houou)(given)
