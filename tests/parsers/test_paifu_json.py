import datetime
import json
import re

import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import parsers
from parsers.errors import ReadError
from parsers.formats.paifu.moves import parse_move
from parsers.formats.paifu.schema import schema_text
from parsers.model import events as ev
from parsers.model.record import Contradiction, Depth, Hand, Opinion, Rated, Record
from parsers.model.rules.presets import PRESETS
from parsers.model.tiles import HIDDEN, parse_tile, parse_tiles
from tests.analyzer.typed import parse_moves
from tests.conftest import ROOT
from tests.parsers.samples import XML, doc_blocks, one, text_in, typed

pytestmark = pytest.mark.slow

EXAMPLES = doc_blocks("json-format.md", "json")
SCHEMA = jsonschema.Draft202012Validator(json.loads(schema_text()))
DEAL = {"deal": ["123m45699p23789s", "147m147p158s1234z", "258m258p269s1234z", "369m369p367s1234z"]}


def every_field(struct, **fields):
    """A field added to the model fails here until the round trip covers it."""
    assert set(fields) == set(struct.__struct_fields__)
    return st.builds(struct, **fields)


def some(item, least=0, most=3, **options):
    return st.lists(item, min_size=least, max_size=most, **options).map(tuple)


def maybe(strategy):
    return st.none() | strategy


def games(rules):
    seat, tile = st.integers(0, rules.seats - 1), st.integers(0, HIDDEN)
    text, count, kind = st.text(max_size=6), maybe(st.integers(0, 99)), st.sampled_from(ev.MeldKind)
    tiles, group, seats = maybe(some(tile)), some(tile, 3, 4), maybe(some(seat, unique=True))

    def each(item):
        return some(item, rules.seats, rules.seats)

    points = maybe(each(st.integers(-99_000, 99_000)))
    meld = every_field(
        ev.Meld, kind=kind, tiles=group, called=maybe(tile), source=maybe(seat), added=maybe(tile)
    )
    outcome = st.one_of(
        every_field(
            ev.Win,
            **dict.fromkeys(("ura", "indicators", "concealed"), tiles),
            **dict.fromkeys(("han", "fu", "points"), count),
            seat=seat,
            source=seat,
            tile=maybe(tile),
            melds=maybe(some(meld)),
            patterns=maybe(some(st.tuples(st.just("dora") | st.text("x 1?", max_size=4), count))),
            liable=maybe(seat),
            deltas=points,
            scores=points,
        ),
        every_field(
            ev.NoWin,
            reason=maybe(st.sampled_from(ev.DrawReason)),
            seats=seats,
            ready=seats,
            shown=maybe(each(tiles)),
            deltas=points,
            scores=points,
        ),
        every_field(
            ev.Penalty,
            seat=seat,
            kind=st.sampled_from(ev.PenaltyKind),
            reason=text,
            deltas=points,
            deduction=count,
        ),
    )
    move = st.one_of(
        *(every_field(plain, seat=seat, tile=tile) for plain in (ev.Draw, ev.AddedKong, ev.Bonus)),
        every_field(
            ev.Discard, seat=seat, tile=tile, drawn=maybe(st.booleans()), riichi=st.booleans()
        ),
        every_field(
            ev.Call,
            seat=seat,
            kind=st.sampled_from(list(ev.MeldKind)[:3]),
            tile=tile,
            own=some(tile, 2, 3),
            source=maybe(seat),
        ),
        every_field(ev.ConcealedKong, seat=seat, tiles=group),
        every_field(ev.Indicator, tile=tile),
        every_field(ev.LostClaim, seat=seat, kind=maybe(kind)),
    )
    deal = every_field(ev.Deal, hands=each(some(tile, 13, 14)), indicator=maybe(tile))
    played = st.builds(
        lambda *parts: sum(parts, ()), st.tuples(deal), some(move, 0, 8), some(outcome)
    )
    hand = every_field(
        Hand,
        opinions=st.sampled_from([(), (Opinion(3, 1, (Rated("0p", 0.9), Rated("riichi", 0.1))),)]),
        contradiction=st.none()
        | every_field(
            Contradiction,
            code=st.sampled_from(["wrong-payment", "tile-not-held"]),
            event=st.integers(0, 99),
            seat=st.sampled_from([None, 0, 2]),
            message=st.just("The log disagrees with itself."),
        ),
        events=played | some(outcome),
        wind=maybe(st.integers(0, 5)),
        dealer=maybe(seat),
        honba=count,
        sticks=count,
        scores=points,
        dice=maybe(some(st.integers(1, 6))),
        wall=tiles,
        riichi=seats,
    )
    return every_field(
        Record,
        rules=st.just(rules),
        players=each(text),
        hands=some(hand),
        finished=maybe(st.booleans()),
        final_scores=points,
        final_results=maybe(each(st.floats(-999, 999))),
        results_stand=st.booleans(),
        places=maybe(each(st.integers(1, 3))),
        deductions=points,
        date=maybe(st.datetimes()),
        title=text,
        game_id=text,
        simulated=st.booleans(),
        reviewer=st.sampled_from(["", "Mortal"]),
        other_rules=some(st.sampled_from([r for r in ALL_RULES if _alike(r, rules)])),
        unstated=some(text),
        remarks=some(text),
        source=st.just(""),
        rows=st.just(()),
        tab=st.just(""),
        notes=st.just(()),
        leftover_sticks=st.integers(0, 9),
    )


