"""One discard, and the ready hands that the player could choose between."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from analyzer.engine.family import Family
from analyzer.engine.legal import discards, move_faults
from analyzer.engine.state import DISCARD
from analyzer.engine.table import Table
from analyzer.hands.shapes import count_kinds, waits
from analyzer.review.results import Wait
from analyzer.review.sight import Sight, sight_of
from parsers.model.events import Discard
from parsers.model.rules import RiichiRules
from parsers.model.tiles import KIND, Kind, Tile

RON_PER_TSUMO = 1.5
"""A wait that may be claimed wins on a discard about so many times for each self-draw."""
LATE_DRAWS = 5  # from here, being tenpai at the draw matters about as much as winning
_THREATENING_MELDS = 2
_THIN = 2  # unseen tiles


class Ready(NamedTuple):
    """The ready hand that a discard leaves."""

    tile: Tile
    waits: tuple[Wait, ...]
    furiten: bool

    @property
    def live(self) -> int:
        return sum(wait.unseen for wait in self.waits)

    @property
    def claimable(self) -> list[Wait]:
        """The waits that are left, and on which it may win from a discard."""
        return [wait for wait in self.waits if wait.unseen and wait.ron and not self.furiten]

    @property
    def promise(self) -> float:
        """Tiles times points: good for comparing the ready hands of one turn, and no more."""
        drawn = sum(wait.unseen * (wait.tsumo or 0) for wait in self.waits)
        return drawn + RON_PER_TSUMO * sum(w.unseen * (w.ron or 0) for w in self.claimable)


@dataclass
class Turn:
    """`table` is a snapshot from just before the discard, and `waits` are those after it."""

    family: Family
    table: Table
    discard: Discard
    waits: tuple[Kind, ...]
    call: int | None  # the event of the call that came in place of a draw

    @property
    def event(self) -> int:
        return self.table.event + 1

    @property
    def number(self) -> int:
        return len(self.table.players[self.discard.seat].river) + 1

    @property
    def in_riichi(self) -> bool:
        return self.table.players[self.discard.seat].riichi is not None

    @property
    def is_late(self) -> bool:
        return self.sight.draws_left <= LATE_DRAWS

    @cached_property
    def sight(self) -> Sight:
        return sight_of(self.family, self.table, self.discard.seat)

    @cached_property
    def played(self) -> Ready:
        return self._ready(self.discard.tile, self.waits, self.discard.riichi)

    @cached_property
    def choices(self) -> list[Ready]:
        """Every legal way to be ready, the best first, valued with riichi where that is legal."""
        found = []
        for move in discards(self.table, self.discard.seat):
            kinds = waits(count_kinds(self.sight.without(move.tile)), self.family.shapes)
            if kinds and not move_faults(self.family, self.table, move):
                found.append(self._ready(move.tile, kinds, self.may_declare(move.tile)))
        return sorted(found, key=lambda ready: -ready.promise)

    @property
    def others(self) -> list[Ready]:
        return [ready for ready in self.choices if KIND[ready.tile] != KIND[self.discard.tile]]

    def may_declare(self, tile: Tile) -> bool:
        declared = Discard(self.discard.seat, tile, riichi=True)
        return not move_faults(self.family, self.table, declared)

    def is_furiten(self, tile: Tile, kinds: tuple[Kind, ...]) -> bool:
        """Whether a wait would lie in the player's own river after this discard."""
        river = [tile, *(offer.tile for offer in self.table.players[self.discard.seat].river)]
        return isinstance(self.family.rules, RiichiRules) and any(KIND[t] in kinds for t in river)

    def threat_from(self, tile: Tile) -> int | None:
        """An opponent who looks ready and has not shown this tile to be safe; a riichi first."""
        table = self.table
        threats = [
            seat
            for seat, player in enumerate(table.players)
            if seat != self.discard.seat
            and (player.riichi or len(player.melds) >= _THREATENING_MELDS)
            and not is_safe(table, seat, tile)
        ]
        return min(threats, key=lambda seat: not table.players[seat].riichi, default=None)

    def is_clear_gain(self, other: Ready) -> bool:
        """The other wait has tiles and time to win, and danger was no reason to avoid it."""
        time = self.discard.riichi or not self.is_late
        return time and other.live > _THIN and self.threat_from(other.tile) is None

    def dodged(self, tile: Tile) -> int | None:
        """The opponent against whom the discard was safe, when `tile` would not have been."""
        seat = self.threat_from(tile)
        return seat if seat is not None and is_safe(self.table, seat, self.discard.tile) else None

    def _ready(self, tile: Tile, kinds: tuple[Kind, ...], declare: bool) -> Ready:
        valued = self.sight.waits(self.sight.without(tile), kinds, declare)
        return Ready(tile, valued, self.is_furiten(tile, kinds))


def is_safe(table: Table, seat: int, tile: Tile) -> bool:
    """The seat has discarded this kind, or let it go by since its hand last changed."""
    player = table.players[seat]
    since = player.offers_at_riichi if player.riichi else player.offers_at_discard
    gone = (*player.river, *table.offers[since:])
    return any(KIND[offer.tile] == KIND[tile] and offer.act is DISCARD for offer in gone)
