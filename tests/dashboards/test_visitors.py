"""What a visitor can see, and what their files can cost."""

import gzip
import io
import json
import tarfile
import threading
import zipfile
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest
from cachetools import LRUCache
from msgspec.structs import replace

import analyzer
import parsers
from analyzer import replaying
from analyzer.club.importing import import_sources
from dashboards.server import games, session, visitors
from dashboards.server.intake import Intake
from dashboards.server.long_games import parts_of
from dashboards.views import adding
from parsers import PaifuError
from parsers.limits import MEGABYTE
from parsers.options import AS_WRITTEN
from parsers.sources import unpack
from tests.conftest import ROOT
from tests.dashboards.shell import PASSWORD, errors, opened, sound, start

pytestmark = pytest.mark.slow

SAMPLE = (ROOT / "sample_logs" / "chombo.json").read_bytes()


def lengthened(hands, **fields):
    game = json.loads(SAMPLE)
    return json.dumps(game | {"hands": game["hands"][:1] * hands} | fields).encode()


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def upload(*files, visitor=True):
    given = [(f"file {number}", data) for number, data in enumerate(files)]
    intake = Intake(partial(adding._unpacked, given, visitor), AS_WRITTEN, None, visitor=visitor)
    intake.wait(None)
    return intake


def board(page):
    return json.loads(page.get("bidi_component")[0].proto.json)


@pytest.fixture
def club(monkeypatch, tmp_path):
    monkeypatch.setattr(session.st, "context", SimpleNamespace(cookies={}, url=None))
    monkeypatch.setattr(visitors, "ration", visitors.Ration())
    return start(monkeypatch, tmp_path, shared=True)


def test_a_removed_game_opens_only_for_the_organiser(club):
    assert board(opened("replay", game="club-1"))["game"]["players"][0] == "Aiko"
    club.games.remove(1)
    page = opened("replay", game="club-1")
    assert not page.get("bidi_component")
    assert "not open here" in page.info[0].value

    club.settings.set_password(PASSWORD)
    session.st.context.cookies["paifu_pass_"] = session._sign_ins.sign_in(club, PASSWORD)
    assert board(opened("replay", game="club-1"))["game"]["players"][0] == "Aiko"


@pytest.mark.parametrize("shared", [True, False])
def test_only_the_organiser_sees_the_files_that_could_not_be_read(monkeypatch, tmp_path, shared):
    folder = tmp_path / "private"
    folder.mkdir()
    (folder / "game.json").write_bytes(SAMPLE)
    (folder / "diary.txt").write_text("Dear diary")
    start(monkeypatch, tmp_path, shared=shared, paths=[str(folder)])
    sent = "".join(each.proto.json for each in opened("games").get("bidi_component"))
    assert "file-" in sent
    assert ("private" in sent, "diary" in sent) == (not shared, not shared)


@pytest.mark.parametrize("name", ["many-rule-sets.json.gz", "long-games.zip"])
def test_a_visitors_endless_game_is_refused_before_it_is_refereed(club, monkeypatch, name):
    monkeypatch.setattr(replaying, "referee_game", None)
    lines = upload((ROOT / "tests" / "fixtures" / "long" / name).read_bytes()).lines
    assert {line.details for line in lines} == {("is longer than a visitor's game may be",)}


def test_a_long_game_is_tried_under_only_so_many_rule_sets(monkeypatch):
    others = [{"honba_points": 3 * points} for points in range(200)]
    (record,) = parsers.read_bytes(lengthened(500, other_rules=others))
    first = analyzer.replay(replace(record, other_rules=()))
    tried = []
    monkeypatch.setattr(replaying, "referee_game", lambda family, _: tried.append(family) or first)
    assert "of its 200 alternative rule sets" in analyzer.replay(record).unchecked[0]
    assert 1 < len(tried) < 12

    tried.clear()
    analyzer.replay(replace(record, hands=record.hands[:12]))
    assert len(tried) == 201


