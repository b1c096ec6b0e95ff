import datetime
import json
import re

import pytest

import parsers
from parsers.errors import ReadError
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Discard,
    Draw,
    DrawReason,
    Indicator,
    MeldKind,
)
from parsers.model.rules import Length
from parsers.model.tiles import NAMES as TILE_NAMES
from parsers.model.tiles import NORTH, parse_tile, parse_tiles
from tests.parsers.foreign.logs import NAMES, codes, read, read_one

DEALT = ("123m45699p23789s7z", "147m147p158s1234z", "258m258p269s1234z", "369m369p367s1234z")
RANKED = {"mode": {"mode": 2, "detail_rule": {}}, "meta": {"mode_id": 12}}


def names(text):
    return [TILE_NAMES[tile] for tile in parse_tiles(text)]


def entry(kind, **data):
    return {"name": f".lq.Record{kind}", "data": data}


def deal(hands=DEALT, points=25000):
    tiles = {f"tiles{seat}": names(text) for seat, text in enumerate(hands)}
    return entry("NewRound", scores=[points] * len(hands), doras=["5z"], **tiles)


def game(*records, config=RANKED, **head):
    accounts = [{"seat": seat, "nickname": NAMES[seat]} for seat in (2, 1, 3)]
    head |= {"config": config, "accounts": [*accounts, {"nickname": NAMES[0]}]}
    return {"head": head, "data": {"name": ".lq.GameDetailRecords", "data": {"records": records}}}


def riichi_ron(points=25000, paid=11600):
    """Every field that is zero or false is left out, seat 0 included."""
    fans = [{"id": 18, "val": 2}, {"id": 30, "val": 1}, {"id": 14, "val": 1}, {"id": 33}]
    winner = {"hu_tile": "4s", "li_doras": ["5z"], "fans": fans, "count": 4, "fu": 30}
    return [
        deal(points=points),
        entry("DiscardTile", tile="7z", is_wliqi=True),
        entry("DealTile", seat=1, tile="4s"),
        entry("DiscardTile", seat=1, tile="4s", moqie=True),
        entry(
            "Hule", hules=[winner | {"point_rong": paid}], delta_scores=[paid + 1000, -paid, 0, 0]
        ),
    ]


def events(*records, **more):
    return read_one(game(*records, **more)).hands[0].events


def test_a_ranked_game():
    record = read_one(game(*riichi_ron(), start_time=1629039063, uuid="210815-6da08e40"))
    assert (record.players, record.rules) == (tuple(NAMES), parsers.preset("mahjong-soul"))
    assert record.date == datetime.datetime(2021, 8, 15, 23, 51, 3)
    red = parse_tile("7z")
    assert record.hands[0].events[1:3] == (Draw(0, red), Discard(0, red, None, riichi=True))
    win = record.hands[0].events[-1]
    assert (win.seat, win.source, win.han, win.fu, win.points) == (0, 1, 4, 30, 11600)
    assert codes(record) == []
    assert codes(read_one(game(*riichi_ron(paid=12000)))) == ["wrong-value"]


def test_newer_records_and_camel_case_give_the_same_game():
    plain = game(*riichi_ron())
    actions = [{"type": 3, "user_event": {}}] + [{"type": 1, "result": r} for r in riichi_ron()]
    newer = plain | {"data": {"data": {"records": [], "actions": actions}}}
    camel = json.loads(re.sub(r"_(\w)", lambda found: found[1].upper(), json.dumps(plain)))
    assert read_one(newer) == read_one(camel) == read_one(plain)


def test_calls_kans_and_their_indicators():
    five, red = parse_tile("5p"), parse_tile("0p")
    found = events(
        deal(("123m05559p23789s7z", *DEALT[1:])),
        entry("AnGangAddGang", type=3, tiles="5p"),
        entry("DealTile", tile="1m", doras=["5z", "1z"]),
        entry("DiscardTile", tile="1m", doras=["5z", "1z"]),
        entry("ChiPengGang", seat=1, tiles=["2m", "3m", "1m"], froms=[1, 1, 0]),
        entry("AnGangAddGang", seat=1, type=2, tiles="1m"),
        entry("DiscardTile", seat=1, tile="2m", doras=["5z", "1z", "2z"]),
    )
    assert found[2:] == (
        ConcealedKong(0, (red, five, five, five)),
        Indicator(parse_tile("1z")),
        Draw(0, 0),
        Discard(0, 0, False),
        Call(1, MeldKind.CHOW, 0, (1, 2), source=0),
        AddedKong(1, 0),
        Indicator(parse_tile("2z")),
        Discard(1, 1, False),
    )


def test_a_dealer_wins_on_the_deal_with_the_tile_that_the_record_names():
    fans = [{"id": 35, "val": 1}]
    winner = {"zimo": True, "hu_tile": "1m", "yiman": True, "count": 1, "fans": fans}
    hule = entry(
        "Hule",
        hules=[winner | {"point_zimo_xian": 16000}],
        delta_scores=[48000, -16000, -16000, -16000],
    )
    record = read_one(game(deal(("123m45699p234789s", *DEALT[1:])), hule))
    assert record.hands[0].events[1] == Draw(0, parse_tile("1m"))
    assert codes(record) == []


