import datetime
import json
import time
from functools import partial

import pytest
from msgspec.structs import replace

from analyzer.club.kinds import GameKind
from analyzer.club.pages.links import ClubGame, club_game
from analyzer.club.season import Season
from dashboards.components.lists import entries
from dashboards.server import games, upkeep
from dashboards.server.intake import Intake
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.sources import unpack
from tests.dashboards.shell import SHEET, labelled, opened, sound, start
from tests.dashboards.test_visitors import board
from tests.simulated import simulated

pytestmark = pytest.mark.slow

SAMPLES = {sample.file: sample.read_bytes() for sample in games.samples().values()}
HEADER = SHEET.splitlines()[0]


@pytest.fixture
def club(monkeypatch, tmp_path):
    return start(monkeypatch, tmp_path)


def take(club, files, options=AS_WRITTEN):
    def found():
        return (source for name, data in files.items() for source in unpack(data, name))

    intake = Intake(found, options, club)
    intake.wait(None)
    return intake


find = partial(games.find_replay, visitor=False)


def samples(*names):
    return {name: SAMPLES[name] for name in names}


def rows(page):
    return json.loads(page.get("bidi_component")[0].proto.json)["games"]


def test_each_file_gets_a_plain_outcome_and_trouble_comes_first(club):
    link = b"https://tenhou.net/0/?log=2024010112gm-00a9-0000-0123abcd&tw=1"
    files = samples("chombo.json", "furiten-ron.json", "furiten-ron.xml") | {"link.txt": link}
    intake = take(club, files)
    unreadable, foul, added, again = intake.by_urgency()
    assert intake.summary() == "Unreadable: 1 · Has findings: 1 · Added: 1 · Already there: 1"
    assert "save the page" in unreadable.details[0]
    assert "furiten" in foul.details[-1]
    assert again.key == foul.key
    assert find(added.key).valid


def test_a_sheet_to_look_at_points_to_the_page_and_not_to_a_flag(club):
    sheet = {"s.csv": f"{HEADER}\n01/02/2026,A,30000,B,30000,C,31000,D,29000".encode()}
    (line,) = take(None, sheet).lines
    assert "01/02/2026" in line.details[0] and "under “Score sheets”" in line.details[1]
    assert "--" not in line.details[0]
    (line,) = take(None, sheet, ReadOptions(day_first=False)).lines
    assert find(line.key).record.date == datetime.datetime(2026, 1, 2)


def test_a_game_that_is_only_looked_at_has_a_lasting_key_and_enters_no_club(club):
    (first,), (again,) = (take(None, {name: SAMPLES["tenhou.xml"]}).lines for name in "ab")
    assert first.key == again.key
    assert find(first.key).valid
    assert club.games.count() == 2


def test_a_club_that_refuses_ends_the_intake_with_its_reason(club):
    club.path.chmod(0o444)
    intake = take(club, samples("chombo.json"))
    assert "read-only" in str(intake.error)
    assert intake.summary() == "Not read: 1 file"


def test_a_clubs_key_follows_corrections_and_outlasts_removal(club):
    assert find("club-1").record.players[0] == "Aiko"
    club.games.correct(1, players=["Ai", "Benoît", "Chen", "Dara"])
    club.games.remove(1)
    assert find("club-1").record.players[0] == "Ai"
    assert club_game("demo-12") == ClubGame(12, demo=True)
    for key in ("club-3", "club-", "club--1", "club-" + "9" * 30, "sample-../LICENSE", ""):
        assert find(key) is None


@pytest.mark.parametrize(
    ("text", "filters", "found"),
    [
        ("", {}, [2, 1, 3]),
        ("benoit DARA", {}, [1]),
        ("benoit 絵美", {}, []),
        ("aiko99", {}, [2, 1]),
        ("october", {}, [2]),
        ("2026-09", {}, [1]),
        ("", {"kind": GameKind.HONG_KONG}, []),
        ("", {"season": Season("Ends that day", None, datetime.date(2026, 9, 3))}, [1]),
        ("", {"mark": "With findings"}, [3]),
        ("chen", {"mark": "Full logs"}, []),
    ],
)
def test_search_and_filters(club, text, filters, found):
    take(club, samples("furiten-ron.json"))
    club.members.merge("Aiko", ["aiko99"])
    matches = entries.matching(
        entries.of_club(club, demo=False), text, club.members.all(), **filters
    )
    assert [entry.game.id for entry in matches] == found


def test_the_list_is_paged_and_narrowed(monkeypatch, tmp_path):
    days = (f"2026-03-{day:02},A{day},30000,B,30000,C,31000,D,29000" for day in range(1, 26))
    start(monkeypatch, tmp_path, sheet="\n".join([HEADER, *days]))
    page = opened("games")
    assert [row["day"] for row in rows(page)] == [f"{day} Mar 2026" for day in range(25, 5, -1)]
    (row,) = rows(sound(labelled(page.text_input, "Search").set_value("a25").run()))
    assert row["seats"][0] == {"name": "C", "place": 1, "score": "31,000", "result": "+16.0"}


def test_reviews_are_filled_in_behind_the_page_and_only_once(club):
    take(club, samples("furiten-ron.json"))
    upkeep.keep_up(club)
    assert upkeep.is_busy(club)
    while upkeep.is_busy(club):
        time.sleep(0.05)
    assert club.reviews.stored(3).notes
    upkeep.keep_up(club)
    assert not upkeep.is_busy(club)


@pytest.mark.parametrize(
    ("name", "query"),
    [("games", {}), ("replay", {"game": "club-1"}), ("club", {}), ("player", {"name": "A\u202eb"})],
)
def test_a_character_that_reverses_the_line_is_spelt_out(monkeypatch, tmp_path, name, query):
    club = start(monkeypatch, tmp_path, sheet=None)
    game = json.loads(SAMPLES["typed.json"]) | {"players": ["A\u202eb", *"BCD"], "title": "\u202e"}
    take(club, {"\u202e.json": json.dumps(game).encode()})
    club.settings.set_name("Club\u202e")
    page = opened(name, **query)
    components = [json.loads(each.proto.json or "0") for each in page.get("bidi_component")]
    shown = [
        json.dumps(components, ensure_ascii=False),
        *(each.proto.body for each in (*page.get("html"), *page.subheader)),
        *(option for each in page.selectbox for option in each.options),
    ]
    assert "u202eb" in "".join(shown)
    assert "\u202e" not in "".join(shown)


def test_a_replay_opens_on_the_seat_of_whoever_is_in_every_log(club):
    for seed, players in enumerate([("A", "B", "Me", "C"), ("D", "Me", "E", "F")], 1):
        added = club.add_record(replace(simulated(seed=seed), players=players))
    assert board(opened("replay", game=f"club-{added.game}"))["start"]["seat"] == 1
    assert board(opened("replay", game=f"club-{added.game}", seat="3"))["start"]["seat"] == 3
