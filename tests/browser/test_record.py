"""Recording games on a phone, as a table goes about it."""

import re

import pytest

from analyzer.club.store import Club
from analyzer.recording.changes import unfinished
from parsers.house_rules import choose_rules
from tests.browser.pad import PHONE, Pad, expect

PLAYERS = ("Ann", "Bo", "Cy", "Di")
ODD_NAMES = ("![x](http://a.invalid/x)", "<img src=//a.invalid/y>", "陳大文", "007")
LONG_NAMES = tuple(f"Maximilian Featherstonehaugh {end}" for end in ("Jr", "Sr", "III", "IV"))
PASSWORD = "a long password"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club.sqlite", create=True)


@pytest.fixture
def url(start_app, club):
    return f"{start_app('--club', club.path)}/record"


def opened(page, url):
    page.goto(url)
    return Pad(page)


def hands_in_drafts(club):
    return [len(sheet.hands) for sheet in unfinished(club).values()]


class Network:
    """The way between a page and its server, on which answers can be lost, or everything."""

    def __init__(self, page):
        self.loses_answers = self.is_down = False
        page.route_web_socket(re.compile("/_stcore/stream"), self._connect)
        page.route(
            "**/_stcore/*", lambda route: route.abort() if self.is_down else route.fallback()
        )

    def _connect(self, socket):
        self._socket, self._server = socket, socket.connect_to_server()
        self._server.on_message(lambda message: self.loses_answers or socket.send(message))

    def cut(self):
        self.is_down = True
        self._socket.close()
        self._server.close()

    def mend(self):
        self.loses_answers = self.is_down = False


def test_a_hong_kong_game_goes_from_the_table_into_the_standings(url, new_page, club):
    club.settings.set_rules(choose_rules({"preset": "hkos", "limit": 8}))
    pad = opened(new_page(**PHONE), url)
    pad.start("Hong Kong", ODD_NAMES, length="East only")
    east, south, west, north = ODD_NAMES

    pad.win(south, east, "4 fan")
    expect(pad.root.locator(".grid.fan b")).to_have_text(list("345678"))
    pad.expect_payment("-32", "+64", "-16", "-16")
    pad.expect_no_overflow()
    pad.confirm()
    pad.expect_scores("East 2", "1,968", "2,064", "1,984", "1,984")

    pad.win(west, "Self-drawn", "Tap the tiles", "Pung")
    pad.tap_tiles("7z")
    pad.page.keyboard.press("Escape")  # as a phone's Back gesture
    expect(pad.root.locator(".scoreboard")).to_be_visible()
    pad.tap("Tap the tiles", "flower 2")
    pad.tap_tiles("123456789p11z")
    expect(pad.root.locator(".headline")).to_have_text("6 fan96 points")
    pad.expect_no_overflow()
    pad.tap("Use this hand")
    pad.confirm()
    pad.tap("False win")
    pad.tap(east, within="Who is penalised?")
    pad.confirm()
    for winner in (north, east):
        pad.win(winner, south, "3 fan")
        pad.confirm()

    pad.expect_scores("Game over", "1,576", "2,128", "2,192", "2,104")
    expect(pad.root.locator(".status")).to_have_text("Not counted yet")
    pad.tap("Save to the club")
    expect(pad.root.get_by_text("Saved to the club")).to_be_visible()
    (game,) = club.games.find()
    assert (game.players, game.results, game.findings) == (ODD_NAMES, (-424, 128, 192, 104), 0)
    patterns = {item.id for item in club.games.replay(game.id).hands[1].wins[0].value.patterns}
    assert patterns == {"half_flush", "dragon_pung", "self_draw", "seat_flower"}

    pad.page.reload()
    expect(pad.root.locator(".standing .name")).to_have_text([west, south, north, east])
    pad.root.get_by_role("link", name="See the standings").click()
    expect(pad.page).to_have_url(re.compile(r"/club\?kind=hong-kong"))
    expect(pad.page.locator("tr", has_text=west).first).to_contain_text("192")


