"""Majiang, Riichi City, Mortal's reports, and rooms whose settings have to be found."""

import datetime
import gzip
import json

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from analyzer.simulate.game import play_game, seating
from parsers.model.events import Discard, Draw, NoWin, Win
from parsers.model.record import ROOM, SWITCHES, Rated
from parsers.model.tiles import NAMES
from tests.analyzer.typed import play, rules_with
from tests.cli.run import paifu
from tests.parsers.foreign import made_up, test_majsoul
from tests.parsers.foreign.logs import codes, read_one
from tests.simulated import simulated


def played(preset="tenhou", seed="rooms", **settings):
    rules = rules_with(preset, **settings)
    return play_game(
        rules,
        seed,
        *seating(rules.seats, ("closed", "fast", "cautious", "fast")[: rules.seats], None),
    )


def same_game(read, record):
    ours, theirs = analyzer.replay(record), analyzer.replay(read)
    assert theirs.findings == ()
    assert (read.players, theirs.standing) == (record.players, ours.standing)
    assert [hand.deltas for hand in theirs.hands] == [hand.deltas for hand in ours.hands]
    return theirs


def test_a_majiang_game_from_any_first_dealer():
    record = simulated()
    for first in (0, 3):
        read = read_one(made_up.majiang(record, first))
        same_game(read, record)
        discards = [[e for e in h.events if isinstance(e, Discard)] for h in read.hands]
        assert discards == [[e for e in h.events if isinstance(e, Discard)] for h in record.hands]
    assert (read.title, read.date) == ("Final", datetime.datetime(2026, 3, 1, 20))


def test_a_typed_final_has_its_rules_found_and_its_slips_too():
    record = played(ippatsu=False, kiriage=True, repeat_on_tenpai=False)
    typed = made_up.majiang(record)
    assert SWITCHES in read_one(typed).unstated
    assert not same_game(read_one(typed), record).rules.ippatsu
    win = next(event["hule"] for hand in typed["log"] for event in hand if "hule" in event)
    win["fenpei"] = [2 * points for points in win["fenpei"]]
    assert "wrong-payment" in codes(read_one(typed))


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma"])
def test_a_riichi_city_game(preset):
    record = played(preset, open_kan_dora="at-once")
    game = same_game(read_one(made_up.riichi_city(record)), record)
    assert not any("inferred" in line for line in game.unchecked)


@pytest.mark.parametrize(
    ("room", "named"), [({"isGeMu": True}, "wareme"), ({"northOperateType": 1}, "North")]
)
def test_another_game_in_riichi_city_is_refused_by_name(room, named):
    with pytest.raises(parsers.ReadError, match=named):
        read_one(made_up.riichi_city(simulated(), **room))


@pytest.mark.parametrize(
    "settings",
    [
        {"honba_points": 500},
        {"stick_points": 500},
        {"repeat_on_win": False},
        {"red_fives": (1, 2, 1)},
        {"ippatsu": False, "honba_points": 0},
    ],
    ids=str,
)
def test_a_rooms_settings_are_inferred_and_named(settings):
    record = played(open_kan_dora="at-once", **settings)
    game = same_game(read_one(made_up.riichi_city(record)), record)
    (said,) = (line for line in game.unchecked if "inferred" in line)
    assert all(f"{name} = {str(value).lower()}" in said for name, value in settings.items())


def test_a_servers_scores_stand_where_no_setting_explains_them():
    record = played(open_kan_dora="at-once", honba_points=700)
    read = read_one(made_up.riichi_city(record))
    game = same_game(read, record)
    assert any("the server's figures stand" in line for line in game.unchecked)
    assert analyzer.replay(parsers.read_bytes(parsers.dumps(read))[0]).standing == game.standing
    assert "wrong-payment" in codes(parsers.load_rules("tenhou").apply(read))


def test_a_room_excuses_no_false_tile():
    record = played(open_kan_dora="at-once")
    hand = record.hands[0]
    absent = next(t for t in range(34) if t not in (*hand.events[0].hands[0], hand.events[1].tile))
    events = (*hand.events[:2], Discard(0, absent), *hand.events[3:])
    record = replace(record, hands=(replace(hand, events=events),), unstated=(ROOM,))
    assert "tile-not-held" in codes(record)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({"fanfu": 2}, {"minimum_han": 2}),
        ({"enable_shiti": 1}, {"swap_calls": True}),
        ({"enable_nontsumo_liqi": 1}, {"riichi_min_tiles": 0}),
        ({"disable_angang_guoshi": 1}, {"kokushi_robs_concealed_kan": False}),
        ({"enable_renhe": 1}, {"renhou": True}),
        ({"enable_baopai_extend_settings": 2}, {"liability": ()}),
        ({"have_yifa": False, "have_li_dora": False}, {"ippatsu": False, "ura_dora": "none"}),
        ({"have_gang_biao_dora": False}, {"kan_dora": False}),
        ({"have_helelianzhuang": False}, {"repeat_on_win": False}),
        ({"shunweima_2": 5, "shunweima_3": -5, "shunweima_4": -20}, {"uma": (20, 5, -5, -20)}),
        (
            {"liqibang_value": 500, "changbang_value": 1500, "noting_fafu_3": 900},
            {"stick_points": 500, "honba_points": 500, "noten_each": (1000, 1500, 900)},
        ),
    ],
    ids=str,
)
def test_a_contests_settings_are_read(theirs, ours):
    config = test_majsoul.contest()
    config["mode"]["detail_rule"] |= theirs
    rules = read_one(test_majsoul.game(test_majsoul.deal(), config=config)).rules
    assert {name: getattr(rules, name) for name in ours} == ours


