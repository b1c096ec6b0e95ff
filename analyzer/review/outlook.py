"""The chance to win by self-draw in the turns left, and the points to expect, after each discard.

Draws come without replacement from the tiles that the player cannot see. A hand that can win keeps
its wait. Any other keeps the first tile that makes it ready to win, with the best discard, and
throws away the rest. No tile thrown away on that path can be one of the later waits, since a wait
would itself have made the hand ready. That is what makes the sums below exact.
"""

from collections import Counter
from math import comb
from typing import NamedTuple

from analyzer.engine.replay import Replay
from analyzer.hands.shanten import discard_table, shanten
from analyzer.hands.shapes import count_kinds, waits
from analyzer.hands.winning import Circumstance
from analyzer.seat import SeatView, view_of
from parsers.errors import PaifuError
from parsers.messages import msg
from parsers.model.events import Discard
from parsers.model.tiles import KIND, RED_FIVES, Kind, Tile, Tiles


class Prospect(NamedTuple):
    """One discard. `chance` and `points` each assume the play that is best for it."""

    tile: Tile
    shanten: int
    draws: int  # that the player has left, if nobody calls
    chance: float
    points: float  # expected; without honba, sticks or luck, and with riichi where that is legal


class _Winners(NamedTuple):
    tiles: dict[Tile, int]  # the unseen copies of each tile that wins
    points: float  # on average

    @property
    def live(self) -> int:
        return sum(self.tiles.values())


def outlook(replay: Replay, hand: int, event: int) -> tuple[Prospect, ...]:
    """For the discard at that event: each legal one that leaves the hand ready or one away.

    The most points come first. A hand that the record does not show has none.
    """
    if not 0 <= hand < len(replay.hands):
        raise PaifuError(
            msg(
                "there is no hand {hand}: the game has {count}, from 0",
                hand=hand,
                count=len(replay.hands),
            )
        )
    for move, table in replay.walk(hand):
        if table.event + 1 == event and isinstance(move, Discard):
            return _prospects(view_of(replay.family, table, move.seat))
    raise PaifuError(msg("event {event} of hand {hand} is not a discard", event=event, hand=hand))


def _prospects(view: SeatView) -> tuple[Prospect, ...]:
    search, found = _Search(view), []
    for tile in () if view.own.dead else view.legal:
        held = view.without(tile)
        if (steps := shanten(count_kinds(held), view.family.shapes)) <= 1:
            found.append(Prospect(tile, steps, search.draws, *search.run(held)))
    return tuple(sorted(found, key=lambda prospect: (-prospect.points, -prospect.chance)))


def _hit(live: int, unseen: int, draws: int) -> float:
    """The chance that so many draws hold at least one of the `live` tiles."""
    return 1 - comb(unseen - live, draws) / comb(unseen, draws)


class _Search:
    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.unseen = Counter(dict(enumerate(view.unseen)))
        for red in RED_FIVES:
            self.unseen[red] = view.unseen_reds(red)
            self.unseen[KIND[red]] -= self.unseen[red]
        self.total = sum(view.unseen)
        self.draws = min(view.draws_left, self.total)
        self.riichi_draws = view.family.draws_to_declare(view.table, view.seat)
        self._waits: dict[tuple[Tiles, Tile | None, bool], _Winners] = {}

    def run(self, held: Tiles) -> tuple[float, float]:
        wait = self._wait(held, None, 0)
        if wait.live or self.view.own.riichi:
            chance = _hit(wait.live, self.total, self.draws)
            return chance, chance * wait.points
        return self._one_away(held)

    def _one_away(self, held: Tiles) -> tuple[float, float]:
        ready = {tile: self._ready_hands(held, tile) for tile in +self.unseen}
        kept = set()
        for tile, hands in ready.items():
            for hand in hands:
                if wins := self._wait(hand, tile, 1).tiles:
                    kept |= {tile, *wins}
        useful = sum(self.unseen[tile] for tile in kept)
        chance = points = 0.0
        still_waiting = 1.0
        for turn in range(1, self.draws):
            unseen, draws = self.total - turn, self.draws - turn
            for tile in sorted(kept):
                options = [self._wait(hand, tile, turn) for hand in ready[tile]]
                hits = [(_hit(min(w.live, unseen), unseen, draws), w.points) for w in options]
                share = still_waiting * self.unseen[tile] / (unseen + 1)
                chance += share * max((hit for hit, _ in hits), default=0)
                points += share * max((hit * paid for hit, paid in hits), default=0)
            still_waiting *= max(1 - useful / (unseen + 1), 0)
        return chance, points

    def _ready_hands(self, held: Tiles, drawn: Tile) -> list[Tiles]:
        tiles = sorted((*held, drawn))
        table = discard_table(count_kinds(tiles), self.view.family.shapes)
        spare = {option.kind for option in table if option.shanten == 0}
        cuts = {tiles.index(tile) for tile in tiles if KIND[tile] in spare}
        return [(*tiles[:cut], *tiles[cut + 1 :]) for cut in cuts]

    def _wait(self, held: Tiles, drawn: Tile | None, turn: int) -> _Winners:
        """`drawn` made the hand ready at that turn, and so has left the unseen tiles."""
        key = held, drawn, turn <= self.riichi_draws
        if key not in self._waits:
            self._waits[key] = self._find_wait(*key)
        return self._waits[key]

    def _find_wait(self, held: Tiles, drawn: Tile | None, declare: bool) -> _Winners:
        kinds: tuple[Kind, ...] = waits(count_kinds(held), self.view.family.shapes)
        tiles, total, declared = {}, 0, Circumstance.RIICHI if declare else None
        for tile in (*kinds, *(red for red in RED_FIVES if KIND[red] in kinds)):
            copies = self.unseen[tile] - (tile == drawn)
            if copies and (points := self.view.worth(held, tile, True, declared).points):
                tiles[tile] = copies
                total += copies * points
        return _Winners(tiles, total / sum(tiles.values()) if tiles else 0.0)
