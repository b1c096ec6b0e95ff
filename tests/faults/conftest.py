import datetime

import pytest

from tests.cli.run import paifu
from tests.parsers.sheets import SHEETS, hands

pytest.importorskip("resource", reason="these faults are made with POSIX signals and limits")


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


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.sqlite"


@pytest.fixture
def small_club(path):
    """Four games."""
    sheets = (SHEETS / name for name in ("totals-row-per-game.csv", "hands-riichi.csv"))
    assert paifu("import", *sheets, "--club", path).status == 0
    return path
