"""Each finding has a hand that earns it, and a near miss that does not."""

import pytest

from parsers.model.events import DrawReason, NoWin, Win
from parsers.model.tiles import parse_tile, parse_tiles
from tests.analyzer.riichi.hands import (
    KOKUSHI,
    NO_YAKU,
    NOTEN,
    OTHER_PINFU,
    PINFU,
    exhaustive,
    riichi_win,
    to_the_end,
    wall_out,
)
from tests.analyzer.typed import found, passes, play

ROUND = passes(2, 3)  # seats 2, 3 and 0
RIICHI = "0 pass 1z, 1 draw 2z, 1 riichi 2z," + ROUND
KANS = "111m222m333m444m5z"
FOUR_KANS = (
    "0 draw 1m, 0 kan 1111m, dora 1p, 0 draw 2m, 0 kan 2222m, dora 2p,"
    "0 draw 3m, 0 kan 3333m, dora 3p, 0 draw 4m, 0 kan 4444m, dora 4p, 0 pass 7z,"
)
OPEN_KAN = "0 pass 1z, 1 kong 1z 111z,"

# name: (code, seat, hands, the foul, the near miss)
CASES = {
    "discard not held": ("tile-not-held", 0, {0: PINFU}, "0 draw 1z, 0 discard 2z", "0 pass 1z"),
    "red five is not the plain one": (
        *("tile-not-held", 0, {0: PINFU}),
        *("0 draw 1z, 0 discard 0p", "0 draw 1z, 0 discard 5p"),
    ),
    "pon without the pair": (
        *("tile-not-held", 1, {1: PINFU}),
        *("0 pass 2m, 1 pon 2m 22m", "0 pass 8s, 1 pon 8s 88s"),
    ),
    "fifth copy": (
        *("too-many-copies", 1, {0: KANS}),
        *("0 pass 1m, 1 draw 1m", "0 pass 9m, 1 draw 1m"),
    ),
    "second red five": (
        *("too-many-copies", 1, {}),
        *("0 pass 0m, 1 draw 0m", "0 pass 0m, 1 draw 5m"),
    ),
    "a flower in riichi": ("too-many-copies", 0, {}, "0 draw 1f", "0 draw 1z"),
    "discard without a draw": (
        *("wrong-tile-count", 1, {1: PINFU}),
        *("0 pass 1z, 1 discard 2m", "0 pass 1z, 1 draw 1z, 1 discard 2m"),
    ),
    "two draws": ("wrong-tile-count", 0, {}, "0 draw 1z, 0 draw 2z", "0 draw 1z"),
    "draw from an empty wall": (
        *("wrong-draw", 2, {}),
        *(to_the_end() + "2 draw 1z", passes(0, 69) + "1 draw 1z"),
    ),
    "skipped seat": ("out-of-turn", 2, {}, "0 pass 1z, 2 pass 2z, 3 pass 3z", passes(0, 3)),
    "play resumes from the caller": (
        *("out-of-turn", 1, {}),
        "0 pass 1z, 2 pon 1z 11z, 2 discard 9m, 1 draw 2z",
        "0 pass 1z, 2 pon 1z 11z, 2 discard 9m, 3 draw 2z",
    ),
    "ron on an old discard": (
        *("out-of-turn", 2, {2: PINFU}),
        *("0 pass 3p, 1 draw 1z, 2 ron 3p from 0", "0 pass 3p, 2 ron 3p from 0"),
    ),
    "chii beats pon": (
        *("claim-priority", 1, {1: PINFU, 2: "33p147m369s12345z"}),
        *("0 pass 3p, 2 claim pon, 1 chii 3p 45p", "0 pass 3p, 1 claim chii, 2 pon 3p 33p"),
    ),
    "pon beats ron": (
        *("claim-priority", 2, {1: PINFU}),
        *("0 pass 3p, 1 claim win, 2 pon 3p 33p", "0 pass 2p, 1 claim win, 2 pon 2p 22p"),
    ),
    "chii from across": (
        *("illegal-call", 2, {}),
        *("0 pass 3p, 2 chii 3p 45p", "0 pass 3p, 1 chii 3p 45p"),
    ),
    "chii is no run": (
        *("illegal-call", 1, {}),
        *("0 pass 9m, 1 chii 9m 12p", "0 pass 9m, 1 chii 9m 78m"),
    ),
    "chii of honours": ("illegal-call", 1, {}, "0 pass 1z, 1 chii 1z 23z", "0 pass 1z, 1 pon 1z"),
    "call on the last discard": (
        *("illegal-call", 3, {}),
        *(passes(0, 69) + "1 pass 1z, 3 pon 1z", passes(0, 68) + "0 pass 1z, 3 pon 1z"),
    ),
    "call after riichi": (
        *("illegal-call", 1, {1: PINFU}),
        RIICHI + "1 pass 3z, 2 pass 8s, 1 pon 8s",
        "0 pass 1z, 1 pass 2z, 2 pass 8s, 1 pon 8s",
    ),
    "swap the same tile": (
        *("swap-call", 1, {1: PINFU}),
        *("0 pass 2m, 1 chii 2m 34m, 1 discard 2m", "0 pass 2m, 1 chii 2m 34m, 1 discard 6m"),
    ),
    "swap the other end": (
        *("swap-call", 1, {1: PINFU}),
        *("0 pass 2m, 1 chii 2m 34m, 1 discard 5m", "0 pass 3m, 1 chii 3m 24m, 1 discard 6m"),
    ),
    "swap a red five": (
        *("swap-call", 1, {}),
        *("0 pass 5p, 1 pon 5p 55p, 1 discard 0p", "0 pass 5p, 1 pon 5p 55p, 1 discard 8p"),
    ),
    "fifth kan": (
        *("illegal-kan", 1, {0: KANS}),
        *(FOUR_KANS + "1 draw 6z, 1 kan 6666z", FOUR_KANS + "1 pass 6z"),
    ),
    "kan with an empty wall": (
        *("illegal-kan", 1, {}),
        *(passes(0, 69) + "1 draw 1z, 1 kan 1111z", passes(0, 68) + "0 draw 1z, 0 kan 1111z"),
    ),
    "kan that changes a riichi wait": (
        *("illegal-kan", 1, {1: "2223m456p789p111s"}),
        *(RIICHI + "1 draw 2m, 1 kan 2222m", RIICHI + "1 draw 1s, 1 kan 1111s"),
    ),
    "added kan without a pon": (
        *("illegal-kan", 1, {}),
        "0 pass 1z, 1 pon 1z, 1 discard ?," + ROUND + "1 draw 2z, 1 kakan 2z",
        "0 pass 1z, 1 pon 1z, 1 discard ?," + ROUND + "1 draw 1z, 1 kakan 1z",
    ),
    "noten riichi": (
        *("illegal-riichi", 0, {0: PINFU}),
        *("0 draw 1z, 0 riichi 2m", "0 draw 1z, 0 riichi 1z"),
    ),
    "open riichi": (
        *("illegal-riichi", 1, {}),
        "0 pass 1z, 1 pon 1z, 1 discard ?," + ROUND + "1 draw 2z, 1 riichi 2z",
        "0 pass 1z, 1 draw 3z, 1 kan 3333z, dora 1m, 1 draw 2z, 1 riichi 2z",
    ),
    "riichi too late": (
        *("illegal-riichi", 2, {}),
        *(passes(0, 66) + "2 draw 1z, 2 riichi 1z", passes(0, 65) + "1 draw 1z, 1 riichi 1z"),
    ),
    "hand changed after riichi": (
        *("changed-after-riichi", 1, {1: PINFU}),
        *(RIICHI + "1 draw 8m, 1 discard 5m", RIICHI + "1 draw 5m, 1 discard 5m"),
    ),
    "own discard furiten": (
        *("furiten-ron", 1, {1: PINFU}),
        *("0 pass 1z, 1 pass 3p, 2 pass 6p, 1 ron", "0 pass 1z, 1 pass 2p, 2 pass 6p, 1 ron"),
    ),
    "a discard called away still counts": (
        *("furiten-ron", 1, {1: PINFU}),
        "0 pass 1z, 1 pass 3p, 3 pon 3p, 3 discard 1m, 0 pass 1m, 1 pass 1m, 2 pass 6p, 1 ron",
        "0 pass 1z, 1 pass 2p, 3 pon 2p, 3 discard 1m, 0 pass 1m, 1 pass 1m, 2 pass 6p, 1 ron",
    ),
    "temporary furiten": (
        *("furiten-ron", 3, {3: PINFU}),
        "0 pass 3p, 1 pass 6p, 3 ron",
        "0 pass 3p, 1 pass 1z, 2 pass 1z, 3 pass 1z, 0 pass 6p, 3 ron",
    ),
    "another's call does not end temporary furiten": (
        *("furiten-ron", 3, {3: PINFU}),
        *("0 pass 3p, 1 pon 3p, 1 discard 6p, 3 ron", "0 pass 2p, 1 pon 2p, 1 discard 6p, 3 ron"),
    ),
    "furiten on a wait without a yaku": (
        *("furiten-ron", 1, {1: "23s234m678p55s77z9m"}),
        "0 pass 1s, 1 chii 1s 23s, 1 discard 9m, 2 pass 5s, 3 pass 7z, 1 ron",
        "0 pass 1s, 1 chii 1s 23s, 1 discard 9m, 2 pass 4s, 3 pass 7z, 1 ron",
    ),
    "riichi furiten lasts": (
        *("furiten-ron", 1, {1: PINFU}),
        RIICHI + "1 pass 3z, 2 pass 3p," + passes(3, 2) + "1 pass 3z, 2 pass 6p, 1 ron",
        RIICHI + "1 pass 3z, 2 pass 3p," + passes(3, 2) + "1 draw 6p, 1 tsumo",
    ),
    "a passed kan tile makes furiten": (
        *("furiten-ron", 3, {3: PINFU}),
        "0 pass 3p, 1 pon 3p, 1 discard ?, 2 pass ?, 3 pass 1z, 0 pass ?,"
        "1 draw 3p, 1 kakan 3p, 1 draw 6p, dora 1m, 1 discard 6p, 3 ron",
        "0 pass 3p, 1 pon 3p, 1 discard ?, 2 pass ?, 3 pass 1z, 0 pass ?,"
        "1 draw 3p, 1 kakan 3p, 3 ron",
    ),
    "no yaku": (
        *("no-yaku", 1, {1: NO_YAKU}),
        "0 pass 1z, 1 pass 2z, 2 pass 0p, 1 ron",
        "0 pass 1z, 1 pass 2z," + ROUND + "1 draw 5p, 1 tsumo",
    ),
    "not a winning tile": (
        "incomplete-hand",
        1,
        {1: PINFU},
        "0 pass 7p, 1 ron",
        "0 pass 6p, 1 ron",
    ),
    "eight terminals": (
        *("illegal-draw", 0, {0: "19m19p19s12z23456m"}),
        *("0 draw 1z, nine terminals", "0 draw 3z, nine terminals"),
    ),
    "nine terminals too late": (
        *("illegal-draw", 1, {1: KOKUSHI}),
        "0 pass 2m, 2 pon 2m, 2 discard ?, 3 pass ?, 0 pass ?, 1 draw 5m, nine terminals",
        "0 pass 2m, 1 draw 5m, nine terminals",
    ),
    "four dragons are not four winds": (
        *("illegal-draw", None, {}),
        *(passes(0, 4, tile="5z") + "four winds", passes(0, 4, tile="3z") + "four winds"),
    ),
    "play on after four winds": (
        *("illegal-draw", None, {}),
        *(passes(0, 4, tile="3z") + "0 pass 1m", passes(0, 4, tile="5z") + "0 pass 1m"),
    ),
    "one player's four kans do not abort": (
        *("illegal-draw", None, {0: KANS}),
        *(FOUR_KANS + "four kans", FOUR_KANS + "1 pass 7z"),
    ),
    "drawn with tiles left": (
        *("illegal-draw", None, {}),
        *(passes(0, 69) + "exhaustive draw", to_the_end() + "exhaustive draw"),
    ),
    "indicator without a kan": (
        *("wrong-dora", None, {}),
        *("0 draw 1z, dora 1m", "0 draw 1z, 0 kan 1111z, dora 1m"),
    ),
    "indicator too early": (
        *("wrong-dora", 1, {}),
        *(OPEN_KAN + "dora 1m, 1 pass 2z", OPEN_KAN + "1 draw 2z, dora 1m, 1 discard 2z"),
    ),
    "indicator missing": (
        *("wrong-dora", 1, {}),
        *(OPEN_KAN + "1 pass 2z," + ROUND, OPEN_KAN + "1 pass 2z, dora 1m," + ROUND),
    ),
    "indicator for a win on the replacement": (
        *("wrong-dora", 1, {1: "111z234m567m88s45p"}),
        *(OPEN_KAN + "1 draw 3p, dora 1m, 1 tsumo", OPEN_KAN + "1 draw 3p, 1 tsumo"),
    ),
}


