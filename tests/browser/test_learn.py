"""My games, the drills and the move-by-move recorder, on a phone."""

import json
import re

import pytest

import analyzer
import parsers
from analyzer.club.importing import import_sources
from analyzer.club.store import Club
from analyzer.learn.study import study
from analyzer.learn.typed import Typed
from analyzer.recording.taps import Word, read_tap
from analyzer.replaying import family_for
from analyzer.simulate import simulate_game
from dashboards.components.scorepad.labels import signed
from parsers.model.events import Call, Discard
from parsers.model.tiles import NAMES, WIND_NAMES
from parsers.sources import Source
from tests.browser.board import open_board
from tests.browser.browsers import tap
from tests.browser.pad import PHONE, Pad, expect
from tests.tapping import taps_of

STYLES = ("beginner", "fast", "closed", "cautious")


@pytest.fixture(scope="module")
def own_club(tmp_path_factory):
    """One beginner's games, each against three strangers."""
    club = Club(tmp_path_factory.mktemp("own") / "club.sqlite", create=True)
    games = (
        simulate_game("tenhou", seed, STYLES, ["<b>Mei</b>", *(f"{name}{seed}" for name in "ABC")])
        for seed in range(5)
    )
    sources = [Source(f"{n}.json", parsers.dumps(game, "paifu")) for n, game in enumerate(games)]
    list(import_sources(club, sources, jobs=1))
    list(club.reviews.fill(club.reviews.pending(), jobs=1))
    return club.path


