from functools import cache

import pytest

import analyzer
from parsers.model.events import Discard
from parsers.model.tiles import NAMES, parse_tile
from tests.analyzer.typed import passes, play
from tests.simulated import HONG_KONG, simulated

pytestmark = pytest.mark.slow

SCATTERED = "147m258p369s1234z"
THREE_SETS = (
    "0 pass 1p, 1 chow 1p 23p, 1 discard 9m, 2 pass 9p, 1 pung 9p 99p, 1 discard 9m,"
    "2 pass 7p, 1 pung 7p 77p, 1 discard 9m, 2 pass ?, 3 pass ?,"
)


def reviewed(hands, *moves, rules="hkos"):
    replay = play(hands, *moves, rules=rules)
    assert replay.valid, replay.findings
    review = analyzer.review_game(replay)
    last = review.decisions[-1]
    return last, [note for note in review.notes if note.event == last.event]


@cache
def whole(preset):
    return analyzer.review_game(analyzer.replay(simulated(preset)))


def test_shanten_is_to_a_hand_that_reaches_the_minimum():
    hands, moves = {0: "123456888p33z45s"}, "0 draw 2f, 0 bonus 2f, 0 pass 9p"
    free, _ = reviewed(hands, moves, rules="nine-dragons")
    bound, _ = reviewed(hands, moves)
    assert (free.chosen.shanten, free.chosen.acceptance) == (0, 8)
    assert bound.chosen.shanten == 2
    assert NAMES[bound.options[0].tile] in ("4s", "5s")
    assert bound.options[0].shanten == 1


def test_breaking_a_flush_is_faulted_with_its_target():
    _, (note,) = reviewed({0: "123456p88p66z77z8s"}, "0 draw 1m, 0 discard 5p")
    assert (note.code, note.grade) == ("lost-efficiency", "mistake")
    assert "half flush in dots" in note.message
    assert NAMES[note.better] in ("1m", "8s")


@pytest.mark.parametrize("tile", ["1m", "8s"])
def test_either_tile_outside_the_flush_may_go(tile):
    assert not reviewed({0: "123456p88p66z77z8s"}, f"0 draw 1m, 0 discard {tile}")[1]


def test_seven_pairs_counts_only_where_it_is_allowed():
    hands = {0: "1144m2277p3399s5z"}
    assert reviewed(hands, "0 pass 1z", rules="hkos")[0].chosen.shanten == 0
    assert reviewed(hands, "0 pass 1z", rules="hkma")[0].chosen.shanten == 3


def test_a_forced_discard_is_never_faulted():
    decision, notes = reviewed(
        {1: "23p2277m5588s11z9m"},
        "0 pass 2m, 1 pung 2m 22m, 1 discard 9m, 2 pass 7m, 1 pung 7m 77m, 1 discard 5s,",
        "2 pass 8s, 1 pung 8s 88s, 1 discard 5s, 2 pass ?, 3 pass ?, 0 pass 1p,",
        "1 chow 1p 23p, 1 discard 1z",
        rules="nine-dragons",
    )
    assert decision.forced
    assert not notes


def test_a_tile_of_the_suit_of_three_open_sets_risks_a_liability():
    decision, (note,) = reviewed({0: SCATTERED}, THREE_SETS, "0 draw 5z, 0 discard 5p")
    assert (note.code, note.grade) == ("risky-discard", "mistake")
    assert "South showed three sets" in note.message
    assert decision.chosen.danger_reasons == (None, "nine tiles liability", None, None)
    assert not decision.chosen.good
    assert not reviewed({0: SCATTERED}, THREE_SETS, "0 draw 5z, 0 discard 4m")[1]


def test_a_ready_hand_may_risk_it_and_a_fold_is_no_lost_efficiency():
    hands = {0: "123456678s1122z"}
    assert not reviewed(hands, THREE_SETS, "0 pass 5p")[1]
    assert not reviewed(hands, THREE_SETS, "0 draw 5p, 0 discard 1s")[1]


def test_the_third_dragon_is_a_liability_only_where_the_rules_say_so():
    moves = "0 pass 5z, 1 pung 5z 55z, 1 discard 9m, 2 pass 6z, 1 pung 6z 66z, 1 discard 9m,"
    moves += f"{passes(2, 2)} 0 pass 7z"
    (note,) = reviewed({0: SCATTERED}, moves, rules="hkma")[1]
    assert "other two dragons" in note.message
    assert not reviewed({0: SCATTERED}, moves, rules="hkos")[1]


@pytest.mark.parametrize(("turns", "noted"), [(72, False), (76, True)])
def test_a_fresh_tile_among_the_last_five(turns, noted):
    spare = iter(["1z"] * 3 + ["9m", "1p", "9p", "1s"] * 4)
    moves = "".join(f"{t % 4} pass {'?' if t % 4 else next(spare)}," for t in range(turns))
    notes = reviewed({0: SCATTERED}, moves, "0 pass 7z")[1]
    assert [(note.code, note.better) for note in notes] == [
        ("risky-discard", parse_tile("1z"))
    ] * noted


@pytest.mark.parametrize("preset", HONG_KONG)
def test_every_discard_has_a_decision_in_the_common_shape(preset):
    discards = [
        (number, at, event.seat, event.tile)
        for number, hand in enumerate(simulated(preset).hands)
        for at, event in enumerate(hand.events)
        if isinstance(event, Discard)
    ]
    decisions = whole(preset).decisions
    assert [(d.hand, d.event, d.seat, d.played) for d in decisions] == discards
    for decision in decisions:
        preferences = [option.preference for option in decision.options]
        assert preferences == sorted(preferences, reverse=True)
        assert sum(preferences) == pytest.approx(1)
        assert decision.options[0].good or decision.options[0] is decision.chosen
        assert [d is None for d in decision.chosen.danger] == [s == decision.seat for s in range(4)]


def test_the_beginner_makes_more_mistakes_than_the_other_bots():
    mistakes = [0] * 4
    for preset in HONG_KONG:
        for note in whole(preset).notes:
            mistakes[note.seat] += note.grade.rank >= 2
        accuracy = [seat.accuracy for seat in whole(preset).seats]
        assert min(accuracy) == accuracy[3]
    assert mistakes[3] >= 2 * max(mistakes[:3])
