"""Takes the manual's pictures from simulated games, in Chromium.

python -m docs.screenshots
"""

import io
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from analyzer.club.store import Club
from analyzer.events import rounds
from analyzer.events.clocks import Clock, change_clock
from analyzer.events.seating import Method
from tests.browser.pad import Pad
from tests.browser.serving import CHROMIUM_FLAGS, find_chromium, serving
from tests.dashboards.league import league
from tests.events import KEY, new_event, send

IMAGES = Path(__file__).with_name("images")
SETTLE_MS = 4000  # for charts and tile faces to be drawn


def moment_worth_showing(club: Club) -> str:
    """A risky discard late in a hand: the table is full, and the review has something to say."""
    notes = club.data().select("riichi").notes
    late = notes[(notes["code"] == "risky-discard") & (notes["event"] > 90)].iloc[0]
    return f"game=demo-{late.game}&hand={late.hand}&step={late.event - 1}&seat={late.seat}"


@contextmanager
def phones(page: Page, name: str) -> Iterator[Callable[[], None]]:
    """Gives a function that keeps the screen. They are saved side by side."""
    width, height, gap, screens = 390, 760, 24, []
    page.set_viewport_size({"width": width, "height": height})

    def keep() -> None:
        page.wait_for_timeout(SETTLE_MS)
        screens.append(Image.open(io.BytesIO(page.screenshot())))

    yield keep
    together = Image.new("RGBA", (len(screens) * (width + gap) - gap, height))
    for place, screen in enumerate(screens):
        together.paste(screen, (place * (width + gap), 0))
    together.save(IMAGES / name)


def shoot_phones(page: Page, url: str) -> None:
    pad = Pad(page)
    with phones(page, "phones.png") as keep:
        page.goto(f"{url}/record")
        pad.start("Riichi", ("Aiko", "Ben", "Chen", "Dara"))
        keep()
        pad.win("Ben", "Dara", "3 han", "30 fu")
        keep()
        page.goto(f"{url}/calculator")
        pad.tap("Riichi", within="Game")
        pad.tap_tiles("23567m123p34555s4m")
        keep()
    with phones(page, "learning.png") as keep:
        page.goto(f"{url}/calculator?hand=23567m2456p34889s&dora=7s&E=19m5z4p2sr&turn=6")
        page.locator(".study").evaluate("card => card.scrollIntoView({block: 'center'})")
        page.mouse.move(200, 300)
        page.mouse.wheel(0, -130)
        keep()
        page.goto(f"{url}/drills")
        pad.tap("Riichi", within="Game")
        pad.tap("Safe tiles")
        page.locator(".own .held:enabled").first.click()
        keep()
        page.goto(f"{url}/write")
        pad.tap("Riichi", within="Game")
        pad.tap("Start")
        pad.tap_tiles("23567m2456p3488s")
        pad.tap(*["Not known"] * 3, within="Moves")
        pad.tap_tiles("7s9s9s1z9p4m")
        keep()


def shoot_event(page: Page, url: str, club: Club) -> None:
    names = [
        "Aiko",
        "Ben",
        "Chen",
        "Dara",
        "Emi",
        "Farid",
        "Gwen",
        "Hugo",
        "Ines",
        "Jun",
        "Kofi",
        "Lena",
    ]
    new_event(club, names, minutes=75)
    rounds.seat(club, KEY, Method.FEWEST_REPEATS)
    for number, table in enumerate(club.events.get(KEY).rounds[0].tables):
        scores = [41_200 + 3100 * number, 33_000, 27_500 - 900 * number, 18_300 - 2200 * number]
        send(club, table.draft, "finish", hands=[], scores=scores)
    rounds.confirm(club, KEY)
    rounds.seat(club, KEY, Method.FEWEST_REPEATS)
    change_clock(club, club.events.get(KEY).rounds[1], lambda _: Clock(used=1400).started())
    screens = []
    for name in ("events", "wall"):
        page.goto(f"{url}/{name}?event={KEY}")
        page.locator(".ev-table").first.wait_for()
        page.wait_for_timeout(SETTLE_MS)
        screens.append(Image.open(io.BytesIO(page.screenshot())))
    both = Image.new("RGB", (2 * screens[0].width, screens[0].height))
    for at, screen in enumerate(screens):
        both.paste(screen, (at * screen.width, 0))
    both.save(IMAGES / "events.png")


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

        shoot_phones(browser.new_page(), url)
        workbook = Path(scratch, "league.xlsx")
        workbook.write_bytes(league()[0])
        shoot("games", ".pv-standings", "preview.png", workbook)
        shoot("club?club=demo", "table", "club.png")
        demo = Club(next(Path(scratch).rglob("demo-*.sqlite")), read_only=True)
        while demo.reviews.pending():
            time.sleep(1)
        player = urlencode({"name": demo.data().select("riichi").players[0]})
        shoot(f"me?club=demo&kind=riichi&{player}", ".pf-leak", "leaks.png")
        shoot(f"replay?{moment_worth_showing(demo)}", ".tile", "replay.png")
        hand = page.locator(".bottom .hand").bounding_box()
        assert hand
        x, y = hand["x"], hand["y"]
        around = (x - 60, y - 76, x + hand["width"] + 16, y + hand["height"] + 10)
        Image.open(IMAGES / "replay.png").crop(around).save(IMAGES / "discard.png")
        screen = browser.new_page(viewport={"width": 960, "height": 700})
        shoot_event(screen, url, Club(Path(scratch, "club.paifu")))


if __name__ == "__main__":
    main()
