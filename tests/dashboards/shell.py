"""A dashboard's pages without a browser, on a club in a test's own folder."""

import json

from streamlit.testing.v1 import AppTest

from analyzer.club.importing import import_sources
from analyzer.club.store import Club
from dashboards.server import clubs, session, settings
from dashboards.server.access import SignIns
from parsers.sources import unpack

PASSWORD = "a long password"
SHEET = """Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4
2026-09-03,Aiko,42100,Benoît,31000,Chen,28900,Dara,18000
2026-10-17,Dara,55300,Chen,-2300,絵美,36000,aiko99,31000
"""


def start(monkeypatch, folder, *, sheet=SHEET, **given):
    """Returns the club, as another program would see it."""
    club = Club(folder / "club.sqlite", create=True)
    if sheet:
        list(import_sources(club, unpack(sheet.encode(), "sheet.csv"), jobs=1))
    monkeypatch.setenv(settings.VARIABLE, json.dumps({"club": str(club.path), **given}))
    monkeypatch.setattr(clubs, "user_cache_path", lambda *_, **__: folder / "cache")
    monkeypatch.setattr(session, "_sign_ins", SignIns())
    return club


def _script(name):
    from importlib import import_module

    from dashboards.server import session

    session.follow_address()
    with session.errors_shown():
        import_module(f"dashboards.views.{name}").show()


def opened(name, /, **query):
    page = AppTest.from_function(_script, args=(name,), default_timeout=120)
    page.query_params.update(query)
    return sound(page.run())


def sound(page):
    assert not page.exception
    return page


def labelled(elements, label):
    (element,) = (each for each in elements if each.label == label)
    return element


def press(page, label):
    return sound(labelled(page.button, label).click().run())


def errors(page):
    return [plain(error.value) for error in page.error]


def plain(markdown):
    return markdown.replace("\\", "").replace("\N{ZERO WIDTH SPACE}", "")
