"""Which Hong Kong patterns a complete hand shows. What they are worth is for `scoring`."""

from collections.abc import Iterator

from analyzer.hands.shapes import (
    Counts,
    Reading,
    count_kinds,
    is_seven_pairs,
    is_thirteen_orphans,
    readings,
)
from analyzer.hands.winning import Circumstance, WinningHand
from parsers.messages import msg, msg_in
from parsers.model.events import MeldKind
from parsers.model.rules import HongKongRules
from parsers.model.tiles import (
    DRAGONS,
    EAST,
    FLOWERS,
    GREEN,
    HONOURS,
    KIND,
    KINDS,
    MAN,
    ORPHANS,
    PIN,
    RED,
    SOU,
    TERMINALS,
    WHITE,
    WINDS,
    Kind,
    Tiles,
)

NAMES = {
    "heavenly": msg("Heavenly hand"),
    "earthly": msg("Earthly hand"),
    "thirteen_orphans": msg_in("Hong Kong", "Thirteen orphans"),
    "nine_gates": msg_in("Hong Kong", "Nine gates"),
    "four_kongs": msg("Four kongs"),
    "four_concealed_pungs": msg("Four concealed pungs"),
    "all_terminals": msg_in("Hong Kong", "All terminals"),
    "all_honours": msg_in("Hong Kong", "All honours"),
    "jade_dragon": msg("Jade dragon"),
    "ruby_dragon": msg("Ruby dragon"),
    "pearl_dragon": msg("Pearl dragon"),
    "big_winds": msg_in("Hong Kong", "Big four winds"),
    "small_winds": msg("Small four winds"),
    "big_dragons": msg_in("Hong Kong", "Big three dragons"),
    "small_dragons": msg("Small three dragons"),
    "full_flush": msg_in("Hong Kong", "Full flush"),
    "half_flush": msg_in("Hong Kong", "Half flush"),
    "seven_pairs": msg_in("Hong Kong", "Seven pairs"),
    "all_pungs": msg("All pungs"),
    "mixed_terminals": msg("Mixed terminals"),
    "all_chows": msg("All chows"),
    "dragon_pung": msg("Dragon pung"),
    "seat_wind": msg_in("Hong Kong", "Seat wind"),
    "round_wind": msg_in("Hong Kong", "Round wind"),
    "concealed_hand": msg("Concealed hand"),
    "self_draw": msg("Self-draw"),
    "kong_replacement": msg("Win on a replacement tile"),
    "double_kong": msg("Kong on kong"),
    "robbing_kong": msg("Robbing a kong"),
    "last_tile": msg_in("Hong Kong", "Last tile"),
    "eight_flowers": msg("Eight flowers"),
    "seven_flowers": msg("Seven flowers"),
    "flower_set": msg("Full set of flowers"),
    "seat_flower": msg("Own flower"),
    "no_flowers": msg("No flowers"),
}
"""Every pattern, in the order in which a hand's value lists them."""

_SERIES = (tuple(FLOWERS[:4]), tuple(FLOWERS[4:]))
_JEWELS = {(GREEN, SOU): "jade_dragon", (RED, MAN): "ruby_dragon", (WHITE, PIN): "pearl_dragon"}
_GATES = [3, 1, 1, 1, 1, 1, 1, 1, 3]


def suit_of(kind: Kind) -> Kind:
    """The first kind of that suit, or of the honours."""
    return kind - kind % 9


def kinds_in(hand: WinningHand) -> set[Kind]:
    melded = (tile for meld in hand.melds for tile in meld.tiles)
    return {KIND[tile] for tile in (*hand.concealed, hand.tile, *melded)}


def is_full_flush(kinds: set[Kind]) -> bool:
    return max(kinds) < HONOURS and suit_of(min(kinds)) == suit_of(max(kinds))


def ways_to_read(hand: WinningHand, rules: HongKongRules) -> Iterator[list[str]]:
    """The patterns of each winning shape in the tiles, those that the rules leave off included."""
    tiles = (*hand.concealed, hand.tile)
    if len(tiles) + 3 * len(hand.melds) != 14 or any(KIND[tile] >= KINDS for tile in tiles):
        return
    counts = count_kinds(tiles)
    shapes = [list(_sets(hand, reading, counts, rules)) for reading in readings(counts)]
    if rules.fan.seven_pairs != "off" and is_seven_pairs(counts):
        shapes.append(["seven_pairs", *tile_patterns(kinds_in(hand))])
    if rules.fan.thirteen_orphans != "off" and is_thirteen_orphans(counts):
        shapes.append(["thirteen_orphans"])
    for shape in shapes:
        yield [
            *shape,
            *_circumstances(hand, rules),
            *flower_patterns(hand.bonus, hand.seat_wind, rules),
        ]


