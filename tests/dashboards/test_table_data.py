import json
from contextlib import nullcontext

import pytest
from msgspec.structs import replace
from streamlit.runtime.scriptrunner import RerunException

import analyzer
import parsers
from analyzer.engine.state import Position
from dashboards.components.table.data import reviewed_game, send_game
from dashboards.components.table.frames import Frames
from dashboards.components.table.melds import laid_out
from dashboards.components.table.requests import answer
from parsers.model.events import Meld, MeldKind
from parsers.model.tiles import NAMES, parse_tile, parse_tiles
from sample_logs import SAMPLES
from tests.dashboards import made_up

pytestmark = pytest.mark.slow


def typed(*events, rules="tenhou"):
    game = {"paifu": 1, "players": list("ABCD"), "rules": rules, "hands": [{"events": events}]}
    return parsers.read_bytes(json.dumps(game))[0]


def data_of(record):
    return json.loads(json.dumps(reviewed_game(analyzer.replay(record))))


def whole_frames(hand):
    frames = [{}]
    for changes in hand["frames"]:
        frames.append(frames[-1] | changes)
    return frames[1:]


OTHERS = ["147m147p158s1234z", "258m258p269s1234z", "369m369p367s1234z"]
DEAL = {"deal": ["123m45699p23789s", *OTHERS], "indicator": "4p"}


def test_the_drawn_tile_stands_apart_and_the_waits_count_what_is_unseen():
    record = typed(DEAL, "0 draw 7z", "0 discard 7z", "1 draw 6z", "1 discard 1s")
    frames = whole_frames(data_of(record)["hands"][0])
    assert (frames[1]["hand0"], frames[1]["drawn0"]) == ("123m45699p23789s", "7z")
    assert (frames[1]["shanten0"], frames[1]["needs0"], frames[1]["copies0"]) == (0, "14s", "44")
    assert frames[2]["drawn0"] is None
    assert frames[4]["copies0"] == "34"
    assert frames[4]["dora"] == "50p"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.file)
def test_a_turn_that_passes_a_seat_by_changes_nothing_of_it(sample, monkeypatch):
    game = analyzer.replay(made_up.sample(sample.file))
    quick = [Frames(game, hand).frames for hand in range(len(game.hands))]
    monkeypatch.setattr(Frames, "_passes_by", lambda *_: False)
    assert quick == [Frames(game, hand).frames for hand in range(len(game.hands))]


def test_the_table_is_sent_before_the_review_starts_and_instalments_add_up_to_it():
    record, sent, again = made_up.sample("riichi.json"), [], []

    def reviewer(game, follow):
        assert [(piece["reviewed"], piece["notes"]) for piece in sent] == [(0, [])]
        return analyzer.review_game(game, follow)

    game = analyzer.replay(replace(record, title="In instalments"))
    send_game(game, sent.append, nullcontext, reviewer)
    whole, (table, *instalments) = data_of(record), sent
    assert [hand["frames"] for hand in table["hands"]] == [h["frames"] for h in whole["hands"]]
    assert [each["reviewed"] for each in instalments] == [2, 6, len(record.hands)]
    advised = [hand for each in instalments for hand in each["hands"]]
    assert [a | b for a, b in zip(table["hands"], advised, strict=True)] == whole["hands"]
    for each in instalments:
        assert each["reasons"] == whole["reasons"][: len(each["reasons"])]
        assert max(note["hand"] for note in each["notes"]) < each["reviewed"]
    assert [bool(each["summaries"]) for each in instalments] == [False, False, True]
    assert all(instalments[-1][key] == whole[key] for key in ("notes", "summaries", "reasons"))
    send_game(game, again.append, nullcontext, None)
    assert again == sent


def test_a_review_that_is_cut_short_by_a_rerun_starts_again():
    record = made_up.sample("mistakes.json")
    game, sent = analyzer.replay(replace(record, hands=record.hands[:3], title="Cut short")), []

    def leave(piece):
        if piece["reviewed"]:
            raise RerunException(None)

    with pytest.raises(RerunException):
        send_game(game, leave, nullcontext, analyzer.review_game)
    send_game(game, sent.append, nullcontext, analyzer.review_game)
    assert [piece["reviewed"] for piece in sent] == [0, 2, 3]


def test_a_tile_let_by_is_the_cause_of_furiten_only_once_it_has_gone():
    record = typed(DEAL, "0 draw 7z", "0 discard 7z", "1 draw 6z", "1 discard 1s", "2 draw 6z")
    frames = whole_frames(data_of(record)["hands"][0])
    assert frames[4].get("furiten0") is None
    assert frames[5]["furiten0"]["cause"] == 4
    assert "South's 1s" in frames[5]["furiten0"]["why"]


def test_a_winner_is_not_furiten_on_its_own_winning_tile():
    win = {"win": 0, "from": 1, "ura": "5z"}
    hand = data_of(typed(DEAL, "0 draw 7z", "0 riichi 7z", "1 draw 6z", "1 discard 1s", win))
    last, outcome = whole_frames(hand["hands"][0])[-1], hand["hands"][0]["outcome"]
    assert (last.get("furiten0"), last["open0"], last["offer"]) == (None, True, 4)
    assert (outcome["at"], outcome["wins"][0]["worth"]) == (5, "5 han 30 fu")
    assert outcome["wins"][0]["lesson"]["patterns"][0][:2] == ["Double riichi", "2 han"]


def test_a_river_says_how_each_tile_was_played_and_when_it_was_called():
    record = typed(DEAL, "0 draw 2m", "0 riichi 2m drawn", "1 chow 2m 14m", "1 discard 1z")
    rivers = data_of(record)["hands"][0]["rivers"]
    assert rivers[0] == [{"tile": "2m", "at": 2, "drawn": 1, "riichi": 1, "taken": 3}]
    assert rivers[1] == [{"tile": "1z", "at": 4}]


