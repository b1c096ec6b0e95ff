import json
import re
from importlib.resources import files

import pytest

from analyzer.club.store import Club
from analyzer.recording.choices import rule_sets
from dashboards.scorepad import menus
from dashboards.scorepad.requests import about_game, about_tiles
from parsers.model.rules.house import choose_rules
from tests.analyzer.recording.tables import names

SETS = rule_sets(())
BY = {"device": "somephone"}
START = {
    "do": "start",
    "id": "thestart",
    "players": ["Ann", "Bo", "Cy", "Di"],
    "rules": "tenhou",
    "length": "east",
    "started": "2025-03-07T19:30:05",
} | BY
RON = {"kind": "win", "riichi": [1], "source": 2, "wins": [{"seat": 1, "han": 3, "fu": 30}]}
PINFU = {"hand": names("23567m123p34555s4m")}
HAND = {"rules": "tenhou", "tiles": PINFU, "seat": 1, "source": 0, "round_wind": 0}


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club.sqlite", create=True)


def ask(club, *unsent, **more):
    return json.loads(json.dumps(about_game(club, {"draft": "thetable", "unsent": unsent} | more)))


def test_a_preview_changes_nothing(club):
    answer = ask(club, START, trial={"entry": RON})
    (hand,) = answer["trial"]["game"]["hands"]
    assert (hand["title"], hand["deltas"]) == ("Ron · 3 han 30 fu", [0, 3900, -3900, 0])
    assert hand["marks"] == [[], ["riichi", "won"], ["dealt in"], []]
    assert ask(club)["game"]["hands"] == []


def test_the_list_has_unfinished_games_and_their_players(club):
    ask(club, START, {"do": "enter", "id": "thefirst", "entry": RON} | BY)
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
        {"trial": {"entry": RON | {"source": 7}}},
        {"trial": {"ending": True, "scores": [10**30] * 4}},
    ],
)
def test_a_malformed_request_gets_a_plain_error(club, request_):
    assert "did not understand" in ask(club, **request_)["error"]


def test_the_calculator_itemises_a_hand():
    scored = about_tiles(SETS, HAND | {"honba": 1})["trial"]
    assert (scored["size"], list(scored["deltas"])) == ("1 han 30 fu", [-1300, 1300, 0, 0])
    assert [tuple(item) for item in scored["items"]] == [("Pinfu", 1)]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"tiles": PINFU | {"flags": ["ippatsu"]}}, "Ippatsu needs riichi."),
        ({"tiles": {"hand": ["1m"] * 14}}, "14 copies"),
        ({"tiles": {"hand": ["x"] * 13}}, "not tile notation"),
        ({"rules": "tenhou-sanma", "seat": 3}, "nobody sits North"),
        ({"tiles": {"hand": names("123456789m123p7z1s")}}, "waits on red dragon"),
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


def test_the_joined_scripts_share_no_name():
    scripts = (files("dashboards.scorepad") / "js").iterdir()
    joined = "\n".join(file.read_text(encoding="utf-8") for file in scripts)
    declared = re.findall(r"^(?:export )?(?:function|class|const|let) (\w+)", joined, re.M)
    assert len(declared) == len(set(declared)) > 50
