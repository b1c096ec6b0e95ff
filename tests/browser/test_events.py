"""A tournament with four phones, and the website that comes of it."""

import re
import zipfile
from collections import Counter
from urllib.parse import urlsplit

import pytest

from analyzer.club import statistics
from analyzer.club.store import Club
from analyzer.events.standings import placed
from tests.browser.pad import PHONE, Pad
from tests.browser.serving import free_port, serving
from tests.cli.run import paifu
from tests.simulated import simulated

expect = pytest.importorskip("playwright.sync_api").expect

NAMES = [f"{name}{n}" for name in ("Aiko", "Ben", "Chen", "Dara") for n in range(1, 5)]
PASSWORD = "a long password"
# South wins 2,000 off West. Under EMA's rules the other two share the uma of their places.
RESULTS = (0, 17, -17, 0)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    # Unlike `fill`, a click waits for the box to stand still, as in an expander that is opening.
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()


def press(page, name, then):
    page.get_by_role("button", name=name).click()
    expect(page.get_by_text(then).first).to_be_visible()


def sign_in(page, address):
    page.goto(address)
    page.get_by_label("Organiser's password", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def set_up(page, url):
    sign_in(page, f"{url}/events")
    choose(page, "Rules", "European Mahjong Association, 2025")
    page.get_by_label("Name", exact=True).fill("Spring cup")
    page.get_by_label("Minutes a round").fill("75")
    press(page, "Create the event", "Add players")
    page.get_by_label("Other names").fill("\n".join(NAMES))
    press(page, "Add them", "16 players are here")
    page.get_by_label("Other names").fill("Spare")
    page.get_by_text("Substitute", exact=True).click()
    press(page, "Add them", "17 players are here")
    page.get_by_role("radio", name="Tables").click()


def links(page):
    expect(page.locator(".ev-code")).to_have_count(4)
    return page.locator(".ev-code").evaluate_all("links => links.map(link => link.href)")


def save(pad):
    pad.tap("End now", "Save to the club")
    expect(pad.root.get_by_role("heading", name="Saved to the club")).to_be_visible()


def test_three_rounds_on_four_phones(browser, new_page, app_hosts, tmp_path):
    club = Club(tmp_path / "club.paifu", create=True)
    club.settings.set_password(PASSWORD)
    club.add_record(simulated())
    league, tally, port = statistics.standings(club.data()), Counter(), free_port()
    app_hosts.add(f"127.0.0.1:{port}")
    # A lost connection is part of this, and Streamlit reports each on the console.
    page, wall, *phones = (new_page(may_be_cut_off=True, **size) for size in ({}, {}, *[PHONE] * 4))
    pads = [*map(Pad, phones)]

    def seat_and_enter(number):
        press(page, "Seat the round", "No hand yet")
        if number == 2:
            page.get_by_text("Change the seating").click()
            choose(page, "Exchange this player", "Ben2")
            choose(page, "With this player or substitute", "Spare")
            page.get_by_role("button", name="Exchange them").click()
            expect(page.locator(".ev-table").get_by_text("Spare")).to_be_visible()
        press(page, "Start the clock", "Pause the clock")
        tables = club.events.all()[0].open_round.tables
        for phone, link in zip(phones, links(page), strict=True):
            phone.goto(link)
        for pad, table in zip(pads, tables, strict=True):
            pad.win(table.players[1], table.players[2], "2 han", "30 fu")
            expect(pad.root.get_by_role("timer")).to_contain_text("minutes left")
            tally.update(dict(zip(table.players, RESULTS, strict=True)))

    def finish():
        for pad in pads:
            pad.wait_until_saved()
            save(pad)
        press(page, "Confirm the round", "Seat the round")

    with serving(tmp_path, "--shared", port=port) as url:
        set_up(page, url)
        address = page.url
        seat_and_enter(1)
        for pad in pads:
            pad.confirm()
        finish()
        phones[0].get_by_role("button", name="Reopen to correct it").click()
        expect(pads[0].root).to_contain_text("This game is closed")
        seat_and_enter(2)
        wall.goto(address.replace("/events", "/wall"))
        expect(wall.locator(".ev-table")).to_have_count(4)
        for pad in pads[:2]:
            pad.confirm()
        phones[2].context.set_offline(True)
        pads[2].tap("Confirm hand")
    pads[3].tap("Confirm hand")
    expect(pads[3].root.locator(".status")).to_have_text("Offline")
    with serving(tmp_path, "--shared", port=port):
        phones[2].context.set_offline(False)
        page.context.clear_cookies()
        sign_in(page, f"{url}/admin")
        page.goto(address)
        expect(page.get_by_role("heading", name=re.compile(r"Round 2 · 7[0-4]:"))).to_be_visible()
        finish()
        seat_and_enter(3)
        for pad in pads:
            pad.confirm()
        finish()
        page.get_by_role("radio", name="Standings").click()
        choose(page, "Player", "Ben2")
        page.get_by_label("Points to take off").fill("30")
        page.get_by_label("Reason").fill("Late")
        press(page, "Give the penalty", "Ben2: −30")
        tally["Ben2"] -= 30
        rows = placed(club, club.events.all()[0])
        assert {row.name: row.total for row in rows} == {name: tally[name] for name in NAMES}
        expect(wall.locator(".ev-standings bdi")).to_have_text([row.name for row in rows])
        page.get_by_text("Hide them from visitors").click()
        expect(wall.locator(".ev-standings")).to_have_count(0)
        page.get_by_role("radio", name="Publish").click()
        picture = browser.download(page.get_by_role("link", name="Save the picture"))
        assert picture.read_bytes().startswith(b"\x89PNG")
        phones[1].goto(re.sub(r"draft=\w+", "draft=someothergame", phones[1].url))
        expect(phones[1].get_by_text("This link is for no table here")).to_be_visible()
        for each in (page, wall, *phones):
            expect(each.get_by_test_id("stException")).to_have_count(0)
            each.close()
    assert statistics.standings(club.data()).equals(league)


def test_the_website_leads_from_the_standings_to_a_replay(page, app_hosts, tmp_path):
    Club(tmp_path / "club", create=True).add_record(simulated())
    paifu("site", "--club", tmp_path / "club", "-o", tmp_path / "site.zip")
    zipfile.ZipFile(tmp_path / "site.zip").extractall(tmp_path)
    app_hosts.add(urlsplit(tmp_path.as_uri()).netloc)
    page.goto((tmp_path / "index.html").as_uri())
    page.locator(".pages a").first.click()
    page.locator("a[href^='game-1.html']").first.click()
    expect(page.locator(".board[data-step]")).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect(page.locator("button.option").first).to_be_visible()
    expect(page.get_by_role("button", name="What if…")).to_have_count(0)
