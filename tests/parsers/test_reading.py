import gzip
import html
import json
import os
import subprocess
import sys
from itertools import product
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import parsers
from parsers import limits
from parsers.errors import ReadError, WriteError
from parsers.files import write_atomically
from parsers.model.events import Draw
from parsers.reading import read_source
from parsers.sources import Source
from parsers.text import decode
from tests.conftest import ROOT
from tests.parsers.every_format import SAMPLES
from tests.parsers.samples import FORMATS, PLAYERS, XML, one, text_in, typed

pytestmark = pytest.mark.slow

SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "two BOMs": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16LE": lambda text: text.encode("utf-16-le"),
    "UTF-16BE": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Shift-JIS": lambda text: text.encode("cp932"),
    "CRLF": lambda text: (text + "\n").replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip of UTF-16": lambda text: gzip.compress(text.encode("utf-16")),
    "code block": lambda text: f"```json\n{text}\n```\n".encode(),
    "web page": lambda text: (
        f"<!DOCTYPE html><html><head><title>Log</title><style>p {{}}</style></head>"
        f"<body><pre>{html.escape(text)}</pre></body></html>"
    ).encode(),
}


def fault(data):
    (error,) = read_source(Source("a.log", data if isinstance(data, bytes) else data.encode()))
    assert isinstance(error, ReadError)
    assert error.source == "a.log"
    assert "\n" not in str(error)
    return str(error)


@pytest.mark.parametrize("to", SAMPLES)
@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_file_gives_the_same_game_however_it_was_saved(to, save):
    text = text_in(to) if to in FORMATS else next(iter(SAMPLES[to].values()))
    assert one(text).players[0] == PLAYERS[0]
    assert one(save(text), "wrong.csv") == one(text)


@pytest.mark.parametrize(
    "text",
    [
        f'<?xml version="1.0" encoding="Shift_JIS"?>\n<!-- a <mjloggm> file -->{XML}',
        XML.replace("><", ">\n  <"),
        f"<html><body><div>{XML}</div><pre>{html.escape(XML)}</pre></body></html>",
        "<html>" + html.escape(XML).replace("&lt;", "<span>&lt;</span>").replace(" ", "&nbsp;"),
        XML.replace("<INIT", '<BYE who="1"/><INIT'),
    ],
    ids=["prolog", "indented", "XML viewer", "view source", "BYE"],
)
def test_xml_as_browsers_save_it(text):
    assert one(text) == one(XML)


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("between", ["", "\n"])
def test_several_games_in_one_file(to, between):
    games = parsers.read_bytes(between.join([text_in(to)] * 2))
    assert sum(len(game.hands) for game in games) == 2
    assert {game.hands[0] for game in games} == set(one(text_in(to)).hands)


def test_json_values_in_an_array_or_indented():
    events = [json.loads(line) for line in text_in("mjai").splitlines()]
    assert one(json.dumps(events, indent=2)) == one(text_in("mjai"))
    assert one("".join(json.dumps(event, indent=2) for event in events)) == one(text_in("mjai"))


@pytest.mark.parametrize("to", FORMATS[1:])
def test_comments_and_trailing_commas_in_json(to):
    text = text_in(to).replace("Cy", "# C, ] // y /*")
    loose = "// saved by hand\n# twice\n/* or\nso */" + text.replace('"Di"', '"Di", /* " */ ')
    assert one(f"{loose} // the end") == one(text)


def test_one_bad_game_in_a_file_costs_only_itself():
    bad, good = read_source(Source("a", f"{typed(rules='emma')}\n{typed()}".encode()))
    assert str(bad).startswith("a: game 1, rules: there is no rule set called 'emma'")
    assert good.source == "a"


@pytest.mark.parametrize(("to", "tile"), [("majsoul", '"7z"'), ("tenhou-json", "47")])
def test_so_does_one_in_another_programs_json(to, tile):
    text = next(iter(SAMPLES[to].values()))
    bad, good = read_source(Source("a", f"{text.replace(tile, '99')}\n{text}".encode()))
    assert str(bad).startswith("a: game 1, ")
    assert good.hands == one(text).hands


@pytest.mark.parametrize("encode", [str, quote, lambda text: quote(text, safe='{}[]":, ')])
def test_a_pasted_link(encode):
    text = text_in("tenhou-json").replace("Cy", "C+y & 5%").strip()
    link = f"https://tenhou.net/6/#json={encode(text)}&ts=0"
    assert one(f"Look at this: {link}") == one(text)
    assert parsers.read(link).hands == one(text).hands
    assert sum(len(game.hands) for game in parsers.read_bytes(f"{link}\n{link}")) == 2


