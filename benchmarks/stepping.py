"""How long the replay board takes from a key press to the next painted frame, in Chromium.

    python -m benchmarks.stepping [GAME]

It starts the real dashboard on loopback. For comparison, the same run times a key that does
nothing, which is the wait for the display alone. The target is 50 ms. Waiting grows on a busy
machine, so CPU time is given too: that of the page's thread (script, layout and paint), and that of
all Chromium's processes, which includes the drawing that a graphics card would take over.
"""

import json
import sys
import tempfile
import zlib
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import CDPSession, Page, sync_playwright

import analyzer
import parsers
from dashboards.components.table.data import reviewed_game
from tests.browser.serving import CHROMIUM_FLAGS, find_chromium, serving

TARGET_MS = 50
PRESSES = {
    "a key that does nothing": ["q"] * 40,
    "one step": ["ArrowRight"] * 200,
    "next decision": ["ArrowDown"] * 40,
    "next seat": ["s"] * 12,
    "another hand": [",", ",", "."] * 8,
}
# A timer set during an animation frame runs once that frame has been painted.
TIME_KEYS = """() => {
  window.times = [];
  window.timed = async (count) => {
    while (times.length < count) await new Promise(requestAnimationFrame);
  };
  addEventListener("keydown", (key) => requestAnimationFrame(
    () => setTimeout(() => times.push(performance.now() - key.timeStamp))), true);
}"""


def time_presses(page: Page, keys: list[str]) -> list[float]:
    page.evaluate("times.length = 0")
    for count, key in enumerate(keys, 1):
        page.keyboard.press(key)
        page.evaluate("count => timed(count)", count)
    return list(page.evaluate("times"))


def cpu_ms(page: CDPSession, browser: CDPSession) -> tuple[float, float]:
    """So far, on the page's own thread and in all of Chromium."""
    metrics = {m["name"]: m["value"] for m in page.send("Performance.getMetrics")["metrics"]}
    processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
    return 1000 * metrics["ThreadTime"], 1000 * sum(process["cpuTime"] for process in processes)


def main() -> None:
    default = Path(__file__).parent.parent / "sample_logs" / "riichi.json"
    game = Path(sys.argv[1] if len(sys.argv) > 1 else default).resolve()
    sent = json.dumps(reviewed_game(analyzer.replay(parsers.read(game)))).encode()
    print(f"sent once: {len(sent) / 1e3:.0f} kB, {len(zlib.compress(sent)) / 1e3:.0f} kB deflated")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), game) as url,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        page = browser.new_page(viewport={"width": 1440, "height": 800})
        page.goto(url)
        page.wait_for_selector(".board[data-step]", timeout=90_000)
        page.wait_for_timeout(3000)  # a person's first look at the page
        page.evaluate(TIME_KEYS)
        sessions = page.context.new_cdp_session(page), browser.new_browser_cdp_session()
        sessions[0].send("Performance.enable")
        for name, keys in PRESSES.items():
            before = cpu_ms(*sessions)
            times = time_presses(page, keys)
            own, whole = (
                (b - a) / len(keys) for a, b in zip(before, cpu_ms(*sessions), strict=True)
            )
            late = sum(time > TARGET_MS for time in times)
            print(
                f"{name:<24} median {median(times):5.1f} ms, 95th percentile "
                f"{quantiles(times, n=20, method='inclusive')[-1]:5.1f} ms, "
                f"{late} of {len(times)} over {TARGET_MS} ms; "
                f"CPU {own:.0f} ms in the page, {whole:.0f} ms in all"
            )
        browser.close()


if __name__ == "__main__":
    main()