def test_a_scripts_records_without_names_are_the_same_game():
    whole = test_majsoul.game(*test_majsoul.riichi_ron())
    records = test_majsoul.riichi_ron()
    bare = {"mjshead": whole["head"], "mjslog": [record["data"] for record in records]}
    named = bare | {"mjsrecordtypes": [record["name"] for record in records]}
    assert read_one(bare) == read_one(named) == read_one(whole)


def test_a_nameless_abort_that_shows_its_tiles_is_no_kan():
    abort = {"type": 1, "tiles": ["1m", "9m"]}
    (hand,) = read_one({"mjslog": [test_majsoul.deal()["data"], abort]}).hands
    assert hand.events[-1].reason == "nine-terminals"


def test_a_contest_without_its_amounts_is_not_held_to_the_usual_ones():
    config = test_majsoul.contest(liqibang_value=0, changbang_value=0, noting_fafu_1=0)
    assert ROOM in read_one(test_majsoul.game(test_majsoul.deal(), config=config)).unstated


def test_a_reports_opinions_stand_at_their_moves_and_survive_our_json():
    read = read_one(made_up.report(simulated(), seat=2))
    assert (read.reviewer, codes(read)) == ("Mortal", [])
    for hand in read.hands:
        draws = [(at, e) for at, e in enumerate(hand.events) if isinstance(e, Draw) and e.seat == 2]
        assert [(o.event, o.moves) for o in hand.opinions] == [
            (at, (Rated(NAMES[draw.tile], 0.75), Rated("riichi", 0.25))) for at, draw in draws
        ]
    assert parsers.read_bytes(parsers.dumps(read), read.source) == [read]


def mjai_of(record, keep=lambda message: message):
    log = made_up.report(record)["mjai_log"]
    return parsers.read_bytes("\n".join(json.dumps(m) for m in map(keep, log) if m))[0]


def test_mjai_without_dora_or_payments_gets_its_scores_from_the_next_hand():
    def bare(message):
        if message["type"] == "hora":
            return {key: message[key] for key in ("type", "actor", "target")}
        return None if message["type"] == "dora" else message

    record = simulated()
    game = analyzer.replay(mjai_of(record, bare))
    assert any(not win.exact for hand in game.hands for win in hand.wins)
    assert (game.findings, game.standing.scores) == ((), analyzer.replay(record).standing.scores)


@pytest.mark.parametrize(("is_last", "found"), [(True, []), (False, ["illegal-draw"])])
def test_only_a_last_hand_may_stop_without_a_reason(is_last, found):
    record = replace(simulated(), finished=None, final_scores=None, final_results=None)
    stopped = replace(record.hands[0], events=(*record.hands[0].events[:9], NoWin()))
    hands = (stopped,) if is_last else (stopped, record.hands[1])
    assert codes(replace(record, hands=hands)) == found


@pytest.mark.parametrize(("paid", "found"), [(2600, []), (3000, ["wrong-payment"])])
def test_a_double_ron_may_be_paid_in_one_sum(paid, found):
    hands = {1: "234m234p678s88p57m", 2: "345p456s777s22m57m"}
    record = play(hands, "0 pass 9p, 1 pass 9p, 2 pass 9p, 3 pass 6m", indicator="1z").record
    wins = Win(1, 3, deltas=(0, 1300, paid - 1300, -paid)), Win(2, 3, deltas=(0, 0, 0, 0))
    hand = replace(record.hands[0], events=(*record.hands[0].events, *wins))
    assert codes(replace(record, hands=(hand,)))[:1] == found


def test_every_real_game_has_its_sources_standing_and_no_finding(records):
    games = list(parsers.read_all((records.parent / "more-records").glob("*/*.gz")))
    refused = [game.cause for game in games if isinstance(game, parsers.ReadError)]
    assert len(games) > 60 and all("wareme" in cause for cause in refused)
    for game in (analyzer.replay(g) for g in games if isinstance(g, parsers.Record)):
        record = game.record
        assert game.findings == (), record.source
        assert not any("figures stand" in line for line in game.unchecked), record.source
        if record.final_scores:
            stated = record.final_scores, record.final_results
            assert (game.standing.scores, game.standing.results) == stated, record.source


def test_every_real_opinion_finds_its_move(records):
    for file in (records.parent / "more-records" / "mortal").iterdir():
        reviewed = json.loads(gzip.decompress(file.read_bytes()))["review"]["total_reviewed"]
        assert sum(len(hand.opinions) for hand in parsers.read(file).hands) == reviewed


def test_the_logs_that_people_sent_in(records):
    folder = records.parent / "cases" / "inputs"
    cases = map(json.loads, (folder / "cases.jsonl").read_text("utf-8").splitlines())
    logs = [case for case in cases if case["file"].endswith((".json", ".jsonl", ".xml"))]
    assert len(logs) >= 16
    for case in logs:
        run = paifu("check", folder / case["file"], "--json")
        if "refused" in case:
            assert run.status == 2 and case["refused"] in run.out + run.err
            continue
        assert [line["status"] for line in run.lines] == ["valid"], case
        for key in {"scores", "results"} & case.keys():
            assert [line[key.replace("scores", "final_scores")] for line in run.lines] == case[key]
