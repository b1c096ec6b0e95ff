import pytest
from msgspec.structs import asdict

from analyzer.hong_kong.patterns import NAMES
from analyzer.hong_kong.scoring import flower_win, score, special_shapes, value_of
from parsers.model.rules.hong_kong import FanTable
from parsers.model.tiles import parse_tiles
from tests.analyzer.hong_kong.hands import house, winning

CHICKEN = "123m45699p78s 9s pung:222s"
WITH_KONG = "123m45699p78s 9s kong:2222s"
HIDDEN_PUNGS = "222m555p333888s4z 4z"
HONOURS = "3344466z 6z pung:111z pung:222z"

# The smallest hand that shows each pattern.
SHOWING = {
    "self_draw": winning(CHICKEN, drawn=True),
    "concealed_hand": winning("123m45699p22278s 9s"),
    "kong_replacement": winning(WITH_KONG, "kong_replacement", drawn=True),
    "double_kong": winning("123m99p78s 9s kong:2222s kong:4444p", "double_kong", drawn=True),
    "robbing_kong": winning(CHICKEN, "robbing_kong"),
    "last_tile": winning(CHICKEN, "last_tile", drawn=True),
    "heavenly": winning("123m45699p22278s 9s", "heavenly", drawn=True, seat=0),
    "earthly": winning("123m45699p22278s 9s", "earthly"),
    "seat_wind": winning("123m45699p78s 9s pung:222z"),
    "round_wind": winning("123m45699p78s 9s pung:111z"),
    "dragon_pung": winning("123m45699p78s 9s pung:555z"),
    "small_dragons": winning("123m45p55z 6p pung:666z pung:777z"),
    "big_dragons": winning("12m99s555z 3m pung:666z pung:777z"),
    "small_winds": winning("12m33344z 3m pung:111z pung:222z"),
    "big_winds": winning("5m444z 5m pung:111z pung:222z pung:333z"),
    "no_flowers": winning(CHICKEN, flowers=""),
    "seat_flower": winning(CHICKEN, flowers="6f"),
    "flower_set": winning(CHICKEN, flowers="5678f"),
    "all_chows": winning("123m45699p78s 9s chow:234s"),
    "all_pungs": winning("77m555p88s 8s pung:222m kong:4444s"),
    "mixed_terminals": winning("999p11s44z 1s pung:111m pung:333z"),
    "half_flush": winning("23478m33344z 9m pung:111m"),
    "full_flush": winning("2345567789s 5s pung:111s"),
    "all_honours": winning(HONOURS),
    "seven_pairs": winning("1155m2288p3399s4z 4z"),
    "jade_dragon": winning("2255599s 9s pung:111s pung:666z"),
    "ruby_dragon": winning("2255599m 9m pung:111m pung:777z"),
    "pearl_dragon": winning("2255599p 9p pung:111p pung:555z"),
    "all_terminals": winning("999p1199s 1s pung:111m pung:999m"),
    "four_concealed_pungs": winning(HIDDEN_PUNGS, drawn=True),
    "four_kongs": winning("9p 9p kong:2222m kong:5555p concealed_kong:8888s added_kong:4444z"),
    "nine_gates": winning("1112345678999p 5p"),
    "thirteen_orphans": winning("19m19p19s1234566z 7z"),
}


def items(value):
    return [(item.id, item.amount) for item in value.patterns] if value else []


def test_every_pattern_has_a_setting_a_name_and_a_hand_that_shows_it():
    assert set(asdict(FanTable())) == set(NAMES) == {*SHOWING, "seven_flowers", "eight_flowers"}


@pytest.mark.parametrize("pattern", SHOWING)
def test_a_pattern_can_be_given_any_worth_or_turned_off(pattern):
    hand = SHOWING[pattern]
    nothing_else = dict.fromkeys(NAMES, "off")
    assert items(score(hand, house(fan=nothing_else))) == []
    assert items(score(hand, house(fan=nothing_else | {pattern: 2}))) == [(pattern, 2)]
    assert items(score(hand, house(fan={pattern: "limit"}))) == [(pattern, 10)]


