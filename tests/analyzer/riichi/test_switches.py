"""Each switch of play and payment changes the outcome of some hand."""

import pytest

from parsers.model.events import DrawReason, NoWin
from tests.analyzer.riichi.hands import (
    KOKUSHI,
    NO_YAKU,
    NOTEN,
    OTHER_PINFU,
    PINFU,
    THIRD_PINFU,
    exhaustive,
    riichi_win,
    wall_out,
)
from tests.analyzer.typed import found, passes, play, rules_with

ROUND = passes(2, 3)
RIICHI = "0 pass 1z, 1 draw 2z, 1 riichi 2z," + ROUND
TWO_WAIT = {1: PINFU, 2: OTHER_PINFU}
THREE_WAIT = TWO_WAIT | {3: THIRD_PINFU}
ALL_RIICHI = "".join(f"{seat} draw ?, {seat} riichi ?," for seat in range(4))
SPLIT_KANS = (
    "0 draw 1m, 0 kan 1111m, dora 1p, 0 draw 2m, 0 kan 2222m, dora 2p, 0 pass ?,"
    "1 draw 3m, 1 kan 3333m, dora 3p, 1 draw 4m, 1 kan 4444m, dora 4p, 1 pass ?,"
)
# A pon of 3m, and a single wait on 3m: all four are the player's own.
FIFTH_COPY = "0 pass 3m, 1 pon 3m, 1 discard 1z,"

# setting: its other value, the hands, the moves, and the finding under Tenhou's and the other rule
LEGALITY = {
    "swap_calls": (True, {}, ["0 pass 2m, 1 chii 2m 34m, 1 discard 5m"], "swap-call", None),
    "open_kan_dora": (
        *("at-once", {}, ["0 pass 1z, 1 kong 1z 111z, dora 1m, 1 pass 2z"]),
        *("wrong-dora", None),
    ),
    "kokushi_robs_concealed_kan": (
        *(True, {1: KOKUSHI}, ["0 draw 7z, 0 kan 7777z, 1 ron"]),
        *("illegal-call", None),
    ),
    "riichi_kan strict": (
        *("strict", {1: "111222333m45p88s"}, [RIICHI + "1 draw 1m, 1 kan 1111m"]),
        *(None, "illegal-kan"),
    ),
    "riichi_kan any-tile": (
        *("any-tile", {1: "111123m567s45p88s"}, [RIICHI + "1 draw 4m, 1 kan 1111m"]),
        *("illegal-kan", None),
    ),
    "riichi_min_tiles": (1, {}, [passes(0, 68) + "0 draw ?, 0 riichi ?"], "illegal-riichi", None),
    "call_ends_furiten": (
        False,
        {1: "234m567m88s45p44s9m"},
        ["0 pass 1z, 1 pass 1z, 2 pass 3p, 3 pass 4s, 1 pon 4s, 1 discard 9m, 2 pass 6p, 1 ron"],
        *(None, "furiten-ron"),
    ),
    "nine_terminals": (False, {0: KOKUSHI}, ["0 draw 5m, nine terminals"], None, "illegal-draw"),
    "four_winds": (False, {}, [passes(0, 4, tile="1z") + "four winds"], None, "illegal-draw"),
    "four_riichi": (False, {}, [ALL_RIICHI + "0 draw ?"], "illegal-draw", None),
    "four_kans": (False, {}, [SPLIT_KANS + "four kans"], None, "illegal-draw"),
    "may_hide_tenpai": (True, *wall_out(1, NO_YAKU), "wrong-tenpai", None),
    "two_han_from_honba": (
        5,
        {1: "234m567m345s99s45p"},
        ["0 pass 3p, 1 ron"],
        None,
        "below-minimum",
    ),
    "open_tanyao": (
        False,
        {1: "234m567m88s45p44s9m"},
        ["0 pass 4s, 1 pon 4s, 1 discard 9m, 2 pass 6p, 1 ron"],
        *(None, "no-yaku"),
    ),
    "renhou": (True, {1: NO_YAKU}, ["0 pass 5p, 1 ron"], "no-yaku", None),
    "multiple_ron head-bump": (
        "head-bump",
        TWO_WAIT,
        ["0 pass 3p, 1 ron, 2 ron"],
        None,
        "claim-priority",
    ),
    "multiple_ron triple": (
        *("triple", THREE_WAIT, ["0 pass 3p, 1 ron, 2 ron, 3 ron"]),
        *("claim-priority", None),
    ),
}


