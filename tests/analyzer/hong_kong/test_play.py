"""Hands typed out move by move. Seat 0 deals, and hands that are not given are hidden."""

import pytest

from analyzer.engine.legal import legal_moves
from parsers.model.events import Bonus, Discard, Win
from parsers.model.tiles import parse_tile, parse_tiles
from tests.analyzer.hong_kong.hands import house
from tests.analyzer.typed import found, passes, play

LIVE = 144 - 14 - 52
READY = "123m45699p22278s"  # on 6s or 9s, with no fan from its sets
HALF_FLUSH = "11123478m33344z"  # on 6m or 9m


def deltas(replay):
    assert found(replay) == []
    return replay.hands[0].deltas


def patterns(replay):
    return [item.id for item in replay.hands[0].wins[0].value.patterns]


def test_a_whole_hand_with_every_tile_shown():
    hands = {
        0: "147m258p369s123z3f",
        1: "23478m33344z9p16f",
        2: "1155p2288s9m5577z",
        3: "1269m3479p145s66z",
    }
    replay = play(
        hands,
        "0 flower 3f, 0 draw 9s",
        "1 flower 1f, 1 draw 1m, 1 flower 6f, 1 draw 2f, 1 flower 2f, 1 draw 5m",
        "0 draw 7z, 0 discard 7z",
        "2 pung 7z, 2 discard 9m",
        "3 draw 1z, 3 discard 1z",
        "0 draw 2z, 0 discard 7m",
        "1 draw 5m, 1 discard 9p",
        "2 draw 4z, 2 discard 4z",
        "1 pung 4z, 1 discard 1m",
        "2 draw 8p, 2 discard 8p",
        "3 chow 8p 79p, 3 discard 6m",
        "1 win",
        rules="hkos",
    )
    # Half flush 3 and two own flowers: 5 fan, so a unit of 16, and North pays double.
    assert patterns(replay) == ["half_flush", "seat_flower", "seat_flower"]
    assert deltas(replay) == (-16, 64, -16, -32)
    assert replay.next_position.label == "East 2"


# Flowers

EAST_FLOWER, SOUTH_FLOWER = "147m258p369s123z1f", "147m258p369s123z2f"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("0 flower 1f, 0 draw 5z, 1 flower 2f, 1 draw 6z, 0 pass 7z, 1 pass 7z", []),
        ("0 draw 7z, 0 flower 1f, 0 draw 5z, 1 flower 2f, 1 draw 6z, 0 discard 7z", []),
        (
            "0 flower 1f, 0 draw 5f, 1 flower 2f, 1 draw 6z, 0 flower 5f, 0 draw 5z, 0 pass 7z",
            [],
        ),
        ("1 flower 2f, 1 draw 6z, 0 flower 1f, 0 draw 5z, 0 pass 7z", [("out-of-turn", 1)]),
        ("0 flower 1f, 0 draw 5z, 0 pass 7z, 1 pass 7z", [("wrong-draw", 1)]),
        ("0 flower 1f, 0 draw 5z, 0 pass 7z, 1 flower 2f, 1 draw 6z", [("wrong-draw", 1)]),
        ("0 flower 5f, 0 draw 5z", [("tile-not-held", 0)]),
        ("0 flower 1z, 0 draw 5z", [("illegal-call", 0)]),
        ("0 flower 1f, 0 draw 2f", [("too-many-copies", 0)]),
    ],
)
def test_dealt_flowers(moves, expected):
    assert found(play({0: EAST_FLOWER, 1: SOUTH_FLOWER}, moves, rules="hkos")) == expected


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("1 flower 5f, 1 pass 1z, 2 pass 1z", []),
        ("1 discard 5f, 2 pass 1z", [("wrong-draw", 1)]),
        ("1 discard 1m, 2 pass 1z, 3 pass 1z, 0 pass 2z, 1 pass 2z", [("wrong-draw", 1)]),
        ("1 flower 5f, 1 discard 1m", [("wrong-tile-count", 1)]),
    ],
)
def test_a_drawn_flower(moves, expected):
    assert found(play({1: READY}, "0 pass 7z, 1 draw 5f", moves, rules="hkos")) == expected


def test_a_hidden_hand_shows_a_flower_that_it_kept():
    assert found(play({}, "0 pass 7z, 1 draw 1m, 1 flower 5f", rules="hkos")) == [("wrong-draw", 1)]


def test_a_game_without_flowers():
    replay = play({}, "0 draw 1f", rules=house(flowers=False))
    assert found(replay) == [("too-many-copies", 0)]


