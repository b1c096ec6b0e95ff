"""What each page of the dashboard costs the server, beside an empty page and release 0.1.0.

    python -m benchmarks.pages CLUB [PAGE...] [--release CLUB]

Each page gets a server of its own on a copy of the club, so its first visit is the first after
start-up. The indented sections follow in that server, as a reader would click through them.
"Added" is a visit after one more game was imported, and "Earlier" after one that was played before
any dated one; each is the median of three. Times are the server's CPU time, from the request until
the page is complete; the browser's drawing is not in them. Games without a review are being
reviewed meanwhile, as after any import. The memory is the most that the server has held so far.

The release cannot open today's club files, so it takes one that it made from the same games.
"""

import argparse
import csv
import datetime
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from analyzer.club.pages import club_sections, player_sections
from analyzer.club.pages.links import club_key
from analyzer.club.store import Club
from benchmarks.baseline import RELEASE, TODAY, checkouts, environment
from dashboards.server.launcher import server_options
from dashboards.server.navigation import PAGES
from dashboards.server.settings import Settings
from tests.browser.serving import free_port

Query = dict[str, str]
PATIENCE_SECONDS = 300
SECTIONS = {"club": club_sections.SECTIONS, "player": player_sections.SECTIONS}
IN_THE_RELEASE = ("games", "replay", "club", "player", "record", "calculator", "admin")
LONG_AGO = datetime.date(2000, 1, 1)


def cpu_seconds(server: psutil.Process) -> float:
    times = server.cpu_times()
    return float(times.user + times.system)


def rest(server: psutil.Process) -> None:
    """Until the server has nothing left to do."""
    before = -1.0
    while (now := cpu_seconds(server)) - before > 0.015:
        before = now
        time.sleep(0.6)


def connected(port: int, server: "subprocess.Popen[bytes]") -> ClientConnection:
    while server.poll() is None:
        try:
            address = f"ws://127.0.0.1:{port}/_stcore/stream"
            return connect(address, max_size=None, proxy=None, ping_interval=None)
        except OSError:
            time.sleep(0.2)
    raise SystemExit("the server did not start")


def request(browser: ClientConnection, page: str, query: Query) -> None:
    asked = BackMsg()
    asked.rerun_script.page_name, asked.rerun_script.query_string = page, urlencode(query)
    browser.send(asked.SerializeToString())
    while True:
        answer = ForwardMsg.FromString(browser.recv(PATIENCE_SECONDS, decode=False))
        shown = answer.delta.new_element
        refused = shown.HasField("alert") and (query or shown.alert.format == shown.alert.ERROR)
        if refused or shown.HasField("exception") or answer.HasField("page_not_found"):
            raise SystemExit(f"/{page} failed: {answer}")
        if answer.HasField("script_finished"):
            return


class Server(NamedTuple):
    process: psutil.Process
    browser: ClientConnection

    def visit(self, page: str, query: Query) -> float:
        rest(self.process)
        before = cpu_seconds(self.process)
        request(self.browser, page, query)
        return cpu_seconds(self.process) - before

    def line(self, label: str, *seconds: float) -> str:
        status = Path(f"/proc/{self.process.pid}/status").read_text(encoding="utf-8")
        megabytes = int(status.partition("VmHWM:")[2].split()[0]) / 1024  # psutil has no peak
        return f"{label:<30}{''.join(f'{each:>9.2f}' for each in seconds):<36}{megabytes:>9.0f}"

    def measure(self, label: str, page: str, query: Query) -> str:
        return self.line(label, self.visit(page, query), self.visit(page, query))


@contextmanager
def serving(checkout: Path, command: Callable[[int], list[str]]) -> Iterator[Server]:
    port = free_port()
    started = subprocess.Popen(
        [sys.executable, "-m", *command(port)], env=environment(checkout), stdout=subprocess.DEVNULL
    )
    try:
        with connected(port, started) as browser:
            yield Server(psutil.Process(started.pid), browser)
    finally:
        started.terminate()
        started.wait()


