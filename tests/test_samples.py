"""The files in sample_logs are current, and show what their descriptions say."""

import zipfile
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

import analyzer
import parsers
import sample_logs
from analyzer.simulate.samples.games import RECIPES, make
from analyzer.simulate.samples.season import MEMBERS, fixtures
from parsers.model.events import Bonus, DrawReason, Indicator, LostClaim
from sample_logs import FIRST, SAMPLES, SEASON
from tests.cli.run import paifu

pytestmark = pytest.mark.slow

FOLDER = Path(sample_logs.__file__).parent
STALE = "out of date: run `python -m analyzer.simulate.samples sample_logs`"


@cache
def game(file):
    return analyzer.replay(parsers.read(FOLDER / file))


@cache
def season():
    return parsers.read_bytes(SEASON.read_bytes())


def events(file, kind):
    return [e for hand in game(file).record.hands for e in hand.events if isinstance(e, kind)]


def test_the_catalogue_lists_every_file_and_they_stay_small():
    files = [path for path in FOLDER.iterdir() if not path.name.startswith("__")]
    assert {path.name for path in files} == {sample.file for sample in (*SAMPLES, SEASON)}
    assert set(RECIPES) == {sample.file for sample in SAMPLES} - {"typed.json"}
    assert sum(path.stat().st_size for path in files) < 600_000


@pytest.mark.parametrize("sample", [s for s in SAMPLES if s.file in RECIPES], ids=lambda s: s.file)
def test_a_sample_is_current(sample):
    assert make(sample).splitlines() == sample.read_bytes().splitlines(), STALE


def test_the_season_is_current():
    planned = list(fixtures())
    with zipfile.ZipFile(FOLDER / SEASON.file) as archive:
        assert archive.namelist() == [fixture.file for fixture in planned], STALE
        for fixture in (planned[3], planned[7], planned[-2]):  # one of each sort of game
            assert archive.read(fixture.file) == parsers.dumps(fixture.play()), STALE


def test_the_whole_folder_can_be_checked_and_only_the_furiten_ron_is_invalid():
    lines = paifu("check", FOLDER, "--json", "--jobs", 1).lines
    faulty = {
        Path(line["source"]).name: line["status"] for line in lines if line["status"] != "valid"
    }
    assert faulty == {"furiten-ron.json": "invalid", "furiten-ron.xml": "invalid"}
    assert len(lines) == len(SAMPLES) + len(season())
    assert all(line["finished"] for line in lines)


def test_simulated_games_say_so():
    own = [game(file).record for file in RECIPES if file.endswith(".json")] + season()
    assert all(record.simulated and record.title.startswith("Simulated") for record in own)
    assert all(" bot" in name for file in RECIPES for name in game(file).record.players)


def noted(file):
    return {note.code for note in analyzer.review_game(game(file)).notes}


def test_the_beginners_make_every_mistake_that_is_a_fact():
    in_both = {"missed-win", "dead-wait"}
    furiten = {"furiten-tenpai", "furiten-riichi", "win-blocked-by-furiten"}
    assert noted("mistakes.json") >= in_both | furiten | {"no-yaku-tenpai", "missed-tenpai"}
    assert noted("mistakes-hong-kong.json") >= in_both | {"below-minimum-tenpai"}


def test_the_first_sample_is_lively():
    first = game(FIRST.file)
    assert len(first.hands[0].riichi_paid) == 2
    assert events(FIRST.file, Indicator)
    assert noted(FIRST.file) >= {"furiten-tenpai", "furiten-riichi"}
    assert "haneman" in [win.value.limit for hand in first.hands for win in hand.wins]


def test_the_xml_sample_has_a_double_ron():
    assert max(len(hand.wins) for hand in game("tenhou.xml").hands) == 2


def test_the_furiten_ron_is_the_same_in_both_formats():
    ours, theirs = game("furiten-ron.json"), game("furiten-ron.xml")
    assert [(f.code, f.hand, f.seat) for f in ours.findings] == [("furiten-ron", 0, 3)]
    assert (theirs.findings, theirs.standing) == (ours.findings, ours.standing)


def test_the_chombo_is_paid_at_the_table():
    (penalty,) = game("chombo.json").penalties
    assert (penalty.kind, penalty.code) == ("chombo", "furiten-ron")
    assert sorted(penalty.deltas) == [-8000, 2000, 2000, 4000]


def test_the_hong_kong_and_three_player_samples():
    assert events("hong-kong.json", Bonus)
    assert events("hong-kong.json", LostClaim)
    assert {len(hand.dice) for hand in game("hong-kong.json").record.hands} == {3}
    assert game("three-player.json").rules.seats == 3
    assert events("three-player.json", Bonus)


def test_the_typed_sample():
    typed = game("typed.json")
    # Riichi, ippatsu, tsumo, pinfu, all simples, mixed triple sequence (2) and a dora: a baiman.
    assert typed.hands[0].deltas == (-8000, 16000, -4000, -4000)
    assert typed.hands[1].outcome.reason is DrawReason.EXHAUSTIVE
    assert typed.standing.scores == (23700, 38300, 35500, 22500)


def test_the_season_has_regular_members_and_every_sort_of_game():
    sorts = Counter((record.rules.preset, record.rules.seats) for record in season())
    assert sorts == {("tenhou", 4): 42, ("tenhou", 3): 7, ("nine-dragons", 4): 7}
    played = Counter(name for record in season() for name in record.players)
    assert set(played) == set(MEMBERS)
    assert min(played.values()) >= 10
    assert len({record.date.date() for record in season()}) == 14
    assert len({replace(record.hands[0], scores=None) for record in season()}) == len(season())
