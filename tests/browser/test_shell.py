"""Getting games in, the demo club, administration and sharing, as people go about them."""

import re

import pytest

from analyzer.club.store import Club
from tests.conftest import ROOT
from tests.dashboards.shell import SHEET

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
    expect(page.locator(".outcome")).to_contain_text("Tenhou cannot be reached")

    rows = (f"2026-09-03\t1\t{name}\t30000" for name in ODD_NAMES)
    page.locator("textarea").fill("\n".join(["Date\tGame\tPlayer\tScore", *rows]))
    button(page, "Read it").click()
    button(page, "Add 1 game").click()
    page.wait_for_url("**/club*")
    page.get_by_role("link", name="Games").first.click()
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
    expect(page.get_by_text("Game 1 is restored")).to_be_visible()
    assert club.games.count() == 1


def test_the_demo_club_is_labelled_outlasts_a_reload_and_can_be_left(start_app, new_page, club):
    url, page = start_app("--club", club.path), new_page()
    page.goto(f"{url}/games")
    button(page, "Open the demo club").click()
    label = page.locator(".corner-note.demo")
    expect(label).to_have_text("Simulated demo club", use_inner_text=True)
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


def test_choices_outlast_an_upload_another_page_and_a_reload(start_app, page, club):
    page.goto(f"{start_app('--club', club.path)}/games")
    keep, dates = page.get_by_role("switch"), page.get_by_role("combobox", name="Dates such as")
    only_opened = page.get_by_text("They do not enter the club")
    page.get_by_text("Keep in the club").click()
    expect(only_opened).to_be_visible()
    page.get_by_role("radio", name="Score sheets").click()
    dates.click()
    page.get_by_role("option", name="Month first").click()
    expect(dates).to_have_value(re.compile("Month first"))

    for leave in (lambda: None, page.reload):
        drop(page, LOGS / "chombo.json")
        expect(page).to_have_url(re.compile("game=file-"))
        expect(board(page)).to_be_visible()
        leave()
        go_to(page, "Games")
        expect(only_opened).to_be_visible()
        expect(keep).not_to_be_checked()
        expect(dates).to_have_value(re.compile("Month first"))
    assert club.games.count() == 0


def test_a_choice_reaches_its_cookie_with_nothing_else_done(app, page):
    page.goto(f"{app}/games")
    page.get_by_text("Keep in the club").click()
    page.wait_for_function("() => /paifu_keep_\\d+=False/.test(document.cookie)")


def test_house_rules_outlast_an_upload(app, page):
    page.goto(f"{app}/games?club=demo")
    page.get_by_text("Look at a game of your own").click()
    page.get_by_role("radio", name="Score sheets").click()
    page.get_by_role("combobox", name="Rules").fill("House")
    page.get_by_role("option", name="House rules").click()
    expect(page.get_by_text("Drop score sheets")).to_have_count(0)
    drop(page, text_file("house.toml", 'preset = "ema"\numa = [33, 10, -10, -33]'))
    sheets = page.locator("[class*=st-key-upload_] input")
    sheets.set_input_files(text_file("notes.txt", "buy milk"))
    expect(page.locator(".outcome")).to_be_visible()
    go_to(page, "Replay")
    expect(board(page)).to_be_visible()
    go_to(page, "Games")
    page.get_by_text("Look at a game of your own").click()
    sheets.set_input_files(text_file("game.csv", "\n".join(SHEET.splitlines()[:2])))
    expect(board(page)).to_contain_text("+45.1")


def test_a_game_with_only_results_is_shown_by_them(start_app, new_page, tmp_path):
    sheet = tmp_path / "stakes.txt"
    sheet.write_text("L1000 | 20:10 | 四般南喰赤－ | A(+51.25) B(+7.75) C(-21.0) D(-38.0)", "utf-8")
    page = new_page()
    page.goto(f"{start_app(sheet)}/games")
    page.get_by_text("stakes.txt").first.click()
    expect(board(page)).to_contain_text("Results")
    expect(board(page)).to_contain_text("+51.25")


def test_an_uploads_outcome_is_in_view_on_a_phone(start_app, new_page, club):
    page = new_page(width=390, height=600)
    page.goto(f"{start_app('--club', club.path)}/games")
    page.get_by_role("radio", name="Score sheets").click()
    for name in ("first.txt", "second.txt"):
        page.get_by_text("Blank sheets to fill in").evaluate("line => line.scrollIntoView()")
        drop(page, text_file(name, "buy milk"))
        expect(page.locator(".outcome", has_text=name)).to_be_in_viewport(ratio=1)


# Sends files as the page's own uploader does, but without asking their size first.
SEND = """async ([url, token, sizes]) => {
  const statuses = [];
  for (const size of sizes) {
    const body = new FormData();
    body.append("file", new Blob([new Uint8Array(size)]), "zeros");
    const to = url.replace(/[^/]*$/, Math.random());
    const answer = await fetch(to, { method: "PUT", body, headers: { "X-Xsrftoken": token } });
    statuses.push(answer.status);
  }
  return statuses;
}"""


@pytest.mark.chromium_only("BiDi shows no frames of a WebSocket")
def test_the_server_holds_visitors_to_their_limits_and_names_no_path(
    start_app, browser, club, tmp_path
):
    club.settings.set_password(PASSWORD)
    (tmp_path / "notes.txt").write_text("buy milk")
    url = start_app(tmp_path / "notes.txt", LOGS / "typed.json", "--club", club.path, "--shared")
    received, megabyte = [], 2**20

    def uploader():
        page = browser.new_context().new_page()  # ours would take a refusal for a fault
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f))
        )
        page.goto(f"{url}/games")
        with page.expect_request(re.compile("upload_file")) as first:
            drop(page, text_file("own.txt", "buy milk"))
        expect(page.locator(".outcome")).to_contain_text("own.txt")
        given = [first.value.url, first.value.headers["x-xsrftoken"]]
        return page, lambda *sizes: page.evaluate(SEND, [*given, sizes])

    page, send = uploader()
    assert send(11 * megabyte, *[9 * megabyte] * 4) == [413, 204, 204, 204, 413]
    drop(page, text_file("more.txt", "buy milk"))
    expect(page.locator(".outcomes")).to_contain_text("Give fewer at a time")
    others = [uploader() for _ in range(4)]
    statuses = [status for _, more in others for status in more(*[9 * megabyte] * 3)]
    assert statuses == [204] * 10 + [503] * 2

    assert any(b"Games" in frame for frame in received)
    assert not [f for f in received if bytes(tmp_path) in f or bytes(ROOT) in f]

    button(page, "Sign in").click()
    page.get_by_role("textbox", name="Organiser's password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_function("document.cookie.includes('paifu_pass')")
    assert send(11 * megabyte) == [204]
    for each in (page, *(other for other, _ in others)):
        each.close()
