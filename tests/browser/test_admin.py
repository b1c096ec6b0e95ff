"""Slips of the hand on the Admin page."""

import pytest

from analyzer.club.store import Club
from tests.analyzer.club.store.clubs import put
from tests.parsers.sheets import sample

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path / "club.sqlite", create=True)
    put(club, sample("totals-row-per-game"))
    return club


def section(page, url, name):
    page.goto(f"{url}/admin")
    page.get_by_role("radio", name=name).click()


def test_a_penalty_is_given_once_and_never_on_a_day_that_was_not_typed(start_app, page, club):
    section(page, start_app("--club", club.path), "Penalties")
    page.get_by_role("combobox", name="Member").click()
    page.get_by_role("option", name="Chen").click()
    page.get_by_label("Points to take off").fill("20")
    page.get_by_label("Reason").fill("Late")
    day, give = page.get_by_label("Day"), page.get_by_role("button", name="Give the penalty")
    day.fill("26-01-07")
    give.click()
    expect(page.get_by_text("needs its year in full")).to_be_visible()
    day.fill("7 Jan 25")
    give.dblclick()
    expect(page.get_by_text("Chen: −20")).to_be_visible()
    assert [penalty.date.year for penalty in club.penalties.all()] == [2025]


@pytest.mark.chromium_only("BiDi counts clicks by the clock, and takes no `click_count`")
def test_a_slow_double_click_does_not_press_the_button_that_comes_next(start_app, page, club):
    section(page, start_app("--club", club.path), "History")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Redo").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_role("radio", name="Members").click()
    expect(page.get_by_text("There are no members yet")).to_be_visible()
    assert club.games.count() == 0
