"""A winning hand laid out for scoring: what is always true of it, and each way to read it."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from analyzer.hands.shapes import Reading, count_kinds, groups_of, readings, with_last
from analyzer.hands.winning import Circumstance, WinningHand
from parsers.model.events import MeldKind
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HONOURS, KIND, ORPHANS, WINDS, Kind

ORPHAN_KINDS = frozenset(ORPHANS)

_RIICHI = frozenset({Circumstance.RIICHI, Circumstance.DOUBLE_RIICHI})


class Wait(StrEnum):
    TWO_SIDED = "two_sided"
    CLOSED = "closed"
    EDGE = "edge"
    PAIR = "pair"
    TRIPLET = "triplet"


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
        for meld in hand.melds:
            self.tiles += meld.tiles
            self.closed &= meld.kind is MeldKind.CONCEALED_KONG
        self.kinds = {KIND[tile] for tile in self.tiles}
        self.suits = {kind // 9 for kind in self.kinds if kind < HONOURS}
        self.has_honours = max(self.kinds) >= HONOURS
        self.riichi = self.closed and not _RIICHI.isdisjoint(hand.circumstances)
        self.rinshan = hand.self_drawn and Circumstance.KONG_REPLACEMENT in hand.circumstances

    def shapes(self) -> Iterator[Shape]:
        """Every grouping of the tiles, once for each place that the winning tile can take."""
        melded_pungs, melded_chows = self._melded_sets()
        won = self.winning_kind
        for pair, kinds, own_chows in readings(self.concealed_counts):
            pungs = (*[Pung(kind, True) for kind in kinds], *melded_pungs)
            chows = (*own_chows, *melded_chows)
            if pair == won:
                yield Shape(pair, pungs, chows, Wait.PAIR)
            for first in dict.fromkeys(own_chows):
                if first <= won <= first + 2:
                    yield Shape(pair, pungs, chows, _chow_wait(first, won))
            if won in kinds:
                # A triplet completed by a discard counts as open.
                own = [Pung(kind, kind != won or self.hand.self_drawn) for kind in kinds]
                yield Shape(pair, (*own, *melded_pungs), chows, Wait.TRIPLET)

    def groups(self, shape: Shape) -> list[tuple[Kind, ...]]:
        """The concealed ones, with that of the winning tile last."""
        (pungs, chows), won = self._melded_sets(), self.winning_kind
        own = shape.pungs[: len(shape.pungs) - len(pungs)]
        runs = shape.chows[: len(shape.chows) - len(chows)]
        groups = groups_of(Reading(shape.pair, tuple(pung.kind for pung in own), runs))
        if shape.wait in (Wait.PAIR, Wait.TRIPLET):
            return with_last(groups, (won,) * (2 if shape.wait is Wait.PAIR else 3))
        first = next(f for f in runs if f <= won <= f + 2 and _chow_wait(f, won) is shape.wait)
        return with_last(groups, (first, first + 1, first + 2))

    def is_value_kind(self, kind: Kind) -> bool:
        """Whether a triplet of it is a yaku: a dragon, or the seat's or the round's wind."""
        return kind > WINDS[-1] or kind == self.seat_wind or kind == self.round_wind

    def _melded_sets(self) -> tuple[list[Pung], list[Kind]]:
        pungs, chows = [], []
        for meld in self.hand.melds:
            if meld.kind is MeldKind.CHOW:
                chows.append(min([KIND[tile] for tile in meld.tiles]))
            else:
                concealed = meld.kind is MeldKind.CONCEALED_KONG
                pungs.append(Pung(KIND[meld.tiles[0]], concealed, meld.kind is not MeldKind.PUNG))
        return pungs, chows


def _chow_wait(first: Kind, won: Kind) -> Wait:
    place = won - first
    if place == 1:
        return Wait.CLOSED
    # The 3 of 123, or the 7 of 789.
    return Wait.EDGE if (first % 9, place) in ((0, 2), (6, 0)) else Wait.TWO_SIDED
