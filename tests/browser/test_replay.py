import re

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from analyzer.replaying import completed
from parsers.model.events import Bonus
from parsers.model.tiles import FLOWERS, NAMES, sort_tiles
from tests.browser.board import collisions, expect, expect_moment, open_board, saved, tiles
from tests.conftest import ROOT
from tests.dashboards import made_up


def test_a_first_start_opens_on_a_sample_that_fits_a_laptop(app, page):
    page.goto(app)
    expect_moment(page, 0, 0, 0)
    expect(page).to_have_url(re.compile(r"/replay\?game=sample-"))
    for part in (".table", ".transport", ".tools"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


@pytest.mark.chromium_only("BiDi shows no frames of a WebSocket")
def test_a_log_is_stepped_to_its_win_by_keyboard_without_the_server(start_app, page):
    log = ROOT / "sample_logs" / "tenhou.xml"
    replay = analyzer.replay(parsers.read(log))
    hand, win = next((n, h.wins[0]) for n, h in enumerate(replay.hands) if h.wins)
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(start_app(log))
    expect_moment(page, 0, 0, 0)
    before = len(sent)
    for key in ["."] * hand + ["ArrowRight"] * (win.event - 1):
        page.keyboard.press(key)
    expect_moment(page, hand, win.event - 1, 0)
    expect(page.locator(".win")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".win .total b")).to_have_text(f"{win.points:,}")
    names = [item.name for item in win.value.patterns]
    expect(page.locator(".win .made dt")).to_have_text(names)
    assert before > 0
    assert len(sent) == before


def test_an_uploaded_xml_log_opens_and_is_stepped_to_its_win(start_app, page):
    log = ROOT / "sample_logs" / "furiten-ron.xml"
    win = analyzer.replay(parsers.read(log)).hands[0].wins[0]
    page.goto(f"{start_app()}/games")
    page.locator("input[type=file]").first.set_input_files(log)
    expect(page.locator(".board[data-step]")).to_be_visible()
    for _ in range(win.event):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".win .total b")).to_have_text(f"{win.points:,}")


def test_a_link_restores_the_moment_and_follows_the_viewer(app, page):
    table = analyzer.replay(made_up.sample("riichi.json")).tables(2)[40]
    open_board(page, app, "sample-riichi.json", hand=2, step=40, seat=3)
    expect_moment(page, 2, 40, 3)
    for side, seat in (("bottom", 3), ("right", 0), ("top", 1), ("left", 2)):
        player = table.players[seat]
        assert sorted(tiles(page, f".{side} .hand")) == sorted(NAMES[t] for t in player.tiles)
        assert tiles(page, f".{side} .river") == [NAMES[offer.tile] for offer in player.river]
    page.keyboard.press("ArrowLeft")
    page.locator(".top .plate").click()
    expect(page).to_have_url(f"{app}/replay?game=sample-riichi.json&hand=2&step=39&seat=1")
    page.reload()
    expect_moment(page, 2, 39, 1)


def test_a_link_beyond_the_game_goes_to_its_end_and_one_to_no_game_says_so(app, page):
    hands = made_up.sample("riichi.json").hands
    open_board(page, app, "sample-riichi.json", hand=99, step=9999, seat=7)
    expect_moment(page, len(hands) - 1, len(hands[-1].events) - 1, 3)
    expect(page.locator(".standing")).to_be_attached()
    page.goto(f"{app}/replay?game=file-0")
    expect(page.get_by_text("This game is not open here")).to_be_visible()


