"""Who pays what after a Hong Kong hand. Only the winner collects, and East is not doubled."""

from typing import NamedTuple

from analyzer.hands.winning import Circumstance, WinningHand
from analyzer.hong_kong.patterns import is_full_flush, kinds_in
from analyzer.hong_kong.scoring import unit_for
from parsers.messages import msg
from parsers.model.events import Meld, Points
from parsers.model.rules import HongKongRules
from parsers.model.rules.hong_kong import Liability
from parsers.model.tiles import DRAGONS, KIND

LAST_TILES = 5


def why_liable(rule: Liability, name: str) -> str:
    return {
        "nine-tiles": msg(
            "{name} discarded into a full flush with three sets of the suit on the table, and "
            "pays for everyone.",
            name=name,
        ),
        "twelve-tiles": msg("{name} fed the fourth set, and pays for everyone.", name=name),
        "last-five-tiles": msg(
            "{name} discarded a fresh tile with fewer than five left to draw, and pays for "
            "everyone.",
            name=name,
        ),
        "big-dragons": msg("{name} fed the third dragon pung, and pays for everyone.", name=name),
    }[rule]


class Liable(NamedTuple):
    """The player who pays for everyone, and the rule that says so."""

    seat: int
    rule: Liability


def win_payments(
    unit: int,
    rules: HongKongRules,
    winner: int,
    source: int,
    *,
    robbed: bool = False,
    liable: int | None = None,
) -> Points:
    """Each seat's gain or loss. The win is self-drawn when `source` is `winner`."""
    losers = [seat for seat in range(rules.seats) if seat != winner]
    if robbed and rules.robbed_kong_pays == "self-draw":
        owed = {source: _self_draw_total(unit, rules)}
    elif source == winner:
        owed = dict.fromkeys(losers, rules.self_draw_units * unit)
    else:
        owed = dict.fromkeys(losers, unit) | {source: 2 * unit}
        if rules.discarder_pays == "full":
            owed = {source: sum(owed.values())}
    total = sum(owed.values())
    if liable is not None:
        owed = {liable: total}
    return tuple(total if seat == winner else -owed.get(seat, 0) for seat in range(rules.seats))


def false_win_payments(rules: HongKongRules, offender: int) -> Points | None:
    """What a false win costs, or None where the rules name no amount."""
    each = rules.false_win_penalty
    if each == "unstated":
        return None
    if each == "limit":
        each = _self_draw_total(unit_for(rules.limit, rules), rules)
    opponents = rules.seats - 1
    return tuple(-each * opponents if seat == offender else each for seat in range(rules.seats))


def liable_for_discard(
    hand: WinningHand, rules: HongKongRules, discarder: int, *, fresh_and_late: bool = False
) -> Liable | None:
    """Whether the discarder pays alone for a reckless tile. Under "full" they do so anyway.

    `fresh_and_late`: nobody had discarded the kind, and fewer than `LAST_TILES` were left.
    """
    if rules.discarder_pays == "full" or Circumstance.ROBBING_KONG in hand.circumstances:
        return None
    if "nine-tiles" in rules.liability and len(hand.melds) >= 3 and is_full_flush(kinds_in(hand)):
        return Liable(discarder, "nine-tiles")
    if "last-five-tiles" in rules.liability and fresh_and_late:
        return Liable(discarder, "last-five-tiles")
    return None


def liable_for_self_draw(hand: WinningHand, rules: HongKongRules) -> Liable | None:
    """Who fed the set that made this self-draw likely. The melds are in the order declared."""
    if Circumstance.KONG_REPLACEMENT in hand.circumstances and not rules.liable_on_kong_replacement:
        return None
    dragons = [meld for meld in hand.melds if KIND[meld.tiles[0]] in DRAGONS]
    twelve = len(hand.melds) == 4 and (rules.twelve_tiles_any_hand or is_full_flush(kinds_in(hand)))
    # The later liability replaces the earlier, and no set comes after the fourth.
    sets: dict[Liability, tuple[Meld, ...]] = {
        "twelve-tiles": hand.melds[3:] if twelve else (),
        "big-dragons": tuple(dragons[2:]),
    }
    for rule, melds in sets.items():
        if rule in rules.liability and melds and melds[0].source is not None:
            return Liable(melds[0].source, rule)
    return None


def _self_draw_total(unit: int, rules: HongKongRules) -> int:
    return rules.self_draw_units * unit * (rules.seats - 1)
