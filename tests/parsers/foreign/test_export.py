import datetime
import json

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from analyzer.replaying import completed
from parsers.errors import WriteError
from parsers.model.events import Call, LostClaim, Penalty, PenaltyKind, Win
from parsers.model.record import Hand
from parsers.model.rules import Length
from tests.conftest import ROOT
from tests.parsers.foreign import test_mjai as mjai
from tests.parsers.foreign.logs import (
    READY,
    SCRAPS,
    codes,
    hand,
    log,
    nine_terminals,
    play_of,
    read_one,
    riichi_ron,
    sanma_ron,
    three_kans,
)

both_formats = pytest.mark.parametrize("to", ["mjai", "tenhou-json"])


def filled_in(record):
    return completed(analyzer.replay(record))


def written(record, to):
    return [json.loads(line) for line in parsers.dumps(record, to).splitlines()]


def read_back(record, to):
    (again,) = parsers.read_bytes(parsers.dumps(record, to))
    return again


def with_events(record, events):
    return replace(record, hands=(replace(record.hands[0], events=tuple(events)),))


@both_formats
@pytest.mark.parametrize("hands", [[riichi_ron(), nine_terminals()], [three_kans()], [sanma_ron()]])
def test_a_game_comes_back_the_same(to, hands):
    record = filled_in(read_one(log(*hands)))
    again = read_back(record, to)
    assert play_of(again) == play_of(record)
    assert (again.players, again.rules) == (record.players, record.rules)
    assert codes(again) == []


@both_formats
@pytest.mark.parametrize("name", ["riichi.json", "three-player.json", "furiten-ron.json"])
def test_a_whole_sample_game_replays_the_same_even_without_our_key(to, name):
    replay = analyzer.replay(parsers.read(ROOT / "sample_logs" / name))
    record = completed(replay)
    documents = written(record, to)
    again = read_one(*documents)
    assert play_of(again) == play_of(record)
    assert analyzer.replay(again).standing == replay.standing
    del documents[0]["paifu"]
    assert codes(read_one(*documents)) == codes(record)


@pytest.mark.parametrize("entry", [riichi_ron(), three_kans(), sanma_ron(), nine_terminals()])
def test_a_tenhou_hand_is_written_as_tenhou_writes_it(entry):
    (document,) = written(read_one(log(entry)), "tenhou-json")
    for dealt in entry[4:16:3]:
        dealt.sort()
    assert document["log"] == [entry]
    assert len(document["name"]) == 4


@both_formats
def test_rules_date_and_standings_travel_in_our_key(to):
    facts = {
        "rules": replace(parsers.preset("wrc"), length=Length.EAST, uma=(7.5, 2.5, -2.5, -7.5)),
        "other_rules": (replace(parsers.preset("wrc"), kiriage=False),),
        "unstated": ("length",),
        "date": datetime.datetime(2024, 3, 9, 19, 30),
        "title": "春の大会",
        "simulated": True,
        "finished": True,
        "final_scores": (1, 2, 3, 4),
        "final_results": (0.5, -0.5, 1.0, -1.0),
    }
    again = read_back(replace(read_one(log(riichi_ron())), **facts), to)
    assert {name: getattr(again, name) for name in facts} == facts


def test_mortal_gets_every_field_that_it_requires():
    stream = mjai.riichi_ron()
    stream[1] = mjai.message("start_kyoku", oya=0, dora_marker="P", tehais=mjai.DEALT)
    del stream[4]["tsumogiri"], stream[-2]["deltas"]
    start, *rest = written(filled_in(read_one(*stream)), "mjai")
    assert (start["names"], start["kyoku_first"]) == (mjai.NAMES, 0)
    for ours, mortals in zip(rest, mjai.riichi_ron()[1:], strict=True):
        assert ours.items() >= mortals.items()


@pytest.mark.parametrize(
    "ending",
    [mjai.message("hora", actor=1, target=0), mjai.message("ryukyoku", reason="sanchaho")],
)
def test_a_riichi_that_is_won_on_is_never_accepted(ending):
    record = read_one(mjai.deal(), *mjai.turn(0, "C", riichi=True), ending)
    kinds = [one["type"] for one in written(record, "mjai")]
    assert kinds[2:] == ["tsumo", "reach", "dahai", ending["type"], "end_kyoku"]


def test_three_players_have_three_seats_and_kita():
    stream = written(read_one(log(sanma_ron())), "mjai")
    assert [*map(len, (stream[0]["names"], stream[1]["scores"], stream[1]["tehais"]))] == [3] * 3
    assert stream.count({"type": "kita", "actor": 1, "pai": "N"}) == 2


def test_the_padded_dialect_keeps_an_empty_fourth_seat_and_writes_nukidora():
    stream = written(read_one(log(sanma_ron())), "mjai-padded")
    assert (stream[0]["names"][3], stream[1]["scores"]) == ("", [35000, 35000, 35000, 0])
    assert stream.count({"type": "nukidora", "actor": 1, "pai": "N"}) == 2