class Version:
    """A checkout, with a copy of its club."""

    def __init__(self, checkout: Path, club: Path, folder: Path, players: list[str]) -> None:
        self.checkout, self.players, self.numbers = checkout, players, count(1)
        self.club = Path(shutil.copy(club, tempfile.mkdtemp(dir=folder)))

    def paifu(self, *arguments: object) -> list[str]:
        return ["analyzer.cli", *map(str, arguments), "--club", str(self.club)]

    def add_game(self, day: datetime.date) -> None:
        step = 100 * next(self.numbers)
        scores = (40_000 + step, 30_000 + step, 20_000 - step, 10_000 - step)
        sheet = self.club.with_name(f"{step}.csv")
        header = [f"{title} {seat}" for seat in "1234" for title in ("Player", "Score")]
        seats = [cell for seat in zip(self.players, scores, strict=True) for cell in seat]
        with sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["Date", *header], [day, *seats]])
        command = [sys.executable, "-m", *self.paifu("import", sheet, "--rules", "tenhou")]
        subprocess.run(command, env=environment(self.checkout), capture_output=True, check=True)

    def measure(self, page: str, query: Query) -> Iterator[str]:
        def dashboard(port: int) -> list[str]:
            return self.paifu("--port", port, "--no-browser")

        def after_games_of(day: datetime.date) -> Iterator[float]:
            for _ in range(3):
                self.add_game(day)
                yield server.visit(page, query)

        with serving(self.checkout, dashboard) as server:
            seconds = [server.visit(page, query), server.visit(page, query)]
            seconds += [median(after_games_of(day)) for day in (datetime.date.today(), LONG_AGO)]
            label = PAGES[page][0] if self.checkout == TODAY else f"{PAGES[page][0]}, {RELEASE}"
            yield server.line(label, *seconds)
            if page == "games":
                yield server.measure("  and then Club", "club", {})
            if page in SECTIONS and self.checkout == TODAY:
                for view, (name, _) in list(SECTIONS[page].items())[1:]:
                    yield server.measure(f"  {name}", page, query | {"view": view})
                behind = query | {"hands": "figure:deal_in_rate"}
                yield server.measure("  The hands behind a figure", page, behind)


def measure_all(club: Path, of_release: Path | None, pages: list[str], folder: Path) -> None:
    data = Club(club, read_only=True).data()
    if len(data.players) < 4:
        raise SystemExit("the club has too few games")
    by_length = data.games.sort_values("hands")["game"]
    game = club_key(int(by_length.iloc[len(by_length) // 2]), demo=False)
    queries = {"replay": {"game": game}, "player": {"name": data.players[0]}}
    reviewed = len(data.reviewed)
    print(f"{len(data.games):,} games, {len(data.players):,} players, {reviewed:,} reviewed")
    headings = ("First", "Again", "Added", "Earlier", "Peak MB")
    print(f"{'CPU seconds':<30}" + "".join(f"{heading:>9}" for heading in headings))
    empty = folder / "empty.py"
    empty.write_text("import streamlit as st\n\nst.text('')\n", encoding="utf-8")

    def bare(port: int) -> list[str]:
        return ["streamlit", "run", str(empty), *server_options(Settings(), port)]

    with serving(TODAY, bare) as server:
        print(server.measure("An empty Streamlit page", "", {}))
    today = Version(TODAY, club, folder, data.players[:4])
    release = of_release and Version(checkouts(folder)[RELEASE], of_release, folder, today.players)
    for page in pages:
        for version in (release, today) if release and page in IN_THE_RELEASE else (today,):
            for line in version.measure(page, queries.get(page, {})):
                print(line, flush=True)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("club", type=Path)
    options.add_argument("pages", nargs="*", default=list(PAGES))
    options.add_argument("--release", type=Path, metavar="CLUB")
    given = options.parse_args()
    with tempfile.TemporaryDirectory() as name:
        measure_all(given.club, given.release, given.pages, Path(name))


if __name__ == "__main__":
    main()
