"""What one player knows of their own hand and its worth, under either rule family."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from analyzer.engine.family import Family
from analyzer.engine.state import Act, Player
from analyzer.engine.table import Table
from analyzer.hands.shapes import SpecialShapes
from analyzer.hands.tables import COPIES
from analyzer.hands.winning import Circumstance, WinningHand
from analyzer.hong_kong import scoring as hong_kong
from analyzer.hong_kong.payments import win_payments
from analyzer.review.results import Wait
from analyzer.riichi import scoring as riichi
from analyzer.riichi.payments import hand_points
from analyzer.riichi.wins import meets_minimum
from parsers.model.events import Meld
from parsers.model.rules import RiichiRules, Rules
from parsers.model.tiles import HIDDEN, KIND, KINDS, Kind, Tile, Tiles


class Worth(NamedTuple):
    """`points` is None if the hand may not win. `han` is then what it has toward the minimum."""

    han: int
    points: int | None


class Sight(Struct, frozen=True, kw_only=True):
    """It has no field for another hand, the wall or a later event, so none of them can leak."""

    rules: Rules
    shapes: SpecialShapes
    seat_wind: int
    round_wind: int
    honba: int
    tiles: Tiles
    melds: tuple[Meld, ...]
    bonus: Tiles
    indicators: Tiles
    circumstances: frozenset[Circumstance]  # its riichi, if it has declared
    unseen: tuple[int, ...]  # by kind
    tiles_left: int

    @property
    def draws_left(self) -> int:
        """After its discard, if nobody calls."""
        return max(self.tiles_left, 0) // self.rules.seats

    def without(self, tile: Tile) -> Tiles:
        left = sorted(self.tiles)
        left.remove(tile)
        return tuple(left)

    def worth(self, held: Tiles, tile: Tile, self_drawn: bool, declare: bool = False) -> Worth:
        """A win with no luck in it: no ura dora, ippatsu, last tile or replacement tile."""
        declared = frozenset({Circumstance.RIICHI} if declare else ())
        hand = WinningHand(
            concealed=held,
            tile=tile,
            self_drawn=self_drawn,
            seat_wind=self.seat_wind,
            round_wind=self.round_wind,
            melds=self.melds,
            bonus=self.bonus,
            indicators=self.indicators,
            circumstances=self.circumstances or declared,
        )
        return worth(self.rules, self.honba, hand)

    def waits(self, held: Tiles, kinds: Iterable[Kind], declare: bool = False) -> tuple[Wait, ...]:
        found = []
        for kind in kinds:
            han, ron = self.worth(held, kind, False, declare)
            tsumo = self.worth(held, kind, True, declare).points
            found.append(Wait(tile=kind, unseen=self.unseen[kind], han=han, ron=ron, tsumo=tsumo))
        return tuple(found)


def known_counts(player: Player) -> list[int] | None:
    """The concealed tiles by kind, if they are known, possible and still in the game."""
    counts = player.counts()
    return counts if counts and max(counts) <= COPIES and not player.dead else None


def sight_of(family: Family, table: Table, seat: int) -> Sight:
    player = table.players[seat]
    declared = Circumstance.DOUBLE_RIICHI if player.double_riichi else Circumstance.RIICHI
    indicators = face_up(family.rules, table)
    return Sight(
        rules=family.rules,
        shapes=family.shapes,
        seat_wind=table.start.seat_wind(seat),
        round_wind=table.start.wind % 4,
        honba=table.start.honba,
        tiles=tuple(player.tiles),
        melds=tuple(player.melds),
        bonus=tuple(player.bonus),
        indicators=indicators,
        circumstances=frozenset({declared} if player.riichi else ()),
        unseen=unseen_by(family, table, seat, indicators),
        tiles_left=table.tiles_left,
    )


def face_up(rules: Rules, table: Table) -> Tiles:
    """A record turns an open kan's indicator before the discard, but the player chose without."""
    delayed = isinstance(rules, RiichiRules) and rules.open_kan_dora == "with-discard"
    if delayed and table.declared and table.declared[-1] in (Act.KONG, Act.ADDED_KONG):
        return tuple(table.indicators[: table.kongs])
    return tuple(table.indicators)


def unseen_by(family: Family, table: Table, seat: int, indicators: Tiles) -> tuple[int, ...]:
    """Of each kind, the copies that may be in the wall or in another hand."""
    left = family.supply[: HIDDEN + 1]
    for tile in seen_by(table, seat, indicators):
        if left[KIND[tile]]:
            left[KIND[tile]] -= 1
    return tuple(left[:KINDS])


def seen_by(table: Table, seat: int, indicators: Tiles) -> list[Tile]:
    seen = [*table.players[seat].tiles, *indicators]
    for player in table.players:
        seen += [offer.tile for offer in player.river if offer.taken_by is None]
        seen += player.bonus
        for meld in player.melds:
            seen += meld.tiles
    return seen


@lru_cache(maxsize=8192)
def worth(rules: Rules, honba: int, hand: WinningHand) -> Worth:
    if isinstance(rules, RiichiRules):
        value = riichi.score(hand, rules)
        if value is None or not value.legal:
            return Worth(0, None)
        points = hand_points(rules, value.unit, hand.seat_wind == 0, hand.self_drawn)
        return Worth(value.han, points if meets_minimum(rules, honba, value) else None)
    value = hong_kong.score(hand, rules)
    if value is None or not value.legal:
        return Worth(hong_kong.fan_toward_minimum(value.patterns if value else (), rules), None)
    return Worth(value.han, win_payments(value.unit, rules, 0, 0 if hand.self_drawn else 1)[0])