def test_json_lines_cut_off_in_a_line_are_read_as_far_as_they_go():
    text = text_in("mjai")
    game = one(text[: text.index('"hora"') + 3])
    assert game.hands[0].events == one(text).hands[0].events[:-1]
    assert not game.finished
    assert "cut off in line" in game.remarks[-1]


def test_a_cut_off_game_after_a_finished_one_is_reported():
    line = typed(finished=True)
    game, error = read_source(Source("a", f"{line}\n{line[:30]}".encode()))
    assert game.finished
    assert str(error) == "a: line 2: the file is cut off here"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "is empty"),
        ("\ufeff \r\n", "is empty"),
        ("Dear all", "is not a game log"),
        ("[]", "is JSON, but not a game log"),
        ('{"name": "package"}', "is JSON, but not a game log"),
        ("<html><p>404</p></html>", "web page or XML with no game"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "does not hold text"),
        (b"7z\xbc\xaf'\x1c", "Unpack it first"),
        (b"\x1f\x8b\x08\0 not really gzip at all", "damaged gzip"),
        ("Club night\n\nDate;Aki;Bo\n2024-03-25;31000;29000\n", "score sheet"),
        (
            "https://tenhou.net/0/?log=2017060214gm-00a9-0000-40a46a1c&tw=2\n",
            "Paste the replay's link",
        ),
        ("https://game.mahjongsoul.com/?paipu=231014-84c1", "link to Mahjong Soul"),
        ('{"frames": []}', "keep it private"),
        ('// a note\n{"paifu": 1,\n "rules" "ema"}', "line 3, column 10: is not valid JSON"),
        ('{"paifu": 1}\n"rules": "ema"}', "line 2: 'rules' stands outside any brackets"),
        (XML.replace("<N ", "<N " + "".join(f'a{n}="" ' for n in range(200))), "100 attributes"),
        ("[Results](results.md)", "is not a game log"),
        ("<mjloggm>" + "<T1/>" * 1_000_000, "limit of 4 MB for one game"),
        ('{"finished": True}', "in lower case"),
        ("{'paifu': 1}", "line 1, column 2: JSON needs straight double quotes"),
        ('{"paifu": 1, "players": ["A", "B', "the JSON is cut off"),
        ('{"type": "a"}\n{"type" 1}\n{"type": "c"}', "line 2, column 9: is not valid JSON"),
        ('{"paifu": 1, "rules": "ema", "rules": "wrc"}', "'rules' is given twice"),
        ("[" * 100_000, "nested too deeply"),
        ("[" + "[]," * limits.MAX_JSON_CONTAINERS, "lists and objects, which is the limit"),
        ('{"paifu": ' + "9" * 5000 + "}", "thousands of digits"),
        ("<mjloggm/>" * (limits.MAX_GAMES + 1), "10,000 games"),
    ],
    ids=lambda value: str(value[:30]),
)
def test_what_is_no_game_gets_one_clear_line(data, message):
    assert message in fault(data)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("山田,佐藤,すずめ", "cp932"),
        ("雀士", "cp932"),
        ("①髙木,山田～", "cp932"),
        ("José", "cp1252"),
        ("Léa,Raphaël", "cp1252"),
        ("Renée,Müller,Søren", "cp1252"),
        ("陳大文,黃小明,李家強", "cp950"),
        ("张伟,王芳,刘洋", "gbk"),
        ("김민준,이서연,박지훈", "euc-kr"),
        ("Иван,Ольга", "cp1251"),
    ],
)
def test_code_pages_are_told_apart(text, encoding):
    sheet = f"Date,Players,Score\n2026-03-10,{text},25000\n"
    assert decode(sheet.encode(encoding)) == sheet


@pytest.mark.parametrize("text", ["é", "+AGE-", "\x1b$B0!\x1b(B", '<meta charset="gbk">雀士', "Ã©"])
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


def test_utf8_cut_off_in_a_character_loses_only_that():
    assert decode("雀士".encode()[:-1]) == "雀"


def test_an_unclear_encoding_is_not_guessed():
    sheet = "Date,Player\n2026-03-10,老陈,25000\n".encode("gbk")  # as good in EUC-KR
    assert "Save it again as UTF-8" in fault(sheet)


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_names_are_found_at_the_end_of_a_long_file(encoding):
    sheet = "2026-03-10,Ann,25000\n" * 20_000 + "2026-03-11,山田,佐藤,すずめ\n"
    assert decode(sheet.encode(encoding)) == sheet


