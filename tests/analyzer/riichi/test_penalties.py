"""Fouls at a real table: penalised rightly, penalised wrongly, and unnoticed."""

import pytest

import analyzer
from parsers.model.events import Penalty, PenaltyKind, Win
from parsers.model.record import Hand
from parsers.model.rules import Length
from tests.analyzer.riichi.hands import NOTEN, OTHER_PINFU, PINFU, exhaustive, wall_out
from tests.analyzer.typed import found, passes, play, rules_with, typed_record

FURITEN_RON = "0 draw 1z, 0 riichi 1z, 1 pass 3p, 2 pass 6p, 1 ron"
SWAP = "0 pass 2m, 1 chii 2m 34m, 1 discard 5m,"


def chombo(seat, **amounts):
    return Penalty(seat, PenaltyKind.CHOMBO, **amounts)


@pytest.mark.parametrize(
    ("rules", "penalty"),
    [
        ("tenhou", "a chombo: 4,000 to East, 2,000 to West and 2,000 to North"),
        ("ema", "a chombo: 20,000 points off the final result"),
        ("wrc", "a chombo: 30,000 points off the final result"),
    ],
)
def test_an_unnoticed_foul_comes_with_its_penalty(rules, penalty):
    (finding,) = play({1: PINFU}, FURITEN_RON, rules=rules).findings
    assert finding.penalty == penalty


def test_a_chombo_paid_at_the_table():
    game = play({1: PINFU}, FURITEN_RON, chombo(1, deltas=(4000, -8000, 2000, 2000)))
    after = game.next_position
    assert game.valid
    assert [(p.code, p.seat, p.kind) for p in game.penalties] == [("furiten-ron", 1, "chombo")]
    assert game.hands[0].deltas == (4000, -8000, 2000, 2000)  # the riichi stick is handed back
    assert game.hands[0].wins == ()
    assert (after.label, after.honba, after.sticks) == ("East 1", 0, 0)


def test_a_chombo_taken_off_the_result():
    hands = Hand(events=(chombo(1, deduction=20_000),)), Hand(events=(Win(1, 0, han=5),))
    rules = rules_with("ema", length=Length.TIMED)
    game = analyzer.replay(typed_record(*hands, rules=rules, finished=True))
    assert game.valid
    assert game.standing.scores == (22_000, 38_000, 30_000, 30_000)
    assert game.standing.results == (-23, 3, 0, 0)


@pytest.mark.parametrize("amounts", [{"deltas": (2000, -6000, 2000, 2000)}, {"deduction": 20_000}])
def test_a_chombo_of_the_wrong_amount(amounts):
    assert found(play({1: PINFU}, FURITEN_RON, chombo(1, **amounts))) == [("wrong-payment", 1)]


def test_penalising_the_wrong_player_leaves_the_foul():
    assert ("furiten-ron", 1) in found(play({1: PINFU}, FURITEN_RON, chombo(2)))


def test_a_good_win_is_no_chombo():
    assert found(play({1: PINFU}, "0 pass 3p, 1 ron", chombo(1))) == [("wrong-payment", 1)]


def test_a_good_win_cancels_a_chombo():
    hands = {1: NOTEN, 2: OTHER_PINFU}
    game = play(hands, "0 pass 3p, 1 ron, 2 ron", chombo(1))
    assert game.valid
    assert "cancels the penalty" in game.penalties[0].message
    paid = play(hands, "0 pass 3p, 1 ron, 2 ron", chombo(1, deltas=(4000, -8000, 2000, 2000)))
    assert found(paid) == [("wrong-payment", 1)]
    assert game.hands[0].deltas == (-2000, 0, 2000, 0)


def test_a_noten_riichi_that_comes_to_light_stops_the_noten_payment():
    hands, turns = wall_out(1, NOTEN, start=2)
    game = play(hands, "0 pass ?, 1 draw 9m, 1 riichi 9m", turns, exhaustive(0), chombo(1))
    assert game.valid
    assert [penalty.code for penalty in game.penalties] == ["illegal-riichi"]
    assert game.hands[0].deltas == (4000, -8000, 2000, 2000)


def test_a_dead_hand_plays_on():
    game = play({2: OTHER_PINFU}, SWAP + "1 dead hand, 2 pass 1z, 3 pass 3p, 2 ron")
    assert game.valid
    assert [(p.code, p.kind) for p in game.penalties] == [("swap-call", "dead-hand")]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("2 pass 3p, 1 ron", "incomplete-hand"),
        ("2 pass 8s, 1 pon 8s", "illegal-call"),
        (passes(2, 3) + "1 draw 1z, 1 riichi 1z", "illegal-riichi"),
    ],
)
def test_what_a_dead_hand_may_not_do(move, code):
    assert found(play({1: PINFU}, "0 pass 2z, 1 pass 2z, 1 dead hand," + move)) == [(code, 1)]


def test_a_dead_hand_is_noten():
    hands, turns = wall_out(1, "123m789m123s99p46p")
    game = play(hands, "1 dead hand", turns, exhaustive())
    assert game.valid
    assert game.hands[0].deltas == (0, 0, 0, 0)


def test_rule_books_differ_on_a_wrong_tile_count():
    def penalty(book):
        return play({}, "0 draw ?, 0 draw ?", rules=rules_with(penalties=book)).findings[0].penalty

    assert penalty("ema") == "a dead hand"
    assert penalty("wrc").startswith("a chombo")


def test_too_light_a_penalty_leaves_the_finding():
    game = play({0: NOTEN}, "0 draw 9m, 0 riichi 9m, 0 dead hand")
    assert found(game) == [("illegal-riichi", 0)]


def test_a_noten_riichi_costs_nothing_if_another_player_wins_first():
    moves = "0 draw 9m, 0 riichi 9m, 1 pass 3p"
    (unsettled,) = play({0: NOTEN, 2: OTHER_PINFU}, moves).findings
    (unseen,) = play({0: NOTEN, 2: OTHER_PINFU}, moves, Win(2, 1)).findings
    assert (unsettled.code, unseen.code) == ("illegal-riichi", "illegal-riichi")
    assert unsettled.penalty.startswith("a chombo")
    assert unseen.penalty is None