def test_flowers_come_before_any_other_legal_move():
    replay = play({0: READY, 1: SOUTH_FLOWER}, "0 draw 7z, 1 flower 2f, 1 draw 6z", rules="hkos")
    assert replay.legal_moves(0, 1, 0) == []
    assert replay.legal_moves(0, 1, 1) == [Bonus(1, parse_tile("2f"))]
    assert Discard(0, parse_tile("7z"), True) in replay.legal_moves(0, 3, 0)


SIX_FLOWERS = "147m258p3s123456f"
SIX_SHOWN = "".join(f"1 flower {n}f, 1 draw {n}z," for n in range(1, 7)) + "0 pass 7z,"


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("1 draw 7f, 1 flower 7f", (-16, 48, -16, -16)),
        ("1 draw 7f, 1 flower 7f, 1 draw 9m", (-16, 48, -16, -16)),
        ("1 draw 7f, 1 flower 7f, 1 draw 8f, 1 flower 8f", (-256, 768, -256, -256)),
    ],
)
def test_a_flower_win(moves, expected):
    assert deltas(play({1: SIX_FLOWERS}, SIX_SHOWN, moves, "1 tsumo", rules="hkma")) == expected


def test_a_flower_win_straight_from_the_deal():
    moves = "".join(f"2 flower {n}f, 2 draw {n}z," for n in range(1, 8))
    replay = play({2: "147m258p1234567f"}, moves, "2 tsumo", rules="hkma")
    assert deltas(replay) == (-16, -16, 48, -16)
    assert legal_moves(replay.family, replay.tables(0)[13], 2) == [Win(2, 2)]


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("hkos", "1 draw 7f, 1 flower 7f, 1 draw 9m"),
        ("hkma", "1 draw 7f, 1 flower 7f, 1 pass 9m," + passes(2, 3) + "1 draw 9m"),
    ],
)
def test_no_flower_win_where_the_rules_lack_it_or_once_it_was_declined(rules, moves):
    replay = play({1: SIX_FLOWERS}, SIX_SHOWN, moves, "1 tsumo", rules=rules)
    assert found(replay) == [("incomplete-hand", 1)]


# The wall


def wall_broken_at(start):
    """The wall of a hand in which East is dealt a flower and then draws a fourth 1m."""
    dealt = ["111m456m789m123p1f", "222333m456p789p1z", "123456789s1122z", "123456789s3344z"]
    tiles = [parse_tiles(hand) for hand in dealt]
    front = [t for at in (0, 4, 8, 12) for hand in tiles for t in hand[at : at + 4]]
    front += parse_tiles("1m9p")
    far_end = parse_tiles("6z7z5z2f")  # the last stack is 5z on 2f, the one before 6z on 7z
    rest = [*range(34)] * 4 + [*range(34, 42)]
    for tile in (*front, *far_end):
        rest.remove(tile)
    ring = (*front, *rest, *far_end)
    return dict(enumerate(dealt)), ring[144 - start :] + ring[: 144 - start]


FROM_THE_WALL = (
    "0 flower 1f, 0 draw 5z, 0 draw 1m, 0 concealed_kong 1m, 0 draw 2f, 0 flower 2f, 0 draw 6z, "
    "0 discard 6z, 1 pass 9p"
)


# The sides are listed East, North, West, South, 36 tiles each; a stack is two tiles.
@pytest.mark.parametrize(
    ("dice", "start"),
    [((1, 2, 2), 10), ((2, 3, 5), 108 + 20), ((1, 1, 1), 72 + 6), ((6, 6, 4), 36 + 32)],
)
def test_the_dice_break_the_wall(dice, start):
    hands, wall = wall_broken_at(start)
    assert found(play(hands, FROM_THE_WALL, rules="hkos", dice=dice, wall=wall)) == []
    other = play(hands, FROM_THE_WALL, rules="hkos", dice=(6, 6, 6), wall=wall)
    assert found(other)[0] == ("wrong-draw", 0)


@pytest.mark.parametrize(
    "moves",
    ["0 flower 1f, 0 draw 1m", "0 flower 1f, 0 draw 5z, 0 draw 1m, 0 concealed_kong 1m, 0 draw 9p"],
)
def test_a_replacement_from_the_wrong_end(moves):
    hands, wall = wall_broken_at(10)
    replay = play(hands, moves, rules="hkos", dice=(1, 2, 2), wall=wall)
    assert found(replay) == [("wrong-draw", 0)]
    assert "far end" in replay.findings[0].message