@pytest.mark.parametrize("name", LEGALITY)
def test_legality(name):
    value, hands, moves, usual, changed = LEGALITY[name]
    moves = [moves, exhaustive()] if isinstance(moves, str) else moves
    for rules, code in ((rules_with(), usual), (rules_with(**{name.split()[0]: value}), changed)):
        game = play(hands, *moves, rules=rules, honba=5)
        assert [finding.code for finding in game.findings] == ([code] if code else [])


def test_riichi_without_points():
    rules = rules_with(riichi_needs_points=False, bankruptcy=False)
    scores = (0, 50_000, 25_000, 25_000)
    assert play({}, "0 draw ?, 0 riichi ?", rules=rules, honba=1, scores=scores).valid


@pytest.mark.parametrize(("counts_melds", "ready"), [(False, (1,)), (True, ())])
def test_a_wait_on_the_fifth_copy(counts_melds, ready):
    hands, turns = wall_out(1, "333m123p456p789s1z", start=2)
    rules = rules_with(fifth_copy_counts_melds=counts_melds)
    game = play(hands, FIFTH_COPY, turns, "2 pass ?", exhaustive(*ready), rules=rules)
    assert found(game) == []
    assert game.hands[0].outcome.ready == ready


def test_four_in_the_hand_is_never_tenpai():
    game = play({0: "1111m234p567p789s"}, "0 draw 1z, 0 riichi 1z")
    assert found(game) == [("illegal-riichi", 0)]


def deltas(hands, *moves, honba=0, base="tenhou", **changes):
    game = play(hands, *moves, rules=rules_with(base, **changes), honba=honba)
    assert game.findings == ()
    return game.hands[0].deltas


def test_red_fives():
    hands = {1: PINFU.replace("567m", "067m")}
    assert deltas(hands, "0 pass 3p, 1 ron") == (-3900, 3900, 0, 0)
    assert deltas(hands, "0 pass 3p, 1 ron", red_fives=(0, 0, 0)) == (-2000, 2000, 0, 0)


def test_honba_of_a_double_ron():
    moves = "0 pass 3p, 2 ron, 1 ron"
    assert deltas(TWO_WAIT, moves, honba=1) == (-4300, 2300, 2000, 0)
    assert deltas(TWO_WAIT, moves, honba=1, honba_to="every") == (-4600, 2300, 2300, 0)
    assert deltas(TWO_WAIT, moves, honba=1, honba_points=500) == (-5500, 3500, 2000, 0)


def test_sticks_of_a_double_ron():
    moves = (
        "0 pass 1z, 1 pass 1z, 2 draw 1z, 2 riichi 1z, 3 pass 9m, 0 pass 3p, 1 ron",
        riichi_win(2, 0),
    )
    assert deltas(TWO_WAIT, *moves) == (-10_000, 3000, 7000, 0)
    assert deltas(TWO_WAIT, *moves, winners_keep_own_sticks=True) == (-10_000, 2000, 8000, 0)


def test_head_bump_goes_to_the_nearer_claim():
    rules = rules_with(multiple_ron="head-bump")
    assert play(TWO_WAIT, "0 pass 3p, 2 claim win, 1 ron", rules=rules).valid
    assert found(play(TWO_WAIT, "0 pass 3p, 1 claim win, 2 ron", rules=rules)) == [
        ("claim-priority", 2)
    ]


def test_no_stick_is_paid_for_a_riichi_tile_that_is_won_on():
    assert deltas({1: PINFU}, "0 draw 3p, 0 riichi 3p, 1 ron") == (-2000, 2000, 0, 0)


