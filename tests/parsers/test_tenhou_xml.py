import datetime
import random

import pytest
from msgspec.structs import replace

import analyzer
import parsers
import sample_logs
from parsers.formats.tenhou import xml_tokens
from parsers.formats.tenhou.lobby import lobby_rules
from parsers.formats.tenhou.meld_codes import decode_declaration
from parsers.formats.tenhou.xml import SIMULATED
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, MeldKind
from parsers.model.tiles import parse_tile, parse_tiles
from parsers.reading import parse_source
from parsers.sources import Source

pytestmark = pytest.mark.slow

TEXT = next(s for s in sample_logs.SAMPLES if s.file == "tenhou.xml").read_bytes().decode()
PLAIN = TEXT.replace(SIMULATED, "")  # as Tenhou writes: no comments
SOUTH, EAST_ONLY, THREE = 0xA9, 0xE1, 0xB9


def read(text, name="game.xml"):
    (record,) = parsers.read_bytes(text, name)
    return record


def call(kind, tile, own, source):
    return Call(1, kind, parse_tile(tile), parse_tiles(own), source)


@pytest.mark.parametrize(
    ("code", "move"),
    [
        (32831, call(MeldKind.CHOW, "6p", "45p", 0)),
        (43049, call(MeldKind.PUNG, "2z", "22z", 2)),
        (34051, call(MeldKind.KONG, "7z", "777z", 0)),
        (42002, AddedKong(1, parse_tile("1z"))),
        (31520, Bonus(1, parse_tile("4z"))),
        (17664, ConcealedKong(1, parse_tiles("9999p"))),
        (16 << 8, ConcealedKong(1, parse_tiles("0555m"))),
    ],
)
def test_meld_codes(code, move):
    assert decode_declaration(1, code, (1, 1, 1)) == move


def test_leaving_and_coming_back_change_nothing():
    noisy = TEXT.replace("<INIT", '<BYE who="1"/><UN n1="%58"/><INIT')
    assert read(noisy) == read(TEXT)


def test_a_log_as_tenhou_writes_it_is_not_parsed(monkeypatch):
    parsed = read(PLAIN.replace("/><", "/>\n<"))
    monkeypatch.delattr(xml_tokens, "parse")
    assert read(PLAIN) == parsed


@pytest.mark.parametrize(
    "stray",
    [
        *"<>/\"'& \n\x01,-0=]é",
        *("&#49;", "/><", "<T5/>", "<T5 />", "<X><T1/><T2/></X>", "<!-- /><T1/>< -->"),
        *(' who="1"', ' xmlns="u"'),
    ],
)
def test_splitting_gives_what_parsing_gives(stray, monkeypatch):
    def outcome(text):
        games = parse_source(Source("game.xml", text.encode()))
        return [game.message if isinstance(game, parsers.ReadError) else game for game in games]

    hand = PLAIN[: PLAIN.index("<INIT", PLAIN.index("<INIT") + 1)] + "</mjloggm>"
    places = [*range(25), *random.Random(stray).sample(range(len(hand)), 60)]
    texts = [hand[:at] + stray + hand[at:] for at in places]
    split = [*map(outcome, texts)]
    monkeypatch.setattr(xml_tokens, "split", xml_tokens.parse)
    assert split == [*map(outcome, texts)]


def test_the_file_name_gives_the_date_and_the_era():
    record = read(TEXT, "logs/2017060214gm-00a9-0000-40a46a1c&tw=1.mjlog")
    assert record.date == datetime.datetime(2017, 6, 2, 14)
    assert (record.rules.round_scores, record.other_rules) == (True, ())


@pytest.mark.parametrize(
    ("day", "room", "setting", "before", "after"),
    [
        ((2022, 1, 21), SOUTH, "round_scores", True, False),
        ((2010, 6, 1), SOUTH, "tenpai_yame", False, True),
        ((2009, 8, 1), EAST_ONLY, "uma", (10, 5, -5, -10), (20, 10, -10, -20)),
        ((2009, 8, 1), THREE, "uma", (20, 0, -20), (20, 0, -20)),
        ((2009, 7, 4), SOUTH, "extension", "unlimited", "one-wind"),
        ((2007, 11, 29), SOUTH, "swap_calls", True, False),
        ((2007, 7, 17), SOUTH, "red_fives", (1, 2, 1), (1, 1, 1)),
        ((2007, 3, 1), SOUTH, "two_han_from_honba", 5, 0),
    ],
)
def test_eras(day, room, setting, before, after):
    def allowed(days_later):
        lobby = lobby_rules(room, day=datetime.date(*day) + datetime.timedelta(days_later))
        return {getattr(rules, setting) for rules in (lobby.rules, *lobby.other_rules)}

    assert [allowed(-1), allowed(0), allowed(1)] == [{before}, {before, after}, {after}]


def test_without_a_date_any_era_is_accepted_that_the_log_can_be_from():
    assert any(rules.swap_calls for rules in lobby_rules(SOUTH).other_rules)
    modern = read(TEXT)
    assert any(rules.round_scores for rules in modern.other_rules)
    assert not any(rules.swap_calls for rules in modern.other_rules)


def test_room_bits_and_custom_lobbies():
    plain = lobby_rules(SOUTH | 0x6).rules
    assert (plain.red_fives, plain.open_tanyao) == ((0, 0, 0), False)
    custom = lobby_rules(SOUTH, 1, "00002002,1,,,30000,30000,30000" + "," * 14 + ",5,-5,-15" * 5)
    rules = custom.rules
    assert (rules.kiriage, rules.multiple_ron, rules.double_wind_pair_fu) == (True, "head-bump", 2)
    assert (rules.start_points, rules.uma) == (30_000, (15, 5, -5, -15))
    assert "uma" in lobby_rules(SOUTH, 10_011).unstated


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("<INIT", "<T999/><INIT", "<T999>"),
        ('seed="0,0,0,', 'seed="0,x,0,', "seed"),
        ('oya="0" hai0', 'oya="7" hai0', "oya=7"),
        ("<INIT", "<T1/><INIT", "before the first <INIT>"),
        ("<GO", "<NO", "<GO>"),
        ("<INIT", "<<INIT", "line"),
    ],
)
def test_errors_name_file_place_and_cause(old, new, words):
    with pytest.raises(parsers.ReadError, match=r"^game\.xml: ") as error:
        read(TEXT.replace(old, new, 1))
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("old", "new"), [('seed="1,', 'seed="2,'), ('oya="1" hai0', 'oya="2" hai0')]
)
def test_the_round_and_the_dealer_are_both_checked(old, new):
    findings = analyzer.replay(read(TEXT.replace(old, new, 1))).findings
    assert [finding.code for finding in findings] == ["wrong-progression"]


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    doctype = f'<!DOCTYPE mjloggm [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    with pytest.raises(parsers.ReadError, match="XML is damaged"):
        read(doctype + TEXT[TEXT.index("<mjloggm") :].replace('n0="', 'n0="&x;', 1))


def test_real_games_lose_nothing_in_our_json(records):
    paths = sorted((records / "tenhou-xml").iterdir())
    for path in paths[::40] + [path for path in paths if "gm-" not in path.name]:
        record = parsers.read(path)
        back = read(parsers.dumps(record))
        assert replace(back, source=record.source) == record
        assert analyzer.replay(back).valid
