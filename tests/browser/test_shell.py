"""Getting games in, the demo club, administration and sharing, as people go about them."""

import re

import pytest

from analyzer.club.store import Club
from tests.conftest import ROOT

expect = pytest.importorskip("playwright.sync_api").expect

LOGS = ROOT / "sample_logs"
PASSWORD = "a long password"
ODD_NAMES = ("![x](http://a.invalid/x)", "<img src=//a.invalid/y>", "www.a.invalid :smile:", "007")


def text_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def drop(page, files):
    page.locator("input[type=file]").set_input_files(files)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"{name}$"))


def go_to(page, name):
    page.get_by_test_id("stTopNavLink").filter(has_text=name).click()


def board(page):
    return page.locator(".board[data-step]")


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club.sqlite", create=True)


def test_files_go_into_the_club_and_a_game_opens_from_the_list(start_app, page, club):
    page.goto(start_app("--club", club.path))
    expect(board(page)).to_be_visible()
    button(page, "Add games").click()
    logs = ("furiten-ron.json", "furiten-ron.xml", "tenhou.xml")
    files = [text_file(name, (LOGS / name).read_text(encoding="utf-8")) for name in logs]
    drop(page, [*files, text_file("notes.txt", "buy milk")])
    verdicts = ["Unreadable", "Has findings", "Added", "Already there"]
    expect(page.locator(".outcome .mark")).to_contain_text(verdicts)
    expect(page.locator(".outcome").first).to_contain_text("notes.txtis not a game log")
    assert club.games.count() == 2

    page.get_by_placeholder("Search players").fill("furiten")
    expect(page.get_by_text("1 of 2 games")).to_be_visible()
    page.locator(".st-key-club a.game").click()
    expect(page).to_have_url(re.compile(r"/replay\?game=club-1\b"))
    page.reload()
    expect(board(page)).to_contain_text("furiten ron")


def test_pasted_rows_are_added_and_odd_names_stay_text(start_app, page, club):
    club.settings.set_name(" ".join(ODD_NAMES))
    page.goto(f"{start_app('--club', club.path)}/games")
    page.get_by_role("radio", name="Paste").click()
    page.locator("textarea").fill("https://tenhou.net/0/?log=2024010112gm-00a9-0000-0123abcd")
    button(page, "Read it").click()
    expect(page.locator(".outcome")).to_contain_text("save the page")

    rows = (f"2026-09-03\t1\t{name}\t30000" for name in ODD_NAMES)
    page.locator("textarea").fill("\n".join(["Date\tGame\tPlayer\tScore", *rows]))
    button(page, "Read it").click()
    expect(page.locator(".st-key-club .name")).to_have_text(ODD_NAMES)
    heading = page.locator("h3", has_text="007")
    expect(heading).to_have_text(" ".join(ODD_NAMES))
    expect(heading.locator("a, img")).to_have_count(0)

    page.get_by_role("link", name="Correct or remove").click()
    page.get_by_label("Player 4").fill("James")
    button(page, "Save the correction").click()
    expect(page.locator(".st-key-corrected")).to_contain_text("Corrected")
    assert club.games.get(1).players[3] == "James"
    button(page, "Remove the game").click()
    button(page, "Restore").click()
    expect(page.get_by_text("Game 1 counts again")).to_be_visible()
    assert club.games.count() == 1


def test_the_demo_club_is_labelled_outlasts_a_reload_and_can_be_left(start_app, new_page, club):
    url, page = start_app("--club", club.path), new_page()
    page.goto(f"{url}/games")
    button(page, "Open the demo club").click()
    label = page.locator(".corner-note.demo")
    expect(label).to_have_text("Simulated demo club")
    go_to(page, "Games")
    expect(page).to_have_url(f"{url}/games?club=demo")
    page.reload()
    link = page.locator(".st-key-demo a.game").first.get_attribute("href")
    expect(page.locator("a.edit")).to_have_count(0)

    button(page, "Leave").click()
    expect(page.get_by_text("This club has no games yet")).to_be_visible()
    expect(page).to_have_url(f"{url}/games")
    expect(label).to_have_count(0)
    assert club.games.count() == 0

    page.goto(url + link)
    expect(board(page)).to_contain_text("Simulated club, evening 14")
    expect(label).to_be_visible()


def test_a_visitor_cannot_write_until_signed_in(start_app, page, club):
    club.settings.set_password(PASSWORD)
    url = start_app("--club", club.path, "--shared")
    page.goto(f"{url}/games")
    drop(page, LOGS / "chombo.json")
    expect(page).to_have_url(re.compile("game=file-"))
    expect(board(page)).to_be_visible()
    assert club.games.count() == 0

    button(page, "Sign in").click()
    password = page.get_by_role("textbox", name="Organiser's password")
    password.fill("a wrong guess")
    password.press("Enter")
    expect(page.get_by_text("not the organiser's password")).to_be_visible()
    password.fill(PASSWORD)
    password.press("Enter")
    expect(page.get_by_label("The club's name")).to_be_visible()

    page.reload()
    page.get_by_label("The club's name").fill("Nine Gates")
    button(page, "Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert club.settings.name == "Nine Gates"

    button(page, "Sign out").click()
    expect(password).to_be_visible()
    page.reload()
    expect(password).to_be_visible()
