"""Repeats, honba, sticks, the end of the game and the final standing, on score sheets."""

import pytest

import analyzer
from parsers.model.events import DrawReason, NoWin, Win
from parsers.model.record import Hand
from parsers.model.rules import Length
from tests.analyzer.riichi.hands import exhaustive
from tests.analyzer.typed import found, rules_with, typed_record

ABORT = NoWin(DrawReason.NINE_TERMINALS)


def win(seat, source, han=1, fu=30, **claims):
    return Win(seat, source, han=han, fu=fu, **claims)


def sheet(*endings, rules="tenhou", **fields):
    hands = [end if isinstance(end, Hand) else Hand(events=(end,)) for end in endings]
    return analyzer.replay(typed_record(*hands, rules=rules, **fields))


def all_last(ending, scores, rules="tenhou", wind=1, dealer=3, sticks=0, riichi=None, **fields):
    start = {"wind": wind, "dealer": dealer, "honba": 0, "sticks": sticks, "scores": scores}
    return sheet(Hand(events=(ending,), riichi=riichi, **start), rules=rules, **fields)


@pytest.mark.parametrize(
    ("ending", "label", "honba", "sticks"),
    [
        (win(0, 1), "East 1", 1, 0),
        (win(1, 0), "East 2", 0, 0),
        (exhaustive(0, 2), "East 1", 1, 1),
        (exhaustive(2), "East 2", 1, 1),
        (ABORT, "East 1", 1, 1),
    ],
)
def test_next_hand(ending, label, honba, sticks):
    after = sheet(Hand(events=(ending,), riichi=(2,))).next_position
    assert (after.label, after.honba, after.sticks) == (label, honba, sticks)


def test_honba_and_sticks_go_to_the_next_winner():
    game = sheet(Hand(events=(exhaustive(2),), riichi=(2,)), win(3, 3, han=2))
    assert [hand.deltas for hand in game.hands] == [
        (-1000, -1000, 2000, -1000),
        (-600, -1100, -600, 3300),
    ]


@pytest.mark.parametrize(
    "wrong",
    [
        {"dealer": 0},
        {"wind": 1},
        {"honba": 1},
        {"sticks": 1},
        {"scores": (25_000, 25_000, 25_000, 25_000)},
    ],
)
def test_a_wrong_start_is_one_finding(wrong):
    right = {"wind": 0, "dealer": 1, "honba": 0, "sticks": 0}
    right["scores"] = (24_000, 26_000, 25_000, 25_000)

    def game(start):
        return sheet(win(1, 0), Hand(events=(win(2, 3),), **start), win(3, 0))

    assert [(f.code, f.hand) for f in game(right | wrong).findings] == [("wrong-progression", 1)]
    assert game(right).valid


@pytest.mark.parametrize(
    "carried", [(24_000, 26_000, 25_000, 25_000), (23_000, 27_000, 25_000, 25_000)]
)
def test_either_sum_may_be_carried_after_a_wrong_payment(carried):
    game = sheet(win(1, 0, deltas=(-2000, 2000, 0, 0)), Hand(events=(win(2, 3),), scores=carried))
    assert found(game) == [("wrong-payment", 1)]


LEADING, TRAILING = (20_000, 20_000, 20_000, 40_000), (40_000, 20_000, 20_000, 20_000)
LEVEL = (25_000,) * 4


@pytest.mark.parametrize(
    ("ending", "scores", "where", "over"),
    [
        (win(0, 1), TRAILING, {}, True),
        (win(0, 1), LEVEL, {}, False),
        (win(0, 1), (29_000, 25_000, 23_000, 23_000), {}, True),
        (win(3, 1), LEADING, {}, True),
        (win(3, 1), TRAILING, {}, False),
        (win(3, 1), (36_500, 14_000, 14_500, 35_000), {}, False),  # a tie goes to the earlier seat
        (exhaustive(3), LEADING, {}, True),
        (ABORT, LEADING, {}, False),
        (win(1, 2), TRAILING, {"wind": 2, "dealer": 0}, True),
        (win(1, 2), TRAILING, {"wind": 2, "dealer": 1}, False),
        (win(1, 2), LEVEL, {"wind": 2, "dealer": 3}, True),
        (win(1, 2), (49_000, 25_000, 1000, 25_000), {"wind": 0, "dealer": 2}, False),
        (win(1, 2), (49_100, 25_000, 900, 25_000), {"wind": 0, "dealer": 2}, True),
    ],
)
def test_when_a_tenhou_game_ends(ending, scores, where, over):
    assert all_last(ending, scores, **where).finished is over