def test_an_added_kan_joins_its_own_pon_in_every_export():
    # South pons North, then South, then adds the fourth South.
    south = [11, 14, 17, 21, 24, 27, 31, 35, 38, 42, 42, 44, 44]
    others = [[*tiles[:9], 41, 43, 46, 47] for tiles in SCRAPS[1:]]
    seats = [
        (READY, [44, 42, 18], [60, 60, 60]),
        (south, ["p444444", "p424242", 42, 19], [11, 14, "k42424242", 60]),
        (others[0], [16, 16], [60, 60]),
        (others[1], [34, 34], [60, 60]),
    ]
    record = read_one(log(hand(seats, dora=[45, 45])))
    assert codes(record) == []
    (kan,) = (one for one in written(record, "mjai") if one["type"] == "kakan")
    assert (kan["pai"], kan["consumed"]) == ("S", ["S", "S", "S"])
    assert written(record, "tenhou-json")[0]["log"][0][9] == [11, 14, "k42424242", 60]


@pytest.mark.parametrize(
    ("seats", "loss", "winner", "points", "deltas", "text"),
    [
        (4, True, 1, 1100, (-500, 1100, -300, -300), "30符1飜300-500点"),
        (4, True, 1, 2700, (-1300, 2700, -700, -700), "30符1飜700-1300点"),
        (4, True, 0, 11700, (11700, -3900, -3900, -3900), "30符1飜3900点∀"),
        (4, True, 1, 24000, (-12000, 24000, -6000, -6000), "三倍満6000-12000点"),
        (3, True, 1, 5900, (-3900, 5900, -2000), "30符1飜2000-3900点"),
        (3, True, 1, 6000, (-4000, 6000, -2000), "満貫2000-4000点"),
        (3, False, 1, 8000, (-5000, 8000, -3000), "満貫3000-5000点"),
        (3, True, 0, 32000, (32000, -16000, -16000), "役満16000点∀"),
    ],
)
def test_the_text_of_a_tsumo(seats, loss, winner, points, deltas, text):
    record = read_one(log(riichi_ron() if seats == 4 else sanma_ron()))
    win = Win(winner, winner, han=1, fu=30, points=points, deltas=deltas)
    record = with_events(record, [record.hands[0].events[0], win])
    record = replace(record, rules=replace(record.rules, tsumo_loss=loss))
    assert written(record, "tenhou-json")[0]["log"][0][-1][2][3] == text
    assert read_back(record, "tenhou-json").hands[0].events[-1].points == points


@both_formats
def test_lost_claims_are_left_out_and_a_calls_source_is_filled_in(to):
    record = read_one(log(three_kans()))
    events = [replace(e, source=None) if isinstance(e, Call) else e for e in record.hands[0].events]
    events.insert(3, LostClaim(2))
    assert play_of(read_back(with_events(record, events), to)) == play_of(record)


@both_formats
def test_what_no_format_can_hold_is_refused_with_the_reason(to):
    record = read_one(log(riichi_ron()))
    *moves, win = record.hands[0].events
    refused = {
        "Hong Kong": replace(record, rules=parsers.preset("hkos")),
        "only the scores": replace(record, hands=(Hand(events=(win,)),)),
        "needs every move": replace(record, hands=()),
        "hand 1 has a chombo": with_events(record, [*moves, Penalty(1, PenaltyKind.CHOMBO)]),
        "has a dead hand": with_events(record, [*moves, Penalty(2, PenaltyKind.DEAD_HAND), win]),
        "does not give the honba": replace(record, hands=(replace(record.hands[0], honba=None),)),
    }
    for reason, game in refused.items():
        with pytest.raises(WriteError, match=reason):
            parsers.dumps(game, to)


@pytest.mark.parametrize(
    ("stream", "reason"),
    [
        ([mjai.deal([mjai.DEALT[0], *[mjai.UNSEEN] * 3])], "hand 1: some tiles are hidden"),
        ([mjai.deal(), *mjai.turn(0, "C"), *mjai.turn(2, "C"), *mjai.turn(1, "C")], "out of turn"),
    ],
)
def test_only_mjai_holds_hidden_tiles_and_moves_out_of_turn(stream, reason):
    record = read_one(*stream)
    assert play_of(read_back(record, "mjai")) == play_of(record)
    with pytest.raises(WriteError, match=reason):
        parsers.dumps(record, "tenhou-json")


@both_formats
def test_equal_names_stay_separate_seats_and_names_are_utf8(to):
    names = ["NoName", "雀士", "NoName", "NoName"]
    record = read_one(log(riichi_ron()) | {"name": names})
    assert "雀士".encode() in parsers.dumps(record, to)
    assert read_back(record, to).players == tuple(names)
