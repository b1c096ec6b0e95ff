"""What Python really sends is what the scripts' types say that it does, field for field."""

import subprocess
from contextlib import nullcontext

import msgspec
import pytest
from msgspec.structs import replace

import analyzer
from analyzer.club.store import Club
from analyzer.learn.drills import drills_for
from analyzer.learn.mistakes import is_puzzle
from analyzer.learn.typed import typed_in
from analyzer.replaying import completed
from dashboards.components.learn import drills, writing
from dashboards.components.lists.entries import of_replay
from dashboards.components.preview import sheet_data
from dashboards.components.scorepad import menus
from dashboards.components.scorepad.positions import placed_from
from dashboards.components.scorepad.requests import about_game, about_tiles
from dashboards.components.table.data import reviewed_game, send_game
from dashboards.components.table.requests import answer
from dashboards.server.intake import Line
from parsers.formats.sheets.reader import read_sheet
from tests.conftest import ROOT
from tests.dashboards import made_up
from tests.dashboards.test_scorepad import ENTER, HAND, PINFU, RON, SETS, START
from tests.tapping import taps_of

CHECKER = ROOT / "node_modules" / "typescript" / "bin" / "tsc"


def complaints(folder, component, values):
    """The checker's, about these pairs of a type's name and a value."""
    if not CHECKER.exists():
        pytest.skip("TypeScript is not installed; `npm install` does that")
    (types,) = (ROOT / "dashboards" / "components" / component).rglob("types.d.ts")
    lines = [f'import type * as sent from "{types.with_name("types.js").as_posix()}";']
    for number, (name, value) in enumerate(values):
        text = msgspec.json.format(msgspec.json.encode(value, enc_hook=str)).decode()
        lines.append(f"const value{number}: sent.{name} = {text};")
    (folder / "sent.mts").write_text("\n".join(lines), encoding="utf-8")
    options = ["--strict", "--noEmit", "--allowJs", "--module", "nodenext", "--skipLibCheck"]
    command = ["node", CHECKER, *options, "sent.mts"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert bool(done.returncode) == bool(done.stdout), done.stderr
    return done.stdout


def test_the_table_is_sent_what_it_expects(tmp_path):
    names = ("furiten-ron.json", "chombo.json", "three-player.json", "hong-kong.json")
    full = completed(analyzer.replay(made_up.sample("riichi.json")))
    records = [
        *(replace(one, hands=one.hands[:2]) for one in map(made_up.sample, names)),
        made_up.cut_off(made_up.seen_by(full, 2)),
        made_up.score_sheet(full),
        replace(full, hands=()),
    ]
    replays = [analyzer.replay(record) for record in records]
    games = [reviewed_game(replay) | {"firstHand": 0} for replay in replays]
    download = answer(replays[0], {"ask": "download", "format": "mjai"})
    values = [("GameData", game) for game in games]
    values.append(("Answers", {"download": download}))
    pieces = []
    three_hands = analyzer.replay(replace(full, hands=full.hands[:3], title="In instalments"))
    send_game(three_hands, pieces.append, nullcontext, analyzer.review_game)
    values += [("GameData", pieces[0] | {"firstHand": 0})]
    values += [("Instalment", piece) for piece in pieces[1:]]
    assert complaints(tmp_path, "table", values) == ""


def test_the_score_pad_is_sent_what_it_expects(tmp_path):
    club = Club(tmp_path / "club.sqlite", create=True)
    by_tiles = ENTER | {"entry": RON | {"wins": [{"seat": 1, "tiles": PINFU}]}}
    requests = [
        {"unsent": [START], "trial": {"change": by_tiles, "picking": True}},
        {"trial": {"change": by_tiles}},
        {"unsent": [ENTER], "trial": {}},
        {"unsent": [ENTER | {"id": "thesecond", "hand": "otherhand"}]},
        {"draft": None},
        {"unsent": [{"do": "finish", "id": "thefinish", "hands": [RON]}]},
    ]
    answers = [about_game(club, {"draft": "thetable"} | request) for request in requests]
    assert {"trial", "refusal", "lobby", "saved"} <= {key for one in answers for key in one}
    values = [("GameAnswer", one) for one in answers]
    values += [("Menu", menus.entry_menu(SETS[key].rules)) for key in ("hkos", "tenhou-sanma")]
    values += [("Kind[]", menus.rule_menu(SETS)), ("TilesAnswer", about_tiles(SETS, HAND))]
    typed = typed_in({"hand": "23567m2456p34889s", "E": "1z4pr", "Wmelds": "pung:555z"})
    placed = placed_from(typed, "tenhou", {})
    values += [('CalculatorData["start"]', placed), ("TilesAnswer", about_tiles(SETS, placed))]
    assert complaints(tmp_path, "scorepad", values) == ""


def test_the_drills_and_the_move_recorder_are_sent_what_they_expect(tmp_path):
    game = analyzer.replay(made_up.sample("mistakes.json"))
    note = next(filter(is_puzzle, analyzer.review_game(game).notes))
    games = drills.Games(lambda _: [(1, 2, 3, 0)], lambda _: game, lambda *_: "/replay")
    asked = [{"player": "Mei"}, {"mistake": [1, note.hand, note.event, note.seat]}]
    asked += [
        {"drill": {"rules": "tenhou", "kind": kind, "level": 1, "seed": "theseed1"}}
        for kind in drills_for(game.family)
    ]
    values = [("DrillAnswer", drills.answer(SETS, games, request)) for request in asked]
    taps = taps_of(game, 0, unseen=(1,))
    setup = {
        "rules": "tenhou",
        "length": "east",
        "players": [*"ABCD"],
        "started": "2026-03-07T19:30:00",
    }
    for count in (5, 70, len(taps)):
        request = {"transcript": setup | {"hands": [taps[:count]]}, "hand": 0, "save": "look"}
        values.append(("Sheet", writing.answer(SETS, lambda *_: {"told": ""}, request)))
    assert not any("error" in value for _, value in values)
    assert complaints(tmp_path, "learn", values) == ""


def test_the_lists_are_sent_what_they_expect_and_a_field_astray_is_found(tmp_path):
    game = of_replay("key", analyzer.replay(made_up.sample("chombo.json"))).shown()
    values = [("Game", game), ("Outcome", Line("notes.txt", "bad", "Unreadable"))]
    assert complaints(tmp_path, "lists", values) == ""
    assert "venue" in complaints(tmp_path, "lists", [("Game", game | {"venue": ""})])


def test_the_preview_is_sent_what_it_expects(tmp_path):
    rows = ("2026-03-07,42100,31000,28900,18000", "2026-03-14,1,2,3,4", "Total")
    reading = read_sheet("\n".join(["Date,Aiko,Ben,Chen,Dara", *rows]))
    sheet = sheet_data(reading, reading.parts[0])
    assert [row["mark"] for row in sheet["rows"]] == ["", "bad", "out"]
    assert complaints(tmp_path, "preview", [("Sheet", sheet)]) == ""