def test_a_riichi_game_with_undo_and_a_correction_ends_on_time(url, new_page, club):
    pad = opened(new_page(**PHONE, dark=True), url)
    pad.start("Riichi", PLAYERS)
    pad.tap("Riichi: Bo", "Draw")
    pad.confirm()
    pad.expect_scores("East 2", "24,000", "27,000", "24,000", "24,000")
    expect(pad.root.locator(".counter")).to_have_text(["1 honba", "1 stick"])

    pad.tap("Double ron")
    pad.tap("Cy", "Di", within="Who won?")
    pad.tap("Ann", within="From whom?")
    pad.tap("2 han", within="Hand of Cy")
    expect(pad.button("20 fu")).to_have_count(0)
    pad.tap("30 fu")
    pad.tap("5 han", within="Hand of Di")
    pad.expect_payment("-10,300", "0", "+3,300", "+8,000")
    pad.expect_no_overflow()
    pad.confirm()

    pad.win("Ann", "Tsumo", "6 han")
    pad.confirm()
    pad.tap("Undo last hand")
    pad.expect_scores("East 3", "13,700", "27,000", "27,300", "32,000")
    expect(pad.button("6 han")).to_have_attribute("aria-pressed", "true")

    pad.root.locator(".row", has_text="Draw").click()
    pad.tap("Ann", within="Who was tenpai?")
    pad.tap("Save the correction")
    pad.expect_scores("East 2", "16,200", "25,500", "26,800", "31,500")

    pad.tap("End now", "Save to the club")
    expect(pad.root.get_by_text("Saved to the club")).to_be_visible()
    (game,) = club.games.find()
    assert (game.results, game.findings) == ((-33.8, -14.5, 6.8, 41.5), 0)

    pad.tap("Same players again", "Final scores only")
    for name, score in zip(PLAYERS, ("60000", "2500", "20000", "20000"), strict=True):
        pad.root.get_by_label(f"Score of {name}").fill(score)
    expect(pad.root.locator(".notice")).to_have_text("The scores add up to 102,500, not 100,000.")
    pad.root.get_by_label("Score of Bo").fill("")
    pad.root.get_by_label("Score of Bo").press_sequentially("-2500")
    pad.root.get_by_label("Score of Di").fill("")
    pad.tap("The rest: 22,500", "Save to the club")
    expect(pad.root.get_by_text("Saved to the club")).to_be_visible()
    assert club.games.find()[0].scores == (60000, -2500, 20000, 22500)


def test_a_reload_and_a_lost_connection_lose_and_double_nothing(url, browser, club):
    # A page that loses its server says so in the console, which `new_page` would hold against it.
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        context.set_default_timeout(90_000)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        network = Network(page)
        pad = opened(page, url)
        pad.start("Hong Kong", PLAYERS, rules="hkos")
        pad.win("Bo", "Ann", "4 fan")
        page.reload()
        pad.expect_payment("-32", "+64", "-16", "-16")

        network.loses_answers = True
        pad.tap("Confirm hand")
        expect(pad.root.locator(".status")).to_have_text("Offline")
        assert hands_in_drafts(club) == [1]
        with page.expect_console_message(lambda message: "not responding" in message.text):
            network.cut()
        pad.win("Cy", "Self-drawn", "3 fan", "Confirm hand")
        expect(pad.root.locator(".notice")).to_contain_text("2 changes kept on this device")
        assert hands_in_drafts(club) == [1]

        network.mend()
        pad.wait_until_saved()
        pad.expect_scores("East 3", "1,952", "2,048", "2,032", "1,968")
        assert hands_in_drafts(club) == [2]

        network.cut()
        pad.win("Di", "Ann", "Tap the tiles")
        pad.tap_tiles("123m456789p12311s")
        pad.tap("Use this hand", "Confirm hand", "Draw", "Confirm hand")
        page.goto("about:blank")
        network.mend()
        page.goto(url)
        pad.root.locator(".game", has_text="not all sent yet").click()
        expect(pad.group("To settle")).to_contain_text("below the minimum of 3 fan")
        pad.tap("Correct it", "Enter the fan instead", "3 fan", "Save the correction")
        pad.wait_until_saved()
        pad.expect_scores("East 4", "1,936", "2,040", "2,024", "2,000")
        assert (hands_in_drafts(club), errors) == ([4], [])


