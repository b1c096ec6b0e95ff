"""Takes the manual's pictures from simulated games, in Chromium.

python -m docs.screenshots
"""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from analyzer.club.store import Club
from tests.browser.serving import CHROMIUM_FLAGS, find_chromium, serving
from tests.dashboards.league import league

IMAGES = Path(__file__).with_name("images")
SETTLE_MS = 4000  # for charts and tile faces to be drawn


def moment_worth_showing(club: Club) -> str:
    """A risky discard late in a hand: the table is full, and the review has something to say."""
    notes = club.data().select("riichi").notes
    late = notes[(notes["code"] == "risky-discard") & (notes["event"] > 90)].iloc[0]
    return f"game=demo-{late.game}&hand={late.hand}&step={late.event - 1}&seat={late.seat}"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(Path(scratch)) as url,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        page = browser.new_page(viewport={"width": 1440, "height": 800})
        page.set_default_timeout(120_000)

        def shoot(address: str, ready: str, name: str, upload: Path | None = None) -> None:
            page.goto(f"{url}/{address}")
            if upload:
                page.locator("input[type=file]").set_input_files(upload)
            page.locator(ready).first.wait_for()
            page.wait_for_timeout(SETTLE_MS)
            page.screenshot(path=IMAGES / name)

        workbook = Path(scratch, "league.xlsx")
        workbook.write_bytes(league()[0])
        shoot("games", ".pv-standings", "preview.png", workbook)
        shoot("club?club=demo", "table", "club.png")
        demo = Club(next(Path(scratch).rglob("demo-*.sqlite")), read_only=True)
        while demo.reviews.pending():
            time.sleep(1)
        shoot(f"replay?{moment_worth_showing(demo)}", ".tile", "replay.png")


if __name__ == "__main__":
    main()