def test_three_dice_are_thrown():
    assert found(play({}, "0 pass 1z", rules="hkos", dice=(3, 4))) == [("wrong-draw", None)]


@pytest.mark.parametrize(
    ("rules", "draws"),
    [
        (house(), LIVE - 1),
        (house(dead_wall_topped_up=False), LIVE),
        (house(dead_wall=0), LIVE + 13),
        (house(dead_wall=16), LIVE - 3),
    ],
)
def test_how_many_tiles_are_left_after_one_replacement(rules, draws):
    def ending_after(count):
        return found(play({}, "0 flower 1f, 0 draw ?", passes(0, count), "no win", rules=rules))

    assert ending_after(draws) == []
    assert ending_after(draws - 1) == [("illegal-draw", None)]
    assert [code for code, _ in ending_after(draws + 1)] == ["wrong-draw"]


def test_the_last_tile_is_a_flower():
    moves = passes(0, LIVE - 1) + "1 draw 1f, 1 flower 1f,"
    assert deltas(play({}, moves, "no win", rules="hkos")) == (0, 0, 0, 0)
    assert found(play({}, moves, "1 draw 1m", rules="hkos")) == [("wrong-draw", 1)]


def test_a_kong_needs_a_replacement():
    moves = passes(0, LIVE - 1) + "1 draw 2s, 1 concealed_kong 2s, 1 pass 1z, no win"
    assert found(play({1: READY}, moves, rules=house())) == [("illegal-kan", 1)]
    assert found(play({1: READY}, moves, rules=house(dead_wall_topped_up=False))) == []


# Claims


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("0 pass 3m, 1 chow 3m 12m, 1 discard 1z, 2 pass 1z", []),
        ("0 pass 3m, 2 chow 3m 12m, 2 discard 1z, 3 pass 1z", [("illegal-call", 2)]),
        ("0 pass 3m, 3 pung 3m, 3 discard 1z, 0 pass 1z", []),
        ("0 pass 3m, 3 pung 3m, 3 discard 1z, 1 pass 1z", [("out-of-turn", 1)]),
    ],
)
def test_who_may_claim_and_who_plays_next(moves, expected):
    assert found(play({}, moves, rules="hkos")) == expected


COMPETING = {1: "78m147p258s12567z", 2: "99m147p258s12567z", 3: HALF_FLUSH}


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("1 claim chow, 2 pung 9m", []),
        ("2 claim pung, 1 chow 9m 78m", [("claim-priority", 1)]),
        ("1 claim chow, 2 claim pung, 3 win", []),
        ("3 claim win, 2 pung 9m", [("claim-priority", 2)]),
    ],
)
def test_competing_claims(moves, expected):
    assert found(play(COMPETING, "0 pass 9m", moves, rules="nine-dragons")) == expected


TWO_READY = {0: "78m234567p11123s", 3: HALF_FLUSH}
SOUTH_DEALS_IN = "0 pass 7z, 1 pass 9m,"


def test_the_first_after_the_discarder_wins():
    first = play(TWO_READY, SOUTH_DEALS_IN, "0 claim win, 3 win", rules=house())
    assert deltas(first) == (-16, -32, -16, 64)
    for moves in ("3 claim win, 0 win", "3 win, 0 win"):
        replay = play(TWO_READY, SOUTH_DEALS_IN, moves, rules=house())
        assert found(replay) == [("claim-priority", 0)]


def test_several_winners():
    rules = house(several_winners=True, discarder_pays="full")
    replay = play(TWO_READY, SOUTH_DEALS_IN, "3 win, 0 win", rules=rules)
    assert deltas(replay) == (32, -96, 0, 64)
    assert replay.next_position.label == "East 1"


@pytest.mark.parametrize(
    "moves",
    ["1 chow 1m 23m, 1 discard 4m", "1 chow 1m 23m, 1 discard 1m", "1 pung 1m, 1 discard 1m"],
)
def test_the_discard_after_a_claim(moves):
    assert found(play({1: HALF_FLUSH}, "0 pass 1m", moves, rules="hkos")) == []
    replay = play({1: HALF_FLUSH}, "0 pass 1m", moves, rules=house("hkos", swap_calls=False))
    assert found(replay) == [("swap-call", 1)]


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("0 draw 1z, 0 riichi 1z", "illegal-riichi"),
        ("0 draw 1z, indicator 1m", "wrong-dora"),
        ("0 draw 1z, nine terminals", "illegal-draw"),
    ],
)
def test_riichi_moves_have_no_place(moves, code):
    assert [finding.code for finding in play({}, moves, rules="hkos").findings] == [code]


