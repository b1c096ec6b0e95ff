"""The ways in: a link, a watched folder, a report, and a log without uma."""

import json
import re

import pytest

import analyzer
import parsers
from analyzer.club.store import Club
from analyzer.replaying import completed
from parsers.links import MOCK
from tests.browser.test_preview import drop
from tests.parsers.foreign import made_up
from tests.parsers.samples import XML
from tests.simulated import simulated
from tests.tenhou_mock import tenhou

expect = pytest.importorskip("playwright.sync_api").expect

ID = "2026030120gm-0089-0000-0123abcd"


def paste(page, url, text):
    page.goto(f"{url}/games")
    page.get_by_role("radio", name="Paste").click()
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Read it").click()


def test_a_link_opens_on_its_seat_and_a_visitor_fetches_nothing(start_app, new_page, tmp_path):
    with tenhou({ID: XML.encode()}) as (port, asked):
        env = {MOCK: port, "XDG_DATA_HOME": str(tmp_path)}
        link, visitor, own = f"https://tenhou.net/0/?log={ID}&tw=2", new_page(), new_page()
        paste(visitor, start_app("--shared", env=env), link)
        expect(visitor.get_by_text("on your own dashboard").first).to_be_visible()
        assert asked == []
        paste(own, start_app(env=env), link)
        expect(own.locator('.board[data-seat="2"]')).to_be_visible()
        assert len(asked) == 1


def test_a_log_saved_in_a_watched_folder_appears(start_app, page, tmp_path):
    page.goto(f"{start_app()}/games")
    page.get_by_role("radio", name="Folder").click()
    page.get_by_role("textbox").fill(str(tmp_path))
    page.get_by_role("button", name="Watch it").click()
    expect(page.get_by_text("0 games added")).to_be_visible()
    parsers.write(simulated(), tmp_path / "new.json")
    expect(page.get_by_text("1 game added")).to_be_visible()
    expect(page.get_by_role("heading", name="The club's games")).to_be_visible()


def test_a_report_shows_its_opinion_beside_ours(start_app, page, tmp_path):
    (file := tmp_path / "report.json").write_text(json.dumps(made_up.report(simulated(), seat=3)))
    page.goto(start_app(str(file)))
    expect(page.locator('.board[data-seat="3"]')).to_be_visible()
    page.get_by_role("button", name="Next decision").click()
    expect(page.locator(".opinion")).to_have_text(re.compile(r"Mortal.*75%Riichi25%"))
    expect(page.locator("button.option").first).to_be_visible()


def test_a_log_without_uma_is_given_one_where_it_is_dropped(start_app, page, tmp_path):
    game = analyzer.replay(simulated())
    lines = [*map(json.loads, parsers.dumps(completed(game), "mjai").splitlines())]
    del lines[0]["paifu"]
    page.goto(f"{start_app('--club', str(tmp_path / 'club.sqlite'))}/games")
    page.get_by_role("combobox", name=re.compile("no uma")).click()
    page.get_by_role("option", name="Tenhou").click()
    expect(page.get_by_role("combobox", name=re.compile("no uma"))).to_have_value(
        re.compile("Tenhou")
    )
    drop(page, "game.jsonl", "\n".join(map(json.dumps, lines)).encode())
    expect(page.locator(".board[data-step]")).to_be_visible()
    (original,) = Club(tmp_path / "club.sqlite").games.originals([1])
    assert original.replay().standing.results == game.standing.results
