import itertools
import json
import re
from importlib.resources import files

import pytest
from msgspec.structs import replace

import analyzer
from analyzer.club.store import Club
from analyzer.recording.choices import rule_sets
from analyzer.recording.entries import Entry
from analyzer.recording.sheet import finish
from dashboards.components.scorepad import labels, menus, shown
from dashboards.components.scorepad.requests import about_game, about_tiles
from parsers.house_rules import choose_rules
from tests.analyzer.recording.tables import names, sheet, win
from tests.simulated import simulated

SETS = rule_sets(())
START = {
    "do": "start",
    "id": "thestart",
    "players": ["Ann", "Bo", "Cy", "Di"],
    "rules": "tenhou",
    "length": "east",
    "started": "2025-03-07T19:30:05",
}
RON = {"kind": "win", "riichi": [1], "source": 2, "wins": [{"seat": 1, "han": 3, "fu": 30}]}
ENTER = {"do": "enter", "id": "thefirst", "hand": "firsthand", "after": [], "entry": RON}
PINFU = {"hand": names("23567m123p34555s4m")}
HAND = {"rules": "tenhou", "tiles": PINFU, "seat": 1, "source": 0, "round_wind": 0}


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club.sqlite", create=True)


def ask(club, *unsent, **more):
    return json.loads(json.dumps(about_game(club, {"draft": "thetable", "unsent": unsent} | more)))


def test_a_preview_changes_nothing(club):
    answer = ask(club, START, trial={"change": ENTER})
    (hand,) = answer["trial"]["game"]["hands"]
    assert (hand["title"], hand["deltas"]) == ("Ron · 3 han 30 fu", [0, 3900, -3900, 0])
    assert hand["marks"] == [[], ["riichi", "won"], ["dealt in"], []]
    assert ask(club)["game"]["hands"] == []


def test_the_list_has_unfinished_games_and_their_players(club):
    ask(club, START, ENTER)
    lobby = about_game(club, {})["lobby"]
    assert [(game["draft"], game["hands"]) for game in lobby["games"]] == [("thetable", 1)]
    assert lobby["members"] == START["players"]


def test_a_read_only_club_acknowledges_nothing(club):
    answer = ask(Club(club.path, read_only=True), START)
    assert list(answer) == ["error"]
    assert club.drafts.all() == []


@pytest.mark.parametrize(
    "request_",
    [
        {"draft": "../x"},
        {"unsent": [{"do": "fly"}]},
        {"unsent": [START | {"started": "yesterday"}]},
        {"trial": {"change": ENTER | {"entry": RON | {"source": 7}}}},
        {"unsent": [{"do": "enter", "id": "firstrelease", "device": "somephone", "entry": RON}]},
        {"trial": {"scores": [10**30] * 4}},
    ],
)
def test_a_malformed_request_gets_a_plain_error(club, request_):
    assert "did not understand" in ask(club, **request_)["error"]


STICK_LEFT = Entry("draw", riichi=(2,))
CHOMBO = Entry("penalty", seats=(1,))


@pytest.mark.parametrize(
    ("game", "notes"),
    [
        (finish(sheet("tenhou", win(1, 2, 5))), []),
        (finish(sheet("tenhou", STICK_LEFT)), ["Cy comes first and takes 1,000 in riichi sticks"]),
        (finish(sheet("wrc", STICK_LEFT, leftover_sticks="lost")), ["1,000 in riichi sticks stay"]),
        (finish(sheet("ema", CHOMBO)), ["Bo's chombo in East 1 takes 20 off the result."]),
        (finish(sheet("tenhou", CHOMBO)), ["Bo's chombo in East 1 is paid"]),
        (finish(sheet("hkos", CHOMBO)), ["Bo's false win in East 1 is paid"]),
    ],
)
def test_the_final_figures_say_what_the_hands_do_not(game, notes):
    told = shown.standing(game)["notes"]
    assert all(text.startswith(note) for text, note in zip(told, notes, strict=True))


