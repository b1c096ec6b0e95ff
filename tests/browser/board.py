"""Finding one's way about the replay board."""

import hashlib

import pytest

import parsers
from dashboards.links import Moment

expect = pytest.importorskip("playwright.sync_api").expect


def open_board(page, url, *moment, **named):
    page.goto(url + Moment(*moment, **named).link)
    expect(page.locator(".board[data-step], [data-testid=stException]")).to_be_visible()
    assert page.locator(".board[data-step]").is_visible()


def expect_moment(page, hand, step, seat):
    place = f'.board[data-hand="{hand}"][data-step="{step}"][data-seat="{seat}"]'
    expect(page.locator(place)).to_be_visible()


def tiles(page, selector):
    found = page.locator(f"{selector} .tile")
    return found.evaluate_all("tiles => tiles.map(tile => tile.dataset.tile)")


def saved(record, folder, name="game.json"):
    """Write a game for `paifu PATH` to open, and return its key."""
    parsers.write(record, folder / name)
    return "file-" + hashlib.sha256((folder / name).read_bytes()).hexdigest()[:16]
