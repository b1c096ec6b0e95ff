"""The browsers that the tests drive, started so that they talk to nothing but a dashboard."""

import os
import shutil
import socket
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.serving import CHROMIUM_FLAGS, find_chromium
from tests.processes import wait_until

CHOSEN = os.environ.get("PAIFU_BROWSER", "chromium")

_FINGER, _MOUSE = 1, 6  # coarse; fine and hovering
_FIREFOX_OFF = (
    "app.normandy.enabled",
    "app.update.auto",
    "browser.newtabpage.activity-stream.telemetry",
    "browser.region.update.enabled",
    "browser.safebrowsing.blockedURIs.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.safebrowsing.malware.enabled",
    "browser.safebrowsing.phishing.enabled",
    "browser.search.update",
    "browser.topsites.contile.enabled",
    "browser.translations.enable",
    "datareporting.healthreport.uploadEnabled",
    "datareporting.policy.dataSubmissionEnabled",
    "datareporting.usage.uploadEnabled",
    "dom.push.connection.enabled",
    "extensions.blocklist.enabled",
    "extensions.getAddons.cache.enabled",
    "extensions.systemAddon.update.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.prefetch-next",
    "network.proxy.allow_bypass",
    "network.proxy.failover_direct",
    "toolkit.telemetry.enabled",
    "toolkit.telemetry.unified",
)
_FIREFOX_PREFS = dict.fromkeys(_FIREFOX_OFF, False) | {
    "browser.region.network.url": "",
    "network.dns.disablePrefetch": True,
    "network.proxy.type": 1,  # set by hand
    "network.trr.mode": 5,  # no DNS over HTTPS
    "services.settings.server": "data:,#remote-settings-dummy/v1",  # Firefox's own word for none
    "security.fileuri.strict_origin_policy": True,  # as users have it; Playwright turns it off
}
# Over BiDi, `fill` sets a field's value by script, and React takes that for its own doing.
_LET_REACT_SEE_FILLS = """addEventListener("input", (event) => {
  const field = event.composedPath()[0];
  if (!event.isTrusted) field._valueTracker?.setValue(`not ${field.value}`);
}, true)"""
# Firefox fails the imports that a page still waits for when it is left, and Streamlit logs that.
_LEAVE_QUIETLY = """{
  const log = console.error;
  let leaving = false;
  addEventListener("beforeunload", () => (leaving = true));
  console.error = (...parts) => leaving || log(...parts);
  for (const kind of ["error", "unhandledrejection"])
    addEventListener(kind, (event) => leaving && event.preventDefault());
}"""
_WITHIN_REACH = """(element) => {
  const middle = ({ x, y, width, height } = element.getBoundingClientRect()) =>
    [x + width / 2, y + height / 2];
  if (!element.contains(element.getRootNode().elementFromPoint(...middle())))
    element.scrollIntoView({ block: "center" });
  return middle();
}"""


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


find_browser = {"chromium": find_chromium, "firefox": find_firefox}[CHOSEN]


def tap(element):
    """Over BiDi, Playwright's `tap` does nothing, and its `click` scrolls the page about."""
    if CHOSEN == "chromium":
        element.tap()
    else:
        element.page.mouse.click(*element.evaluate(_WITHIN_REACH))


class Browsers(ExitStack):
    """Opens contexts as Playwright's `Browser` does, and starts a browser when one is needed."""

    def __init__(self, driver):
        super().__init__()
        self._driver, self._started = driver, {}
        self._downloads = Path(self.enter_context(TemporaryDirectory()))

    def new_context(self, **options):
        # Over BiDi, Firefox cannot be told these two for a page. It takes them as it starts.
        dark, touch = options.get("color_scheme") == "dark", options.get("has_touch", False)
        device = (dark, touch) if CHOSEN == "firefox" else ()
        if device not in self._started:
            browser = self._firefox(*device) if device else self._chromium()
            self._started[device] = self.enter_context(closing(browser))
        context = self._started[device].new_context(**options)
        if CHOSEN == "firefox":
            context.add_init_script(f"{_LET_REACT_SEE_FILLS};{_LEAVE_QUIETLY}")
        return context

    def download(self, button):
        """The file that a click saves. Over BiDi, no event tells of one that a script made."""
        if CHOSEN == "chromium":
            with button.page.expect_download() as started:
                button.click()
            return started.value.path()

        def finished():
            new = set(self._downloads.iterdir()) - earlier
            is_done = len(new) == 1 and min(new).suffix != ".part" and min(new).stat().st_size
            return is_done and min(new)

        earlier = set(self._downloads.iterdir())
        button.click()
        return wait_until(finished)

    def _chromium(self):
        return self._driver.chromium.launch(executable_path=find_browser(), args=CHROMIUM_FLAGS)

    def _firefox(self, dark, touch):
        prefs = _FIREFOX_PREFS | {
            "layout.css.prefers-color-scheme.content-override": 0 if dark else 1,
            "ui.primaryPointerCapabilities": _FINGER if touch else _MOUSE,
            "ui.allPointerCapabilities": _FINGER if touch else _MOUSE,
            "dom.w3c_touch_events.enabled": int(touch),
        }
        # Whatever no setting stops goes to a proxy that never listens. Loopback takes no proxy.
        nowhere = self.enter_context(socket.socket())
        nowhere.bind(("127.0.0.1", 0))
        for scheme in ("network.proxy.http", "network.proxy.ssl"):
            prefs[scheme], prefs[f"{scheme}_port"] = nowhere.getsockname()
        return self._driver.firefox.launch(
            channel="moz-firefox",  # a stock Firefox, over WebDriver BiDi
            executable_path=find_browser(),
            firefox_user_prefs=prefs,
            downloads_path=self._downloads,
            # A released Firefox otherwise ignores `services.settings.server`.
            env=os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
        )