def test_the_graph_the_scrubber_and_autoplay_move_through_the_game(app, page):
    open_board(page, app, "sample-riichi.json")
    page.locator(".graph .span").nth(3).click()
    expect_moment(page, 3, 0, 0)
    page.get_by_label("Step in this hand").fill("20")
    expect_moment(page, 3, 20, 0)
    page.get_by_role("button", name="Autoplay").click()
    expect(page.locator(".board")).not_to_have_attribute("data-step", re.compile("^2[01]$"))
    page.keyboard.press("Home")
    expect(page.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")


def test_hidden_hands_and_names_are_nowhere_on_the_page(app, page):
    record = made_up.sample("riichi.json")
    open_board(page, app, "sample-riichi.json", step=3)
    page.keyboard.press("h")
    page.keyboard.press("n")
    assert set(tiles(page, ".side:not(.bottom) .hand") + tiles(page, ".caption")) == {"?"}
    assert "?" not in tiles(page, ".bottom .hand")
    expect(page.locator(".side:not(.bottom) .chip")).to_have_text(["Hand unknown"] * 3)
    page.keyboard.press("End")
    shown = page.locator(".board").inner_html()
    assert not [name for name in record.players if name in shown]


def test_a_hong_kong_game_shows_flowers_dice_winds_and_fan(app, page):
    record = made_up.sample("hong-kong.json")
    number, win = next(
        (number, win)
        for number, hand in enumerate(analyzer.replay(record).hands)
        for win in hand.wins
        if "seat_flower" in [item.id for item in win.value.patterns]
    )
    hand = record.hands[number]
    flowers = sort_tiles(e.tile for e in hand.events if isinstance(e, Bonus) and e.seat == win.seat)
    own = NAMES[next(f for f in flowers if (f - FLOWERS.start) % 4 == win.hand.seat_wind)]
    open_board(page, app, "sample-hong-kong.json", number, win.event, win.seat)
    assert tiles(page, ".bottom .bonus") == [NAMES[flower] for flower in flowers]
    expect(page.locator(".bottom .bonus .scores").first).to_have_attribute("data-tile", own)
    expect(page.locator(".bottom .plate .wind")).to_have_text("ESWN"[win.hand.seat_wind])
    expect(page.locator(".round")).to_have_text(re.compile(r"^\w+ round$"))
    expect(page.locator(".die").first).to_have_attribute("aria-label", f"die: {hand.dice[0]}")
    expect(page.locator(".win .made dd:not(.meaning)")).to_have_text(
        [f"{i.amount} fan" for i in win.value.patterns]
    )


def test_the_game_downloads_in_each_format(app, page, browser):
    deltas = [hand.deltas for hand in analyzer.replay(made_up.sample("tenhou.xml")).hands]
    open_board(page, app, "sample-tenhou.xml", step=9)
    page.get_by_role("button", name="Download the game").click()
    for name in ("Paifu JSON", "mjai", "tenhou.net/6"):
        file = browser.download(page.get_by_role("button", name=name))
        again = analyzer.replay(parsers.read(file))
        assert [hand.deltas for hand in again.hands] == deltas
    expect_moment(page, 0, 9, 0)


def test_names_that_look_like_markup_stay_text(start_app, page, tmp_path):
    names = ("<img src=/x onerror=f()>", "![a](/y)", "</bdi><b>**bold**", "`${a}`\"'&amp;")
    record = replace(made_up.sample("furiten-ron.json"), players=names, title="<h1>![b](/z)")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    key = saved(record, tmp_path)
    open_board(page, start_app(tmp_path), key)
    page.keyboard.press("End")
    for place in (".plate .name", ".player bdi", ".payments bdi"):
        expect(page.locator(place)).to_have_text(list(names))
    expect(page.locator(".board h1")).to_have_text(record.title)
    expect(page.locator(".board img")).to_have_count(0)
    assert not [url for url in requested if url.endswith(("/x", "/y", "/z"))]


def test_games_that_lack_tiles_or_an_end_show_what_they_have(start_app, page, tmp_path):
    full = completed(analyzer.replay(made_up.sample("riichi.json")))
    sheet = saved(made_up.score_sheet(full), tmp_path, "sheet.json")
    totals = saved(replace(full, hands=()), tmp_path, "totals.json")
    cut = saved(made_up.cut_off(full), tmp_path, "cut.json")
    own_log = saved(made_up.seen_by(full, 2), tmp_path, "own.json")
    url, final = start_app(tmp_path), [f"{score:,}" for score in full.final_scores]

    open_board(page, url, sheet)
    expect(page.locator(".table")).to_be_hidden()
    expect(page.locator(".sheet tbody tr")).to_have_count(len(full.hands))
    page.keyboard.press("ArrowRight")
    expect_moment(page, 1, 0, 0)
    open_board(page, url, totals)
    for key in ("ArrowRight", "ArrowDown", ".", "m", "t", " ", "End"):
        page.keyboard.press(key)
    expect(page.locator(".sheet tfoot td b")).to_have_text(final)
    open_board(page, url, cut, hand=1, step=999)
    expect(page.get_by_text("The record stops here")).to_be_visible()
    open_board(page, url, own_log)
    expect_moment(page, 0, 0, 2)
    assert set(tiles(page, ".top .hand")) == {"?"}


@pytest.mark.parametrize("window", [(1440, 800), (390, 844)])
def test_nothing_overlaps_on_a_crowded_table(start_app, new_page, tmp_path, window):
    games = {"tenhou": 24, "tenhou-sanma": 30, "nine-dragons": 24}
    keys = [saved(made_up.crowded(*game), tmp_path, f"{game[0]}.json") for game in games.items()]
    url, page = start_app(tmp_path), new_page(*window)
    for key in keys:
        open_board(page, url, key, step=999)
        expect(page.locator(".bottom .meld")).to_have_count(4)
        assert collisions(page) == []
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    for button in page.locator(".transport button, .tool").all():
        assert min(button.bounding_box()[side] for side in ("width", "height")) >= 40


def test_coming_back_to_the_page_finds_the_same_moment_and_single_steps(app, page):
    open_board(page, app, "sample-three-player.json", hand=1, step=30, seat=2)
    expect(page.locator(".side")).to_have_count(3)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("step=31"))
    links = page.get_by_test_id("stTopNavLink")
    links.filter(has_text="Games").click()
    expect(page.locator(".board")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    links.filter(has_text="Replay").click()
    expect_moment(page, 1, 31, 2)
    page.keyboard.press("ArrowRight")
    expect_moment(page, 1, 32, 2)
