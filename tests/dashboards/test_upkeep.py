"""The process that reviews a club's games, started from a page of a real server."""

import shlex
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from analyzer.club.importing import import_sources
from analyzer.club.store import Club
from parsers.sources import unpack
from sample_logs import SEASON
from tests.browser.serving import serving
from tests.processes import (
    CONSOLE_SCRIPT,
    PATIENCE,
    add_scripts_named_like_modules,
    gone,
    wait_until,
    workers_under,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """With more games than are reviewed in the time of these tests."""
    club = Club(tmp_path_factory.mktemp("upkeep") / "club.sqlite", create=True)
    list(import_sources(club, unpack(SEASON.read_bytes(), SEASON.file), jobs=1))
    return club


@contextmanager
def reviewing(club, folder):
    # At this address Streamlit draws the first page without a browser.
    env = {"STREAMLIT_SERVER_SCRIPT_HEALTH_CHECK_ENABLED": "true"}
    others = workers_under(psutil.Process())
    with serving(folder, "--club", club.path, env=env) as url:
        server = HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
        server.request("GET", "/_stcore/script-health-check")
        assert server.getresponse().status == 200
        server.close()
        (worker,) = wait_until(lambda: set(workers_under(psutil.Process())) - set(others))
        yield worker
    assert "Traceback" not in (folder / "paifu.log").read_text(encoding="utf-8")


def test_it_works_at_low_priority_and_ends_with_a_killed_server(club, tmp_path, monkeypatch):
    monkeypatch.setenv("PAIFU_COMMAND", shlex.quote(CONSOLE_SCRIPT))
    add_scripts_named_like_modules(tmp_path)
    lowest = psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19
    waiting = len(club.reviews.pending())
    with reviewing(club, tmp_path) as worker:
        wait_until(lambda: worker.nice() == lowest)
        wait_until(lambda: len(club.reviews.pending()) < waiting)
        children = worker.parent().children()
        worker.parent().kill()
    wait_until(lambda: all(map(gone, children)))
    assert club.reviews.pending() and not (tmp_path / "ran").exists()


def test_a_server_that_is_stopped_does_not_wait_for_it(club, tmp_path):
    with reviewing(club, tmp_path) as worker:
        server = worker.parent()
        server.terminate()
        wait_until(lambda: gone(server) and gone(worker))
    assert club.reviews.pending()