@pytest.mark.parametrize(("code", "seat", "hands", "foul", "near_miss"), CASES.values(), ids=CASES)
def test_foul_and_near_miss(code, seat, hands, foul, near_miss):
    assert found(play(hands, foul)) == [(code, seat)]
    assert found(play(hands, near_miss)) == []


def test_furiten_message_names_the_discard_and_its_turn():
    moves = "0 pass 1z, 1 pass 2z," + ROUND + "1 pass 3p, 2 pass 6p, 1 ron"
    (finding,) = play({1: PINFU}, moves).findings
    assert finding.message == (
        "South won on 6p while furiten: it had discarded 3p, another of its waits, on turn 2."
    )
    assert (finding.hand, finding.event) == (0, 15)


def test_a_move_that_breaks_two_rules_gets_both_findings():
    game = play({1: NO_YAKU}, "0 pass 1z, 1 pass 5p, 2 pass 5p, 1 ron")
    assert found(game) == [("furiten-ron", 1), ("no-yaku", 1)]


def test_the_replay_goes_on_past_a_foul():
    moves = "0 pass 2m, 1 chii 2m 34m, 1 discard 5m, 2 pass 3p, 3 pass 6p, 0 ron"
    assert found(play({0: OTHER_PINFU}, moves)) == [("swap-call", 1), ("furiten-ron", 0)]


