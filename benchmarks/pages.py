"""What each page of the dashboard costs the server, beside an empty Streamlit page.

    python benchmarks/pages.py CLUB [PAGE...]

Each page gets a server of its own on a copy of the club, so its first visit is the first after
start-up. The indented sections follow in that server, as a reader would click through them.
"Changed" is a visit after a change to the club, when nothing that was loaded can be kept. Times are
the server's CPU time, from the request until the page is complete; the browser's drawing is not in
them. Games without a review are being reviewed meanwhile, as after any import.
"""

import argparse
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from analyzer.club.pages import club_sections, player_sections
from analyzer.club.pages.links import club_key
from analyzer.club.store import Club
from analyzer.club.store.backups import back_up
from dashboards.server.launcher import server_options
from dashboards.server.navigation import PAGES
from dashboards.server.settings import Settings

Visit = Callable[[str, dict[str, str]], float]
PATIENCE_SECONDS = 300
SECTIONS = {"club": club_sections.SECTIONS, "player": player_sections.SECTIONS}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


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


def request(browser: ClientConnection, page: str, query: dict[str, str]) -> None:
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


@contextmanager
def serving(command: Callable[[int], list[str]]) -> Iterator[Visit]:
    port = free_port()
    started = subprocess.Popen([sys.executable, "-m", *command(port)], stdout=subprocess.DEVNULL)
    try:
        server = psutil.Process(started.pid)
        with connected(port, started) as browser:

            def visit(page: str, query: dict[str, str]) -> float:
                rest(server)
                before = cpu_seconds(server)
                request(browser, page, query)
                return cpu_seconds(server) - before

            yield visit
    finally:
        started.terminate()
        started.wait()


def measure(label: str, visit: Visit, page: str, query: dict[str, str]) -> str:
    return f"{label:<30}{visit(page, query):>9.2f}{visit(page, query):>9.2f}"


def measure_page(club: Club, page: str, query: dict[str, str]) -> Iterator[str]:
    def paifu(port: int) -> list[str]:
        return ["analyzer.cli", "--club", str(club.path), "--port", str(port), "--no-browser"]

    with serving(paifu) as visit:
        own, later = measure(PAGES[page][0], visit, page, query), []
        if page == "games":
            later.append(measure("  and then Club", visit, "club", {}))
        if page in SECTIONS:
            for view, (name, _) in list(SECTIONS[page].items())[1:]:
                later.append(measure(f"  {name}", visit, page, query | {"view": view}))
            behind = query | {"hands": "figure:deal_in_rate"}
            later.append(measure("  The hands behind a figure", visit, page, behind))
        club.settings.set_name(page)
        yield f"{own}{visit(page, query):>9.2f}"
        yield from later


def measure_all(club: Club, pages: list[str], folder: Path) -> None:
    data = club.data()
    if not data.players:
        raise SystemExit("the club has no games")
    by_length = data.games.sort_values("hands")["game"]
    game = club_key(int(by_length.iloc[len(by_length) // 2]), demo=False)
    queries = {"replay": {"game": game}, "player": {"name": data.players[0]}}
    reviewed = len(data.reviewed)
    print(f"{len(data.games):,} games, {len(data.players):,} players, {reviewed:,} reviewed")
    print(f"{'CPU seconds':<30}{'First':>9}{'Again':>9}{'Changed':>9}")
    empty = folder / "empty.py"
    empty.write_text("import streamlit as st\n\nst.text('')\n", encoding="utf-8")

    def bare(port: int) -> list[str]:
        return ["streamlit", "run", str(empty), *server_options(Settings(), port)]

    with serving(bare) as visit:
        print(measure("An empty Streamlit page", visit, "", {}))
    for page in pages:
        print("\n".join(measure_page(club, page, queries.get(page, {}))), flush=True)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("club", type=Path)
    options.add_argument("pages", nargs="*", default=list(PAGES))
    given = options.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        back_up(Club(given.club, read_only=True), folder / "club.sqlite")
        measure_all(Club(folder / "club.sqlite"), given.pages, folder)


if __name__ == "__main__":
    main()