@pytest.mark.parametrize(
    ("seats", "source", "place"), [(4, 0, 0), (4, 3, 1), (4, 2, 2), (3, 0, 0), (3, 2, 2)]
)
def test_a_called_tile_is_turned_towards_its_source(seats, source, place):
    meld = Meld(MeldKind.PUNG, parse_tiles("550p"), parse_tile("0p"), source)
    tiles = laid_out(meld, 1, Position(0, 0, 0, 0, (0,) * seats))
    assert tiles.pop(place) == ("0p", "turned")
    assert tiles == [("5p", "")] * 2


def test_kongs_lie_as_at_a_table():
    start, five, red = Position(0, 0, 0, 0, (0,) * 4), parse_tile("5s"), parse_tile("0s")
    concealed = laid_out(Meld(MeldKind.CONCEALED_KONG, (red, five, five, five)), 0, start)
    assert concealed == [("5s", "back"), ("0s", ""), ("5s", ""), ("5s", "back")]
    added = laid_out(Meld(MeldKind.ADDED_KONG, (five, five, five, red), five, 3, red), 0, start)
    assert added[:2] == [("5s", "turned"), ("0s", "turned added")]


@pytest.mark.parametrize(
    ("flowers", "scoring"), [("125f", "15f"), ("2f", ""), ("12346f", "1234f"), ("5678f", "5678f")]
)
def test_the_flowers_that_score_for_the_seat_are_marked(flowers, scoring):
    names = [NAMES[tile] for tile in parse_tiles(flowers)]
    moves = [move for name in names for move in (f"0 draw {name}", f"0 flower {name}")]
    record = typed({"deal": DEAL["deal"]}, *moves, rules="hkos")
    shown = whole_frames(data_of(record)["hands"][0])[-1]["bonus0"]
    assert [parse_tile(name) for name, scores in shown if scores] == list(parse_tiles(scoring))


def test_a_hidden_hand_has_no_shanten_and_is_shown_when_it_wins():
    full = analyzer.replaying.completed(analyzer.replay(made_up.sample("riichi.json")))
    hands = data_of(made_up.seen_by(full, 0))["hands"]
    hand = next(h for h in hands if any(win["seat"] for win in h["outcome"]["wins"]))
    winner, frames = hand["outcome"]["wins"][0], whole_frames(hand)
    assert frames[0][f"hand{winner['seat']}"] == "?" * 13
    assert frames[0].get(f"shanten{winner['seat']}") is None
    assert frames[-1][f"hand{winner['seat']}"] == winner["tiles"]["hand"]


def test_a_cut_off_hand_has_no_outcome():
    game = data_of(made_up.cut_off(made_up.sample("riichi.json")))
    assert [hand["outcome"] is None for hand in game["hands"]] == [False, True]
    assert "unfinished" in game["about"]


def test_fouls_come_before_notes_and_say_what_penalty_is_due():
    notes = data_of(made_up.sample("furiten-ron.json"))["notes"]
    assert (notes[0]["grade"], notes[0]["title"]) == ("foul", "Furiten ron")
    assert "chombo" in notes[0]["message"]
    lessons = [note["lesson"] for note in notes if "lesson" in note]
    assert lessons == sorted(lessons) and all("lesson" in note for note in notes[1 : len(lessons)])


@pytest.mark.parametrize("to", ["paifu", "mjai", "tenhou-json"])
def test_a_download_reads_back_as_the_same_game(to):
    replay = analyzer.replay(made_up.sample("tenhou.xml"))
    reply = answer(replay, {"ask": "download", "format": to})
    again = analyzer.replay(parsers.read_bytes(reply["text"], reply["name"])[0])
    assert [hand.deltas for hand in again.hands] == [hand.deltas for hand in replay.hands]


@pytest.mark.parametrize("to", ["paifu", "mjai", "tenhou-json"])
def test_a_download_with_the_names_hidden_has_none(to):
    record = replace(made_up.sample("tenhou.xml"), title="Bot night", game_id="bot", source="bot")
    reply = answer(analyzer.replay(record), {"ask": "download", "format": to, "nameless": True})
    assert "bot" not in (reply["name"] + reply["text"]).lower()
    assert parsers.read_bytes(reply["text"])[0].players[3] == "Player D"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.file)
@pytest.mark.parametrize("declared", [False, True])
def test_a_simulated_sample_says_so(sample, declared):
    head = b'<?xml version="1.0"?>' if declared and sample.file.endswith(".xml") else b""
    (record,) = parsers.read_bytes(head + sample.read_bytes())
    assert record.simulated == record.title.startswith("Simulated") == ("Simulated" in sample.title)


@pytest.mark.parametrize(
    "request_",
    [
        {},
        {"ask": "download", "format": ["x"]},
        {"ask": "download", "format": "mjai"},
    ],
)
def test_a_request_that_cannot_be_met_gets_a_sentence(request_):
    reply = answer(analyzer.replay(made_up.sample("hong-kong.json")), request_)
    assert list(reply) == ["error"]


def test_real_games_of_every_format_have_a_frame_for_each_event(records):
    for folder in ("tenhou-xml", "tenhou-json", "mjai", "majsoul"):
        record = next(
            g for g in parsers.read_all(records / folder) if isinstance(g, parsers.Record)
        )
        counts = [len(hand["frames"]) for hand in data_of(record)["hands"]]
        assert counts == [len(hand.events) for hand in record.hands]