def _alike(rules, other):
    return type(rules) is type(other) and rules.seats == other.seats


ALL_RULES = [*PRESETS.values(), parsers.preset("tenhou-sanma"), parsers.preset("ema-sanma")]


@settings(max_examples=100, derandomize=True, deadline=None, suppress_health_check=HealthCheck)
@given(st.one_of([games(rules) for rules in ALL_RULES]))
def test_any_record_comes_back_exactly_and_fits_the_schema(record):
    data = parsers.dumps(record)
    assert one(data) == record
    assert parsers.dumps(one(data)) == data
    SCHEMA.validate(json.loads(data))


def test_real_games_of_every_format_come_back_exactly(records):
    paths = [path for folder in records.iterdir() for path in sorted(folder.glob("*"))[::60]]
    found = [game for game in parsers.read_all(paths) if isinstance(game, Record)]
    assert len(found) > 50
    for game in found:
        assert one(parsers.dumps(game)) == replace(game, source=""), game.source


def test_the_published_schema_is_current_and_strict():
    assert (ROOT / "docs" / "paifu.schema.json").read_text(encoding="utf-8") == schema_text()
    jsonschema.Draft202012Validator.check_schema(SCHEMA.schema)
    assert SCHEMA.is_valid(json.loads(EXAMPLES[0]))
    for wrong in (typed(player=[]), typed(paifu=2), typed(rules={"preset": "ema", "ties": "x"})):
        assert not SCHEMA.is_valid(json.loads(wrong))


def test_the_manuals_examples_cover_every_depth():
    depths = [one(example).depth for example in EXAMPLES]
    assert depths == [Depth.MOVES, Depth.HANDS, Depth.TOTALS, Depth.MOVES]


def test_an_events_index_is_its_number_and_a_turn_is_a_line():
    text = text_in("paifu")
    assert json.loads(text)["hands"][0]["events"][3] == "1 pung 2z 22z from 0"
    assert isinstance(one(XML).hands[0].events[3], ev.Call)
    assert '\n        "2 draw 4s", "2 discard 4s drawn",\n' in text
    assert max(map(len, text.splitlines())) <= 100


def test_a_stored_game_does_not_move_with_its_preset(monkeypatch):
    data = parsers.dumps(one(typed(rules="ema")))
    monkeypatch.setitem(PRESETS, "ema", replace(PRESETS["ema"], kiriage=False))
    assert one(data).rules.kiriage
    assert not one(typed(rules="ema")).rules.kiriage


def test_any_letter_case_and_spacing():
    text = text_in("paifu")
    loud = re.sub(r"(\d)([MPSZ])", r"\1 \2 ", text.upper().replace("_", " "))
    loud = loud.replace("TRUE", '"Yes"').replace("FALSE", "false")
    assert one(loud) == replace(one(text), players=("雀士", "すずめ", "CY", "DI"))


