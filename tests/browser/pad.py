"""The score pad, tapped as a player would."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"width": 390, "height": 844, "has_touch": True}
WINDS = ("East", "South", "West", "North")
_HONOURS = (*WINDS, "white dragon", "green dragon", "red dragon")


class Pad:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".pad")

    def group(self, name):
        return self.root.get_by_role("group", name=name, exact=True)

    def button(self, name, within=None):
        scope = self.group(within) if within else self.root
        return scope.get_by_role("button", name=name, exact=True)

    def tap(self, *names, within=None):
        for name in names:
            self.button(name, within).click()

    def tap_tiles(self, notation):
        for digits, suit in re.findall(r"(\d+)([mpsz])", notation):
            for digit in digits:
                plain = f"red 5{suit}" if digit == "0" else digit + suit
                self.tap(_HONOURS[int(digit) - 1] if suit == "z" else plain, within="Tiles")

    def seat(self, kind, players, rules=None, length=None):
        self.tap(kind)
        if rules:
            self.root.get_by_label("Rules", exact=True).select_option(rules)
        if length:
            self.tap(length)
        for wind, name in zip(WINDS, players, strict=False):
            self.root.get_by_role("textbox", name=wind).fill(name)

    def start(self, *setup, **choices):
        self.seat(*setup, **choices)
        self.tap("Start")
        self.wait_until_saved()

    def win(self, winner, source, *value):
        self.tap(winner, within="Who won?")
        self.tap(source, within="From whom?")
        self.tap(*value)

    def confirm(self):
        self.tap("Confirm hand")
        self.wait_until_saved()

    def wait_until_saved(self):
        expect(self.root.locator(".status")).to_have_text(re.compile("^(Saved|Not counted yet)$"))

    def expect_payment(self, *amounts):
        expect(self.root.locator(".payment .amount")).to_have_text(_minus(amounts))

    def expect_scores(self, label, *scores):
        expect(self.root.locator(".scoreboard h1")).to_have_text(label)
        expect(self.root.locator(".score")).to_have_text(_minus(scores))

    def expect_no_overflow(self):
        """Nothing is wider than the pad, and no button is too small for its words."""
        too_wide = self.root.evaluate(
            """pad => [pad, ...pad.querySelectorAll(
                ".choice b, .choice small, .segments, .segment, .plain, .hint, .declared, header"
            )].filter((e) => e.scrollWidth > e.clientWidth + 1 || e.offsetWidth
                > (e === pad ? innerWidth : e.parentElement.offsetWidth)).map((e) => e.innerText)"""
        )
        assert not too_wide, too_wide


def _minus(texts):
    return [text.replace("-", "\N{MINUS SIGN}") for text in texts]
