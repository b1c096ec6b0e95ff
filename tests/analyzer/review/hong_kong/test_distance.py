"""Distances to the targets, against the scorer and against lists of whole winning hands."""

import random
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

import analyzer
from analyzer.hands.shanten import ALL_KINDS, discard_table, kinds_of
from analyzer.hands.shapes import count_kinds, waits
from analyzer.review.hong_kong.distance import Build, Form, Stock, gaps
from analyzer.review.hong_kong.reach import reach_of
from analyzer.seat import view_of
from parsers.model.events import Discard
from parsers.model.tiles import HONOURS, KINDS
from tests.simulated import simulated

CHOWS = [(k, k + 1, k + 2) for k in range(HONOURS) if k % 9 < 7]
PUNGS = [(k, k, k) for k in range(KINDS)]


def whole_hands(sets):
    hands = (count_kinds([*a, *b, pair, pair]) for a, b in sets for pair in range(KINDS))
    return [{k: n for k, n in enumerate(hand) if n} for hand in hands if max(hand) <= 4]


@pytest.mark.parametrize(
    ("form", "sets", "minds_dead_tiles"),
    [
        (Form(Build.ALL_CHOWS, ALL_KINDS), combinations_with_replacement(CHOWS, 2), False),
        (Form(Build.ALL_PUNGS, ALL_KINDS), combinations(PUNGS, 2), True),
        (Form(Build.ANY, ALL_KINDS, 1 << 33), [(PUNGS[33], s) for s in CHOWS + PUNGS], False),
    ],
    ids=["chows", "pungs", "a dragon pung"],
)
def test_a_gap_equals_the_nearest_of_all_whole_hands(form, sets, minds_dead_tiles):
    hands, chance = whole_hands(sets), random.Random(3)
    for _ in range(25):
        pool = [*range(chance.choice((5, 9, 14))), 31, 33] * 3
        held = count_kinds(chance.sample(pool, 7))
        left = [chance.randint(0, 4 - n) if minds_dead_tiles else 4 - n for n in held]
        lacks = [{k: n - held[k] for k, n in hand.items() if n > held[k]} for hand in hands]
        lacks = [lack for lack in lacks if all(n <= left[k] for k, n in lack.items())]
        least = min(sum(lack.values()) for lack in lacks)
        useful = {kind for lack in lacks if sum(lack.values()) == least for kind in lack}
        stock = Stock(*np.array([[held], [left]], np.int8), np.array([2]))
        (lacking,), (mask,) = gaps(np.array([form]).T, stock, np.array([0]))
        assert gaps(np.array([form]).T, stock, np.array([0]), with_useful=False).lacking == lacking
        assert (lacking, set(kinds_of(int(mask)))) == (least, useful)


def turns(preset, hands):
    replay = analyzer.replay(simulated(preset))
    for hand in range(hands):
        for event, table in replay.walk(hand):
            if isinstance(event, Discard):
                yield replay, event, view_of(replay.family, table, event.seat)


@pytest.mark.parametrize("preset", ["hkos", "hkma"])
def test_a_target_is_one_tile_away_exactly_when_the_scorer_allows_a_win(preset):
    outcomes = set()
    for _, event, view in turns(preset, 16):
        held = view.without(event.tile)
        counts = count_kinds(held)
        if kinds := [kind for kind in waits(counts, view.family.shapes) if view.unseen[kind]]:
            wins = {
                wait.tile for wait in view.ready(event.tile).waits if wait.tsumo and wait.unseen
            }
            (lacking,), (useful,), _ = reach_of([view], np.array([counts], np.int8)).nearest()
            aimed = {kind for kind in kinds_of(int(useful)) if lacking == 1 and kind in kinds}
            assert aimed == wins
            outcomes.add(bool(wins))
    assert outcomes == {True, False}


def test_without_a_minimum_the_table_is_that_of_plain_efficiency():
    replay = analyzer.replay(simulated("nine-dragons"))
    decisions = analyzer.review_game(replay).decisions
    for decision, (_, _, view) in zip(decisions, turns("nine-dragons", 8), strict=False):
        plain = {
            kind: (steps, sum(view.unseen[k] for k in accepted))
            for kind, steps, accepted in discard_table(
                count_kinds(view.own.tiles), view.family.shapes
            )
        }
        assert {o.tile: (o.shanten, o.acceptance) for o in decision.options} == plain