def test_full_width_letters_and_whole_numbers_with_a_point():
    events = [DEAL, "Ｓ　ｄｒａｗ　５ｍ", {"ｗｉｎ": 1.0, "tile": "５ｍ"}]
    rules = {"preset": "ｅｍａ", "seats": 4.0}
    wide = one(typed(rules=rules, hands=[{"round": "東２局", "events": events}]))
    plain = {"wind": "East", "dealer": 1, "events": [DEAL, "2 draw 5m", "1 win 5m"]}
    assert wide == one(typed(rules="ema", hands=[plain]))


def test_three_players_get_the_three_player_form():
    assert one(typed(players=list("ABC"))).rules == parsers.preset("tenhou-sanma")


def test_numbers_and_dates_as_people_type_them():
    game = one(typed(date="March 25, 2024", final_scores=["41,200", 30800.0, "−500", "+28500"]))
    assert game.date == datetime.datetime(2024, 3, 25)
    assert game.final_scores == (41200, 30800, -500, 28500)


def test_winds_are_those_of_the_hand():
    win = {"win": "South", "from": "E", "deltas": {"E": -1000, "S": 1000, "W": 0, "N": 0}}
    scores = {"S": 2, "E": 1, "N": 4, "W": 3}
    game = one(typed(hands=[{"round": "south 4", "events": [win]}], final_scores=scores))
    assert game.hands[0] == Hand(
        wind=1, dealer=3, events=(ev.Win(0, 3, deltas=(1000, 0, 0, -1000)),)
    )
    assert game.final_scores == (1, 2, 3, 4)


def test_a_dealers_fourteen_tiles_are_thirteen_and_a_draw():
    fourteen = {"deal": [DEAL["deal"][0] + "7z", *DEAL["deal"][1:]]}
    short = one(typed(hands=[{"events": [fourteen, "E discard 7z"]}]))
    assert short == one(typed(hands=[{"events": [DEAL, "0 draw 7z", "0 discard 7z"]}]))
    misdealt = one(typed(hands=[{"events": [fourteen, "0 draw 1m"]}]))
    assert len(misdealt.hands[0].events[0].hands[0]) == 14


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("E cuts 5 P tsumogiri", "0 discard 5p drawn"),
        ("0 discard 5p, W pon", "0 discard 5p, 2 pung 5p 55p"),
        ("0 discard 0p, 2 pon 0p", "0 discard 0p, 2 pung 0p 55p"),
        ("0 discard 5p, 2 pon 055p", "0 discard 5p, 2 pung 5p 05p"),
        ("0 discard 5p, south chii 4p 5p 6p", "0 discard 5p, 1 chow 5p 46p"),
        ("0 discard 5p, 1 chii 5p 4p 6p", "0 discard 5p, 1 chow 5p 46p"),
        ("0 discard 5p, 1 chii 46p", "0 discard 5p, 1 chow 5p 46p"),
        ("0 discard 7z, 2 kan 7777z", "0 discard 7z, 2 kong 7z 777z"),
        ("0 draw 7z, 0 kan 7z", "0 draw 7z, 0 concealed_kong 7777z"),
        ("0 Concealed Kan 7z", "0 concealed_kong 7777z"),
        ("0 pung 5p 55p, 0 draw 0p, 0 kan 5550p", "0 pung 5p 55p, 0 draw 0p, 0 added_kong 0p"),
        ("0 pung 5p 55p, 0 draw 0p, 0 kan 0p", "0 pung 5p 55p, 0 draw 0p, 0 added_kong 0p"),
        ("1 kita, dora 3m", "1 bonus 4z, indicator 3m"),
        ("0 riichi 1m, 1 ron, 2 win", "0 riichi 1m, 1 win from 0, 2 win from 0"),
        ("0 kakan 1m, 1 wins 1m", "0 added_kong 1m, 1 win 1m from 0"),
        ("3 draw 1m, 3 win, 3 tsumo", "3 draw 1m, 3 win from 3, 3 win from 3"),
    ],
)
def test_short_moves(short, full):
    assert parse_moves(short) == parse_moves(full)


