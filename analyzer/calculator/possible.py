"""Whether a typed hand could lie on a table under these rules."""

from collections import Counter
from collections.abc import Iterator

from analyzer.calculator.typed_input import HandError
from analyzer.hands.winning import Circumstance, WinningHand
from parsers.model.events import MeldKind
from parsers.model.rules import HongKongRules, RiichiRules, Rules
from parsers.model.tiles import FLOWERS, HIDDEN, KIND, MAN, NAMES, RED_FIVES, Tiles

_RIICHI = {Circumstance.RIICHI, Circumstance.DOUBLE_RIICHI}
_RIICHI_ONLY = {*_RIICHI, Circumstance.IPPATSU, Circumstance.RENHOU}
_HONG_KONG_ONLY = {Circumstance.FLOWER_REPLACEMENT, Circumstance.DOUBLE_KONG}
_FIRST_TURN = {Circumstance.HEAVENLY, Circumstance.EARTHLY, Circumstance.RENHOU}


def self_drawn_only(rules: Rules) -> set[Circumstance]:
    drawn = {Circumstance.KONG_REPLACEMENT, Circumstance.FLOWER_REPLACEMENT, Circumstance.HEAVENLY}
    return drawn | {Circumstance.EARTHLY} if isinstance(rules, RiichiRules) else drawn


def check_possible(hand: WinningHand, source: int, rules: Rules) -> None:
    """Raise a `HandError` for the first thing that cannot be so."""
    family = (
        _riichi_faults(hand, rules)
        if isinstance(rules, RiichiRules)
        else _hong_kong_faults(hand, source, rules)
    )
    for faults in (_tile_faults(hand), family, _flag_faults(hand, rules)):
        for fault in faults:
            raise HandError(fault)


def remarks(hand: WinningHand, rules: Rules) -> Iterator[str]:
    """What looks like a slip in the typing, but does not stand in the way of an answer."""
    if Circumstance.ROBBING_KONG in hand.circumstances:
        kind = KIND[hand.tile]
        if sum(KIND[tile] == kind for tile in _in_sight(hand)) > 1:
            yield f"A robbed kong holds the other three {NAMES[kind]}, yet another is listed."
    if not isinstance(rules, RiichiRules):
        return
    if hand.ura and not _RIICHI & hand.circumstances:
        yield "Ura dora count only after riichi."
    for red, copies in zip(RED_FIVES, rules.red_fives, strict=True):
        if _in_sight(hand).count(red) > copies:
            yield f"The {rules.preset} rules play with {copies or 'no'} red {NAMES[KIND[red]]}."


def _held(hand: WinningHand) -> Tiles:
    return (*hand.concealed, hand.tile, *(tile for meld in hand.melds for tile in meld.tiles))


def _in_sight(hand: WinningHand) -> Tiles:
    return (*_held(hand), *hand.bonus, *hand.indicators, *hand.ura)


def _kongs(hand: WinningHand) -> int:
    return sum(len(meld.tiles) == 4 for meld in hand.melds)


def _tile_faults(hand: WinningHand) -> Iterator[str]:
    if HIDDEN in _in_sight(hand):
        yield "a hand with an unknown tile cannot be scored"
    for tile in (*_held(hand), *hand.indicators, *hand.ura):
        if tile in FLOWERS:
            yield f"{NAMES[tile]} is a flower: those are set aside, and listed apart from the hand"
    if len(hand.melds) > 4:
        yield f"a hand has at most 4 declared sets, not {len(hand.melds)}"
    needed = 13 - 3 * len(hand.melds)
    if len(hand.concealed) != needed:
        besides = "the declared sets and the winning tile" if hand.melds else "the winning tile"
        tiles = "tiles" if needed > 1 else "tile"
        yield f"the hand needs {needed} {tiles} besides {besides}, and has {len(hand.concealed)}"
    for kind, copies in Counter(KIND[tile] for tile in _in_sight(hand)).items():
        there_are = 1 if kind in FLOWERS else 4
        if copies > there_are:
            yield f"that makes {copies} copies of {NAMES[kind]}, and the game has {there_are}"


def _riichi_faults(hand: WinningHand, rules: RiichiRules) -> Iterator[str]:
    flags = hand.circumstances
    for flag in sorted(flags & _HONG_KONG_ONLY):
        yield f"{flag} belongs to Hong Kong mahjong, and {rules.preset} is a riichi rule set"
    if flags & _RIICHI and any(meld.kind is not MeldKind.CONCEALED_KONG for meld in hand.melds):
        yield "riichi needs a closed hand, and this one has a called set"
    if Circumstance.IPPATSU in flags and not flags & _RIICHI:
        yield "ippatsu needs riichi"
    if {Circumstance.IPPATSU, Circumstance.KONG_REPLACEMENT} <= flags:
        yield "a kan ends ippatsu, so a win on its replacement tile cannot have it"
    if Circumstance.KONG_REPLACEMENT in flags and not (_kongs(hand) or hand.bonus):
        yield "a win on a replacement tile needs a kan among the declared sets"
    if max(len(hand.indicators), len(hand.ura)) > 5:
        yield "there are at most 5 dora indicators, and 5 ura dora indicators"
    if rules.seats == 3:
        if any(MAN < KIND[tile] < MAN + 8 for tile in _in_sight(hand)):
            yield "three players play without 2m to 8m"
        if any(meld.kind is MeldKind.CHOW for meld in hand.melds):
            yield "three players cannot call chii"


def _hong_kong_faults(hand: WinningHand, source: int, rules: HongKongRules) -> Iterator[str]:
    flags = hand.circumstances
    for flag in sorted(flags & _RIICHI_ONLY):
        yield f"{flag} belongs to riichi mahjong, and {rules.preset} is a Hong Kong rule set"
    if any(tile in RED_FIVES for tile in _held(hand)):
        yield "Hong Kong mahjong has no red fives: write 5 for 0"
    for tile in hand.bonus:
        if tile not in FLOWERS:
            yield f"{NAMES[tile]} is no flower: flowers are 1f-4f, seasons 5f-8f"
    if hand.bonus and not rules.flowers:
        yield "these rules play without flowers"
    if Circumstance.FLOWER_REPLACEMENT in flags and not hand.bonus:
        yield "a win on a flower's replacement needs a flower"
    if Circumstance.DOUBLE_KONG in flags and _kongs(hand) < 2:
        yield "double_kong needs two kongs among the declared sets"
    replaced = _kongs(hand) or (hand.bonus and rules.flower_replacement_scores)
    if Circumstance.KONG_REPLACEMENT in flags and not replaced:
        yield "a win on a kong's replacement needs a kong among the declared sets"
    if Circumstance.EARTHLY in flags and source != 0:
        yield "an earthly hand wins on East's first discard"


def _flag_faults(hand: WinningHand, rules: Rules) -> Iterator[str]:
    flags = hand.circumstances
    drawn = self_drawn_only(rules)
    claimed = {Circumstance.ROBBING_KONG, *_FIRST_TURN} - drawn
    for flag in sorted(flags & (claimed if hand.self_drawn else drawn)):
        yield f"a win with {flag} is {'never' if hand.self_drawn else 'always'} self-drawn"
    for flag in sorted(flags & _FIRST_TURN):
        if (flag is Circumstance.HEAVENLY) != (hand.seat_wind == 0):
            yield f"{'East cannot' if hand.seat_wind == 0 else 'only East can'} win with {flag}"
        if hand.melds:
            yield f"a win with {flag} comes before any set is declared"
        for other in sorted(flags - {flag, Circumstance.FLOWER_REPLACEMENT}):
            yield f"a win with {flag} comes too early for {other}"
