import pytest
from msgspec.structs import asdict

import analyzer
from analyzer.review.reporting import lessons
from analyzer.review.results import NoteCode
from parsers.model.tiles import NAMES
from tests.browser.board import collisions, expect, expect_moment, open_board, tiles
from tests.browser.browsers import tap
from tests.dashboards import made_up


def reviewed(name):
    replay = analyzer.replay(made_up.sample(name))
    return replay, analyzer.review_game(replay)


@pytest.fixture(scope="module")
def mistake():
    """The first discard in a sample that earned a note and was not a good one."""
    review = reviewed("riichi.json")[1]
    noted = {(n.hand, n.event) for n in review.notes if n.code is NoteCode.LOST_EFFICIENCY}
    choices = (d for d in review.decisions if (d.hand, d.event) in noted and not d.forced)
    return next(decision for decision in choices if not decision.chosen.good)


def test_a_furiten_note_leads_to_its_moment_and_lights_the_cause(app, page):
    replay, review = reviewed("furiten-ron.json")
    note = next(note for note in review.notes if note.code is NoteCode.FURITEN_RIICHI)
    river = replay.tables(note.hand)[note.event].players[note.seat].river
    place = [discard.event for discard in river].index(note.cause)
    open_board(page, app, "sample-furiten-ron.json")
    expect(page.locator(".cause")).to_have_count(0)
    page.get_by_role("button", name="Everyone").click()
    page.get_by_text("smaller points").click()
    page.locator(".note", has_text="Furiten riichi").first.click()
    expect_moment(page, note.hand, note.event, note.seat)
    expect(page.locator(".here")).to_contain_text(note.message)
    expect(page.locator(".bottom .river .tile").nth(place)).to_contain_class("cause")
    expect(page.locator(".table .cause")).to_have_count(1)


def test_a_foul_heads_the_list_whichever_seat_is_taken(app, page):
    (finding,) = analyzer.replay(made_up.sample("furiten-ron.json")).findings
    open_board(page, app, "sample-furiten-ron.json", seat=(finding.seat + 1) % 4)
    page.locator(".note").first.click()
    expect_moment(page, finding.hand, finding.event, finding.seat)
    expect(page.locator(".here")).to_contain_text(finding.message)
    expect(page.locator(".table .cause")).to_have_count(1)


def test_each_option_stands_over_its_tile(app, page, mistake):
    open_board(page, app, "sample-riichi.json", mistake.hand, mistake.event - 1, mistake.seat)
    expect(page.locator(".column")).to_have_count(len(mistake.options))
    for look, option in (("best", mistake.options[0]), ("played", mistake.chosen)):
        column = page.locator(f".column.{look}")
        expect(column.locator("span").first).to_contain_text(str(option.acceptance))
        tile = page.locator(f'.bottom .hand [data-tile="{NAMES[option.tile]}"]').last
        assert column.bounding_box()["x"] == pytest.approx(tile.bounding_box()["x"], abs=3)
    expect(page.locator(".reasons")).to_contain_text("Lost efficiency")
    page.locator(".column.best").click()
    expect(page.locator(".reasons")).to_contain_text("The first choice")


def test_try_it_again_hides_the_answer_and_takes_any_good_discard(app, page, mistake):
    def discard(tile):
        page.locator(f'.bottom .hand [data-tile="{NAMES[tile]}"]').first.click()

    open_board(page, app, "sample-riichi.json", mistake.hand, mistake.event, mistake.seat)
    page.get_by_role("button", name="Try it again").first.click()
    expect_moment(page, mistake.hand, mistake.event - 1, mistake.seat)
    expect(page.locator(".column, .option, .note-card, .message:visible")).to_have_count(0)
    assert set(tiles(page, ".side:not(.bottom) .hand")) == {"?"}
    discard(mistake.played)
    expect(page.locator(".quiz")).to_contain_text("There is better")
    expect(page.locator(".column")).to_have_count(0)
    discard([option.tile for option in mistake.options if option.good][-1])
    expect(page.locator(".quiz.right")).to_be_visible()
    expect(page.locator(".column")).to_have_count(len(mistake.options))


def test_keys_go_to_the_next_decision_and_the_next_mistake(app, page):
    review = reviewed("riichi.json")[1]
    note = next(note for note in review.notes if note.grade.rank)
    first = next(d for d in review.decisions if d.seat == note.seat and not d.forced)
    open_board(page, app, "sample-riichi.json", seat=note.seat)
    accuracies = [f"{int(seat.accuracy + 0.5)}%" for seat in review.seats]
    expect(page.locator(".accuracy b")).to_have_text(accuracies)
    page.keyboard.press("ArrowDown")
    expect_moment(page, first.hand, first.event - 1, note.seat)
    page.keyboard.press("Home")
    page.keyboard.press("m")
    expect(page.locator(".here")).to_contain_text(note.message)


def test_the_options_show_their_forecasts(app, page, mistake):
    open_board(page, app, "sample-riichi.json", mistake.hand, mistake.event - 1, mistake.seat)
    expect(page.locator(".here .cost")).to_be_visible()
    page.get_by_role("button", name="Forecasts").click()
    expect(page.locator(".options.ahead")).to_be_visible()
    points = page.locator("button.option > :nth-child(4)").all_text_contents()  # also out of view
    shown = [int(text.replace("−", "-").replace(",", "")) for text in points]
    assert shown == pytest.approx([option.value for option in mistake.options], abs=5)