# How a hand is won

ADDED_KONG = "0 pass 9m, 2 pung 9m, 2 discard 7z," + passes(3, 3) + "2 draw 9m, 2 added_kong 9m,"


@pytest.mark.parametrize(
    ("rules", "expected"), [("hkos", (-16, 64, -32, -16)), ("hkma", (0, 144, -144, 0))]
)
def test_robbing_a_kong(rules, expected):
    replay = play({1: HALF_FLUSH}, ADDED_KONG, "1 win", rules=rules)
    assert patterns(replay) == ["half_flush", "robbing_kong", "no_flowers"]
    assert deltas(replay) == expected


@pytest.mark.parametrize(
    ("hand", "allowed", "expected"),
    [
        ("1m19p19s12345677z", True, []),
        ("1m19p19s12345677z", False, [("illegal-call", 1)]),
        (HALF_FLUSH, True, [("illegal-call", 1)]),
    ],
)
def test_robbing_a_concealed_kong(hand, allowed, expected):
    rules = house("hkos", orphans_rob_concealed_kong=allowed)
    assert found(play({1: hand}, "0 draw 9m, 0 concealed_kong 9m, 1 win", rules=rules)) == expected


KONG = "0 pass 7z, 1 draw 1m, 1 concealed_kong 1m,"


@pytest.mark.parametrize(
    ("rules", "moves", "pattern", "scores"),
    [
        ("hkma", KONG + "1 draw 9m", "kong_replacement", True),
        ("hkma", KONG + "1 draw 1f, 1 flower 1f, 1 draw 9m", "kong_replacement", False),
        ("hkos", KONG + "1 draw 1f, 1 flower 1f, 1 draw 9m", "kong_replacement", True),
        ("hkma", KONG + "1 draw 3z, 1 concealed_kong 3z, 1 draw 9m", "double_kong", True),
        ("hkos", KONG + "1 draw 3z, 1 concealed_kong 3z, 1 draw 9m", "double_kong", False),
        ("hkos", passes(0, LIVE - 1) + "1 draw 9m", "last_tile", True),
        ("hkos", passes(0, LIVE - 5) + "1 draw 9m", "last_tile", False),
        ("hkos", "0 pass 9m", "earthly", True),
        ("hkos", "2 flower 1f, 2 draw ?, 0 pass 9m", "earthly", True),
        ("hkos", "0 draw 7z, 0 concealed_kong 7z, 0 pass 9m", "earthly", False),
        ("hkos", "0 pass 7z, 1 draw 9m", "earthly", False),
    ],
)
def test_the_circumstances_come_from_the_moves(rules, moves, pattern, scores):
    replay = play({1: HALF_FLUSH}, moves, "1 win", rules=rules)
    assert found(replay) == []
    assert (pattern in patterns(replay)) == scores


def test_a_heavenly_hand_survives_flowers_but_not_a_kong():
    moves = "0 draw 1f, 0 flower 1f, 0 draw 9s, 0 tsumo"
    assert deltas(play({0: READY}, moves, rules="hkos")) == (384, -128, -128, -128)
    after_kong = play(
        {0: READY}, "0 draw 2s, 0 concealed_kong 2s, 0 draw 9s, 0 tsumo", rules="hkos"
    )
    assert patterns(after_kong) == ["self_draw", "kong_replacement", "no_flowers"]


@pytest.mark.parametrize(
    ("moves", "blocked"),
    [
        ("2 pass 9m, 3 pass 9m", True),
        ("2 pass 9m, 3 pass 6m", False),
        ("2 pass 9m, 3 pass 7z, 0 pass 7z, 1 pass 7z, 2 pass 9m", False),
        ("2 pass 9m, 3 pass 1m, 1 pung 1m, 1 discard 1m, 2 pass 9m", True),
    ],
)
def test_a_passed_win(moves, blocked):
    hand = ({1: HALF_FLUSH}, passes(0, 2), moves, "1 win")
    assert found(play(*hand, rules="hkos")) == []
    replay = play(*hand, rules=house("hkos", passed_win_blocks=True))
    assert found(replay) == [("furiten-ron", 1)] * blocked


def test_a_tile_that_would_not_have_won_is_no_passed_win():
    moves = "2 pass 9m, 3 pass 3z, 1 pung 3z, 1 discard 5p, 2 pass 9m, 1 win"
    assert found(play({1: "11123478m5p3344z"}, passes(0, 2), moves, rules="hkma")) == []
