from tests.browser.pad import PHONE, Pad, expect


def test_a_riichi_hand_is_scored_as_its_tiles_and_winds_change(app, new_page):
    pad = Pad(new_page(**PHONE))
    pad.page.goto(f"{app}/calculator")
    result = pad.root.get_by_role("status", name="Result")
    pad.tap("Riichi", within="Game")
    pad.tap_tiles("23567m123p34555s")
    expect(pad.root.locator(".wins .tile")).to_have_count(2)
    expect(pad.button("5s", within="Tiles")).to_be_disabled()  # the fourth five is red
    pad.tap_tiles("9s")
    expect(result).to_contain_text("Cut 9s, and wait on 1m or 4m")

    pad.tap("Remove winning 9s")
    pad.tap_tiles("4m")
    pad.tap("Riichi", within="Circumstances")
    expect(result).to_contain_text("2 han 30 fu2,000 points")
    pad.tap_tiles("2p")  # won on the middle of 123p instead, which is no pinfu
    expect(result).to_contain_text("1 han 40 fu1,300 points")
    pad.tap("Dora")
    pad.tap_tiles("4s")
    pad.tap("Tsumo", within="From")
    pad.tap("East", within="Seat")
    pad.expect_payment("+12,000", "-4,000", "-4,000", "-4,000")
    pad.expect_no_overflow()

    pad.page.reload()
    expect(result).to_contain_text("5 han 30 fu, mangan")


def test_a_hong_kong_hand_of_four_kongs_and_eight_flowers_fits_a_phone(app, new_page):
    pad = Pad(new_page(**PHONE, dark=True))
    pad.page.goto(f"{app}/calculator")
    for kind, tiles in (("Kong", "1m"), ("Kong", "9p"), ("Kong", "5s"), ("Closed kong", "711z")):
        pad.tap(kind)
        pad.tap_tiles(tiles)
    pad.tap(*(f"{kind} {number}" for kind in ("flower", "season") for number in range(1, 5)))
    expect(pad.root.locator(".made")).to_contain_text("Four kongs")
    pad.expect_payment("-128", "+256", "-64", "-64")
    pad.expect_no_overflow()


def test_an_unfinished_hand_is_answered_on_a_phone_and_its_address_is_a_link(app, new_page):
    pad = Pad(new_page(**PHONE))
    pad.page.goto(f"{app}/calculator")
    pad.tap("Riichi", within="Game")
    pad.tap_tiles("23567m2456p34889s")
    result = pad.root.get_by_role("status", name="Result")
    expect(result).to_contain_text("one away from tenpai, with 16 useful tiles")
    expect(result).to_be_in_viewport(ratio=1)
    expect(pad.root.locator("button.cut")).to_have_count(13)
    expect(pad.root.locator(".study")).to_contain_text("no tile is dora")
    pad.tap("Discards, turn and scores")
    pad.tap("East", within="East's discards")
    pad.tap_tiles("19m5z4p2s")
    pad.tap("Riichi", within="East's discards")
    expect(pad.root.locator(".advice")).to_contain_text("East's riichi")
    pad.expect_no_overflow()

    other = Pad(new_page())
    other.page.goto(pad.page.url)
    expect(other.root.locator(".advice")).to_have_text(pad.root.locator(".advice").text_content())


def test_a_typed_hand_shows_its_waits_and_a_word_explains_itself(app, page):
    pad = Pad(page)
    page.goto(f"{app}/calculator?hand=23567m2456p34889s&S=4m")
    field = pad.root.get_by_role("textbox", name="Or type the hand")
    field.fill("23M 456p 789s １１１２２z")
    expect(pad.root.locator(".split")).to_have_count(2)
    advice = pad.root.locator(".advice p").first
    expect(advice).to_contain_text("4m is among your own discards")
    advice.hover(position={"x": 12, "y": 9})
    expect(page.get_by_role("tooltip")).to_contain_text("You may not win on a discard")


def test_what_is_wrong_with_a_typed_hand_takes_the_place_of_the_last_score(app, new_page):
    pad = Pad(new_page(**PHONE))
    pad.page.goto(f"{app}/calculator")
    field = pad.root.get_by_role("textbox", name="Or type the hand")
    result = pad.root.get_by_role("status", name="Result")
    example = field.get_attribute("placeholder").split()[-1]
    for kind in ("Hong Kong", "Three-player", "Riichi"):
        pad.tap(kind, within="Game")
        field.fill(example)
        expect(result).to_contain_text("points")
    for text, fault in {
        "123456789p111555z": "That makes 15 tiles, and a hand has 14.",
        "55550m": "There are only four of 5m.",
        "118z": "These rules have no 8z.",
        "123x": "Write digits and then m, p, s or z.",
    }.items():
        field.fill(text)
        expect(result).to_have_text(fault)
        expect(result).to_be_in_viewport(ratio=1)
        expect(pad.root.locator(".why")).to_have_count(0)
    pad.tap("Dora")
    field.fill("345555m456p678s22s")
    expect(pad.root.locator(".remark")).to_contain_text("One of these 5m must be red")
    expect(pad.button("red 5m", within="Tiles")).to_be_disabled()


def test_a_link_to_no_position_says_why(app, page):
    page.goto(f"{app}/calculator?hand=11111m2456p34889s")
    expect(page.get_by_test_id("stAlert")).to_contain_text("more of 1m")
    expect(Pad(page).button("Clear")).to_be_visible()
