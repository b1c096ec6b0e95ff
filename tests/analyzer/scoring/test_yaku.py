import pytest

from parsers.model.patterns import YAKU, YAKUMAN
from tests.analyzer.scoring.notation import han, value

PLAIN = "123m456p789s13s99p +2s"  # no yaku of its own
OPEN = "456p789s13s99p chow:123m +2s"
KAN = "456p789s13s99p concealed_kong:2222m +2s"
PINFU = "123m456p789s23s99p +1s"

# The pattern, its han, a hand that has it, and one that just misses it.
CASES = [
    ("riichi", 1, f"{PLAIN} riichi", f"{OPEN} riichi"),
    ("riichi", 1, f"{KAN} riichi", f"{PLAIN} riichi double_riichi"),
    ("double_riichi", 2, f"{PLAIN} double_riichi", f"{PLAIN} riichi"),
    ("ippatsu", 1, f"{PLAIN} double_riichi ippatsu", f"{PLAIN} tsumo ippatsu"),
    ("menzen_tsumo", 1, f"{KAN} tsumo", f"{OPEN} tsumo"),
    ("chankan", 1, f"{OPEN} robbing_kong", f"{OPEN} robbing_kong tsumo"),
    ("rinshan", 1, f"{KAN} tsumo kong_replacement", f"{KAN} kong_replacement"),
    ("haitei", 1, f"{OPEN} tsumo last_tile", f"{KAN} tsumo last_tile kong_replacement"),
    ("houtei", 1, f"{OPEN} last_tile", f"{OPEN} last_tile tsumo"),
    ("houtei", 1, f"{KAN} last_tile kong_replacement", f"{OPEN} last_tile robbing_kong"),
    ("pinfu", 1, PINFU, "123m456p789s12s99p +3s"),
    ("pinfu", 1, "123m456p789s23s33z +1s", "123m456p789s23s22z +1s"),
    ("pinfu", 1, "123m456p123s78s99p +9s", "123m456p123s89s99p +7s"),
    ("pinfu", 1, PINFU, "456p789s23s99p chow:123m +1s"),
    ("tanyao", 1, "456p678s23s88p chow:234m +4s", "456p678s23s88p chow:234m +1s"),
    ("iipeikou", 1, "112233m456p78s99p +9s", "112233m78s99p chow:456p +9s"),
    ("seat_wind", 1, "123m456p78s99p pung:222z +9s", "123m456p78s99p pung:333z +9s"),
    ("round_wind", 1, "123m456p78s99p333z +9s round:W", "123m456p78s99p333z +9s"),
    ("white_dragon", 1, "123m456p789s99p55z +5z", "123m456p789s99p55z +9p"),
    ("green_dragon", 1, "123m456p789s99p66z +6z", "123m456p789s99p66z +9p"),
    ("red_dragon", 1, "123m456p789s9p kong:7777z +9p", "123m456p789s99p77z +9p"),
    ("chiitoitsu", 2, "1133m2255p4477s1z +1z", "112233m445566p1z +1z"),
    ("chanta", 2, "123m789p999s23s33z +1s", "123m789p999s23s33z +4s"),
    ("chanta", 1, "789p999s23s33z chow:123m +1s", "111p999s11s33z pung:111m +1s"),
    ("ittsu", 2, "12345678m456p99s +9m", "12345678m456p99s +6m"),
    ("ittsu", 1, "12378s456p99m chow:456s +9s", "12378s456p99m chow:456m +9s"),
    ("sanshoku_doujun", 2, "234m234p23s789s99p +4s", "234m234p23s789s99p +1s"),
    ("sanshoku_doujun", 1, "789m78s123s99p chow:789p +9s", "789m78s123s99p chow:789p +6s"),
    ("sanshoku_doukou", 2, "222m22s789s99p pung:222p +2s", "222p22z789s99p pung:222s +2z"),
    (
        "sankantsu",
        2,
        "123m9p kong:2222p added_kong:3333s concealed_kong:7777s +9p",
        "123m9p kong:2222p added_kong:3333s pung:777s +9p",
    ),
    ("toitoi", 2, "111m333p55s99p pung:777s +9p", "111m333p55s99p chow:789s +9p"),
    ("sanankou", 2, "111m333p55s99p chow:789s +9p tsumo", "111m333p55s99p chow:789s +9p"),
    ("shousangen", 2, "123m456p555666z7z +7z", "123m456p555666z4z +4z"),
    ("honroutou", 2, "111m999p11s33z pung:444z +1s", "111m999p22s33z pung:444z +2s"),
    ("honroutou", 2, "1199m1199p11s334z +4z", "1199m1199p22s334z +4z"),
    ("ryanpeikou", 3, "112233m445566p1z +1z", "112233m456567p1z +1z"),
    ("ryanpeikou", 3, "111122223333m1z +1z", "111222333m456p1z +1z"),
    ("junchan", 3, "123m789p999s23s11p +1s", "123m789p999s23s33z +1s"),
    ("junchan", 2, "789p999s23s11p chow:123m +1s", "789p999s23s22p chow:123m +1s"),
    ("honitsu", 3, "123345789m3344z +3z", "123345m789p3344z +3z"),
    ("honitsu", 2, "123345m3344z chow:789m +3z", "123345m2288m chow:789m +8m"),
    ("chinitsu", 6, "1233457892288m +8m", "123345789m88m33z +8m"),
    ("chinitsu", 5, "1233452288m chow:789m +8m", "1233452288m chow:789p +8m"),
    ("renhou", 5, f"{PLAIN} renhou", f"{PLAIN} renhou tsumo"),
    ("tenhou", 13, f"{PLAIN} tsumo heavenly seat:E", f"{KAN} tsumo heavenly seat:E"),
    ("chiihou", 13, f"{PLAIN} tsumo earthly", f"{PLAIN} earthly"),
    ("daisangen", 13, "123m99p55577z pung:666z +7z", "123m99p55577z pung:666z +9p"),
    ("suuankou", 13, "111m333p55777s99p +9p tsumo", "111m333p55777s99p +9p"),
    (
        "suuankou_tanki",
        13,
        "111m333p555s9p concealed_kong:7777s +9p",
        "111m333p555s9p kong:7777s +9p",
    ),
    ("tsuuiisou", 13, "1112225566z pung:333z +5z", "1112225566z pung:999m +5z"),
    ("tsuuiisou", 13, "1122334455667z +7z", "112233445566z1m +1m"),
    ("ryuuiisou", 13, "23466688s66z chow:234s +8s", "23466688s77z chow:234s +8s"),
    ("ryuuiisou", 13, "2223466688s pung:333s +2s", "2223466688s pung:333s +5s"),
    ("chinroutou", 13, "111999m11p99s pung:111s +1p", "111999m11p11z pung:111s +1p"),
    ("chuuren", 13, "1112245678999m +3m", "1122345678999m +3m"),
    ("chuuren", 13, "1123455678999s +1s", "1123455678s concealed_kong:9999s +1s"),
    ("chuuren_nine_sided", 13, "1112345678999p +1p", "1112345678899p +9p"),
    ("kokushi", 13, "119m19p19s123456z +7z", "19m19p19s1234567z +7z"),
    ("kokushi_thirteen_sided", 13, "19m19p19s1234567z +1m", "119m19p19s123456z +7z"),
    ("daisuushii", 13, "11122244z99m pung:333z +4z", "11122244z99m pung:333z +9m"),
    ("shousuushii", 13, "1112224z123m pung:333z +4z", "1112225z123m pung:333z +5z"),
    (
        "suukantsu",
        13,
        "9p kong:1111m kong:2222p added_kong:3333s concealed_kong:7777s +9p",
        "9p pung:111m kong:2222p added_kong:3333s concealed_kong:7777s +9p",
    ),
]


