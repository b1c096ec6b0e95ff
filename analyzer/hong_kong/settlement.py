"""Payments as the table shows them: whether a kong was robbed, and who is liable."""

from msgspec.structs import replace

from analyzer.engine.results import WinResult
from analyzer.engine.state import DISCARD, REPLACING
from analyzer.engine.table import Table
from analyzer.hong_kong.payments import (
    LAST_TILES,
    Liable,
    liable_for_discard,
    liable_for_self_draw,
    win_payments,
)
from parsers.model.rules import HongKongRules
from parsers.model.tiles import FLOWERS, KIND


def pay_win(rules: HongKongRules, table: Table, win: WinResult) -> WinResult:
    """Without the winner's tiles, the record has the last word on who is liable."""
    if win.value is None or not win.value.legal:
        return win
    found = liability(rules, table, win)
    liable = found.seat if found else win.liable
    if liable == win.seat:
        liable = None
    robbed = not win.self_drawn and (
        table.phase is REPLACING or any(item.id == "robbing_kong" for item in win.value.patterns)
    )
    deltas = win_payments(win.value.unit, rules, win.seat, win.source, robbed=robbed, liable=liable)
    return replace(win, points=deltas[win.seat], deltas=deltas, liable=liable)


def liability(rules: HongKongRules, table: Table, win: WinResult) -> Liable | None:
    hand = win.hand
    if hand is None or hand.tile in FLOWERS:
        return None
    if win.self_drawn:
        return liable_for_self_draw(hand, rules)
    earlier = (offer.tile for offer in table.offers[:-1] if offer.act is DISCARD)
    reckless = in_last_tiles(rules, table) and all(
        KIND[tile] != KIND[hand.tile] for tile in earlier
    )
    return liable_for_discard(hand, rules, win.source, fresh_and_late=reckless)


def in_last_tiles(rules: HongKongRules, table: Table) -> bool:
    left = table.tiles_left
    if rules.last_five_counts_dead_wall:
        left += rules.dead_wall if rules.dead_wall_topped_up else table.spare_tiles
    return left < LAST_TILES