def test_a_short_deal():
    assert found(play({2: PINFU[1:]}, "0 pass 1z")) == [("wrong-tile-count", 2)]


def test_riichi_needs_the_stick():
    def game(points):
        scores = (points, 50_000 - points, 25_000, 25_000)
        return play({0: PINFU}, "0 draw 1z, 0 riichi 1z", honba=1, scores=scores)

    assert found(game(900)) == [("illegal-riichi", 0)]
    assert found(game(1000)) == []


@pytest.mark.parametrize(
    ("claims", "code"),
    [
        ({"han": 2, "fu": 30, "points": 2000, "deltas": (-2000, 2000, 0, 0)}, None),
        ({"patterns": (("tanyao", 1), ("pinfu", 1), ("dora", 0))}, None),
        ({"han": 3}, "wrong-value"),
        ({"fu": 40}, "wrong-value"),
        ({"points": 3900, "deltas": (-3900, 3900, 0, 0)}, "wrong-value"),
        ({"patterns": (("tanyao", 1), ("iipeikou", 1))}, "wrong-value"),
        ({"deltas": (0, 2000, -2000, 0)}, "wrong-payment"),
        ({"scores": (23_000, 27_100, 25_000, 25_000)}, "wrong-payment"),
        ({"liable": 2}, "wrong-payment"),
        ({"indicators": parse_tiles("1m")}, "wrong-dora"),
        ({"concealed": parse_tiles(OTHER_PINFU)}, "tile-not-held"),
        ({"tile": parse_tile("6p")}, "tile-not-held"),
    ],
)
def test_claims_about_a_win(claims, code):
    game = play({1: PINFU}, "0 pass 3p", Win(1, 0, **claims))
    assert found(game) == ([(code, 1)] if code else [])
    assert game.hands[0].deltas == (-2000, 2000, 0, 0)