@pytest.mark.parametrize(
    ("long", "short"),
    [
        (["Ann", "Christopher Wong"], ["Ann", "Christopher Wong"]),
        (["Alexandra Konstantinou", "Bo"], ["Alexandra Konst…", "Bo"]),
        (
            ["Maximilian Featherstone Jr", "Maximilian Featherstone Sr"],
            ["Maximi… Jr", "Maximi… Sr"],
        ),
        (["x" * 30 + "1", "x" * 30 + "2"], ["xxxxxx… xxx1", "xxxxxx… xxx2"]),
    ],
)
def test_long_names_are_shortened_where_they_agree(long, short):
    assert labels.short_names(long) == short


def test_short_names_are_distinct_wherever_the_names_differ():
    for places in itertools.combinations(range(0, 40, 3), 3):
        long = ["ab " * 14, *(("ab " * 14)[:at] + "X" + ("ab " * 14)[at + 1 :] for at in places)]
        assert len(set(labels.short_names(long))) == 4


def test_the_calculator_itemises_a_hand():
    scored = about_tiles(SETS, HAND | {"honba": 1})["trial"]
    assert (scored["size"], list(scored["deltas"])) == ("1 han 30 fu", [-1300, 1300, 0, 0])
    assert [item[:2] for item in scored["lesson"]["patterns"]] == [("Pinfu", "1 han")]


def test_the_calculator_studies_a_hand_that_has_not_won():
    tiles = {"hand": names("123456789m123p7z1s")}
    study = about_tiles(SETS, HAND | {"tiles": tiles})["trial"]["study"]
    assert "wait on red dragon" in study["advice"][0]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"tiles": PINFU | {"flags": ["ippatsu"]}}, "Ippatsu needs riichi."),
        ({"tiles": {"hand": ["1m"] * 14}}, "14 copies"),
        ({"tiles": {"hand": ["x"] * 13}}, "not tile notation"),
        ({"rules": "tenhou-sanma", "seat": 3}, "nobody sits North"),
        ({"liable": 2}, "nobody is liable"),
    ],
)
def test_the_calculator_says_why_not(change, why):
    assert why in about_tiles(SETS, HAND | change)["trial"]["refusal"]


@pytest.mark.parametrize("key", SETS)
def test_everything_on_offer_has_a_name(key):
    menu = json.loads(json.dumps(menus.entry_menu(SETS[key].rules)))
    keys = menu["keyboard"]
    offered = {*keys["flags"]["discard"], *keys["flags"]["self_drawn"], *dict(keys["melds"])}
    assert offered <= set(menu["words"])


def test_the_clubs_kind_of_game_and_rules_come_first():
    first = menus.rule_menu(rule_sets([choose_rules({"preset": "wrc"})]))[0]
    assert (first["title"], first["sets"][0]["title"]) == ("Riichi", "Club rules")


def test_a_page_starts_on_the_kind_that_the_club_plays_most(club):
    firsts = []
    for number, rules in enumerate(("tenhou", "hkos", "hkos")):
        start = START | {"rules": rules, "started": f"2025-03-0{number + 1}T19:30:05"}
        end = {"do": "finish", "id": "thefinish", "hands": [], "scores": [100, -100, 0, 0]}
        assert "saved" in ask(club, start, end, draft=f"thetable{number}")
        firsts.append(menus.rule_menu(SETS, club)[0]["kind"])
    assert firsts == ["riichi", "riichi", "hong-kong"]


def test_a_game_that_ends_below_zero_says_so(club):
    big = RON | {"riichi": [], "wins": [{"seat": 1, "han": 13}]}
    assert ask(club, START, ENTER, trial={})["trial"]["standing"]["notes"] == []
    second = {"id": "thesecond", "hand": "otherhand", "after": ["firsthand"], "entry": big}
    notes = ask(club, ENTER | second, trial={})["trial"]["standing"]["notes"]
    assert notes == ["Cy is below zero, which ends the game."]


def test_the_joined_scripts_share_no_name():
    scripts = (files("dashboards.components.scorepad") / "js").iterdir()
    joined = "\n".join(file.read_text(encoding="utf-8") for file in scripts)
    declared = re.findall(r"^(?:export )?(?:function|class|const|let) (\w+)", joined, re.M)
    assert len(declared) == len(set(declared)) > 50


def test_a_last_hand_without_scores_names_nobody_as_below_zero():
    record = simulated("tenhou")
    first = replace(record.hands[0], events=record.hands[0].events[:5])
    game = analyzer.replay(replace(record, hands=(first,)))
    assert game.hands[-1].scores is None and list(shown._bust_notes(game)) == []