def test_what_moves_mean():
    call = ev.Call(2, ev.MeldKind.CHOW, parse_tile("4p"), parse_tiles("06p"), 1)
    assert parse_move("2 chow 4p 06p from 1") == call
    assert parse_move("1 riichi 3s held") == ev.Discard(1, parse_tile("3s"), False, True)
    assert parse_moves("Exhaustive draw; no win; 2 dead hand; S claim ron", dealer=2) == (
        ev.NoWin(ev.DrawReason.EXHAUSTIVE),
        ev.NoWin(),
        ev.Penalty(2, ev.PenaltyKind.DEAD_HAND),
        ev.LostClaim(3),
    )


def hand(*events, **fields):
    return {"hands": [{"events": []}, {"events": list(events), **fields}]}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"paifu": 2, "novel": 1}, "paifu: this game is in version 2 of the format"),
        ({"paifu": None}, "paifu: is missing"),
        ({"rules": None}, "rules: is missing"),
        ({"player": []}, "player: there is no such key. Did you mean players?"),
        ({"Players": []}, "Players: is given twice"),
        ({"players": ["A", "B"]}, "players: has 2 entries, but 4 seats"),
        ({"rules": {"preset": "ema", "ume": []}}, "rules.ume: there is no such setting. Did you"),
        ({"other_rules": [{"seats": 3}]}, "other_rules: should be for the same game and seats"),
        ({"date": "01/02/2024"}, "date: '01/02/2024' could have the day or the month first"),
        ({"final_scores": [1, 2, "1.500", 4]}, "final_scores[2]: should be a whole number"),
        ({"final_scores": [1, 2, 10**9, 4]}, "final_scores: should be from -100,000,000"),
        ({"hands": [{"events": []}] * 501}, "hands: has more than 500 entries"),
        (hand(*["no win"] * 1001), "hands[1].events: has more than 1,000 entries"),
        (hand(round="East 5"), "hands[1].round: should be a wind and a number"),
        (hand(round="East 2", dealer=2), "hands[1].dealer: does not agree with the round"),
        (hand(wind=1), 'hands[1].wind: should be a name such as "East"'),
        (hand(dice=[7]), "hands[1].dice: should be from 1 to 6"),
        (hand(riichi=[1, 1]), "hands[1].riichi: names a seat twice"),
        (hand(DEAL, "1 dicsard 5m"), "hands[1].events[1]: in '1 dicsard 5m', there is no move"),
        (hand(DEAL, "4 draw 5m"), "hands[1].events[1]: in '4 draw 5m', '4' is not a seat"),
        (hand(DEAL, "0 draw 8z"), "hands[1].events[1]: in '0 draw 8z', there is no tile 8z"),
        (hand(DEAL, "0 draw 55m"), "hands[1].events[1]: in '0 draw 55m', one tile is needed"),
        (hand(DEAL, "E draw 5m"), "hands[1].events[1]: in 'E draw 5m', who 'e' is depends on"),
        (hand(DEAL, "0 draw 5m", "0 ron"), "hands[1].events[2]: in '0 ron', a ron is won on"),
        (hand(DEAL, "0 pung 5m 5555m"), "hands[1].events[1]: a set has three or four tiles"),
        (hand(DEAL, DEAL), "hands[1].events[1]: a hand has one deal"),
        (hand("0 draw 5m"), "hands[1].events[0]: a hand with moves has to start with its deal"),
        (hand({"win": 1}), 'hands[1].events[0]: a win needs "from"'),
        (hand({"wim": 1}), "hands[1].events[0]: an event in curly brackets needs a key"),
        (hand({"no_win": "exaustive"}), "hands[1].events[0].no_win: cannot be 'exaustive'. Did"),
        (
            hand({"win": 1, "from": 0, "melds": [{}]}),
            "hands[1].events[0].melds[0].kind: is missing",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_point_at_the_field(fields, message):
    with pytest.raises(ReadError) as caught:
        one(typed(**fields), "a.json")
    assert str(caught.value).startswith(f"a.json: {message}")
