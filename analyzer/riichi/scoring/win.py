"""A winning hand laid out for scoring: what is always true of it, and each way to read it."""

from enum import StrEnum

from msgspec import Struct

from analyzer.hands.sets import CHOW, CONCEALED_KONG, PUNG
from analyzer.hands.shapes import Reading, count_kinds, groups_of, readings, with_last
from analyzer.hands.winning import Circumstance, WinningHand
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HONOURS, KIND, ORPHANS, WINDS, Kind, kinds_of

ORPHAN_KINDS = frozenset(ORPHANS)

_RIICHI = frozenset({Circumstance.RIICHI, Circumstance.DOUBLE_RIICHI})


class Wait(StrEnum):
    TWO_SIDED = "two_sided"
    CLOSED = "closed"
    EDGE = "edge"
    PAIR = "pair"
    TRIPLET = "triplet"


TWO_SIDED, CLOSED, EDGE, PAIR, TRIPLET = Wait  # looking up an enum's member is slow


class Pung(Struct, frozen=True, gc=False):
    """Three of a kind, or four."""

    kind: Kind
    concealed: bool
    kan: bool = False


class Shape(Struct, frozen=True, gc=False):
    """Four sets, melds included, a pair, and the part that the winning tile completed."""

    pair: Kind
    pungs: tuple[Pung, ...]
    chows: tuple[Kind, ...]
    wait: Wait


class Win:
    """The facts about a winning hand that do not depend on how its tiles are grouped."""

    def __init__(self, hand: WinningHand, rules: RiichiRules) -> None:
        self.hand = hand
        self.rules = rules
        self.winning_kind = KIND[hand.tile]
        self.seat_wind = WINDS[hand.seat_wind]
        self.round_wind = WINDS[hand.round_wind % len(WINDS)]
        self.tiles = (*hand.concealed, hand.tile)
        self.concealed_counts = count_kinds(self.tiles)
        self.closed = True
        self._melded_pungs: tuple[Pung, ...] = ()
        self._melded_chows: tuple[Kind, ...] = ()
        for meld in hand.melds:
            self.tiles += meld.tiles
            self.closed &= (concealed := meld.kind is CONCEALED_KONG)
            if meld.kind is CHOW:
                self._melded_chows += (min(kinds_of(meld.tiles)),)
            else:
                self._melded_pungs += (Pung(KIND[meld.tiles[0]], concealed, meld.kind is not PUNG),)
        self.held = kinds_of(self.tiles)
        self.kinds = set(self.held)
        suits = {kind // 9 for kind in self.kinds}
        self.has_honours = HONOURS // 9 in suits
        self.suit_count = len(suits) - self.has_honours
        self.riichi = self.closed and not _RIICHI.isdisjoint(hand.circumstances)
        self.rinshan = hand.self_drawn and Circumstance.KONG_REPLACEMENT in hand.circumstances

    def shapes(self) -> list[Shape]:
        """Every grouping of the tiles, once for each place that the winning tile can take."""
        won, shapes = self.winning_kind, []
        for pair, kinds, own_chows in readings(self.concealed_counts):
            pungs, chows = self._pungs(kinds), own_chows + self._melded_chows
            if pair == won:
                shapes.append(Shape(pair, pungs, chows, PAIR))
            for first in (won - 2, won - 1, won):
                if first in own_chows:
                    shapes.append(Shape(pair, pungs, chows, _chow_wait(first, won)))
            if won in kinds:
                # A triplet completed by a discard counts as open.
                pungs = pungs if self.hand.self_drawn else self._pungs(kinds, opened=won)
                shapes.append(Shape(pair, pungs, chows, TRIPLET))
        return shapes

    def groups(self, shape: Shape) -> list[tuple[Kind, ...]]:
        """The concealed ones, with that of the winning tile last."""
        pungs, chows, won = self._melded_pungs, self._melded_chows, self.winning_kind
        own = shape.pungs[: len(shape.pungs) - len(pungs)]
        runs = shape.chows[: len(shape.chows) - len(chows)]
        groups = groups_of(Reading(shape.pair, tuple(pung.kind for pung in own), runs))
        if shape.wait in (PAIR, TRIPLET):
            return with_last(groups, (won,) * (2 if shape.wait is PAIR else 3))
        first = next(f for f in runs if f <= won <= f + 2 and _chow_wait(f, won) is shape.wait)
        return with_last(groups, (first, first + 1, first + 2))

    def is_value_kind(self, kind: Kind) -> bool:
        """Whether a triplet of it is a yaku: a dragon, or the seat's or the round's wind."""
        return kind > WINDS[-1] or kind == self.seat_wind or kind == self.round_wind

    def _pungs(self, own: tuple[Kind, ...], opened: Kind | None = None) -> tuple[Pung, ...]:
        if not own:
            return self._melded_pungs
        return (*[Pung(kind, kind != opened) for kind in own], *self._melded_pungs)


def _chow_wait(first: Kind, won: Kind) -> Wait:
    place = won - first
    if place == 1:
        return CLOSED
    # The 3 of 123, or the 7 of 789.
    return EDGE if (first % 9, place) in ((0, 2), (6, 0)) else TWO_SIDED