def test_two_phones_share_a_game_or_record_their_own(url, new_page, club):
    page = new_page(**PHONE)
    network, first = Network(page), opened(page, url)
    first.start("Hong Kong", PLAYERS)
    second = opened(new_page(), url)
    second.root.locator(".game", has_text="Ann, Bo, Cy, Di").click()
    second.wait_until_saved()

    first.win("Bo", "Ann", "3 fan")
    network.loses_answers = True  # so that it does not hear of the other's hand in time
    second.win("Bo", "Ann", "3 fan")
    second.confirm()
    first.tap("Confirm hand")
    network.mend()
    page.reload()
    first.tap("One hand: count it once")
    first.wait_until_saved()

    second.tap("All games")
    second.seat("Three-player", ("Ed", "ed", "Flo"))
    second.tap("Start")
    expect(second.root.locator(".notice")).to_contain_text("cannot take two seats")
    second.tap("Clear South", "Bo", "Start")
    second.expect_scores("East 1", "35,000", "35,000", "35,000")
    assert hands_in_drafts(club) == [0, 1]
    second.tap("Discard", "Discard the game")
    expect(second.root.locator(".game")).to_have_count(1)
    assert hands_in_drafts(club) == [1]


def test_an_offline_hand_outlasts_a_second_tab_and_another_phones_save(url, browser, club):
    with browser.new_context(viewport={"width": 390, "height": 844}) as phone:
        with browser.new_context() as other_phone:
            tabs = [phone.new_page(), phone.new_page()]
            networks = [Network(tab) for tab in tabs]
            first = opened(tabs[0], url)
            first.start("Hong Kong", LONG_NAMES, rules="hkos")
            first.win(LONG_NAMES[1], LONG_NAMES[0], "4 fan")
            first.confirm()
            second, other = (
                opened(tabs[1], tabs[0].url),
                opened(other_phone.new_page(), tabs[0].url),
            )
            second.wait_until_saved()
            for network in networks:
                network.cut()
            first.win(LONG_NAMES[2], "Self-drawn", "3 fan", "Confirm hand")
            expect(second.root.locator(".row")).to_have_count(2)
            tabs[0].close()
            second.tap("End now", "Save to the club")
            other.tap("End now", "Save to the club")
            expect(other.root.get_by_text("Saved to the club")).to_be_visible()

        networks[1].mend()
        tabs[1].reload()
        expect(second.group("To settle")).to_contain_text("saved before this reached it")
        assert len(set(second.root.locator(".plate .name").all_inner_texts())) == 4
        second.expect_no_overflow()
        second.tap("Reopen the game and put it in")
        expect(second.root.get_by_text("Saved to the club")).to_be_visible()
    assert [game.results for game in club.games.find()] == [(-48, 48, 32, -32)]


def test_a_visitor_records_only_while_signed_in(start_app, page, club):
    club.settings.set_password(PASSWORD)
    url = start_app("--club", club.path, "--shared")
    pad = opened(page, f"{url}/calculator")
    expect(pad.group("Tiles")).to_be_visible()

    def sign_in(password):
        field = page.get_by_role("textbox", name="Organiser's password")
        expect(field).to_be_visible()
        expect(pad.root).to_have_count(0)
        field.fill(password)
        field.press("Enter")

    page.goto(f"{url}/record")
    sign_in(PASSWORD)
    pad.start("Hong Kong", PLAYERS)
    pad.tap("Draw")
    pad.expect_payment("0", "0", "0", "0")
    club.settings.set_password("another password")
    pad.tap("Confirm hand")
    expect(pad.root).to_have_count(0)
    assert hands_in_drafts(club) == [0]
    sign_in("another password")
    pad.wait_until_saved()
    assert hands_in_drafts(club) == [1]