@pytest.mark.parametrize(
    ("preset", "setting", "hand", "before", "after"),
    [
        ("nine-dragons", {"limit": 8}, SHOWING["nine_gates"], 10, 8),
        ("nine-dragons", {"limit": 13}, winning(HONOURS), 10, 13),
        ("nine-dragons", {"flowers": False}, winning(CHICKEN, flowers=""), 1, 0),
        ("hkma", {"flowers": False}, SHOWING["concealed_hand"], 0, 1),
        (
            "hkos",
            {"flowers": False, "concealed_fan_without_flowers": 2},
            SHOWING["concealed_hand"],
            0,
            2,
        ),
        (
            "nine-dragons",
            {"kong_breaks_concealed_hand": True},
            winning("123m45699p78s 9s concealed_kong:2222s"),
            1,
            0,
        ),
        (
            "nine-dragons",
            {"flower_replacement_scores": True},
            winning(CHICKEN, "flower_replacement", drawn=True),
            1,
            2,
        ),
        ("hkos", {"last_discard_scores": False}, winning(CHICKEN, "last_tile"), 1, 0),
        ("nine-dragons", {"seat_flowers_add_up": False}, winning(CHICKEN, flowers="26f"), 2, 1),
        ("hkos", {"all_chows_any_pair": False}, winning("123m456p78s44z 9s chow:234s"), 1, 0),
        ("nine-dragons", {"dragon_hands_add_pungs": True}, SHOWING["small_dragons"], 4, 6),
        (
            "nine-dragons",
            {"concealed_pungs_allow_kongs": False},
            winning("555p333888s4z 4z concealed_kong:2222m", drawn=True),
            10,
            5,
        ),
        ("nine-dragons", {"concealed_pungs_on_discard": True}, winning(HIDDEN_PUNGS), 4, 10),
        (
            "nine-dragons",
            {"nine_gates_wait": "nine-sided"},
            winning("1123455678999m 1m", drawn=True),
            10,
            8,
        ),
        (
            "nine-dragons",
            {"nine_gates_wait": "nine-sided-on-discard"},
            winning("1123455678999m 1m"),
            10,
            7,
        ),
    ],
)
def test_a_setting_changes_the_fan(preset, setting, hand, before, after):
    assert score(hand, house(preset)).han == before
    assert score(hand, house(preset, **setting)).han == after


def test_all_honours_may_leave_out_all_pungs():
    assert score(winning(HONOURS), house(limit=20)).han == 7 + 3 + 3
    assert score(winning(HONOURS), house(limit=20, all_honours_adds_pungs=False)).han == 7 + 3


def test_the_minimum_and_whether_flowers_count_toward_it():
    hand = winning("123m45699p78s 9s chow:234s", drawn=True, flowers="")
    assert score(hand, house("hkos")).legal
    assert not score(hand, house("hkos", minimum_fan=4)).legal
    without = score(hand, house("hkos", flowers_count_to_minimum=False))
    assert (without.han, without.legal) == (3, False)


def test_small_dragons_do_not_count_their_pungs_twice():
    hand = winning("77z123m45p 6p pung:555z pung:666z")
    assert items(score(hand, house("hkma"))) == [("small_dragons", 5)]


def test_mixed_terminals_add_to_all_pungs():
    value = score(SHOWING["mixed_terminals"], house("hkma"))
    assert items(value) == [("all_pungs", 3), ("mixed_terminals", 1)]


def test_two_limit_patterns_are_one_limit():
    value = score(winning("5z444z 5z pung:111z pung:222z pung:333z"), house("hkos"))
    assert (value.han, value.unit, value.limit) == (10, 64, "limit")
    assert items(value) == [("all_honours", 10), ("big_winds", 10)]


@pytest.mark.parametrize("text", ["1111m2288p3399s4z 4z", "123m45699p78s 9s", "5z 5z"])
def test_no_winning_shape(text):
    assert score(winning(text), house("hkos")) is None


def test_special_shapes_follow_the_fan_table():
    assert special_shapes(house()) == (False, True)
    assert special_shapes(house("hkos", fan={"thirteen_orphans": "off"})) == (True, False)


@pytest.mark.parametrize(
    ("preset", "flowers", "expected"),
    [
        ("hkma", "123456f", []),
        ("hkma", "1234567f", [("seven_flowers", 3)]),
        ("hkma", "12345678f", [("eight_flowers", 10)]),
        ("hkos", "12345678f", []),
    ],
)
def test_flower_wins(preset, flowers, expected):
    assert items(flower_win(parse_tiles(flowers), house(preset))) == expected


@pytest.mark.parametrize(
    ("table", "units"),
    [
        ("banded", [1, 2, 4, 8, 16, 16, 16, 32, 32, 32, 64, 64, 64, 64]),
        ("half-spicy", [1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384]),
        ("full-spicy", [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192]),
        ((5, 10, 20), [5, 10] + [20] * 12),
    ],
)
def test_points_tables(table, units):
    rules = house(points_table=table, limit=13)
    assert [value_of(fan, rules).unit for fan in range(14)] == units


def test_a_score_sheets_fan_meets_the_minimum_and_the_limit():
    rules = house("hkma")
    assert [value_of(fan, rules).legal for fan in (2, 3)] == [False, True]
    assert (value_of(13, rules).han, value_of(13, rules).unit) == (10, 128)
