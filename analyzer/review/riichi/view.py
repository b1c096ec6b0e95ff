"""What one player can see of a riichi table.

Advice and danger are computed from views alone. A view has no field for another player's concealed
tiles, for the wall or for later events, so none of them can leak into a judgement.
"""

from msgspec import Struct

from analyzer.engine.family import Family
from analyzer.engine.legal import discards, move_faults
from analyzer.engine.state import DISCARD, HAND_SIZE, HOLDING, Act, Offer, Position
from analyzer.engine.table import Table
from analyzer.hands.tables import COPIES
from analyzer.review.sight import face_up, unseen_by
from analyzer.riichi.scoring import dora_after
from parsers.model.events import Discard, Meld, MeldKind
from parsers.model.rules import Length, RiichiRules
from parsers.model.tiles import (
    DRAGONS,
    KIND,
    KINDS,
    RED_FIVES,
    WINDS,
    Kind,
    Tile,
    Tiles,
)

_ROUNDS = {Length.ONE_HAND: 0, Length.EAST: 1, Length.FOUR_ROUNDS: 4}


class Shown(Struct, frozen=True, gc=False):
    """What everybody can see of one seat. Sets of kinds are masks, with bit `1 << kind`."""

    river: tuple[Offer, ...]
    melds: tuple[Meld, ...]
    bonus: Tiles
    riichi: Offer | None
    dead: bool
    discarded: int  # the kinds in its river
    passed: int  # the kinds that it let go by since its riichi, or since its last discard

    @property
    def is_open(self) -> bool:
        return any(meld.kind is not MeldKind.CONCEALED_KONG for meld in self.melds)

    @property
    def melded(self) -> list[Tile]:
        return [tile for meld in self.melds for tile in meld.tiles]


class View(Struct, frozen=True, kw_only=True, gc=False):
    """The table as `seat` sees it when it is to discard."""

    rules: RiichiRules
    hand: int
    start: Position
    seat: int
    tiles: Tiles
    drawn: Tile | None
    legal: Tiles  # each different tile that it may discard; none if its hand is not known
    riichi_tiles: Tiles  # those with which it may declare riichi
    shown: tuple[Shown, ...]  # by seat
    discards: tuple[Offer, ...]  # everybody's, in order
    indicators: Tiles
    dora: tuple[Kind, ...]
    unseen: tuple[int, ...]  # by kind
    scores: tuple[int, ...]
    sticks: int
    tiles_left: int

    @property
    def own(self) -> Shown:
        return self.shown[self.seat]

    @property
    def opponents(self) -> list[int]:
        """In the order of play, starting with the next."""
        seats = len(self.shown)
        return [(self.seat + step) % seats for step in range(1, seats)]

    @property
    def draws_left(self) -> int:
        """The player's own, if nobody calls."""
        return max(self.tiles_left, 0) // len(self.shown)

    @property
    def hands_to_come(self) -> int:
        """After this one, if no dealer stays."""
        deals = _ROUNDS.get(self.rules.length, 2) * len(self.shown)
        return max(0, deals - 1 - self.start.deal_number)

    def value_kinds(self, seat: int) -> tuple[Kind, ...]:
        """The honours whose triplet is a yaku for a seat. A double wind is listed twice."""
        return (*DRAGONS, WINDS[self.start.seat_wind(seat)], WINDS[self.start.wind % 4])

    def is_red(self, tile: Tile) -> bool:
        return tile in RED_FIVES and self.rules.red_fives[tile - RED_FIVES.start] > 0

    def dora_in(self, tiles: Tiles | list[Tile]) -> int:
        return sum([self.dora.count(KIND[tile]) + self.is_red(tile) for tile in tiles])


def view_of(family: Family, table: Table, hand: int, seat: int) -> View:
    rules, player = family.rules, table.players[seat]
    assert isinstance(rules, RiichiRules)
    indicators = face_up(rules, table)
    legal = _legal_discards(family, table, seat)
    return View(
        rules=rules,
        hand=hand,
        start=table.start,
        seat=seat,
        tiles=tuple(player.tiles),
        drawn=table.drawn if table.turn == seat else None,
        legal=legal,
        riichi_tiles=_riichi_discards(family, table, seat) if legal else (),
        shown=tuple([_shown(table, other) for other in range(table.seats)]),
        discards=tuple([offer for offer in table.offers if offer.act is DISCARD]),
        indicators=indicators,
        dora=tuple([dora_after(tile, table.seats) for tile in indicators if KIND[tile] < KINDS]),
        unseen=unseen_by(family, table, seat, indicators),
        scores=table.scores,
        sticks=table.sticks,
        tiles_left=table.tiles_left,
    )


def _legal_discards(family: Family, table: Table, seat: int) -> Tiles:
    player = table.players[seat]
    counts = player.counts()
    if not counts or max(counts) > COPIES or sum(counts) + 3 * len(player.melds) <= HAND_SIZE:
        return ()
    moves = discards(table, seat)
    # After an ordinary draw every tile may go, and asking the referee about each is slow.
    if table.phase is not HOLDING or table.turn != seat or table.drawn is None or player.riichi:
        moves = [move for move in moves if not move_faults(family, table, move)]
    return tuple([move.tile for move in moves])


def _riichi_discards(family: Family, table: Table, seat: int) -> Tiles:
    return tuple(
        move.tile
        for move in family.own_moves(table, seat)
        if isinstance(move, Discard) and not move_faults(family, table, move)
    )


def _shown(table: Table, seat: int) -> Shown:
    player = table.players[seat]
    discarded = passed = 0
    for offer in player.river:
        discarded |= 1 << KIND[offer.tile]
    since = player.offers_at_riichi if player.riichi else player.offers_at_discard
    for offer in table.offers[max(since, 0 if player.riichi else player.offers_at_draw) :]:
        if offer.seat != seat and offer.act is not Act.CONCEALED_KONG:
            passed |= 1 << KIND[offer.tile]
    river, melds, bonus = tuple(player.river), tuple(player.melds), tuple(player.bonus)
    return Shown(river, melds, bonus, player.riichi, player.dead, discarded, passed)
