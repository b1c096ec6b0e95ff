import pytest

from analyzer.recording import choices, picked
from analyzer.recording.sheet import play
from analyzer.replaying import family_for
from parsers import preset
from parsers.house_rules import choose_rules
from parsers.model.events import DrawReason, MeldKind
from parsers.model.tiles import NAMES, format_tiles, parse_tile
from tests.analyzer.recording.tables import sheet, tiles, win


def sizes(rules, self_drawn):
    return family_for(rules).scorer.sizes(self_drawn)


def test_the_clubs_rules_come_first():
    sets = choices.rule_sets([choose_rules({"preset": "ema", "kiriage": False})])
    assert list(sets)[:3] == ["club-ema", "club-ema-sanma", "tenhou"]
    assert not sets["club-ema-sanma"].rules.kiriage


def test_only_possible_han_and_fu_are_offered():
    ron, tsumo = (set(sizes(preset("tenhou"), drawn)) for drawn in (False, True))
    assert ron - tsumo == {(1, 110), (2, 25)}
    assert tsumo - ron == {(2, 20), (3, 20), (4, 20)}
    assert [han for han, fu in sorted(ron, key=str) if fu is None and han > 12] == [13, 26, 39]
    assert max(han for han, _ in sizes(preset("ema"), False)) == 13


def test_fan_run_from_the_minimum_to_the_limit():
    assert [size.han for size in sizes(preset("hkos"), False)] == list(range(3, 11))


@pytest.mark.parametrize("key", ["tenhou", "ema", "tenhou-sanma", "nine-dragons", "hkma"])
@pytest.mark.parametrize("self_drawn", [False, True])
def test_the_price_on_a_button_is_what_the_engine_pays(key, self_drawn):
    rules = preset(key)
    for size, value in sizes(rules, self_drawn).items():
        for seat in (0, 1):
            hand = play(sheet(key, win(seat, seat if self_drawn else 2, *size))).hands[0]
            price = family_for(rules).points(value, seat == 0, self_drawn)
            assert hand.deltas[seat] == price


def test_draws_follow_the_rules():
    assert choices.draw_reasons(preset("hkos")) == [DrawReason.EXHAUSTIVE]
    assert choices.draw_reasons(preset("wrc")) == [DrawReason.EXHAUSTIVE]
    assert DrawReason.TRIPLE_RON in choices.draw_reasons(preset("tenhou"))
    assert DrawReason.FOUR_WINDS not in choices.draw_reasons(preset("tenhou-sanma"))


@pytest.mark.parametrize(
    ("rules", "meld", "tile", "forms"),
    [
        ("tenhou", MeldKind.CHOW, "3m", ["345m", "340m"]),
        ("tenhou", MeldKind.CHOW, "8m", []),
        ("tenhou", MeldKind.PUNG, "5p", ["555p", "055p"]),
        ("tenhou", MeldKind.KONG, "5p", ["0555p"]),
        ("ema", MeldKind.KONG, "5p", ["5555p"]),
        ("tenhou-sanma", MeldKind.CHOW, "3p", []),
        ("tenhou-sanma", MeldKind.PUNG, "3m", []),
    ],
)
def test_sets_are_made_of_the_tiles_that_there_are(rules, meld, tile, forms):
    found = picked.meld_choices(preset(rules)).get(meld, {}).get(parse_tile(tile), [])
    assert [format_tiles(form) for form in found] == forms


def test_circumstances_depend_on_the_rules_and_the_way_of_winning():
    assert picked.circumstances(preset("nine-dragons"), True) == ["kong_replacement"]
    assert picked.circumstances(preset("hkma"), False) == ["robbing_kong", "earthly"]
    assert "renhou" in picked.circumstances(preset("ema"), False)
    assert "renhou" not in picked.circumstances(preset("tenhou"), False)


def test_a_hand_one_tile_short_has_its_waits():
    short = tiles("2345m", "pung:111z", "pung:222z", "chow:123p")
    assert [NAMES[kind] for kind in picked.winning_kinds(short, preset("hkos"))] == ["2m", "5m"]
