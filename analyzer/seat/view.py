"""The table as one seat sees it, and what a player could work out from that."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property
from typing import NamedTuple

from analyzer.engine.family import Family
from analyzer.engine.furiten import Furiten
from analyzer.engine.legal import discards, legal_moves, legal_own_moves, move_faults
from analyzer.engine.state import HOLDING, Offer
from analyzer.engine.table import Table
from analyzer.engine.wins import WinningTiles, hand_at_table
from analyzer.hands.shanten import accepted, mask_of, shanten
from analyzer.hands.shapes import count_kinds, waits
from analyzer.hands.tables import COPIES
from analyzer.hands.winning import Circumstance
from analyzer.seat.ready import Ready, Wait, Worth, worth_of
from parsers.model.events import Discard, Event, Win
from parsers.model.tiles import (
    DRAGONS,
    HIDDEN,
    KIND,
    KINDS,
    RED_FIVES,
    WINDS,
    Kind,
    Tile,
    Tiles,
    sort_tiles,
)

_BITS = [mask_of([tile]) for tile in range(len(KIND))]


class Distance(NamedTuple):
    """`needs` gives each kind that brings the hand nearer, and its unseen copies.

    It is empty between a call and its discard, when `shanten` is that of the best discard.
    """

    shanten: int
    needs: dict[Kind, int]


class SeatView:
    """Made by `view_of` or `typed_view`. It never changes, and works out only what is asked.

    Its `table` is a copy without the other hands, the wall or anything later, so none of them can
    leak. Every question of the rules is put to the referee's own checks, at that table.
    """

    def __init__(self, family: Family, table: Table, seat: int, hand: int = 0) -> None:
        self.family, self.table, self.seat = family, table, seat
        self.hand = hand  # its number in the game
        self.rules, self.start, self.players = family.rules, table.start, table.players
        self.own = table.players[seat]
        # Of each kind, the copies that may be in the wall or in another hand.
        self.unseen = tuple([copies if copies > 0 else 0 for copies in table.stock[:KINDS]])
        self.opponents = _opponents(seat, table.seats)
        self._ready: dict[tuple[Tile | None, bool], Ready] = {}

    def after(self, move: Event) -> "SeatView":
        """What the seat would see next."""
        return SeatView(self.family, self.table.after(move), self.seat, self.hand)

    # The table

    @property
    def draws_left(self) -> int:
        """After the seat's discard, if nobody calls."""
        return max(self.table.tiles_left, 0) // self.table.seats

    @property
    def hands_to_come(self) -> int:
        """After this one, if no dealer stays."""
        deals = self.rules.rounds(self.rules.length) * self.table.seats
        return max(0, deals - 1 - self.start.deal_number)

    @property
    def in_riichi(self) -> list[int]:
        """The opponents who are."""
        return [seat for seat in self.opponents if self.players[seat].riichi]

    def live(self, kinds: Iterable[Kind]) -> int:
        return sum(map(self.unseen.__getitem__, kinds))

    def gone_by(self, seat: int) -> list[Offer]:
        """What a seat has let go by since its last turn, or for as long as the rules hold it."""
        return self.family.gone_by(self.table, seat)

    @cached_property
    def discarded(self) -> tuple[int, ...]:
        """By seat, the kinds in its river, as a mask."""
        return tuple([_mask_of_offers(player.river) for player in self.players])

    def passed(self, seat: int) -> int:
        """The kinds that have `gone_by`, as a mask."""
        return _mask_of_offers(self.family.gone_by(self.table, seat))

    def is_safe(self, seat: int, tile: Tile) -> bool:
        """That seat has discarded the kind, or let it go by. Only furiten makes that certain."""
        return bool((self.discarded[seat] | self.passed(seat)) >> KIND[tile] & 1)

    # What tiles are worth

    @cached_property
    def dora(self) -> tuple[Kind, ...]:
        return self.family.dora(self.table.indicators)

    def is_red(self, tile: Tile) -> bool:
        return tile in RED_FIVES and self.family.supply[tile] <= COPIES

    def dora_in(self, tiles: Iterable[Tile]) -> int:
        return sum([self.dora.count(KIND[tile]) + self.is_red(tile) for tile in tiles])

    def value_kinds(self, seat: int) -> tuple[Kind, ...]:
        """The honours whose triplet scores for a seat. A double wind is listed twice."""
        return (*DRAGONS, WINDS[self.start.seat_wind(seat)], WINDS[self.start.wind % 4])

    # The seat's own hand

    @cached_property
    def counts(self) -> list[int] | None:
        """The concealed tiles by kind, if they are known and possible."""
        counts = self.own.counts()
        return counts if counts and max(counts) <= COPIES else None

    @property
    def has_extra_tile(self) -> bool:
        """The hand is known, and has drawn or called."""
        return self.counts is not None and len(self.own.tiles) % 3 == 2

    @property
    def moves(self) -> list[Event]:
        return legal_moves(self.family, self.table, self.seat)

    @cached_property
    def legal(self) -> Tiles:
        """Each different tile that it may discard now; none if its hand is not known."""
        table = self.table
        if not self.has_extra_tile or table.phase is not HOLDING or table.turn != self.seat:
            return ()
        if table.drawn is not None and self.family.frees_discards(table):
            return sort_tiles(set(self.own.tiles))
        moves = discards(table, self.seat)
        return tuple([move.tile for move in moves if not move_faults(self.family, table, move)])

    @cached_property
    def declarations(self) -> list[Event]:
        """What it may do in place of a plain discard or a win."""
        return legal_own_moves(self.family, self.table, self.seat) if self.legal else []

    @cached_property
    def riichi_tiles(self) -> Tiles:
        """Those with which it may declare riichi."""
        return tuple([move.tile for move in self.declarations if type(move) is Discard])

    @property
    def distance(self) -> Distance | None:
        """That of the hand apart from a tile just drawn, or None if its tiles are not known."""
        if self.counts is None:
            return None
        drawn = self.table.drawn if self.has_extra_tile else None
        counts = count_kinds(self.without(drawn)) if drawn in self.own.tiles else self.counts
        shapes, supply = self.family.shapes, self.family.supply
        kinds = accepted(counts, shapes) if sum(counts) % 3 == 1 else ()
        return Distance(shanten(counts, shapes), {k: self.unseen[k] for k in kinds if supply[k]})

    def without(self, discard: Tile | None) -> Tiles:
        left = sorted(self.own.tiles)
        if discard is not None:
            left.remove(discard)
        return tuple(left)

    def waits(self, discard: Tile | None = None) -> tuple[Kind, ...]:
        """The kinds that complete the hand: as it is, or after that discard."""
        fits = discard in self.own.tiles if self.has_extra_tile else discard is None
        if self.counts is None or not fits:
            return ()
        counts = self.counts[:]
        if discard is not None:
            counts[KIND[discard]] -= 1
        return waits(counts, self.family.shapes)

    def furiten(self, kinds: Collection[Kind], discard: Tile | None = None) -> dict[Kind, Furiten]:
        """Those of these waits that it could not claim: now, or after that discard."""
        if not kinds:
            return {}
        table = self.table if discard is None else self.table.after(Discard(self.seat, discard))
        return self.family.furiten(table, self.seat, kinds)

    def ready(self, discard: Tile | None = None, declare: bool = False) -> Ready:
        """The waits with their worth: as the hand is, or after that discard, perhaps a riichi."""
        if (discard, declare) not in self._ready:
            self._ready[discard, declare] = self._find_ready(discard, declare)
        return self._ready[discard, declare]

    def _find_ready(self, discard: Tile | None, declare: bool) -> Ready:
        if not (kinds := self.waits(discard)):
            return Ready((), {})
        first = self.table.is_first_turn(self.seat)
        riichi = Circumstance.DOUBLE_RIICHI if first else Circumstance.RIICHI
        held, declared, found = self.without(discard), riichi if declare else None, []
        for kind in kinds:
            han, ron = self.worth(held, kind, False, declared)
            tsumo = self.worth(held, kind, True, declared).points
            more = (
                self.worth(held, kind, False, riichi).points
                if discard in self.riichi_tiles
                else None
            )
            unseen = self.unseen[kind]
            found.append(
                Wait(tile=kind, unseen=unseen, han=han, ron=ron, tsumo=tsumo, riichi_ron=more)
            )
        return Ready(tuple(found), self.furiten(kinds, discard))

    def worth(
        self, held: Tiles, tile: Tile, self_drawn: bool, declared: Circumstance | None = None
    ) -> Worth:
        """A win with the seat's melds and no luck: no ura dora, ippatsu or last tile."""
        if self.own.riichi:
            declared = Circumstance.DOUBLE_RIICHI if self.own.double_riichi else Circumstance.RIICHI
        win = Win(self.seat, self.seat if self_drawn else self.opponents[0])
        found = frozenset([declared] if declared else ())
        hand = hand_at_table(
            self.table, win, WinningTiles(held, tile), found, self.table.indicators
        )
        return worth_of(self.family, hand, self.start.honba)