@settings(max_examples=300, derandomize=True, database=None)
@given(st.lists(st.text(st.characters(exclude_categories=("Cs", "Cc", "Cf")))))
def test_utf8_is_read_whatever_the_names(names):
    sheet = "Date,Player\n" + "".join(f"2026-03-10,{name}\n" for name in names)
    assert decode(sheet.encode()) == sheet


def test_half_a_character_in_a_name_can_still_be_written():
    game = one(typed(players=["A\ud83d", "B", "C", "D"]))
    assert one(parsers.dumps(game)).players[0] == "A\ufffd"


def test_read_wants_exactly_one_game(tmp_path):
    (tmp_path / "a").write_text(XML)
    assert parsers.read(tmp_path) == replace(one(XML), source=str(tmp_path / "a"))
    (tmp_path / "b").write_text(XML)
    with pytest.raises(ReadError, match="more than one game"):
        parsers.read(tmp_path)


def run_python(code, folder, **environment):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **environment}
    subprocess.run([sys.executable, "-c", code], cwd=folder, env=environment, check=True)


def test_text_is_intact_in_an_ascii_locale(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "雀士.json").write_bytes(text_in("paifu").encode())
    code = (
        "import parsers; game = parsers.read('in'); parsers.write(game, 'out');"
        f"assert game.source == {'in/雀士.json'!a}"
    )
    run_python(code, tmp_path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert (tmp_path / "out").read_bytes() == text_in("paifu").encode()


def test_a_tenhou_game_imports_no_other_format(tmp_path):
    (tmp_path / "a").write_bytes(gzip.compress(XML.encode()))
    unwanted = {"parsers.archives.members", "tomllib"}
    unwanted |= {"parsers.formats.paifu", "parsers.formats.mjai"}
    run_python(
        f"import sys, parsers; parsers.read('a'); assert not {unwanted} & set(sys.modules)",
        tmp_path,
    )


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "new" / "game.json"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(WriteError, match=r"game\.json: cannot be written: No space left"):
        parsers.write(one(XML), path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_writing_keeps_links_and_permissions(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


def test_an_unknown_format_is_named():
    with pytest.raises(WriteError, match="Did you mean mjai"):
        parsers.dumps(one(XML), to="majai")


def test_the_manual_states_every_limit():
    table = (ROOT / "docs" / "reference" / "formats.md").read_text(encoding="utf-8")
    for name in dir(limits):
        value = getattr(limits, name)
        if name.endswith("_BYTES"):
            assert f" {value // limits.MEGABYTE} MB " in table, name
        elif name.startswith("MAX_"):
            assert f" {value:,} " in table, name


def _with_hand(record, **changes):
    return replace(record, hands=(replace(record.hands[0], **changes),))


def _with_events(record, count):
    deal = record.hands[0].events[0]
    return _with_hand(record, events=(deal, *[Draw(0, 0)] * (count - 1)))


def _with_hands(record, count):
    hands = (replace(record.hands[0], honba=honba) for honba in range(count))
    return replace(record, hands=tuple(hands))


def _with_rules(record, count):
    others = (
        replace(record.rules, honba_points=3 * points) for points in range(1000, 1000 + count)
    )
    return replace(record, other_rules=tuple(others))


GROWN = {
    "HANDS": _with_hands,
    "EVENTS": _with_events,
    "OTHER_RULES": _with_rules,
    "COUNT": lambda record, count: _with_hand(record, honba=count),
    "POINTS": lambda record, count: _with_hand(record, scores=(count, 0, 0, 0)),
    "TEXT": lambda record, count: replace(record, players=("é" * count, *"BCD")),
}


@pytest.mark.parametrize(
    ("limit", "to"),
    # Turns have a limit of their own in tenhou.net/6.
    sorted(set(product(GROWN, ["paifu", "mjai", "tenhou-json"])) - {("EVENTS", "tenhou-json")}),
)
def test_a_limit_is_the_same_in_every_format(limit, to):
    record, most = (
        parsers.read(ROOT / "sample_logs" / "riichi.json"),
        getattr(limits, f"MAX_{limit}"),
    )
    assert len(parsers.read_bytes(parsers.dumps(GROWN[limit](record, most), to))) == 1
    with pytest.raises(ReadError):
        parsers.read_bytes(parsers.dumps(GROWN[limit](record, most + 1), to))
