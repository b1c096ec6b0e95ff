import pytest
from mahjong.agari import Agari

from analyzer.hands.shanten import DISCARDING_SIZES, WAITING_SIZES, accepted, shanten
from analyzer.hands.shapes import Reading, SpecialShapes, count_kinds, is_complete, readings, waits
from parsers.model.tiles import KINDS, parse_tiles
from tests.analyzer.hands.random_hands import changed, counts_of, random_hands


def test_a_red_five_counts_as_a_five():
    assert counts_of("05p") == counts_of("55p")


def test_every_reading_is_found_once():
    assert sorted(readings(counts_of("111222333m55z"))) == [
        Reading(31, (), (0, 0, 0)),
        Reading(31, (0, 1, 2), ()),
    ]
    assert sorted(r.pair for r in readings(counts_of("11223344556677m"))) == [0, 3, 6]


@pytest.mark.parametrize("hand", ["123z55m", "89m1p55z", "891m55z", "111m", "11m22p33s44z"])
def test_tiles_that_are_no_sets_and_pair(hand):
    assert not readings(counts_of(hand))


def test_readings_use_up_exactly_the_tiles():
    for counts in random_hands(11, 3000, DISCARDING_SIZES):
        for pair, pungs, chows in readings(counts):
            runs = [first + place for first in chows for place in range(3)]
            assert count_kinds([pair, pair, *pungs * 3, *runs]) == counts


@pytest.mark.parametrize(
    ("hand", "kinds"),
    [
        ("1112345678999p", "123456789p"),
        ("123m456p789s1111z", ""),
        ("1111234m", "4m"),
        ("1111m2233p4455s6z", ""),
        ("19m19p19s1234567z", "19m19p19s1234567z"),
        ("119m19p19s123456z", "7z"),
        ("1119m19p19s12345z", ""),
        ("159m19p19s123456z", ""),
    ],
)
def test_known_waits(hand, kinds):
    assert waits(counts_of(hand)) == parse_tiles(kinds)


def test_completeness_and_waits_agree_with_the_mahjong_package():
    for counts in random_hands(12, 1500, (13,)):
        drawn = {kind: changed(counts, kind, 1) for kind in range(KINDS) if counts[kind] < 4}
        theirs = tuple(kind for kind, hand in drawn.items() if Agari.is_agari(hand))
        assert waits(counts) == theirs, counts
        assert tuple(kind for kind, hand in drawn.items() if is_complete(hand)) == theirs, counts


@pytest.mark.parametrize("special", [SpecialShapes(), SpecialShapes(False, False)])
def test_shapes_and_shanten_agree(special):
    for counts in random_hands(13, 3000, (*WAITING_SIZES, 13, 13)):
        ready = shanten(counts, special) == 0
        assert waits(counts, special) == (accepted(counts, special) if ready else ()), counts
    for counts in random_hands(14, 3000, (*DISCARDING_SIZES, 14, 14)):
        assert is_complete(counts, special) == (shanten(counts, special) == -1), counts