def view_of(family: Family, table: Table, seat: int, hand: int = 0) -> SeatView:
    """What the seat sees of this table now."""
    table = table.copy()
    table.indicators = family.face_up(table)
    table.resume, table.faulted, table.lost_claims = None, None, ()
    if table.turn != seat and table.drawn is not None:
        table.drawn = HIDDEN
    seen = [*table.players[seat].tiles, *table.indicators]
    for other, player in enumerate(table.players):
        if other != seat:
            player.tiles, player.doubtful = _face_down(len(player.tiles)), False
        seen += [offer.tile for offer in player.river if offer.taken_by is None]
        seen += player.bonus
        for meld in player.melds:
            seen += meld.tiles
    table.stock = family.supply[:]
    table.meet_all(seen)
    return SeatView(family, table, seat, hand)


def _mask_of_offers(offers: Iterable[Offer]) -> int:
    mask = 0
    for offer in offers:
        mask |= _BITS[offer.tile]
    return mask


# A review keeps thousands of views, so they share what they can.


@cache
def _face_down(count: int) -> list[Tile]:
    return [HIDDEN] * count


@cache
def _opponents(seat: int, seats: int) -> tuple[int, ...]:
    """In the order of play, starting with the next."""
    return tuple((seat + step) % seats for step in range(1, seats))
