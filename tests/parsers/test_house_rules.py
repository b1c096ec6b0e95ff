import pickle

import pytest
from msgspec.structs import replace

from parsers import Record, load_rules, preset
from parsers.errors import RulesError
from parsers.house_rules import rules_from_toml, to_toml
from parsers.model.rules import Length
from parsers.model.rules.presets import PRESETS
from tests.parsers.samples import doc_blocks


def game(name="tenhou", **settings):
    rules = replace(preset(name), **settings)
    others = (replace(rules, swap_calls=True), replace(rules, swap_calls=True, start_points=1))
    players = tuple("ABCD"[: rules.seats])
    return Record(rules=rules, players=players, other_rules=others, unstated=("uma",))


@pytest.mark.parametrize("name", [*PRESETS, "tenhou-sanma", "wrc-sanma"])
def test_every_preset_loads_by_name_and_from_its_own_toml(name):
    assert load_rules(name.upper()).rules == preset(name)
    assert rules_from_toml(to_toml(preset(name))).rules == preset(name)


def test_the_manuals_examples(tmp_path):
    riichi, hong_kong = doc_blocks("formats.md", "toml")
    (tmp_path / "club.toml").write_text(riichi, encoding="utf-16")
    choice = pickle.loads(pickle.dumps(load_rules(tmp_path / "club.toml")))
    assert choice.rules == replace(preset("ema"), red_fives=(1, 1, 1), uma=(30, 10, -10, -30))
    fan = replace(preset("hkos").fan, seven_pairs="off")
    assert rules_from_toml(hong_kong).rules == replace(preset("hkos"), minimum_fan=1, fan=fan)


def test_settings_in_any_spelling():
    text = 'Preset = "EMA"\nMultiple-Ron = "Head Bump"\nkiriage = "no"\nseats = 3'
    expected = replace(preset("ema-sanma"), multiple_ron="head-bump", kiriage=False)
    assert rules_from_toml(text).rules == expected
    rules = rules_from_toml('preset = "hkos"\npoints_table = [1, 2]\nfan.all_pungs = "Limit"').rules
    assert (rules.points_table, rules.fan.all_pungs) == ((1, 2), "limit")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kiriage = true", "preset: should name the rule set"),
        ("preset = ema", "is not valid TOML: .*line 1"),
        ('preset = "emma"', "Did you mean ema?"),
        ('preset = "ema"\nkirage = true', "kirage: there is no such setting. Did you mean kiriage"),
        ('preset = "ema"\nties = "share"', "ties: cannot be 'share'. Did you mean shared"),
        ('preset = "ema"\nkiriage = 3', "kiriage: should be true or false"),
        ('preset = "ema"\nseats = 5', "seats: cannot be 5. Choose from 3, 4"),
        ('preset = "ema"\numa = [15, 0, -15]', "uma: has 3 numbers, but 4 seats"),
        ('preset = "ema"\numa = [15000, 5000, -5000, -15000]', "uma: is counted in thousands"),
        ('preset = "ema"\numa = [nan, 0, 0, 0]', "uma: should be a number"),
        ('preset = "ema"\nred_fives = [1, 1]', "red_fives: should have 3 entries"),
        ('preset = "ema"\nhonba_points = -1', "honba_points: should be from 0 to"),
        ('preset = "ema"\nstart_points = 35000', "return_points: is 30,000, below start_points"),
        ('preset = "hkos"\nfan.all_pung = 3', "fan.all_pung: .* Did you mean all_pungs"),
        ('preset = "hkos"\nfan = 3', "fan: should be a table"),
    ],
)
def test_errors_name_the_file_and_the_setting(text, message):
    with pytest.raises(RulesError, match=f"^club.toml: .*{message}"):
        rules_from_toml(text, "club.toml")


def test_a_missing_file_is_not_taken_for_a_preset():
    with pytest.raises(RulesError, match=r"club\.toml: cannot be read"):
        load_rules("club.toml")
    with pytest.raises(RulesError, match="Did you mean tenhou"):
        load_rules("tenho")


def test_other_rules_keep_the_seats_and_the_length():
    applied = load_rules("ema").apply(game("tenhou-sanma", length=Length.EAST))
    assert applied.rules == replace(preset("ema-sanma"), length=Length.EAST)
    assert (applied.other_rules, applied.unstated) == ((), ())
    timed = rules_from_toml('preset = "ema"\nlength = "timed"')
    assert timed.apply(game(length=Length.EAST)).rules.length is Length.TIMED


def test_a_guessed_length_stays_a_guess():
    guessed = replace(game(), unstated=("uma", "length"))
    assert load_rules("ema").apply(guessed).unstated == ("length",)


def test_rules_for_one_seat_count_fit_the_other():
    for_four = rules_from_toml('preset = "tenhou"\numa = [30, 10, -10, -30]')
    assert for_four.apply(game("tenhou-sanma")).rules.uma == (30, 0, -30)
    for_three = rules_from_toml('preset = "tenhou-sanma"\numa = [30, 0, -30]\nkiriage = true')
    assert for_three.apply(game()).rules == replace(preset("tenhou"), kiriage=True)


def test_a_games_own_preset_keeps_its_era_and_lobby():
    old = game(round_scores=True)
    assert load_rules("tenhou").apply(old) == old
    applied = rules_from_toml('preset = "tenhou"\nswap_calls = true\numa = [0, 0, 0, 0]').apply(old)
    assert applied.rules == replace(old.rules, swap_calls=True, uma=(0, 0, 0, 0))
    assert applied.other_rules == (replace(applied.rules, start_points=1),)
    assert applied.unstated == ()


def test_the_wrong_family_is_refused():
    with pytest.raises(RulesError, match="hkos is a Hong Kong rule set, but this is a riichi game"):
        load_rules("hkos").apply(game())