def test_the_five_costliest_lessons_come_first_and_the_rest_on_a_click(app, page):
    review = reviewed("mistakes.json")[1]
    found = lessons(map(asdict, review.ranked(0)), review.usual_win)
    open_board(page, app, "sample-mistakes.json", seat=0)
    deal_ins = sum(each.seat == 0 for each in review.deal_ins)
    expect(page.locator(".note:visible")).to_have_count(5 + deal_ins)
    expect(page.locator(".note").first).to_contain_text(found[0][0]["message"])
    page.get_by_text("smaller points").click()
    expect(page.locator(".note:visible")).to_have_count(len(found) + deal_ins)


def test_a_missed_riichi_is_solved_only_by_declaring(app, page):
    review = reviewed("mistakes.json")[1]
    note = next(note for note in review.notes if note.code is NoteCode.MISSED_RIICHI)
    open_board(page, app, "sample-mistakes.json", note.hand, note.event, note.seat)
    expect(page.locator(".verdict")).to_have_text("Missed riichi")
    page.get_by_role("button", name="Try it again").first.click()
    tile = page.locator(f'.bottom .hand [data-tile="{NAMES[note.better]}"]').first
    tile.click()
    expect(page.locator(".quiz .wrong")).to_be_visible()
    page.get_by_role("button", name="With riichi").click()
    tile.click()
    expect(page.locator(".quiz.right")).to_contain_text("Declare riichi")


def test_the_last_hand_has_its_odds_and_what_each_player_needs(app, page):
    review = reviewed("riichi.json")[1]
    last = review.hands[-1]
    open_board(page, app, "sample-riichi.json", len(review.hands) - 1, 0, 1)
    expect(page.locator(".needs-panel")).to_contain_text(f"{last.needs[0].points:,}")
    page.get_by_role("button", name="Place odds").click()
    expect(page.locator(".graph polygon")).to_have_count(4)
    likeliest = page.locator(".odds-legend > span").nth(last.odds[1].index(max(last.odds[1])))
    shown = int(likeliest.inner_text().split()[1].strip("%"))
    assert shown == pytest.approx(100 * max(last.odds[1]), abs=1)


def test_hong_kong_forecasts_are_shown_as_learned_from_simulated_games(app, page):
    review = reviewed("hong-kong.json")[1]
    near = next(d for d in review.decisions if not d.forced and d.options[0].shanten == 1)
    open_board(page, app, "sample-hong-kong.json", near.hand, near.event - 1, near.seat)
    page.get_by_role("button", name="Forecasts").click()
    expect(page.locator(".detail")).to_contain_text("learned from simulated games")
    points = page.locator(".options.ahead button.option > span:nth-child(4)").first.inner_text()
    assert float(points.replace("−", "-")) == pytest.approx(near.options[0].value, abs=0.06)


def test_on_a_phone_a_note_brings_the_table_into_view(app, new_page, mistake):
    page = new_page(390, 844, dark=True, has_touch=True)
    open_board(page, app, "sample-riichi.json", seat=mistake.seat)
    page.locator(".tools").scroll_into_view_if_needed()
    tap(page.get_by_role("button", name="Practise"))
    expect(page.locator(".table")).to_be_in_viewport(ratio=1)
    tap(page.get_by_role("button", name="Show the answer"))
    expect(page.locator(".quiz")).to_contain_text("The first choice is")


@pytest.mark.parametrize("window", [(1440, 800), (390, 844)])
def test_the_options_cover_neither_a_long_river_nor_the_norths(app, new_page, window):
    replay, review = reviewed("three-player.json")
    tables = [replay.tables(hand) for hand in range(len(replay.hands))]

    def crowding(decision):
        player = tables[decision.hand][decision.event].players[decision.seat]
        return bool(player.bonus), len(player.river)

    fullest = max((d for d in review.decisions if not d.forced), key=crowding)
    page = new_page(*window)
    open_board(page, app, "sample-three-player.json", fullest.hand, fullest.event - 1, fullest.seat)
    expect(page.locator(".column")).to_have_count(len(fullest.options))
    assert collisions(page) == []


def hold_the_review(page):
    """Keeps back all that the server sends from the first instalment on. Gives what lets it go."""
    held, browsers = [], []

    def connect(browser):
        def pass_on(message):
            if browsers and (held or b"paifu_table_js_bearer" in message):
                held.append(message)
            else:
                browser.send(message)

        browsers.append(browser)
        browser.connect_to_server().on_message(pass_on)

    def let_go():
        while held:  # more may come meanwhile
            browsers[0].send(held.pop(0))
        browsers.clear()

    page.route_web_socket("**/_stcore/stream", connect)
    return let_go


def test_the_table_is_used_before_its_review_and_keeps_its_place_when_that_comes(
    app, page, mistake
):
    let_go = hold_the_review(page)
    page.goto(f"{app}/replay?game=sample-riichi.json&hand=0&step=0&seat={mistake.seat}")
    expect(page.locator(".notes")).to_have_text("Reviewing the game…")
    page.locator(".hand-row").nth(mistake.hand).click()
    page.locator(".scrubber input").fill(str(mistake.event - 1))
    page.get_by_title("Keys and marks").click()
    expect_moment(page, mistake.hand, mistake.event - 1, mistake.seat)
    expect(page.locator(".overlay .column, .note")).to_have_count(0)
    expect(page.get_by_test_id("stStatusWidget")).to_be_attached()
    expect(page.get_by_test_id("stStatusWidget")).to_be_hidden()
    hands = page.locator(".hands").bounding_box()

    let_go()
    expect(page.locator(".board.reviewed .accuracy")).to_have_count(4)
    expect_moment(page, mistake.hand, mistake.event - 1, mistake.seat)
    expect(page.locator(".overlay .column")).to_have_count(len(mistake.options))
    expect(page.locator(".here .note-card")).to_be_visible()
    expect(page.locator(".board dialog")).to_be_visible()
    expect(page.locator(".notes")).not_to_contain_text("Reviewing")
    assert page.locator(".hands").bounding_box() == hands
