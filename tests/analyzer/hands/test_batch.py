from itertools import product

import numpy as np
import pytest
from mahjong.shanten import Shanten

from analyzer.hands import batch
from analyzer.hands.shanten import (
    DISCARDING_SIZES,
    HAND_SIZES,
    WAITING_SIZES,
    accepted,
    discard_table,
    shanten,
)
from analyzer.hands.shapes import SpecialShapes
from parsers.errors import TileError
from tests.analyzer.hands.random_hands import counts_of, random_hands

every_choice = pytest.mark.parametrize(
    "special", [SpecialShapes(*choice) for choice in product((True, False), repeat=2)]
)


def mask(kinds):
    return sum(1 << kind for kind in kinds)


@every_choice
def test_discard_tables_are_those_of_single_hands(special):
    hands = random_hands(5, 1500, (*DISCARDING_SIZES, 14, 14, 14))
    table = batch.discard_tables(hands, special)
    for counts, steps, masks in zip(hands, table.shanten, table.accepted, strict=True):
        expected = [(batch.IMPOSSIBLE, 0)] * 34
        for option in discard_table(counts, special):
            expected[option.kind] = option.shanten, mask(option.accepted)
        assert list(zip(steps.tolist(), masks.tolist(), strict=True)) == expected, counts


@every_choice
def test_acceptance_is_that_of_single_hands(special):
    hands = random_hands(6, 1000, (*WAITING_SIZES, 13, 13, 13))
    found = batch.acceptance(hands, special)
    assert found.shanten.tolist() == [shanten(counts, special) for counts in hands]
    assert found.accepted.tolist() == [mask(accepted(counts, special)) for counts in hands]


def test_the_widest_acceptance_is_that_of_the_nearest_discards():
    hands = random_hands(9, 1200, (*DISCARDING_SIZES, 14, 14, 14))
    unseen = np.random.default_rng(9).integers(0, 5, (len(hands), 34))
    expected = [
        min((o.shanten, -sum(left[list(o.accepted)])) for o in discard_table(counts))[1] * -1
        for counts, left in zip(hands, unseen, strict=True)
    ]
    assert batch.widest_acceptance(hands, unseen).tolist() == expected


@every_choice
def test_shantens_are_those_of_single_hands(special):
    hands = random_hands(7, 1000, HAND_SIZES)
    assert batch.shantens(hands, special).best.tolist() == [shanten(h, special) for h in hands]


def test_each_shape_agrees_with_the_mahjong_package():
    hands = random_hands(8, 1000, (13, 14))
    found = batch.shantens(hands)
    for ours, theirs in [
        (found.regular, Shanten.calculate_shanten_for_regular_hand),
        (found.seven_pairs, Shanten.calculate_shanten_for_chiitoitsu_hand),
        (found.thirteen_orphans, Shanten.calculate_shanten_for_kokushi_hand),
    ]:
        assert ours.tolist() == [theirs(counts) for counts in hands]


def test_a_meld_rules_out_the_special_shapes():
    found = batch.shantens([counts_of("1199m1199p11z")])
    assert found.seven_pairs[0] == found.thirteen_orphans[0] == batch.IMPOSSIBLE


def test_copies_are_the_unseen_tiles_of_the_accepted_kinds():
    hands = random_hands(9, 34, (14,))
    unseen = np.random.default_rng(9).integers(0, 5, (len(hands), 34))
    masks = batch.discard_tables(hands).accepted
    copies, flags = batch.accepted_copies(masks, unseen), batch.accepted_flags(masks)
    for row, counts in enumerate(hands):
        for kind, _, kinds in discard_table(counts):
            assert tuple(np.flatnonzero(flags[row, kind])) == kinds
            assert copies[row, kind] == unseen[row, list(kinds)].sum()
    assert batch.accepted_copies(masks[:, 4], unseen).tolist() == copies[:, 4].tolist()


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32])
def test_any_array_of_counts_will_do(dtype):
    hands = random_hands(10, 20, (14,))
    found = batch.discard_tables(np.array(hands, dtype, order="F"))
    assert np.array_equal(found, batch.discard_tables(hands))


def test_no_hands_give_empty_answers():
    assert batch.discard_tables([]).shanten.shape == (0, 34)
    assert batch.acceptance(np.zeros((0, 34), int)).accepted.shape == (0,)
    assert batch.shantens([]).best.shape == (0,)


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ([counts_of("11m"), counts_of("1m")], "has 1 concealed"),
        ([counts_of("11111m")], "0 to 4"),
        (counts_of("11m"), "34 kinds"),
    ],
)
def test_an_impossible_hand_is_refused(hands, message):
    with pytest.raises(TileError, match=message):
        batch.discard_tables(hands)
