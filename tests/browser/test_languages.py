"""Each visitor's language, and English that no translation would reach."""

import re
import sys

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from analyzer.club.store import Club
from analyzer.events import rounds
from analyzer.events.seating import Method
from dashboards.server.navigation import PAGES
from parsers.messages import speaking, tr
from tests import marking
from tests.cli.run import paifu
from tests.conftest import ROOT
from tests.events import KEY, new_event
from tests.test_messages import veiled

expect = pytest.importorskip("playwright.sync_api").expect

SHOWN = """() => {
  const texts = [];
  const visit = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return texts.push(node.nodeValue);
    if (node.matches?.("style, script, code, [data-testid=stIconMaterial], [translate=no], "
      + "[data-testid=stFileUploaderDropzone], [data-testid=stStatusWidget]")) return;
    if (node.matches?.("input[role=combobox]")) texts.push(node.value || node.placeholder);
    for (const child of [...node.childNodes, node.shadowRoot].filter(Boolean)) visit(child);
  };
  visit(document.querySelector("[data-testid=stApp]"));
  return texts.join(" ");
}"""
# Names of formats and presets, and Streamlit's own words for its menu and for screen readers.
NOT_OURS = {"Paifu", "mjai", "tenhou", "net", "CSV", "TOML", "Skip", "content", "icon", "language"}
NOT_OURS |= {"main", "more", "nine", "dragons", "ema", "hkos"}


def heading(page, language):
    with speaking(language):
        return page.get_by_role("heading", name=tr("Events"), exact=True)


def test_two_visitors_read_in_two_languages_and_a_choice_is_remembered(app, new_page):
    french, japanese = new_page(locale="fr-CA"), new_page(locale="ja")
    for page, language in ((french, "fr"), (japanese, "ja"), (french, "fr")):
        page.goto(f"{app}/events")
        expect(heading(page, language)).to_be_visible()
    french.locator(".st-key-language button").first.click()
    french.get_by_role("button", name="中文").click()
    expect(heading(french, "zh-Hant")).to_be_visible()
    expect(french.locator("html")).to_have_attribute("lang", "zh-Hant")
    french.reload()
    expect(heading(french, "zh-Hant")).to_be_visible()
    expect(heading(japanese, "ja")).to_be_visible()


def pseudo_language(folder):
    known = Catalog("de")
    for one in filter(lambda entry: entry.id, marking.extracted()):
        texts = tuple(map(veiled, one.id)) if one.pluralizable else veiled(one.id)
        # A list of choices needs them to differ.
        mark = str(len(known))
        texts = tuple(text + mark for text in texts) if one.pluralizable else texts + mark
        known.add(one.id, texts, one.locations, context=one.context)
    with (folder / "de.po").open("wb") as file:
        write_po(file, known)
    start = f"import pathlib, parsers.messages as m; m.LOCALES = pathlib.Path({str(folder)!r})"
    return [sys.executable, "-c", f"{start}; from analyzer.cli import main; main()"]


def test_no_page_has_text_that_no_catalogue_reaches(start_app, new_page, tmp_path, monkeypatch):
    command = pseudo_language(tmp_path)
    monkeypatch.setattr("tests.browser.serving.paifu_command", lambda: command)
    logs = (ROOT / "sample_logs" / name for name in ("mistakes.json", "hong-kong.json"))
    paifu("import", *logs, "--club", tmp_path / "club", "-j1")
    club = Club(tmp_path / "club")
    new_event(club, list("甲乙丙丁"), minutes=60)
    rounds.seat(club, KEY, Method.SWISS)
    url, page = start_app("--club", club.path), new_page(locale="de")
    draft, player = club.drafts.all()[0].id, club.data().players[0]
    own = " ".join(f"{g.title} {g.source} {' '.join(g.players)}" for g in club.games.find())
    allowed = NOT_OURS | set(re.findall("[A-Za-z]+", f"{own} {club.path} Spring cup Aki"))
    addresses = [
        *(name for name in PAGES if name not in ("wall", "replay")),
        *(f"{name}?event={KEY}" for name in ("events", "wall")),
        *(f"replay?game=club-{game}&hand=1&step=30" for game in (1, 2)),
        *(f"club?view={view}" for view in ("play", "awards", "games", "head-to-head")),
        *(f"player?name={player}", f"record?draft={draft}", "calculator?hand=23567m2456p34889s"),
    ]
    found = {}
    for address in addresses:
        page.goto(f"{url}/{address}")
        settled = "[data-testid=stApp][data-test-script-state=notRunning]"
        expect(
            page.locator(f"{settled} [data-testid=stMain]").get_by_text("éé").first
        ).to_be_attached()
        if words := set(re.findall("[A-Za-z]{3,}", page.evaluate(SHOWN))) - allowed:
            found[address] = sorted(words)
    assert not found, "\n".join(f"{address}: {' '.join(words)}" for address, words in found.items())
