import subprocess
import sys
from functools import cache
from itertools import product

import pytest
from mahjong.shanten import Shanten

from analyzer.hands import tables
from analyzer.hands.build_tables import build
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
from parsers.model.tiles import KINDS, parse_tiles
from tests.analyzer.hands.random_hands import changed, counts_of, random_hands

REGULAR = SpecialShapes(False, False)
EVERY_CHOICE = [SpecialShapes(*choice) for choice in product((True, False), repeat=2)]


def by_search(counts):
    """Try every winning hand, kind by kind, for the one that lacks the fewest tiles."""

    @cache
    def lacking(kind, sets, pairs, ending, passing):
        if kind == KINDS:
            return 99 if sets or pairs else 0
        most_chows = sets if kind < 27 and kind % 9 < 7 else 0
        return min(
            (
                max(0, needed - counts[kind])
                + lacking(kind + 1, sets - chows - pung, pairs - pair, passing, chows)
                for chows in range(most_chows + 1)
                for pung in range(min(1, sets - chows) + 1)
                for pair in range(pairs + 1)
                if (needed := ending + passing + chows + 3 * pung + 2 * pair) <= 4
            ),
            default=99,
        )

    return lacking(0, sum(counts) // 3, 1, 0, 0) - 1


@pytest.mark.parametrize(
    ("hand", "steps", "kinds"),
    [
        ("123m456p789s23s11z", 0, "14s"),
        ("1112345678999m", 0, "123456789m"),
        ("19m19p19s1234567z", 0, "19m19p19s1234567z"),
        ("119m19p19s123456z", 0, "7z"),
        ("1122m3344p5566s7z", 0, "7z"),
        ("5p", 0, "5p"),
        ("13m55z", 0, "2m"),
        ("13m57z", 1, "2m57z"),
        # A fifth copy is never waited for: any other kind has to make the pair.
        ("1111z", 1, "123456789m123456789p123456789s234567z"),
        ("123m456p789s1111z", 1, "123456789m123456789p123456789s234567z"),
        # Four of a kind is one pair of the seven.
        ("1111z2233z4455z6z", 2, None),
    ],
)
def test_known_hands(hand, steps, kinds):
    assert shanten(counts_of(hand)) == steps
    if kinds:
        assert accepted(counts_of(hand)) == parse_tiles(kinds)


def test_special_shapes_count_only_when_allowed_and_closed():
    pairs, orphans = counts_of("1199m1199p1199s11z"), counts_of("19m19p19s12345677z")
    assert [shanten(pairs, special) for special in EVERY_CHOICE] == [-1, -1, 3, 3]
    assert [shanten(orphans, special) for special in EVERY_CHOICE] == [-1, 5, -1, 7]
    assert shanten(counts_of("1199m1199p11z2z")) == 2


def test_shanten_agrees_with_a_search_of_every_winning_hand():
    for counts in random_hands(1, 400, HAND_SIZES):
        assert shanten(counts, REGULAR) == by_search(counts), counts


def test_shanten_agrees_with_the_mahjong_package():
    for counts in random_hands(2, 4000, (*HAND_SIZES, 13, 13, 14, 14)):
        assert shanten(counts) == Shanten.calculate_shanten(counts), counts


@pytest.mark.parametrize("special", EVERY_CHOICE)
def test_accepted_kinds_are_those_whose_draw_lowers_shanten(special):
    for counts in random_hands(3, 600, (*WAITING_SIZES, 13, 13, 13)):
        now = shanten(counts, special)
        drawable = [kind for kind in range(KINDS) if counts[kind] < 4]
        lower = [kind for kind in drawable if shanten(changed(counts, kind, 1), special) < now]
        assert list(accepted(counts, special)) == lower, counts


@pytest.mark.parametrize("special", EVERY_CHOICE)
def test_a_discard_table_describes_each_hand_that_can_be_left(special):
    for counts in random_hands(4, 600, (*DISCARDING_SIZES, 14, 14, 14)):
        left = {kind: changed(counts, kind, -1) for kind in range(KINDS) if counts[kind]}
        assert discard_table(counts, special) == [
            (kind, shanten(hand, special), accepted(hand, special)) for kind, hand in left.items()
        ]


@pytest.mark.parametrize(
    ("function", "counts", "message"),
    [
        (shanten, counts_of("123m"), "has 3 concealed tiles"),
        (shanten, counts_of("123456789m1234567p"), "has 16 concealed tiles"),
        (shanten, counts_of("11111m"), "0 to 4 tiles"),
        (shanten, [1], "34 kinds"),
        (accepted, counts_of("11m"), "needs 1, 4, 7, 10 or 13"),
        (discard_table, counts_of("1m"), "needs 2, 5, 8, 11 or 14"),
    ],
)
def test_an_impossible_hand_is_refused(function, counts, message):
    with pytest.raises(TileError, match=message):
        function(counts)


def test_the_table_file_is_what_its_builder_makes():
    assert build() == tables.load()


def test_numpy_is_not_imported():
    code = "import sys, analyzer.hands.shanten; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
