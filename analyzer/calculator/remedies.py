"""What would let a complete hand win, when the rules refuse it."""

from collections.abc import Iterator

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.prose import say_all
from analyzer.hands.shapes import count_kinds, waits
from analyzer.hands.winning import Circumstance, Value, WinningHand
from parsers.messages import listed, lowered, msg
from parsers.model.events import MeldKind


def remedies(family: Family, hand: WinningHand, value: Value, honba: int) -> Iterator[str]:
    """Each change is put to the scorer, so house rules count."""

    def wins(changed: WinningHand) -> bool:
        found = family.score(changed)
        return found is not None and family.may_win(found, honba)

    def under(flag: Circumstance) -> WinningHand:
        return replace(hand, circumstances=hand.circumstances | {flag})

    is_closed = all(meld.kind is MeldKind.CONCEALED_KONG for meld in hand.melds)
    others = waits(count_kinds(hand.concealed), family.shapes)
    ways = []
    if family.rules.has_riichi and is_closed and wins(under(Circumstance.RIICHI)):
        ways.append(msg("after riichi"))
    if wins(replace(hand, self_drawn=True)):
        ways.append(msg("by drawing the tile yourself"))
    if tiles := [tile for tile in others if wins(replace(hand, tile=tile))]:
        ways.append(msg("on {tiles}", tiles=say_all(tiles, either=True)))
    if not ways and wins(under(Circumstance.LAST_TILE)):
        ways.append(msg("only by luck, such as on the last tile"))
    if ways:
        yield msg("It would win {ways}.", ways=listed(ways, either=True))
    if not family.rules.has_riichi:
        names = family.terms.pattern_names
        large = (lowered(names[pattern]) for pattern in ("half_flush", "all_pungs"))
        yield msg(
            "It lacks {fan} fan. A pung of dragons or of your own wind adds some, and {patterns} "
            "more.",
            fan=family.minimum - family.toward_minimum(value),
            patterns=listed(large, either=True),
        )
    elif not is_closed:
        yield msg(
            "An open hand needs a yaku of its own, such as three dragons alike, three of your own "
            "wind, or one suit with honours."
        )