def test_a_player_lands_on_their_leaks_and_practises_them(start_app, new_page, own_club):
    page = new_page(**PHONE)
    page.goto(start_app("--club", own_club))
    expect(page.locator(".pf-banner h1")).to_have_text("<b>Mei</b>")
    expect(page.locator(".pf-banner")).not_to_contain_text("Rank")
    expect(page.locator(".pf-leak")).to_have_count(3)
    expect(page.locator(".pf-leak").first).to_contain_text("Houou")
    expect(page.locator(".js-plotly-plot")).to_contain_text("Luck")
    page.get_by_role("link", name="Go to the drills").click()

    pad, answers = Pad(page), ".own .held:enabled, .answer-buttons .choice"
    expect(pad.root).to_contain_text("0 to repeat")
    fresh = int(pad.root.get_by_text("to repeat").inner_text().split()[-2])
    pad.tap("Practise my mistakes")
    page.locator(answers).first.click()
    expect(pad.root.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(pad.root.get_by_role("link", name="See it in the replay")).to_be_visible()
    page.reload()
    expect(pad.root).to_contain_text(f"0 to repeat, {fresh - 1} new")
    page.clock.set_fixed_time("2099-01-01")
    page.reload()
    expect(pad.root).to_contain_text(f"1 to repeat, {fresh - 1} new")


def test_right_answers_to_generated_drills_raise_the_level(app, new_page):
    pad = Pad(new_page(**PHONE, dark=True))
    pad.page.goto(f"{app}/drills")
    pad.tap("Riichi", within="Game")
    pad.tap("Waits")
    for _ in range(5):
        expect(pad.button("Check")).to_be_disabled()
        held = "".join(t.get_attribute("data-tile") for t in pad.root.locator(".own .tile").all())
        pad.tap_tiles(_waits(held))
        pad.tap("Check")
        expect(pad.root.locator(".verdict h2")).to_have_text("Right")
        pad.expect_no_overflow()
        pad.tap("Next")
    expect(pad.root.locator(".title")).to_contain_text("Level 2")
    pad.tap("All drills")
    expect(pad.root).to_contain_text("5 of 5 right")


def test_a_drill_explains_the_tile_that_was_picked_and_numbers_the_tiles(app, new_page):
    pad = Pad(new_page(**PHONE))
    pad.page.goto(f"{app}/drills")
    pad.tap("Riichi", within="Game")
    pad.tap("Safe tiles", "Numbers on the tiles")
    picked = pad.page.locator(".indexed .own .held:enabled").first
    name = picked.get_attribute("aria-label")
    picked.click()
    told = pad.root.locator(".why, .verdict").get_by_text(re.compile(f"^{name}.* deals? in", re.I))
    expect(told).to_have_count(1)


def _waits(held):
    found = study(Typed(hand=held), family_for(parsers.preset("tenhou")))
    return "".join(NAMES[split.wait.tile] for split in found.hand.waits)


def enter(pad, game, taps):
    """Returns the number of touches."""
    labels, touches = game.family.terms.labels, 0
    for text in taps:
        tap, touches = read_tap(text, 4), touches + 1
        if not tap.word:
            pad.tap_tiles(text)
            continue
        expect(pad.root.locator(".writing")).to_have_attribute("aria-busy", "false")
        word = "Not known" if tap.word is Word.UNKNOWN else labels[tap.word]
        if pad.button(f"{word}…").count():
            pad.tap(f"{word}…")
            touches += 1
        who = "" if tap.word is Word.UNKNOWN else f" {WIND_NAMES[tap.seat]}"
        ways = pad.root.locator(".words .chip", has_text=word + who)
        for tile in tap.tiles:
            ways = ways.filter(has=pad.page.locator(f".t-{NAMES[tile]}"))
        ways.first.click()
    return touches


def test_a_real_hand_is_written_down_in_two_taps_a_turn(app, new_page, records, browser):
    def suits(game):
        events = game.record.hands[0].events
        is_won = game.rules.seats == 4 and game.hands[0].wins and game.hands[0].riichi_paid
        calls = [e.kind for e in events if isinstance(e, Call)]
        return (
            is_won
            and set(calls) == {"chow", "pung"}
            and not any("Kong" in type(e).__name__ for e in events)
        )

    files = sorted((records / "tenhou-xml").glob("2022*"))
    game = next(filter(suits, (analyzer.replay(parsers.read(file)) for file in files)))
    pad, taps = Pad(new_page(**PHONE)), taps_of(game, 0)
    pad.page.goto(f"{app}/write")
    pad.tap("Riichi", within="Game")
    pad.tap("Start")
    dealt = 4 * 13 + 1
    enter(pad, game, taps[:dealt])
    pad.page.reload()
    touches = enter(pad, game, taps[dealt:])
    turns = sum(isinstance(event, Discard) for event in game.record.hands[0].events)
    assert touches <= 2 * turns + 8  # the riichi, the win and its ura, and a choice between calls
    paid = (f"{w} {signed(d)}" for w, d in zip(WIND_NAMES, game.hands[0].deltas, strict=True))
    expect(pad.root.locator(".outcome")).to_contain_text(" · ".join(paid))
    expect(pad.root.locator(".who small")).to_have_text([f"{s:,}" for s in game.hands[0].scores])
    expect(pad.root.locator(".spot header")).not_to_contain_text("stick")
    pad.expect_no_overflow()

    pad.button("Replay or download").evaluate("button => button.scrollIntoView(false)")
    pad.tap("Replay or download")
    expect(pad.root.get_by_role("link", name="Open the replay")).to_be_in_viewport(ratio=1)
    file = browser.download(pad.button("Download"))
    assert json.loads(file.read_text(encoding="utf-8"))["paifu"] == 1
    assert analyzer.replay(parsers.read(file)).hands[0].deltas == game.hands[0].deltas
    pad.root.get_by_role("link", name="Open the replay").click()
    expect(pad.page.locator(".board .accuracy")).to_have_count(4)


def test_a_foul_is_marked_and_an_edit_mends_it(start_app, new_page):
    pad = Pad(new_page(**PHONE))
    pad.page.goto(f"{start_app()}/write")
    pad.tap("Hong Kong", within="Game")
    pad.tap("Start")
    pad.root.get_by_role("textbox", name="Or type tiles").fill("123456789m1122p")
    pad.page.keyboard.press("Enter")
    for wind in ("South", "West", "North"):
        expect(pad.root.locator(".prompt h2")).to_contain_text(wind)
        pad.tap("Not known", within="Moves")
    pad.tap_tiles("5z9s1z")
    expect(pad.root.locator(".notice.problem")).to_contain_text("9s")
    expect(pad.root.locator(".prompt h2")).to_have_text("West discards")
    pad.root.locator(".tapped.foul").click()
    pad.tap_tiles("5z")
    expect(pad.root.locator(".notice.problem")).to_have_count(0)
    pad.tap("Undo")
    expect(pad.root.locator(".notice.problem")).to_have_count(1)
    pad.tap("Keep in the club")
    expect(pad.root.locator(".saving")).to_contain_text("It is in the club")


def test_held_sideways_the_table_and_its_buttons_fit_and_a_guess_is_answered_in_view(app, new_page):
    for width, height in ((844, 390), (667, 375), (390, 844)):
        page = new_page(width, height, has_touch=True)
        open_board(page, app, "sample-riichi.json", 0, 0, 0)
        tap(page.get_by_role("button", name="Next decision"))
        for part in (".table", ".transport"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        tap(page.get_by_role("button", name="Guess it"))
        tap(page.locator(".candidates button").first)
        expect(page.locator(".quiz.right h3, .quiz .wrong")).to_be_in_viewport(ratio=1)


def test_a_moment_of_a_replay_opens_in_the_calculator(app, page):
    open_board(page, app, "sample-riichi.json", 0, 0, 0)
    for _ in range(6):
        page.keyboard.press("ArrowDown")
    options = page.locator("button.option").count()
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="What if…").click()
    expect(opened.value.locator("button.cut")).to_have_count(options)
    expect(opened.value.locator(".river-row .tile")).not_to_have_count(0)