def _sets(
    hand: WinningHand, reading: Reading, counts: Counts, rules: HongKongRules
) -> Iterator[str]:
    declared = [KIND[meld.tiles[0]] for meld in hand.melds if meld.kind is not MeldKind.CHOW]
    pungs = {*reading.pungs, *declared}
    kinds = kinds_in(hand)
    yield from tile_patterns(kinds)
    yield from honour_patterns(pungs, reading.pair, hand.seat_wind, hand.round_wind)
    if not pungs and (rules.all_chows_any_pair or reading.pair < HONOURS):
        yield "all_chows"
    if len(pungs) == 4:
        yield from _four_pungs(hand, pungs, reading.pair, rules)
    if _is_concealed(hand, with_kongs=not rules.kong_breaks_concealed_hand):
        yield "concealed_hand"
    if not hand.melds and is_full_flush(kinds) and _is_nine_gates(hand, counts, rules):
        yield "nine_gates"


def tile_patterns(kinds: set[Kind]) -> Iterator[str]:
    suits = {suit_of(kind) for kind in kinds}
    if suits == {HONOURS}:
        yield "all_honours"
    elif len(suits - {HONOURS}) == 1:
        yield "half_flush" if HONOURS in suits else "full_flush"
    if kinds.issubset(TERMINALS):
        yield "all_terminals"
    if kinds.issubset(ORPHANS):
        yield "mixed_terminals"


def honour_patterns(
    pungs: set[Kind], pair: Kind | None, seat_wind: int, round_wind: int
) -> Iterator[str]:
    dragons, winds = len(pungs.intersection(DRAGONS)), len(pungs.intersection(WINDS))
    yield from ["dragon_pung"] * dragons
    if EAST + seat_wind in pungs:
        yield "seat_wind"
    if EAST + round_wind in pungs:
        yield "round_wind"
    if dragons == 3:
        yield "big_dragons"
    elif dragons == 2 and pair in DRAGONS:
        yield "small_dragons"
    if winds == 4:
        yield "big_winds"
    elif winds == 3 and pair in WINDS:
        yield "small_winds"


def _four_pungs(
    hand: WinningHand, pungs: set[Kind], pair: Kind, rules: HongKongRules
) -> Iterator[str]:
    yield "all_pungs"
    if sum(len(meld.tiles) == 4 for meld in hand.melds) == 4:
        yield "four_kongs"
    all_drawn = hand.self_drawn or (rules.concealed_pungs_on_discard and KIND[hand.tile] == pair)
    if all_drawn and _is_concealed(hand, with_kongs=rules.concealed_pungs_allow_kongs):
        yield "four_concealed_pungs"
    *others, highest = sorted(pungs)
    jewel = _JEWELS.get((highest, suit_of(pair)))
    if jewel and all(suit_of(kind) == suit_of(pair) for kind in others):
        yield jewel


def _is_concealed(hand: WinningHand, *, with_kongs: bool) -> bool:
    return all(with_kongs and meld.kind is MeldKind.CONCEALED_KONG for meld in hand.melds)


def _is_nine_gates(hand: WinningHand, counts: Counts, rules: HongKongRules) -> bool:
    wait = rules.nine_gates_wait
    if wait == "nine-sided" or (wait == "nine-sided-on-discard" and not hand.self_drawn):
        counts = count_kinds(hand.concealed)
    first = suit_of(KIND[hand.tile])
    return all(counts[first + index] >= needed for index, needed in enumerate(_GATES))


def _circumstances(hand: WinningHand, rules: HongKongRules) -> Iterator[str]:
    given = hand.circumstances
    if hand.self_drawn:
        yield "self_draw"
        if Circumstance.KONG_REPLACEMENT in given or (
            rules.flower_replacement_scores and Circumstance.FLOWER_REPLACEMENT in given
        ):
            yield "kong_replacement"
        if Circumstance.DOUBLE_KONG in given:
            yield "double_kong"
        if Circumstance.HEAVENLY in given:
            yield "heavenly"
    elif Circumstance.ROBBING_KONG in given:
        yield "robbing_kong"
    elif Circumstance.EARTHLY in given:
        yield "earthly"
    if Circumstance.LAST_TILE in given and (hand.self_drawn or rules.last_discard_scores):
        yield "last_tile"


def flower_patterns(flowers: Tiles, seat_wind: int, rules: HongKongRules) -> list[str]:
    if not rules.flowers:
        return []
    return (
        [name for name, _ in flower_sets(flowers, seat_wind, rules)] if flowers else ["no_flowers"]
    )


def flower_sets(flowers: Tiles, seat_wind: int, rules: HongKongRules) -> list[tuple[str, Tiles]]:
    """Each pattern that the flowers show, with those that make it."""
    own = [("seat_flower", (tile,)) for tile in flowers if tile in FLOWERS[seat_wind::4]]
    series = [("flower_set", series) for series in _SERIES if set(series).issubset(flowers)]
    return [*(own if rules.seat_flowers_add_up else own[:1]), *series]
