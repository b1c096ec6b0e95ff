"""One discard, and the ready hands that the player could choose between."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from analyzer.engine.state import Offer
from analyzer.review.results import Decision
from analyzer.seat import Ready, SeatView
from parsers.model.events import Discard
from parsers.model.tiles import KIND, Kind, Tile

RON_PER_TSUMO = 1.5
"""A wait that may be claimed wins on a discard about so many times for each self-draw."""
LATE_DRAWS = 5  # from here, being tenpai at the draw matters about as much as winning
_THREATENING_MELDS = 2
_THIN = 2  # unseen tiles


class Cut(NamedTuple):
    """A discard, and the ready hand that it leaves."""

    tile: Tile
    ready: Ready

    @property
    def promise(self) -> float:
        """Tiles times points: good for comparing the ready hands of one turn, and no more."""
        drawn = sum(wait.unseen * (wait.tsumo or 0) for wait in self.ready.waits)
        return drawn + RON_PER_TSUMO * sum(w.unseen * (w.ron or 0) for w in self.ready.claimable)


@dataclass
class Turn:
    """`view` is from just before the discard, and `waits` are those after it."""

    view: SeatView
    discard: Discard
    waits: tuple[Kind, ...]
    call: int | None  # the event of the call that came in place of a draw

    @property
    def event(self) -> int:
        return self.view.table.event + 1

    @property
    def is_late(self) -> bool:
        return self.view.draws_left <= LATE_DRAWS

    @property
    def place(self) -> dict[str, Any]:
        """The fields that say where a note or a decision stands."""
        return {"hand": self.view.hand, "event": self.event, "seat": self.view.seat}

    def decision(self, **judged: Any) -> Decision:
        """A discard in riichi is forced even where the hand is not known."""
        forced = self.view.own.riichi is not None or len(self.view.legal) == 1
        tile, riichi = self.discard.tile, self.discard.riichi
        return Decision(**self.place, played=tile, forced=forced, riichi=riichi, **judged)

    @cached_property
    def played(self) -> Cut:
        return Cut(self.discard.tile, self.view.ready(self.discard.tile, self.discard.riichi))

    @property
    def own_furiten(self) -> Offer | None:
        """The player's own discard, perhaps this one, that makes the hand furiten."""
        causes = (state.cause for state in self.played.ready.furiten.values())
        return next((cause for cause in causes if cause.seat == self.view.seat), None)

    @cached_property
    def choices(self) -> list[Cut]:
        """Every legal way to be ready, the best first, valued with riichi where that is legal."""
        view = self.view
        cuts = (Cut(tile, view.ready(tile, tile in view.riichi_tiles)) for tile in view.legal)
        return sorted((cut for cut in cuts if cut.ready.waits), key=lambda cut: -cut.promise)

    @property
    def others(self) -> list[Cut]:
        return [cut for cut in self.choices if KIND[cut.tile] != KIND[self.discard.tile]]

    @property
    def claimable_other(self) -> Cut | None:
        """The best of the `others` that could win on a discard."""
        return next((other for other in self.others if other.ready.claimable), None)

    def threat_from(self, tile: Tile) -> int | None:
        """An opponent who looks ready and has not shown this tile to be safe; a riichi first."""
        players = self.view.players
        threats = [
            seat
            for seat in sorted(self.view.opponents)
            if players[seat].riichi or len(players[seat].melds) >= _THREATENING_MELDS
            if not self.view.is_safe(seat, tile)
        ]
        return min(threats, key=lambda seat: not players[seat].riichi, default=None)

    def is_clear_gain(self, other: Cut) -> bool:
        """The other wait has tiles and time to win, and danger was no reason to avoid it."""
        time = self.discard.riichi or not self.is_late
        return time and other.ready.live > _THIN and self.threat_from(other.tile) is None
