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
    expect(result).to_contain_text("The hand waits on 1m or 4m")

    pad.tap("Remove winning 9s")
    pad.tap_tiles("4m")
    pad.tap("Riichi", within="Circumstances")
    expect(result).to_contain_text("2 han 30 fu2,000 points")
    pad.tap_tiles("2p")  # won on the middle of 123p instead, which is no pinfu
    expect(result).to_contain_text("1 han 40 fu1,300 points")
    pad.tap("Dora")
    pad.tap_tiles("4s")
    pad.tap("Tsumo", within="From")
    pad.tap("East", within="Winner")
    pad.expect_payment("+12,000", "-4,000", "-4,000", "-4,000")
    pad.expect_no_overflow()

    pad.page.reload()
    expect(result).to_contain_text("5 han 30 fu, mangan")


def test_a_hong_kong_hand_of_four_kongs_and_eight_flowers_fits_a_phone(app, new_page):
    pad = Pad(new_page(**PHONE, dark=True))
    pad.page.goto(f"{app}/calculator")
    pad.tap("Kong")
    pad.tap_tiles("1m9p5s")
    pad.tap("Closed kong")
    pad.tap_tiles("7z11z")
    pad.tap(*(f"{kind} {number}" for kind in ("flower", "season") for number in range(1, 5)))
    expect(pad.root.locator(".items")).to_contain_text("Four kongs")
    pad.expect_payment("-128", "+256", "-64", "-64")
    pad.expect_no_overflow()
