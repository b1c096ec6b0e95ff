"""Discards that could leave the player paying for everyone, going by what lies on the table."""

from functools import reduce
from operator import or_
from typing import NamedTuple, cast

from analyzer.hands.shanten import ALL_KINDS, mask_of
from analyzer.hands.tables import SUIT_SIZE
from analyzer.hong_kong.patterns import is_full_flush, suit_of
from analyzer.hong_kong.settlement import in_last_tiles
from analyzer.seat import SeatView
from parsers.messages import msg
from parsers.model.events import MeldKind
from parsers.model.rules import HongKongRules
from parsers.model.rules.hong_kong import Liability
from parsers.model.tiles import DRAGONS, KIND


def warning(rule: Liability, name: str) -> str:
    return {
        "nine-tiles": msg(
            "{name} showed three sets of its suit. If it completes a full flush, you pay for "
            "everyone.",
            name=name,
        ),
        "twelve-tiles": msg(
            "it could be the fourth set of {name}'s hand. If {name} claims it and then "
            "self-draws, you pay for everyone.",
            name=name,
        ),
        "big-dragons": msg(
            "{name} showed pungs of the other two dragons. If {name} claims it and then "
            "self-draws, you pay for everyone.",
            name=name,
        ),
        "last-five-tiles": msg(
            "fewer than five tiles were left and nobody had discarded one. If it wins, you pay "
            "for everyone."
        ),
    }[rule]


class Risk(NamedTuple):
    rule: Liability
    seat: int | None  # None: any opponent
    kinds: int  # a mask


def risks(view: SeatView) -> list[Risk]:
    rules, table = cast(HongKongRules, view.rules), view.table
    found = [
        risk
        for other, player in enumerate(table.players)
        if other != view.seat and len(player.melds) >= 2 and not player.dead
        for risk in _from_melds(rules, view, other)
    ]
    if rules.discarder_pays == "half" and in_last_tiles(rules, table):
        stale = reduce(or_, view.discarded)
        found.append(Risk("last-five-tiles", None, ALL_KINDS & ~stale))
    return [risk for risk in found if risk.rule in rules.liability]


def _from_melds(rules: HongKongRules, view: SeatView, other: int) -> list[Risk]:
    melds = view.players[other].melds
    kinds = {KIND[tile] for meld in melds for tile in meld.tiles}
    third = set(DRAGONS) - kinds
    if len(melds) < 3 and len(third) > 1:
        return []
    suit = (1 << SUIT_SIZE) - 1 << suit_of(min(kinds)) if is_full_flush(kinds) else 0
    suit &= ~view.passed(other)  # its hand has not changed since
    pungs = _unseen(view, 2)  # it takes two unseen copies to claim a pung
    found = []
    if len(third) == 1:
        found.append(Risk("big-dragons", other, mask_of(third) & pungs))
    if len(melds) >= 3 and rules.discarder_pays == "half":
        found.append(Risk("nine-tiles", other, suit))
    if len(melds) == 3:
        fourth = suit & (ALL_KINDS if other == view.opponents[0] else pungs)
        if rules.twelve_tiles_any_hand and all(meld.kind is not MeldKind.CHOW for meld in melds):
            fourth |= _unseen(view, 3)  # beside three pungs, a tile that nobody has shown
        found.append(Risk("twelve-tiles", other, fourth))
    return found


def _unseen(view: SeatView, least: int) -> int:
    return mask_of([kind for kind, copies in enumerate(view.unseen) if copies >= least])
