"""A new organiser brings the club's own workbook."""

import re

import pytest

from tests.dashboards.league import league

expect = pytest.importorskip("playwright.sync_api").expect


def drop(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def test_three_years_reach_their_standings_in_two_clicks_and_next_month_in_none(start_app, page):
    data, games, totals = league()
    url = start_app()
    page.goto(f"{url}/games")
    drop(page, "league.xlsx", data)
    page.get_by_role("radio", name="Penalty").click()
    page.get_by_role("button", name=f"Add {games} games").click()
    expect(page).to_have_url(re.compile("/club"))
    rows = page.get_by_role("table").first.locator("tbody tr")
    results = (f"{total:+.1f}".replace("-", "−") for total in totals.values())
    due = [rf"{name}[\s\S]*{re.escape(r)}" for name, r in zip(totals, results, strict=True)]
    expect(rows).to_contain_text(list(map(re.compile, due)))

    later, more, _ = league(months=37)
    page.goto(f"{url}/games")
    page.get_by_text("Add games").click()
    drop(page, "league (1).xlsx", later)
    expect(page.get_by_text(f"Added: {more - games} · Already there: {games}")).to_be_visible()


def test_a_role_is_changed_on_a_phone_and_names_stay_text(start_app, new_page):
    names = ("![x](http://a.invalid/x)", "<img src=//a.invalid/y>", "www.a.invalid", "007")
    cells = zip(names, (42100, 31000, 28900, 18000), (20, "", "", ""), strict=True)
    rows = (f"2026-09-03,{name},{score},{chips}" for name, score, chips in cells)
    page = new_page(width=390, height=700)
    page.goto(f"{start_app()}/games")
    page.get_by_role("radio", name="Paste").click()
    page.get_by_role("textbox").fill("\n".join(["Date,Player,Score,Chips", *rows]))
    page.get_by_role("button", name="Read it").click()
    standings = page.locator(".pv-standings")
    expect(standings).to_contain_text("+27.1")
    expect(page.get_by_role("button", name="Add 1 game")).to_be_in_viewport(ratio=1)
    page.get_by_label("What column Chips holds").select_option(label="Penalty")
    expect(standings).to_contain_text("+7.1")
    for name in names:
        expect(standings).to_contain_text(name)
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")
