import datetime
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

import parsers
import sample_logs
from tests.cli.run import paifu
from tests.parsers.sheets import SHEETS, hands

pytest.importorskip("resource", reason="these faults are made with POSIX signals and limits")

UNFINISHED = {"finished": False, "final_scores": None, "final_results": None}


@pytest.fixture(scope="session")
def pile(tmp_path_factory):
    """Enough small games that an import takes several transactions."""
    from tests.faults.processes import GAMES

    folder = tmp_path_factory.mktemp("pile")
    for number in range(GAMES):
        day = datetime.date(2020, 1, 1) + datetime.timedelta(number)
        sheet = hands("ron,Ben,Chen,3,30,,").replace("2026-09-24", str(day))
        (folder / f"{number}.csv").write_text(sheet)
    return folder


@pytest.fixture(scope="session")
def logs(tmp_path_factory):
    """Logs that all differ, if only in where they stop: enough to catch a run in the middle."""
    folder, samples = tmp_path_factory.mktemp("logs"), Path(sample_logs.__file__).parent
    season = [game for game in parsers.read_all(samples / "club-season.zip") if game.hands[5:]]
    for number in range(300):
        cut, game = divmod(number, len(season))
        stopped = replace(season[game], hands=season[game].hands[: -cut - 1], **UNFINISHED)
        (folder / f"{number:03}").write_bytes(parsers.dumps(stopped))
    for name, sample in (("000", "tenhou.xml"), ("001", "furiten-ron.xml")):
        shutil.copy(samples / sample, folder / name)
    (folder / "100").write_text("no log")
    return folder


@pytest.fixture(scope="session")
def local_tables(logs, tmp_path_factory):
    """What one undisturbed process makes of them."""
    folder = tmp_path_factory.mktemp("tables")
    assert "299 games" in paifu("tables", logs, "-o", folder, "--jobs", 1).out
    return folder


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.sqlite"


@pytest.fixture
def small_club(path):
    """Four games."""
    sheets = (SHEETS / name for name in ("totals-row-per-game.csv", "hands-riichi.csv"))
    assert paifu("import", *sheets, "--club", path).status == 0
    return path
