"""`paifu review`"""

import re

import pytest
from msgspec.structs import replace

import parsers
from tests.analyzer.typed import typed_hand, typed_record
from tests.cli.run import paifu

HANDS = {0: "234m67m234p55s78s3z", 1: "1479m258p1369s47z"}


def written(folder, *moves, name="game.json", **changes):
    path = folder / name
    parsers.write(replace(typed_record(typed_hand(HANDS, *moves)), **changes), path)
    return path


@pytest.fixture
def game(tmp_path):
    return written(tmp_path, "0 draw 4z, 0 discard 7m, 1 pass 3z, 2 pass 9s")


def test_json_has_the_notes_and_decisions_only_when_asked(game):
    run = paifu("review", game, "--json")
    (line,) = run.lines
    assert run.status == 0
    assert (line["source"], line["players"]) == (str(game), ["Aiko", "Ben", "Chen", "Dara"])
    assert "decisions" not in line
    (note,) = line["notes"]
    place = {"code": "lost-efficiency", "hand": 0, "event": 2, "seat": 0, "grade": "blunder"}
    assert note.items() >= place.items()
    assert note["better"] in ("3z", "4z")


def test_decisions_name_tiles_and_leave_the_own_danger_null(game):
    (line,) = paifu("review", game, "--json", "--decisions", "--jobs", 1).lines
    first, _, hidden = line["decisions"]
    place = {"hand": 0, "event": 2, "seat": 0, "played": "7m", "forced": False}
    assert first.items() >= place.items()
    best = first["options"][0]
    assert (best["shanten"], best["acceptance"]) == (1, 15)
    assert best["accepted"] == {"5m": 4, "8m": 4, "6s": 4, "9s": 3}
    assert [chance is None for chance in best["danger"]] == [True, False, False, False]
    assert hidden["options"] == []
    assert 0 < best["deal_in"] < best["win"] < 1 and best["value"] > 0
    (summary, *_), (hand,) = line["summaries"], line["hands"]
    assert summary["luck"] == sum(summary["luck_from"].values())
    assert summary["cost"] == line["notes"][0]["cost"] > 0
    assert [sum(seat) for seat in hand["odds"]] == pytest.approx([1] * 4, abs=1e-3)


def test_people_get_accuracy_and_a_reason(game):
    out = paifu("review", game, "--decisions").out
    assert "Aiko: accuracy" in out
    assert re.search(
        r"Blunder: lost efficiency, cost [\d,]+. East 1, turn 1 \(hand 0, event 2", out
    )
    assert "Choices cost" in out
    assert "Chen: no discard to judge" in out
    assert "hand not known" in out


def test_one_player_in_any_letter_case(game):
    (line,) = paifu("review", game, "--json", "--decisions", "--player", "ben").lines
    assert line["notes"] == []
    assert [entry["seat"] for entry in line["decisions"] + line["summaries"]] == [1, 1]
    assert "Aiko" not in paifu("review", game, "--player", "Ben").out


def test_an_unknown_player_is_an_error_with_a_suggestion(game):
    run = paifu("review", game, "--player", "Aikko")
    assert run.status == 2
    assert "Did you mean Aiko?" in run.err


def test_exit_status_is_that_of_check(tmp_path, game):
    broken = written(tmp_path, "0 draw 4z, 0 discard 9p", name="broken.json")
    run = paifu("review", broken)
    assert run.status == 1
    assert "breaks a rule" in run.out
    run = paifu("review", tmp_path / "missing.xml", game, "--json")
    assert run.status == 2
    assert [line["status"] for line in run.lines] == ["unreadable", "valid"]


def test_other_rules_are_applied(game):
    assert paifu("review", game, "--json", "--rules", "ema").lines[0]["rules"] == "ema"


def test_a_name_cannot_steer_the_terminal(tmp_path):
    path = written(tmp_path, "0 pass 4z", players=("\x1b[2JAiko", "Ben", "Chen", "Dara"))
    run = paifu("review", path)
    assert "Aiko" in run.out + run.err
    assert "\x1b" not in run.out + run.err