@pytest.mark.parametrize(("pattern", "amount", "hand", "near_miss"), CASES)
def test_a_pattern_and_its_near_miss(pattern, amount, hand, near_miss):
    assert han(hand, renhou=True)[pattern] == amount
    assert pattern not in han(near_miss, renhou=True)


def test_every_pattern_has_a_case():
    assert {case[0] for case in CASES} == {*YAKU, *YAKUMAN}


@pytest.mark.parametrize(
    "hand",
    [
        "123m456p789s13s99p +3s",
        "1111m2255p4477s1z +1z",
        "123m456p13s99p +2s",
        "123m456p789s13s99p chow:123m +2s",
        "123m456p789s13s9p? +2s",
        "123m456p789s13s99p +1f",
    ],
)
def test_tiles_that_are_no_winning_hand(hand):
    assert value(hand) is None


def test_dora_are_no_yaku():
    found = value(f"{PLAIN} dora:8p")
    assert (found.legal, found.han, found.unit, found.patterns, found.fu) == (False, 0, 0, (), 40)


def test_a_double_wind_is_two_yaku():
    assert han("123m456p78s99p111z +9s seat:E") == {"seat_wind": 1, "round_wind": 1}


def test_the_reading_worth_most_wins():
    assert han("111222333m789p5s +5s") == {"sanankou": 2}
    assert han("111222333m789p9s +9s") == {"iipeikou": 1, "junchan": 3}
    assert han("123m456p12334s99p +2s") == {"pinfu": 1}


def test_a_yakuman_stands_alone_and_beats_a_counted_one():
    hand = "1112223334445m +5m tsumo riichi dora:1m2m3m"
    assert han(hand) == {"suuankou_tanki": 13}
    assert (value(hand).han, value(hand).yakuman) == (13, 1)
