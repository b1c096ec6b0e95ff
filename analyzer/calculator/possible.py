"""Whether a typed hand could lie on a table under these rules."""

from collections import Counter
from collections.abc import Iterator

from analyzer.engine.family import Family
from analyzer.engine.scorer import HandError, Scorer
from analyzer.hands.winning import Circumstance, WinningHand
from parsers.messages import msg, msg_n
from parsers.model.tiles import FLOWERS, HIDDEN, KIND, NAMES, RED_FIVES

_FIRST_TURN = {Circumstance.HEAVENLY, Circumstance.EARTHLY, Circumstance.RENHOU}


def check_possible(hand: WinningHand, source: int, scorer: Scorer) -> None:
    """Raise a `HandError` for the first thing that cannot be so."""
    for faults in (_tile_faults(hand), scorer.faults(hand, source), _flag_faults(hand, scorer)):
        for fault in faults:
            raise HandError(fault)


def remarks(hand: WinningHand, family: Family) -> Iterator[str]:
    if Circumstance.ROBBING_KONG in hand.circumstances:
        kind = KIND[hand.tile]
        if sum(KIND[tile] == kind for tile in hand.in_sight) > 1:
            yield msg(
                "A robbed kong holds the other three {tile}, yet another is listed.",
                tile=NAMES[kind],
            )
    for red in RED_FIVES:
        if hand.in_sight.count(KIND[red]) > family.tiles.count(KIND[red]):
            yield msg(
                "One of these {tile} must be red. It counts only if written {red}.",
                tile=NAMES[KIND[red]],
                red=NAMES[red],
            )
    yield from family.scorer.remarks(hand)


def _tile_faults(hand: WinningHand) -> Iterator[str]:
    if HIDDEN in hand.in_sight:
        yield msg("a hand with an unknown tile cannot be scored")
    for tile in (*hand.held, *hand.indicators, *hand.ura):
        if tile in FLOWERS:
            yield msg(
                "{tile} is a flower: those are set aside, and listed apart from the hand",
                tile=NAMES[tile],
            )
    if len(hand.melds) > 4:
        yield msg("a hand has at most 4 declared sets, not {count}", count=len(hand.melds))
    needed = 13 - 3 * len(hand.melds)
    if len(hand.concealed) != needed:
        has = len(hand.concealed)
        yield (
            msg_n(
                "the hand needs {n:,} tile besides the declared sets and the winning tile, and "
                "has {has}",
                "the hand needs {n:,} tiles besides the declared sets and the winning tile, and "
                "has {has}",
                needed,
                has=has,
            )
            if hand.melds
            else msg(
                "the hand needs {needed} tiles besides the winning tile, and has {has}",
                needed=needed,
                has=has,
            )
        )
    for kind, copies in Counter(KIND[tile] for tile in hand.in_sight).items():
        there_are = 1 if kind in FLOWERS else 4
        if copies > there_are:
            yield msg(
                "that makes {copies} copies of {tile}, and the game has {there_are}",
                copies=copies,
                tile=NAMES[kind],
                there_are=there_are,
            )


def _flag_faults(hand: WinningHand, scorer: Scorer) -> Iterator[str]:
    flags = hand.circumstances
    drawn = scorer.self_drawn_only
    claimed = {Circumstance.ROBBING_KONG, *_FIRST_TURN} - drawn
    for flag in sorted(flags & (claimed if hand.self_drawn else drawn)):
        yield (
            msg("a win with {flag} is never self-drawn", flag=flag)
            if hand.self_drawn
            else msg("a win with {flag} is always self-drawn", flag=flag)
        )
    for flag in sorted(flags & _FIRST_TURN):
        if (flag is Circumstance.HEAVENLY) != (hand.seat_wind == 0):
            yield (
                msg("East cannot win with {flag}", flag=flag)
                if hand.seat_wind == 0
                else msg("only East can win with {flag}", flag=flag)
            )
        if hand.melds:
            yield msg("a win with {flag} comes before any set is declared", flag=flag)
        for other in sorted(flags - {flag, Circumstance.FLOWER_REPLACEMENT}):
            yield msg("a win with {flag} comes too early for {other}", flag=flag, other=other)
