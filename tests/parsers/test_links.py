"""Tenhou's links, against a stand-in on this computer."""

import gzip
import threading

import pytest

import parsers
from parsers import links
from parsers.limits import MAX_LINKS, MAX_XML_BYTES
from tests.cli.run import paifu
from tests.parsers.samples import XML, zipped
from tests.tenhou_mock import tenhou

ID, OTHER = "2026030120gm-0089-0000-0123abcd", "2026030221gm-0089-0000-456789ef"
LINK = f"https://tenhou.net/0/?log={ID}&tw=2"


@pytest.fixture(autouse=True)
def own_data(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)


@pytest.fixture
def site(monkeypatch):
    logs = {ID: XML.encode(), OTHER: gzip.compress(XML.encode())}
    with tenhou(logs) as (port, asked):
        monkeypatch.setenv(links.MOCK, port)
        yield logs, asked


def causes(*paths):
    return [getattr(game, "cause", None) for game in parsers.read_all(paths)]


@pytest.mark.parametrize(
    ("given", "seat"),
    [
        (LINK, 2),
        (f"http://tenhou.net/4/?log={ID.upper()}", None),
        (f"tenhou.net/3/?log={ID}&tw=0&ts=4", 0),
        (f"https://tenhou.net/0/log/?{ID}", None),
        (f"https://tenhou.net/0/log/find.cgi?log={ID}&tw=3", 3),
        (ID, None),
    ],
)
def test_a_link_is_fetched_once_and_kept(site, tmp_path, given, seat):
    record = parsers.read(given)
    assert (record.game_id, record.date.day, links.seat_in(record.source)) == (ID, 1, seat)
    assert paifu("check", given).status == 0
    assert site[1] == [f"/0/log/?{ID}"]
    assert (tmp_path / "paifu" / "tenhou" / f"{ID}.xml").read_text("utf-8") == XML


def test_a_scrambled_id():
    # Before April 2010 the first two keys apply: 1 ^ 2 ^ 0x5678, and 2 ^ 4 ^ 0x5678 ^ 0xcdef.
    assert links.link_in("2009010100gm-0089-0000-x000100020004").log.endswith("-567b9b91")
    # 3030120 mod 33 is 27.
    assert links.link_in("2026030120gm-0089-0000-x000000000000").log.endswith("-1122ecba")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_of_links(site, tmp_path, encoding):
    absent = ID.replace("0123", "9999")
    lines = ["Friday", f"1. {LINK}", LINK, absent, OTHER, "https://game.maj-soul.com/1/?paipu=x"]
    (file := tmp_path / "links.txt").write_text("\r\n".join(lines), encoding)
    *_, missing, other, soul = causes(file)
    assert "no such log" in missing and other is None and "mjai.ekyu.moe" in soul
    assert len(site[1]) == 3


def test_nothing_else_goes_online(site, tmp_path):
    (folder := tmp_path / "folder").mkdir()
    (folder / "links.txt").write_text(LINK)
    (archive := tmp_path / "links.zip").write_bytes(zipped({"links.txt": LINK}))
    (sheet := tmp_path / "sheet.csv").write_text(f"A,B,C,D,Log\n30000,30000,20000,20000,{LINK}\n")
    elsewhere = LINK.replace("tenhou.net", "not-tenhou.net")
    assert all("Paste the replay's link" in cause for cause in causes(folder, archive))
    causes(sheet, elsewhere, f"{ID}.xml", "https://tenhou.net/0/?wg=1234ABCD", LINK[:-9] + "/../x")
    with pytest.raises(parsers.ReadError):
        parsers.read_bytes(LINK)
    assert site[1] == []


@pytest.mark.parametrize(
    "text",
    [
        f"Date;A;B;C;D;Link\n2026-03-01;30000;30000;20000;20000;{LINK}\n",
        f"A,B,C,D,Link\n30000,30000,20000,20000,{LINK}\n",
        f'21:37 | 25 | 四鳳南喰赤－ | <a href="{LINK}">牌譜</a> | '
        "A(+48.0) B(+13.0) C(-21.0) D(-40.0)<br>",
    ],
    ids=["semicolons", "commas", "result lines"],
)
def test_scores_with_links_beside_them_are_read_and_not_fetched(site, tmp_path, text):
    (file := tmp_path / "results.txt").write_text(text, "utf-8")
    assert (causes(file), site[1]) == ([None], [])


def test_a_missing_file_with_a_logs_name_is_only_missing(site):
    assert (causes(f"{ID}&tw=2.mjlog"), site[1]) == (["there is no such file or folder"], [])


@pytest.mark.parametrize("between", [" ", ", "])
def test_several_ids_on_one_line(site, tmp_path, between):
    (file := tmp_path / "ids.txt").write_text(f"{ID}{between}{OTHER}")
    assert causes(file) == [None, None]


def test_too_many_links_fetch_none(site, tmp_path):
    (file := tmp_path / "links.txt").write_text(f"{LINK}\n" * (MAX_LINKS + 1))
    assert "limit" in causes(file)[0] and site[1] == []


def test_no_network_is_one_line(tmp_path, monkeypatch):
    with tenhou({}) as (port, _):
        monkeypatch.setenv(links.MOCK, port)
    (file := tmp_path / "links.txt").write_text(f"{ID}\n{OTHER}")
    run = paifu("check", file)
    assert run.status == 2 and run.err.count("cannot be reached") == 1


def redirect(request):
    request.send_response(302)
    request.send_header("Location", f"/0/log/?{OTHER}")
    request.end_headers()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b"<html>Sorry</html>", "no whole game"),
        (XML.encode()[:-30], "no whole game"),
        (b" " * (MAX_XML_BYTES + 1), "too large"),
        (redirect, "status 302"),
        (lambda _: threading.Event().wait(1), "cannot be reached"),
    ],
    ids=["a page", "cut off", "too large", "a redirect", "silence"],
)
def test_a_bad_answer_is_named_and_not_kept(site, tmp_path, monkeypatch, answer, cause):
    if cause == "cannot be reached":
        monkeypatch.setattr(links, "_SECONDS", 0.1)
    site[0][ID] = answer
    assert cause in causes(LINK)[0]
    assert len(site[1]) == 1 and not (tmp_path / "paifu").exists()