def test_the_last_of_several_winners_carries_the_joint_payment():
    hules = [{"seat": seat, "hu_tile": "7z"} for seat in (3, 1)]
    *_, first, second = events(
        deal(),
        entry("DiscardTile", tile="7z"),
        entry("Hule", hules=hules, delta_scores=[-3, 1, 0, 2]),
    )
    assert (first.seat, first.deltas, second.seat, second.deltas) == (1, None, 3, (-3, 1, 0, 2))


@pytest.mark.parametrize(
    ("claims", "paid"),
    [
        ({"fans": [{"id": 18, "val": 2}, {"id": 51, "val": 4}], "count": 6}, 18000),
        ({"fans": [{"id": 64, "val": 2}], "count": 2, "yiman": True}, 96000),
    ],
)
def test_a_local_yaku_is_taken_on_trust_but_must_be_paid_rightly(claims, paid):
    records = riichi_ron(paid=paid)
    hule = records[-1]["data"]
    hule["hules"][0] |= claims
    record = read_one(game(*records))
    assert "local yaku" in record.remarks[0]
    assert codes(record) == []
    for to in ("mjai", "tenhou-json", "paifu"):
        (again,) = parsers.read_bytes(parsers.dumps(record, to))
        assert (codes(again), again.remarks) == ([], record.remarks)
    hule["delta_scores"][1] += 100
    assert codes(read_one(game(*records))) == ["wrong-payment"]


def test_drawn_hands():
    players = [{}, {"tingpai": True, "hand": ["1m"]}, {}, {}]
    scores = [{"delta_scores": [-4000, 8000, -2000, -2000]}, {"delta_scores": [0, 1, 0, -1]}, {}]
    draw = events(deal(), entry("NoTile", liujumanguan=True, players=players, scores=scores))[-1]
    assert (draw.reason, draw.ready) == (DrawReason.NAGASHI_MANGAN, (1,))
    assert draw.deltas == (-4000, 8001, -2000, -2001)
    abort = events(deal(), entry("LiuJu", type=1))[-1]
    assert (abort.reason, abort.seats) == (DrawReason.NINE_TERMINALS, (0,))


def test_three_players():
    hands = ("19m45699p23789s47z", "19m147p1588s1234z", "19m258p2669s1234z")
    config = {"mode": {"mode": 11}, "meta": {"mode_id": 21}}
    record = read_one(game(deal(hands, 35000), entry("BaBei"), config=config))
    assert (record.rules.seats, record.rules.length) == (3, Length.EAST)
    assert record.hands[0].events[-1] == Bonus(0, NORTH)
    assert codes(record) == []


def test_a_friendly_room_states_its_points_and_red_fives():
    detail = {"init_point": 30000, "fandian": 35000, "dora_count": 4}
    config = {"mode": {"mode": 1, "detail_rule": detail}, "meta": {"room_id": 1}}
    record = read_one(game(*riichi_ron(30000), config=config))
    rules = record.rules
    assert (rules.start_points, rules.target_points, rules.red_fives) == (30000, 35000, (1, 2, 1))
    assert not rules.open_tanyao
    assert codes(record) == []


def test_a_contest_that_states_nothing_is_not_blamed_for_its_settings():
    config = {"mode": {"mode": 2}, "meta": {"contest_uid": 7}}
    assert codes(read_one(game(*riichi_ron(30000, 12000), config=config))) == []


def contest(**more):
    usual = "yifa biao_dora li_dora gang_biao_dora gang_li_dora helelianzhuang tingpailianzhuang"
    detail = {f"have_{name}": True for name in usual.split()} | {"init_point": 25000}
    detail |= {"liqibang_value": 1000, "changbang_value": 300}
    detail |= {"noting_fafu_1": 1000, "noting_fafu_2": 1500, "noting_fafu_3": 3000} | more
    return {"mode": {"mode": 2, "detail_rule": detail}, "meta": {"contest_uid": 7}}


def test_a_contest_that_states_its_switches_is_held_to_them():
    config = contest(have_qieshangmanguan=True, have_toutiao=True)
    record = read_one(game(*riichi_ron(), config=config))
    assert (record.rules.multiple_ron, record.rules.four_winds) == ("head-bump", False)
    assert codes(record) == ["wrong-value"]
    with pytest.raises(ReadError, match="plays without dora"):
        read(game(*riichi_ron(), config=contest(have_biao_dora=False)))


def test_an_event_mode_is_refused_by_name_and_the_other_files_load(tmp_path):
    exchange = game(deal(), entry("ChangeTile"))
    for name, document in zip("abc", (game(deal()), exchange, game(deal())), strict=True):
        (tmp_path / f"{name}.json").write_text(json.dumps(document))
    first, refused, third = parsers.read_all(tmp_path)
    assert len(first.hands) == len(third.hands) == 1
    assert re.search(r"b\.json: record 2: 'RecordChangeTile'.*event modes", str(refused))
    with pytest.raises(ReadError, match=r"event mode \(dora3_mode\)"):
        read(game(deal(), config={"mode": {"mode": 1, "detail_rule": {"dora3_mode": 1}}}))


@pytest.mark.parametrize("data", ["CgVoZWxsbw==", {"data": {"records": ["CgVoZWxsbw=="]}}, None])
def test_a_record_that_is_still_encoded_says_so(data):
    with pytest.raises(ReadError, match="still encoded"):
        read({"head": {}, "data": data})