def test_triple_ron_on_the_fourth_riichi():
    riichi = "".join(f"{seat} draw {seat}z, {seat} riichi {seat}z," for seat in (1, 2, 3))
    game = play(THREE_WAIT, "0 pass 9m," + riichi + "0 draw 3p, 0 riichi 3p", NoWin())
    after = game.next_position
    assert game.valid
    assert game.hands[0].outcome.reason is DrawReason.TRIPLE_RON
    assert (after.label, after.honba, after.sticks) == ("East 1", 1, 3)


def test_triple_ron_needs_three_winners():
    game = play(TWO_WAIT | {3: NOTEN}, "0 pass 3p, triple ron")
    assert found(game) == [("illegal-draw", None)]


def test_nagashi_mangan():
    hands, moves = wall_out(1, NOTEN, discards="555566667777z9999m11p")
    assert deltas(hands, moves, exhaustive()) == (-4000, 8000, -2000, -2000)
    assert deltas(hands, moves, exhaustive(), nagashi_mangan=False) == (0, 0, 0, 0)


# South makes big three dragons and all honours; West feeds the third dragon.
HONOURS = {1: "556677z333z4z123m"}
FED = (
    "0 pass 5z, 1 pon 5z, 1 discard 1m, 2 pass ?, 3 pass 6z, 1 pon 6z, 1 discard 2m,"
    "2 pass 7z, 1 pon 7z, 1 discard 3m, 2 pass ?,"
)
RON, TSUMO = FED + "3 pass 4z, 1 ron", FED + passes(3, 2) + "1 draw 4z, 1 tsumo"


@pytest.mark.parametrize(
    ("moves", "honba", "changes", "expected"),
    [
        (RON, 0, {}, (0, 64_000, -32_000, -32_000)),
        (RON, 0, {"liability_covers": "yakuman"}, (0, 64_000, -16_000, -48_000)),
        (RON, 0, {"liability": ()}, (0, 64_000, 0, -64_000)),
        (RON, 0, {"yakuman_add_up": False}, (0, 32_000, -16_000, -16_000)),
        (RON, 1, {}, (0, 64_300, -32_300, -32_000)),
        (RON, 1, {"liability_honba": "discarder"}, (0, 64_300, -32_000, -32_300)),
        (TSUMO, 1, {}, (0, 64_300, -64_300, 0)),
        (TSUMO, 0, {"liability_covers": "yakuman"}, (-16_000, 64_000, -40_000, -8000)),
    ],
)
def test_liability(moves, honba, changes, expected):
    assert deltas(HONOURS, moves, honba=honba, **changes) == expected


def test_liability_for_the_fourth_kan():
    moves = (
        "0 draw 1m, 0 kan 1111m, dora 1p, 0 draw 2m, 0 kan 2222m, dora 2p, 0 pass 9m,"
        "1 pass 3m, 0 kong 3m 333m, 0 draw 9m, dora 3p, 0 discard 9m, 1 pass ?,"
        "2 pass 4m, 0 kong 4m 444m, 0 draw 5z, 0 tsumo"
    )
    hands = {0: "111m222m333m444m5z"}
    assert deltas(hands, moves) == (48_000, -16_000, -16_000, -16_000)
    assert deltas(hands, moves, liability=("suukantsu",)) == (48_000, 0, -48_000, 0)


def test_three_player_norths_are_dora():
    moves = (
        "0 pass ?, 1 draw 4z, 1 kita, 1 draw 4z, 1 kita, 1 draw 1z, 1 riichi 1z,"
        "2 pass ?, 0 pass ?, 1 pass 2z, 2 pass 5p"
    )
    hands = {1: "123p789s234s99p46p"}
    assert deltas(hands, moves, riichi_win(1, 2), honba=1, base="tenhou-sanma") == (0, 5400, -5400)


def test_no_chii_with_three_players():
    game = play({}, "0 pass 3p, 1 chii 3p 45p", rules="tenhou-sanma")
    assert found(game) == [("illegal-call", 1)]
