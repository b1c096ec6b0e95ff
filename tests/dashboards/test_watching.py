"""A watched folder."""

import pytest

import parsers
from analyzer.club.store import Club
from dashboards.server.watching import Watch
from tests.simulated import simulated


@pytest.fixture
def watched(tmp_path):
    (folder := tmp_path / "logs").mkdir()
    club = Club(tmp_path / "club.sqlite", create=True)
    return Watch(f'"{folder}"', club), folder, club


def test_a_log_is_added_once_it_is_whole_and_only_once(watched):
    watch, folder, club = watched
    data = parsers.dumps(simulated())
    (folder / "game.json.crdownload").write_bytes(data[:50])
    for size in (100, 200, len(data)):
        (folder / "game.json").write_bytes(data[:size])
        watch.look()
    assert (watch.added, watch.trouble) == (0, [])
    watch.look()
    (folder / "copy.json").write_bytes(data)
    watch.look()
    watch.look()
    assert (watch.added, watch.trouble, club.games.count()) == (1, [], 1)


def test_what_cannot_be_added_is_told_and_no_link_is_fetched(watched):
    watch, folder, club = watched
    (folder / "link.txt").write_text("https://tenhou.net/0/?log=2026030120gm-0089-0000-0123abcd")
    (folder / "sheet.csv").write_text("Aiko,Ben,Chen,Dara\n40000,30000,20000,10000\n")
    watch.look()
    watch.look()
    assert [line.verdict for line in watch.trouble] == ["Unreadable", "Left out"]
    assert "Paste the replay's link" in watch.trouble[0].details[0] and not club.games.count()


def test_a_folder_that_is_not_there(watched):
    with pytest.raises(parsers.PaifuError, match="no such folder"):
        Watch(str(watched[1] / "nothing"), watched[2])
