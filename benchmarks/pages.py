"""The CPU time that the server takes to draw each page of the dashboard, on a club of any size.

    python benchmarks/pages.py CLUB [PAGE...]

The club is copied first. "Changed" is a page's first drawing after a change to the club, when
nothing that was loaded can be kept. Modules are imported beforehand.
"""

import argparse
import logging
import tempfile
import time
from pathlib import Path

from streamlit.testing.v1 import AppTest

from analyzer.club.store import Club
from dashboards.navigation import PAGES
from dashboards.settings import Settings, publish


def script(name: str) -> None:
    from importlib import import_module

    import_module(f"dashboards.views.{name}").show()


def seconds(page: AppTest) -> float:
    started = time.process_time()
    if page.run().exception:
        raise SystemExit(page.exception[0].message)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("club")
    parser.add_argument("pages", nargs="*", default=list(PAGES))
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder:
        Club(given.club, read_only=True).backup(Path(folder, "club"))
        club = Club(Path(folder, "club"))
        for _ in club.games.rebuild(club.games.stale(), jobs=1):
            pass
        publish(Settings(club=str(club.path)))
        print(f"{club.games.count():,} games\n{'':<12}{'Changed':>9}{'Again':>9}")
        for name in given.pages:
            page = AppTest.from_function(script, args=(name,), default_timeout=600)
            seconds(page)
            club.settings.set_name(name)
            print(f"{name:<12}{seconds(page):>7.2f} s{seconds(page):>7.2f} s", flush=True)


if __name__ == "__main__":
    main()