def test_ending_early_or_late_is_one_finding():
    assert found(all_last(win(0, 1), LEVEL, finished=True)) == [("wrong-progression", None)]
    last = Hand(events=(win(0, 1),), wind=1, dealer=3, scores=TRAILING)
    assert found(sheet(last, win(2, 1), win(3, 1))) == [("wrong-progression", None)]


@pytest.mark.parametrize(
    ("claims", "valid"),
    [
        (
            {"final_scores": (42_000, 31_000, 18_000, 9000), "final_results": (52, 11, -22, -41)},
            True,
        ),
        ({"final_scores": (41_000, 32_000, 18_000, 9000)}, False),
        ({"final_results": (32, 11, -22, -21)}, False),
    ],
)
def test_final_standing(claims, valid):
    game = all_last(win(0, 1), (41_000, 32_000, 18_000, 9000), finished=True, **claims)
    assert found(game) == ([] if valid else [("wrong-result", None)])
    assert game.standing.results == (52, 11, -22, -41)


def test_first_place_takes_a_leftover_stick():
    game = all_last(exhaustive(1), TRAILING, riichi=(1,))
    assert game.standing.scores == (40_000, 22_000, 19_000, 19_000)


def test_bare_totals_must_add_up():
    assert sheet(final_scores=(42_000, 31_000, 18_000, 9000)).standing.places == (1, 2, 3, 4)
    assert found(sheet(final_scores=(42_000, 31_000, 18_000, 900))) == [("wrong-result", None)]


@pytest.mark.parametrize(("han", "fu", "source"), [(1, 20, 1), (2, 20, 0), (1, 25, 0), (2, 35, 0)])
def test_impossible_han_and_fu(han, fu, source):
    assert found(sheet(win(1, source, han, fu))) == [("wrong-value", 1)]


def test_a_sheet_may_give_only_the_points():
    assert sheet(Win(1, 0, points=7700)).hands[0].deltas == (-7700, 7700, 0, 0)
    assert found(sheet(Win(1, 0, points=7000))) == [("wrong-value", 1)]


def results(game):
    return game.standing and game.standing.results


def finished(game):
    return game.finished


def scores(game):
    return game.standing.scores


def deltas(game):
    return game.hands[0].deltas


ODD = (40_400, 20_500, 20_500, 18_600)
ODD_RESULTS = (50.4, 0.5, -19.5, -31.4)
# setting, its other value, the last hand, what to look at, and what that is before and after
SWITCHES = [
    (
        "uma",
        (30, 10, -10, -30),
        (exhaustive(), ODD),
        results,
        ODD_RESULTS,
        (60.4, 0.5, -19.5, -41.4),
    ),
    ("return_points", 25_000, (exhaustive(), ODD), results, ODD_RESULTS, (35.4, 5.5, -14.5, -26.4)),
    ("ties", "shared", (exhaustive(), ODD), results, ODD_RESULTS, (50.4, -9.5, -9.5, -31.4)),
    ("round_scores", True, (exhaustive(), ODD), results, ODD_RESULTS, (49, 1, -19, -31)),
    ("agari_yame", False, (win(3, 0), LEADING), finished, True, False),
    ("tenpai_yame", False, (exhaustive(3), LEADING), finished, True, False),
    ("extension", "none", (win(0, 1), LEVEL), finished, False, True),
    ("target_points", 26_000, (win(0, 1), LEVEL), finished, False, True),
    ("length", Length.FOUR_ROUNDS, (win(0, 1), TRAILING), finished, True, False),
    ("bankruptcy", False, (win(3, 1), (60_000, 0, 20_000, 20_000)), finished, True, False),
    (
        "noten_total",
        6000,
        (exhaustive(3), LEVEL),
        deltas,
        (-1000, -1000, -1000, 3000),
        (-2000, -2000, -2000, 6000),
    ),
]


