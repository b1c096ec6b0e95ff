"""From dropping a log on a running dashboard to its first review note on screen, in Chromium.

    python -m benchmarks.first_note FOLDER [--pairs N]

FOLDER holds Tenhou XML logs, of which four-player hanchan are taken. Release 0.1.0 and today's code
take turns on the same games. Each pair of games gets a new server, an empty club and a new browser
profile: the first is dropped when nothing has been reviewed or drawn yet, and the second after it.
Times are by the page's clock, from the drop to the frame that is painted, so use an idle machine.
"""

import argparse
import gzip
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.baseline import RELEASE, checkouts, environment
from tests.browser.serving import CHROMIUM_FLAGS, find_chromium, serving

HANCHAN = b'<GO type="169"'
SETTLING_MS = 4000  # a person finds their file
STAGES = {
    "table": ".board[data-step]",
    "first note": ".notes .note, .players .accuracy",  # a seat may have none in the whole game
    "whole review": ".players .accuracy",
}
# A timer set during an animation frame runs once that frame has been painted.
TIME_STAGES = """stages => {
  window.times = new Promise((resolve) => addEventListener("change", ({ timeStamp }) => {
    const seen = {};
    const painted = (done) =>
      requestAnimationFrame(() => setTimeout(() => done((performance.now() - timeStamp) / 1000)));
    const looking = setInterval(() => {
      const board = [...document.querySelectorAll(".st-key-board *")].find((e) => e.shadowRoot);
      for (const stage of stages)
        if (board?.shadowRoot.querySelector(stage)) seen[stage] ??= new Promise(painted);
      if (!stages.every((stage) => seen[stage])) return;
      clearInterval(looking);
      resolve(Promise.all(stages.map((stage) => seen[stage])));
    }, 10);
  }, { capture: true, once: true }));
}"""


def hanchan(folder: Path) -> Iterator[Path]:
    paths = sorted(folder.iterdir())
    random.Random(0).shuffle(paths)
    for path in paths:
        data = path.read_bytes()
        if HANCHAN in (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data):
            yield path


def drop(page: Page, log: Path) -> list[float]:
    """On the Games page. Gives the seconds until each stage, and goes back to that page."""
    uploader = page.locator("input[type=file]")
    uploader.wait_for(state="attached")
    page.wait_for_timeout(SETTLING_MS)
    page.evaluate(TIME_STAGES, [*STAGES.values()])
    uploader.set_input_files(log)
    seconds: list[float] = page.wait_for_function("times").json_value()
    page.locator("header a[href$='/games']").first.click()
    return seconds


def drop_all(browser: Browser, checkout: Path, logs: list[Path]) -> list[list[float]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), env=environment(checkout)) as url,
        browser.new_context(viewport={"width": 1440, "height": 800}) as profile,
    ):
        page = profile.new_page()
        page.goto(f"{url}/games")
        return [drop(page, log) for log in logs]


def line(label: str, figures: list[float]) -> str:
    return f"{label:<36}" + "".join(f"{figure:>14.2f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pairs", type=int, default=5, metavar="N")
    options = parser.parse_args()
    logs, times = hanchan(options.folder), defaultdict(list)
    print(f"{'Seconds until':<36}" + "".join(f"{stage:>14}" for stage in STAGES))
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        versions = checkouts(Path(scratch))
        browser = driver.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        for _ in range(options.pairs):
            pair = list(islice(logs, 2))
            for version, checkout in versions.items():
                dropped = drop_all(browser, checkout, pair)
                for which, seconds in zip(("first", "second"), dropped, strict=True):
                    times[which, version].append(seconds)
                    print(line(f"{version}, {which} game", seconds), flush=True)
        browser.close()
    for which in ("first", "second"):
        old, new = ([*map(median, zip(*times[which, v], strict=True))] for v in versions)
        print(f"\n{line(f'Median {which} game, {RELEASE}', old)}")
        print(line(f"Median {which} game, today", new))
        print(line("Ratio", [ours / theirs for theirs, ours in zip(old, new, strict=True)]))


if __name__ == "__main__":
    main()
