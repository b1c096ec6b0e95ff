"""Fu, dora, limits, and the switches that change them."""

import pytest

from analyzer.riichi.scoring import value_of
from analyzer.riichi.scoring.dora import dora_after
from parsers.model.rules import RiichiRules
from parsers.model.tiles import parse_tile
from tests.analyzer.scoring.notation import han, value

PINFU = "123m456p789s23s99p +1s"


@pytest.mark.parametrize(
    ("hand", "fu", "lines"),
    [
        (PINFU, 30, "base:20 closed_ron:10"),
        (f"{PINFU} tsumo", 20, "base:20"),
        ("456p789s23s99p chow:123m +1s", 30, "base:20 open_pinfu:2 rounding:8"),
        ("456p789s23s99p chow:123m +1s tsumo", 30, "base:20 tsumo:2 rounding:8"),
        ("123m456p789s12s99p +3s", 40, "base:20 closed_ron:10 edge_wait:2 rounding:8"),
        ("123m456p789s13s99p +2s tsumo", 30, "base:20 tsumo:2 closed_wait:2 rounding:6"),
        ("456p123789s7z chow:123m +7z", 30, "base:20 value_pair:2 pair_wait:2 rounding:6"),
        ("123m456p789s22s99p +9p", 40, "base:20 closed_ron:10 open_triplet:4 rounding:6"),
        ("123m456p789s22s99p +9p tsumo", 30, "base:20 tsumo:2 concealed_triplet:8"),
        (
            "789s23s99p kong:2222m concealed_kong:1111z +1s",
            60,
            "base:20 open_kan:8 concealed_kan:32",
        ),
        (
            "789s23s99p added_kong:9999m pung:222p +1s",
            40,
            "base:20 open_kan:16 open_triplet:2 rounding:2",
        ),
        # The discard is read into the run, which leaves the triplet concealed.
        ("11123m456p789s99p +1m", 40, "base:20 closed_ron:10 concealed_triplet:8 rounding:2"),
        ("1133m2255p4477s1z +1z tsumo", 25, "seven_pairs:25"),
        ("119m19p19s123456z +7z", 0, ""),
    ],
)
def test_fu_line_by_line(hand, fu, lines):
    found = value(hand)
    assert found.fu == fu
    assert " ".join(f"{item.id}:{item.amount}" for item in found.fu_items) == lines


@pytest.mark.parametrize(
    ("indicator", "seats", "dora"),
    [
        ("1m", 4, "2m"),
        ("9p", 4, "1p"),
        ("0s", 4, "6s"),
        ("4z", 4, "1z"),
        ("5z", 4, "6z"),
        ("7z", 4, "5z"),
        ("1m", 3, "9m"),
        ("9m", 3, "1m"),
        ("1p", 3, "2p"),
    ],
)
def test_what_an_indicator_points_to(indicator, seats, dora):
    assert dora_after(parse_tile(indicator), seats) == parse_tile(dora)


def test_dora_count_in_melds_and_for_each_indicator():
    hand = "123m789s99p55z kong:0555p +5z dora:44p?"
    assert han(hand) == {"white_dragon": 1, "dora": 8, "red_five": 1}


def test_ura_dora_need_riichi():
    assert han(f"{PINFU} ura:8p") == {"pinfu": 1}
    assert han(f"{PINFU} ura:8p? double_riichi") == {"double_riichi": 2, "pinfu": 1, "ura_dora": 2}


def test_norths_set_aside_are_dora_but_no_part_of_the_hand():
    hand = "234567p23467s88p +8s tsumo riichi kong_replacement north:44z dora:3z ura:3z"
    assert han(hand, seats=3) == {
        **dict.fromkeys(["riichi", "menzen_tsumo", "rinshan", "pinfu", "tanyao"], 1),
        **dict.fromkeys(["dora", "ura_dora", "nukidora"], 2),
    }
    assert value(hand, seats=3).fu == 20


@pytest.mark.parametrize(
    ("han_", "fu", "unit", "limit"),
    [
        (1, 30, 240, ""),
        (2, 25, 400, ""),
        (3, 60, 1920, ""),
        (3, 70, 2000, "mangan"),
        (4, 40, 2000, "mangan"),
        (5, 0, 2000, "mangan"),
        (6, 30, 3000, "haneman"),
        (7, 30, 3000, "haneman"),
        (8, 30, 4000, "baiman"),
        (10, 30, 4000, "baiman"),
        (11, 30, 6000, "sanbaiman"),
        (12, 30, 6000, "sanbaiman"),
        (13, 30, 8000, "yakuman"),
        (26, 30, 8000, "yakuman"),
    ],
)
def test_limits(han_, fu, unit, limit):
    found = value_of(han_, fu, RiichiRules())
    assert (found.han, found.unit, found.limit, found.yakuman) == (han_, unit, limit, 0)


def test_yakuman_on_a_score_sheet():
    found = value_of(0, 0, RiichiRules(), yakuman=2)
    assert (found.han, found.unit, found.limit, found.yakuman) == (26, 16000, "yakuman", 2)
    assert value_of(0, 0, RiichiRules(yakuman_add_up=False), yakuman=2).unit == 8000


@pytest.mark.parametrize(
    ("switch", "hand", "usual", "switched"),
    [
        ({"open_tanyao": False}, "456p678s23s88p chow:234m +4s", 240, 0),
        ({"open_tanyao": False}, "234m456p678s24s88p +3s", 320, 320),
        ({"kiriage": True}, f"{PINFU} riichi dora:8p", 1920, 2000),
        ({"counted_yakuman": False}, f"{PINFU} riichi dora:888p ura:8p11m2m4p", 8000, 6000),
        ({"double_yakuman": True}, "19m19p19s1234567z +1m", 8000, 16000),
        ({"double_yakuman": True}, "1112345678999p +1p", 8000, 16000),
        ({"double_yakuman": True}, "111m333p555777s9p +9p", 8000, 16000),
        ({"double_yakuman": True}, "11122244z99m pung:333z +4z", 8000, 16000),
        ({"double_yakuman": True}, "119m19p19s123456z +7z", 8000, 8000),
        ({"double_yakuman": True}, "119m19p19s123456z +7z tsumo heavenly seat:E", 16000, 24000),
        ({"double_yakuman": True}, "119m19p19s123456z +7z tsumo earthly", 16000, 16000),
        ({"yakuman_add_up": False}, "1112555666777z +2z", 24000, 8000),
        ({"yakuman_add_up": False, "double_yakuman": True}, "1112555666777z +2z", 24000, 16000),
        ({"renhou": True}, f"{PINFU} renhou dora:8p", 960, 2000),
        ({"renhou": True}, "1233457892288m +8m renhou", 3000, 3000),
        ({"renhou": True}, "123m456p789s13s99p +2s renhou", 0, 2000),
        ({"double_wind_pair_fu": 2}, "999m456p789s23s11z +1s riichi seat:E", 400, 320),
        (
            {"rinshan_tsumo_fu": False},
            "456p789s13s99p kong:2222m +2s tsumo kong_replacement",
            320,
            240,
        ),
        ({"red_fives": (1, 0, 1)}, "123m406p789s23s99p +1s", 480, 240),
        ({"seats": 3}, "99m123456p789s23s +1s dora:1m", 240, 960),
    ],
)
def test_a_switch_changes_the_basic_points(switch, hand, usual, switched):
    assert value(hand).unit == usual
    assert value(hand, **switch).unit == switched