@pytest.mark.parametrize(("setting", "value", "hand", "look", "usual", "changed"), SWITCHES)
def test_switch(setting, value, hand, look, usual, changed):
    assert look(all_last(*hand)) == usual
    assert look(all_last(*hand, rules=rules_with(**{setting: value}))) == changed


def test_start_points():
    assert sheet(win(1, 0), rules="ema").next_position.scores == (29_000, 31_000, 30_000, 30_000)


def test_an_unlimited_extension_goes_past_one_wind():
    rules = rules_with(extension="unlimited")
    assert all_last(win(1, 2), LEVEL, rules, wind=2).next_position.label == "North 1"


def test_game_lengths():
    def game(length, **fields):
        return all_last(win(0, 1), TRAILING, rules_with(length=length), wind=0, **fields)

    assert game(Length.EAST).finished
    assert not game(Length.EAST_SOUTH).finished
    assert game(Length.TIMED, finished=True).valid
    assert not game(Length.EAST_SOUTH, finished=True).valid


@pytest.mark.parametrize(
    ("rules", "final"),
    [("ema", (35_500, 35_500, 25_000, 24_000)), ("wrc", (35_000, 35_000, 25_000, 24_000))],
)
def test_leftover_sticks_at_a_table(rules, final):
    game = all_last(exhaustive(), (35_000, 35_000, 25_000, 24_000), rules, sticks=1)
    assert scores(game) == final
    assert game.standing.places == (1, 1, 3, 4)


THREE_LEAD = (31_000, 26_000, 31_000, 31_000)


@pytest.mark.parametrize("rounding", [False, True])
@pytest.mark.parametrize("sticks", [1, 2, 3])
def test_three_leaders_share_leftover_sticks_equally(sticks, rounding):
    start = (31_000, 27_000 - 1000 * sticks, 31_000, 31_000)
    rules = rules_with("ema", round_scores=rounding)
    standing = all_last(exhaustive(), start, rules, sticks=sticks).standing
    first, _, *others = standing.results
    assert others == [first, first]
    assert first == pytest.approx(6 + sticks / 3, abs=0.001)
    assert sum(standing.scores) == 120_000
    assert max(standing.scores) - sorted(standing.scores)[1] <= 1


@pytest.mark.parametrize(
    ("final", "uma", "valid"),
    [
        ((31_334, 26_000, 31_333, 31_333), (6.3, -19, 6.3, 6.3), True),
        ((31_400, 26_000, 31_300, 31_300), (6.4, -19, 6.3, 6.3), True),
        ((31_300, 26_000, 31_300, 31_400), None, True),
        ((31_400, 26_000, 31_300, 31_300), (6.6, -19, 6.2, 6.2), False),
        ((32_000, 26_000, 31_000, 31_000), None, False),
        ((31_300, 26_100, 31_300, 31_300), None, False),
    ],
)
def test_a_table_may_split_a_stick_in_hundreds(final, uma, valid):
    claims = {"final_scores": final, "final_results": uma}
    game = all_last(exhaustive(), THREE_LEAD, "ema", sticks=1, **claims)
    assert game.valid is valid
    assert game.standing.results == (6.333, -19, 6.333, 6.333)


def test_three_player_payments():
    def tsumo(**changes):
        return deltas(sheet(win(1, 1, han=5), rules=rules_with("tenhou-sanma", **changes)))

    assert tsumo() == (-4000, 6000, -2000)
    assert tsumo(tsumo_loss=False) == (-5000, 8000, -3000)
    assert deltas(sheet(exhaustive(0), rules="tenhou-sanma")) == (2000, -1000, -1000)