def test_a_visitors_file_is_measured_unpacked(club):
    padded = SAMPLE + b" " * (10 * MEGABYTE)
    workbook = zipped({"[Content_Types].xml": padded})
    lines = upload(padded, gzip.compress(padded), zipped({"a": padded}), workbook, SAMPLE).lines
    assert ["more than 10 MB" in line.details[0] for line in lines] == [True] * 4 + [False]
    assert upload(gzip.compress(padded), visitor=False).lines[0].verdict == "Opened"


def test_the_archives_of_one_upload_share_one_allowance(club, monkeypatch):
    monkeypatch.setattr(visitors, "UNPACKED_BYTES", 3 * MEGABYTE)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        litter = tarfile.TarInfo(".DS_Store")
        litter.size = 2 * MEGABYTE
        tar.addfile(litter, io.BytesIO(bytes(litter.size)))
    first, second = upload(packed.getvalue(), packed.getvalue()).lines
    assert "holds no files" in first.details[0]
    assert "limit of 3 MB" in second.details[0]


def test_an_upload_ends_with_its_turn(club, monkeypatch):
    monkeypatch.setattr(visitors, "ration", visitors.Ration(used=count(0, 4).__next__))
    intake = upload(*[SAMPLE] * 10)
    assert len(intake.lines) == 3
    assert "Give fewer at a time" in str(intake.error)


def test_all_visitors_together_get_half_a_core():
    time = SimpleNamespace(now=0, used=0)
    ration = visitors.Ration(lambda: time.now, lambda: time.used)
    while time.now < 3600:
        try:
            with ration.turn():
                time.used += 10
                time.now += 10
        except PaifuError:
            time.now += 1
    assert 1800 <= time.used <= 1800 + 60 + 10


def test_only_a_few_visitors_wait_with_their_files(club, monkeypatch):
    monkeypatch.setattr(visitors.ration, "_places", threading.Semaphore(1))
    with visitors.ration.turn():
        assert "busy" in str(upload(SAMPLE).error)
    assert upload(SAMPLE).error is None


def test_reviewing_a_visitors_game_is_rationed_and_the_clubs_are_not(club, monkeypatch):
    (line,) = upload(lengthened(1, title="Not reviewed yet")).lines
    monkeypatch.setattr(visitors.ration, "_places", threading.Semaphore(0))
    assert "busy" in errors(opened("replay", game=line.key))[0]
    assert board(opened("replay", game="club-2"))["game"]["players"][0] == "Dara"


def test_games_that_are_looked_at_are_kept_by_their_size(club, monkeypatch):
    kept = LRUCache(30_000, games._looked_at.getsizeof)
    monkeypatch.setattr(games, "_looked_at", kept)
    lines = upload(*(lengthened(20, title=str(number)) for number in range(30))).lines
    assert 20_000 < sum(map(len, kept.values())) <= 30_000
    assert games.find_replay(lines[0].key, visitor=True) is None
    assert games.find_replay(lines[-1].key, visitor=True).record.title == "29"


def test_a_stored_game_of_any_length_is_reviewed_a_part_at_a_time(club, monkeypatch):
    monkeypatch.setattr("dashboards.server.long_games._MOST_EVENTS", 300)
    (added,) = import_sources(club, unpack(lengthened(20), "long.json"), jobs=1)
    whole = club.games.replay(added.game)
    parts = parts_of(whole.record)
    assert [hand for part in parts for hand in part] == list(range(20))

    page = opened("replay", game=f"club-{added.game}", hand=str(parts[1][1]))
    sent = board(page)
    assert (sent["game"]["firstHand"], sent["start"]["hand"]) == (parts[1][0], 1)
    assert len(sent["game"]["hands"]) == len(parts[1]) < 10
    fouls = [note["hand"] for note in sent["game"]["notes"] if note["grade"] == "foul"]
    assert fouls == [f.hand - parts[1][0] for f in whole.findings if f.hand in parts[1]] != []
    assert sent["game"]["standing"] is None

    sent = board(sound(page.selectbox[0].set_value(parts[-1]).run()))
    assert sent["game"]["firstHand"] == parts[-1][0]
    assert sent["game"]["standing"]["scores"] == list(whole.standing.scores)
