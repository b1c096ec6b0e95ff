import pytest

from analyzer.hong_kong.payments import (
    false_win_payments,
    liable_for_discard,
    liable_for_self_draw,
    win_payments,
)
from tests.analyzer.hong_kong.hands import house, winning

EAST, SOUTH, WEST, NORTH = range(4)
NINE_SHOWN = "78s55s 9s pung:111s:E chow:234s:E pung:666s:N"
TWELVE_FLUSH = "5s 5s pung:111s:E chow:234s:E pung:666s:W pung:999s:N"
TWELVE_MIXED = "5m 5m pung:111s:E chow:234s:E pung:666s:W pung:999s:N"


@pytest.mark.parametrize(
    ("settings", "source", "extra", "expected"),
    [
        ({}, WEST, {}, (-8, 32, -16, -8)),
        ({"discarder_pays": "full"}, WEST, {}, (0, 32, -32, 0)),
        ({}, SOUTH, {}, (-16, 48, -16, -16)),
        ({"self_draw_units": 1}, SOUTH, {}, (-8, 24, -8, -8)),
        ({}, WEST, {"robbed": True}, (-8, 32, -16, -8)),
        ({"robbed_kong_pays": "self-draw"}, WEST, {"robbed": True}, (0, 48, -48, 0)),
        ({}, WEST, {"liable": WEST}, (0, 32, -32, 0)),
        ({}, SOUTH, {"liable": EAST}, (-48, 48, 0, 0)),
    ],
)
def test_south_wins_three_fan(settings, source, extra, expected):
    assert win_payments(8, house(**settings), SOUTH, source, **extra) == expected


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (house("hkos"), (128, -384, 128, 128)),
        (house(false_win_penalty=0), (0, 0, 0, 0)),
        (house("hkma"), None),
        (house("hkma", false_win_penalty="limit"), (768, -2304, 768, 768)),
    ],
)
def test_a_false_win_by_south(rules, expected):
    assert false_win_payments(rules, SOUTH) == expected


@pytest.mark.parametrize(
    ("rules", "hand", "late", "rule"),
    [
        (house("hkos"), winning(NINE_SHOWN), False, "nine-tiles"),
        (house("hkos", liability=()), winning(NINE_SHOWN), True, None),
        (house("hkos"), winning(NINE_SHOWN, "robbing_kong"), True, None),
        (house("hkos"), winning(NINE_SHOWN.replace("55s", "55z")), False, None),
        (house("hkos"), winning("5566678s 9s pung:111s chow:234s"), False, None),
        (house("hkos"), winning("5566678s 9s pung:111s chow:234s"), True, "last-five-tiles"),
        (house("hkos", discarder_pays="full"), winning(NINE_SHOWN), True, None),
    ],
)
def test_liability_for_a_discard(rules, hand, late, rule):
    assert liable_for_discard(hand, rules, WEST, fresh_and_late=late) == (rule and (WEST, rule))


DRAGONS = "pung:555z:E pung:666z:N pung:777z:W"


@pytest.mark.parametrize(
    ("rules", "text", "flags", "expected"),
    [
        (house("hkos"), TWELVE_FLUSH, (), (NORTH, "twelve-tiles")),
        (house("hkos"), TWELVE_MIXED, (), None),
        (house("hkos", twelve_tiles_any_hand=True), TWELVE_MIXED, (), (NORTH, "twelve-tiles")),
        (house("hkos"), NINE_SHOWN, (), None),
        (house("hkos"), f"12m99s 3m {DRAGONS}", (), None),
        (house("hkma"), f"12m99s 3m {DRAGONS}", (), (WEST, "big-dragons")),
        (house("hkma"), "12m99s555z 3m pung:666z:N pung:777z:W", (), None),
        (house("hkma"), f"9s 9s {DRAGONS} chow:123m:E", (), (EAST, "twelve-tiles")),
        (house("hkma"), f"9s 9s {DRAGONS} concealed_kong:1111m", (), (WEST, "big-dragons")),
        (house("hkma"), TWELVE_MIXED.replace("pung:999s:N", "concealed_kong:9999s"), (), None),
        (house("hkma"), TWELVE_MIXED, ("kong_replacement",), None),
        (
            house("hkma", liable_on_kong_replacement=True),
            TWELVE_MIXED,
            ("kong_replacement",),
            (NORTH, "twelve-tiles"),
        ),
    ],
)
def test_liability_for_a_self_draw(rules, text, flags, expected):
    assert liable_for_self_draw(winning(text, *flags, drawn=True), rules) == expected
