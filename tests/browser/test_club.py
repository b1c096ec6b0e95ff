"""The Club and Player pages, as members and organisers use them."""

import datetime
import io
import re
import zipfile
from urllib.parse import parse_qsl, urlsplit

import pytest

from analyzer.club.importing import import_sources
from analyzer.club.reports import html_report
from analyzer.club.store import Club
from parsers.sources import find, unpack
from tests.browser.serving import serving
from tests.conftest import ROOT

expect = pytest.importorskip("playwright.sync_api").expect

ODD = ("![x](http://a.invalid/x)", "<img src=//a.invalid/y>", "a&of=b:c %{x}", "007")
SEASON = "<b>Odd</b> ![s](http://a.invalid/s)"
SHEET = f"""Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4
2030-01-03,{ODD[0]},42100,{ODD[1]},31000,{ODD[2]},28900,{ODD[3]},18000
2030-02-03,{ODD[0]},42100,{ODD[1]},31000,{ODD[2]},28900,Dara,18000
"""


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("club") / "club.sqlite", create=True)
    logs = [ROOT / "sample_logs" / name for name in ("riichi.json", "hong-kong.json")]
    list(import_sources(club, [*find(logs), *unpack(SHEET.encode(), "sheet.csv")], jobs=1))
    list(club.reviews.fill(club.reviews.pending(), jobs=1))
    club.settings.set_name("Nine <i>Gates</i>")
    club.seasons.set(SEASON, datetime.date(2030, 1, 1), None)
    return club


@pytest.fixture(scope="module")
def url(browser, app_hosts, club):
    with serving(club.path.parent, "--club", club.path) as url:
        app_hosts.add(urlsplit(url).netloc)
        yield url


def tab(page, name):
    page.locator(".pf-tabs").get_by_text(name, exact=True).click()
    expect(page.locator(".pf-tabs [aria-current]")).to_have_text(name)


def query_of(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def click_mark(page, mark):
    """Plotly lays a sheet over its marks, and works out from the pointer which is meant."""
    mark.scroll_into_view_if_needed()
    mark.hover(force=True)
    expect(page.locator(".hovertext").first).to_be_visible()
    mark.click(force=True)


def test_a_deal_in_rate_leads_to_the_hand_in_the_replay_and_back(url, page, club):
    hands = club.data().select("riichi").hands
    first = hands[hands["dealt_in"]].iloc[-1]  # of the list, which has the latest first
    page.goto(f"{url}/club")
    tab(page, "Deal-ins")
    rate = page.locator("tr", has_text=first["player"]).locator(".c-deal_in_rate a")
    expect(page.locator(".js-plotly-plot")).to_have_count(6)  # they push the table down
    rate.hover()
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile(r"hands95%.*Houou 12\.5%"))
    rate.click()
    expect(page.get_by_role("dialog")).to_contain_text(f"{first['player']} · Deal-in rate")
    page.locator(".pf-line").first.click()
    board = page.locator(".board[data-step]")
    for part, column in (("hand", "hand"), ("step", "event"), ("seat", "seat")):
        expect(board).to_have_attribute(f"data-{part}", str(first[column]))
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.go_back()
    page.get_by_role("dialog").get_by_label("Close").click()
    expect(page).to_have_url(f"{url}/club?view=deal-ins")
    click_mark(page, page.locator(".st-key-plot_0 .bars .point").first)
    expect(page.get_by_role("dialog")).to_contain_text("Deal-ins · Own hand")
    expect(page.locator(".pf-line").first).to_contain_text("Dealt in")


def test_the_reports_download(url, page):
    def download(label):
        with page.expect_download() as started:
            page.get_by_role("button", name=label).click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    page.goto(f"{url}/club?from=2030-02-01")
    page.get_by_role("button", name="Download").click()
    name, report = download("(HTML)")
    assert name == "paifu-Nine-i-Gates-i-report.html"
    assert b"Dara" in report
    assert b">007<" not in report

    page.goto(f"{url}/player?name=Dara")
    page.get_by_role("button", name="Download").click()
    name, report = download("(xlsx)")
    assert name == "paifu-Dara-report.xlsx"
    assert "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(report)).namelist()


def test_the_organiser_exports_the_club(url, page):
    page.goto(f"{url}/club")
    for name in ("Download", "Export the club", "Make the export"):
        page.get_by_role("button", name=name).click()
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the export").click()
    assert any(
        name.endswith(".parquet") for name in zipfile.ZipFile(started.value.path()).namelist()
    )


def test_odd_names_stay_text_from_the_table_to_a_rivalry(url, page):
    page.goto(f"{url}/club?from=2030-01-01&to=2030-01-31")
    expect(page.locator(".pf h1")).to_have_text("Nine <i>Gates</i>")
    expect(page.locator("td.c-player")).to_have_text(ODD)
    expect(page.locator(".st-key-plot_1 .ytick").nth(2)).to_have_text(ODD[2])
    click_mark(page, page.locator(".st-key-plot_1 .trace.bars").nth(2).locator(".point").nth(2))
    expect(page.locator(".pf-behind h2")).to_have_text(f"{ODD[2]} · 3rd places")
    page.locator(".pf-behind h2 a").click()
    expect(page.locator(".pf h1")).to_have_text(ODD[2])

    page.get_by_role("combobox", name="Player").fill("<img")
    page.get_by_role("option").first.click()
    expect(page.locator(".pf h1")).to_have_text(ODD[1])
    tab(page, "Head to head")
    page.locator("tr", has_text=ODD[0]).locator(".c-games a").click()
    expect(page.locator(".pf-behind h2")).to_have_text(f"{ODD[1]} · Games with {ODD[0]}")
    expect(page.locator(".pf img, .pf i")).to_have_count(0)


def test_filters_go_into_the_link_and_come_back_from_it(url, new_page):
    page = new_page()
    page.goto(f"{url}/club")
    page.get_by_role("combobox", name="Season").click()
    page.get_by_role("option").first.click()
    expect(page.locator("td.c-player")).to_have_count(5)
    page.get_by_role("button", name="Filters").click()
    page.get_by_label("Games needed for a rank").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("td.c-rank")).to_have_text(["1", "2", "3", "–", "–"])
    assert query_of(page) == {"season": SEASON, "min": "2"}

    phone = new_page(width=390, height=844, dark=True)
    phone.goto(page.url)
    expect(phone.locator("td.c-rank")).to_have_text(["1", "2", "3", "–", "–"])
    expect(phone.locator(".pf-banner")).to_contain_text(SEASON)
    main = phone.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")
    tab(phone, "Awards")
    assert query_of(phone) == {"season": SEASON, "min": "2", "view": "awards"}
    phone.locator(".pf-for", has_text="games played").click()
    expect(phone.locator(".pf-behind")).to_have_css("color-scheme", "dark")


def test_the_total_is_in_view_on_a_phone(start_app, new_page, tmp_path):
    name = "Maximiliane von Hohenberg-Lindqvist"
    club = Club(tmp_path / "club.sqlite", create=True)
    list(import_sources(club, unpack(SHEET.replace("Dara", name).encode(), "sheet.csv"), jobs=1))
    club.penalties.add(name, 20, "Late")
    dashboard, report = (new_page(width=390, height=844) for _ in range(2))
    dashboard.goto(f"{start_app('--club', club.path)}/club")
    report.set_content(html_report(club.data()).decode())
    for page in (dashboard, report):
        expect(total := page.locator("td.c-total").last).to_be_visible()
        box = total.bounding_box()
        assert box["x"] + box["width"] <= 390 - 12