def test_ura_must_match_the_indicators():
    moves = RIICHI + "1 draw 3p"
    assert found(play({1: PINFU}, moves, riichi_win(1, 1, ura="9m9p"))) == [("wrong-dora", 1)]
    assert found(play({1: PINFU}, moves, riichi_win(1, 1))) == []


def test_unshown_ura_are_unchecked_and_not_blamed():
    game = play({1: PINFU}, RIICHI + "1 draw 3p", Win(1, 1, deltas=(-8000, 17_000, -4000, -4000)))
    assert game.valid
    assert game.hands[0].deltas is None
    assert any("indicator" in note for note in game.unchecked)


@pytest.mark.parametrize(
    ("hand", "ending", "findings"),
    [
        (NO_YAKU, exhaustive(1, deltas=(-1000, 3000, -1000, -1000)), []),
        (NOTEN, exhaustive(deltas=(0, 0, 0, 0)), []),
        (NOTEN, exhaustive(1, deltas=(-1000, 3000, -1000, -1000)), [("wrong-tenpai", 1)]),
        (NO_YAKU, exhaustive(deltas=(0, 0, 0, 0)), [("wrong-tenpai", 1)]),
        (NO_YAKU, exhaustive(1, deltas=(-1500, 3000, -1500, 0)), [("wrong-payment", 0)]),
        (NOTEN, NoWin(DrawReason.NAGASHI_MANGAN), [("illegal-draw", None)]),
    ],
)
def test_who_is_tenpai(hand, ending, findings):
    assert found(play(*wall_out(1, hand), ending)) == findings


def test_three_kans_in_one_turn_turn_three_indicators():
    moves = (
        "0 pass 1z, 1 pon 1z, 1 discard ?, 2 pass 2z, 1 pon 2z, 1 discard ?," + ROUND + "1 draw 1z,"
        "1 kakan 1z, 1 draw 3z, 1 kan 3333z, dora 1m, dora 2m, 1 draw 2z, 1 kakan 2z, 1 draw 9m,"
        "dora 3m, 1 discard 9m, 2 draw ?"
    )
    game = play({}, moves)
    table = game.tables(0)[-1]
    assert game.valid
    assert table.indicators == parse_tiles("9s123m")
    assert [len(meld.tiles) for meld in table.players[1].melds] == [4, 4, 4]
