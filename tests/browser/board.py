"""Finding one's way about the replay board."""

import hashlib

import pytest

import parsers
from analyzer.club.pages.links import Moment

expect = pytest.importorskip("playwright.sync_api").expect


def open_board(page, url, *moment, **named):
    page.goto(url + Moment(*moment, **named).link)
    expect(page.locator(".board.reviewed, [data-testid=stException]")).to_be_visible()
    assert page.locator(".board.reviewed").is_visible()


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


# Pairs of parts of the table that overlap, and parts that leave it, by more than a hair.
COLLISIONS = """felt => {
  const parts = [...felt.querySelectorAll('.hand, .meld, .row, .plate, .bonus, .centre, .column')]
    .map(p => [`${p.closest('.side')?.className} ${p.className}`, p.getBoundingClientRect()])
    .filter(([, box]) => box.width && box.height);
  const shared = (a, b) => Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left),
                                    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  const { left, right, top, bottom } = felt.getBoundingClientRect();
  const outside = b => b.left < left || b.right > right || b.top < top || b.bottom > bottom;
  return parts.flatMap(([name, box], n) => [
    ...(outside(box) ? [name] : []),
    ...parts.slice(0, n).filter(([, b]) => shared(box, b) > 1).map(([to]) => `${name} / ${to}`),
  ]);
}"""


def collisions(page):
    return page.locator(".felt").evaluate(COLLISIONS)
