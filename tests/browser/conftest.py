"""Fixtures for tests in Chromium, or in Firefox with PAIFU_BROWSER=firefox: see `.ci/firefox`.

`app` is the URL of a dashboard with an empty club, shared by all tests: do not change its club.
`start_app(*arguments)` starts one for a single test. `page` is a laptop's window, and
`new_page(width=390, height=844, dark=True)` any other. A console error, an exception shown on the
page or a request to any address but an app's fails the test.
"""

from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.browser.browsers import CHOSEN, Browsers, find_browser
from tests.browser.serving import PATIENCE_SECONDS, serving


def pytest_collection_modifyitems(config, items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            item.add_marker(pytest.mark.slow)
    if CHOSEN != "chromium":
        left_out = [item for item in items if item.get_closest_marker("chromium_only")]
        items[:] = [item for item in items if item not in left_out]
        config.hook.pytest_deselected(items=left_out)


@pytest.fixture(scope="session")
def executable():
    if (found := find_browser()) is None:
        pytest.skip(f"there is no {CHOSEN} on PATH")
    return found


# Not for the session: Playwright keeps an event loop running, and Dask's tests need their own.
@pytest.fixture(scope="module")
def browser(executable):
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    playwright.expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 2)
    with playwright.sync_playwright() as driver, Browsers(driver) as started:
        yield started


@pytest.fixture(scope="session")
def app_hosts():
    """The host and port of every dashboard that the tests started."""
    return set()


@pytest.fixture(scope="session")
def app(executable, app_hosts, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("app")) as url:
        app_hosts.add(urlsplit(url).netloc)
        yield url


@pytest.fixture
def start_app(browser, app_hosts, tmp_path_factory):
    with ExitStack() as running:

        def start(*arguments, env=None):
            folder = tmp_path_factory.mktemp("app")
            url = running.enter_context(serving(folder, *arguments, env=env))
            app_hosts.add(urlsplit(url).netloc)
            return url

        yield start


@pytest.fixture
def new_page(browser, app_hosts, start_app):
    # Asking for `start_app` closes the pages before their servers, whose end they would report.
    pages, problems = [], []

    def is_foreign(url):
        parts = urlsplit(url)
        return parts.scheme not in ("data", "blob") and parts.netloc not in app_hosts

    def refuse(route):
        problems.append(f"request to {route.request.url}")
        route.abort()

    def on_console(message):
        if message.type == "error" and not _is_streamlit_probe(message):
            problems.append(f"console: {message.text} ({message.location['url']})")

    def open_page(width=1440, height=800, dark=False, may_be_cut_off=False, **options):
        context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            **options,
        )
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.route(is_foreign, refuse)
        if not may_be_cut_off:
            context.on("console", on_console)
        context.on("weberror", lambda error: problems.append(f"script: {error.error}"))
        pages.append(context.new_page())
        return pages[-1]

    yield open_page
    for page in pages:
        if not page.is_closed():
            problems += page.get_by_test_id("stException").all_inner_texts()
        page.context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()


def _is_streamlit_probe(message):
    """Opened at /replay, Streamlit tries /replay/_stcore/... to learn where its server is."""
    path = urlsplit(message.location["url"]).path
    probes = ("/_stcore/health", "/_stcore/host-config")
    return "404" in message.text and path.endswith(probes) and path not in probes
