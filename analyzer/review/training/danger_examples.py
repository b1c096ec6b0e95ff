"""Examples of opponents' hands: features from views, and labels from the whole record."""

# All English: the names of arrays, for programmers.

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from analyzer.engine.replay import Replay
from analyzer.hands.shanten import mask_of
from analyzer.review.coach import danger, rivers
from analyzer.review.coach.grid import Array, Features, count_rows, flags
from analyzer.review.training.games import is_sampled
from analyzer.review.training.store import named
from analyzer.seat import Ready, SeatView, view_of
from parsers.model.events import Discard
from parsers.model.tiles import Tiles

_WAIT_SAMPLE = 3  # the views of one ready hand are much alike, so one in so many is enough
_SILENT_SAMPLE = 5  # hands without riichi are many: one plentiful game in so many gives enough


class Labelled(NamedTuple):
    """A discard that was a choice, and what the opponents really held."""

    view: SeatView
    event: int
    ready: list[bool]  # for each opponent; below a minimum of fan it is not
    can_ron: list[int]  # for each opponent, a mask of kinds
    held: list[Tiles]


def turns(game: Replay, facing_riichi: bool = False) -> Iterator[Labelled]:
    """With `facing_riichi`, only a sample of those turns, and nothing of hands without it."""
    family, count = game.family, 0
    for hand in range(len(game.hands)):
        known: dict[int, Ready] = {}
        for event, table in game.walk(hand):
            if not isinstance(event, Discard):
                continue
            if not table.players[event.seat].riichi:
                known.pop(event.seat, None)
            if facing_riichi:
                count += bool(table.riichi_paid) and event.seat not in table.riichi_paid
                if count < _WAIT_SAMPLE:
                    continue
                count = 0
            if len((view := view_of(family, table, event.seat, hand)).legal) < 2:
                continue
            ready, can_ron = [], []
            is_last = table.tiles_left == 0 and game.rules.has_riichi  # which is a yaku
            for seat in view.opponents:
                wanted = table.players[seat].riichi or not facing_riichi
                if wanted and seat not in known:
                    known[seat] = view_of(family, table, seat).ready()
                waits = known[seat].waits if wanted else ()
                wins = mask_of(wait.tile for wait in waits if wait.ron or is_last)
                barred = family.furiten(table, seat, [w.tile for w in waits]) if waits else ()
                ready.append(any(wait.tsumo or game.rules.pays_for_ready for wait in waits))
                can_ron.append(wins & ~mask_of(barred))
            held = [tuple(table.players[seat].tiles) for seat in view.opponents]
            yield Labelled(view, table.event + 1, ready, can_ron, held)


def danger_examples(game: Replay, about: rivers.About) -> Features:
    found: Features = {}
    if game.rules.has_riichi:
        found |= _waits("riichi_waits", list(turns(game, facing_riichi=True)), about)
    if is_sampled(game, _SILENT_SAMPLE):
        found |= _waits("waits", list(turns(game)), about)
    return found


def _waits(model: str, played: Sequence[Labelled], about: rivers.About) -> Features:
    """An example is one reading, with the ways and the true waits of several views of it."""
    if not played:
        return {}
    views = [turn.view for turn in played]
    rivals = danger.opponents_of(views)
    readings, chosen = rivers.read(rivals.subjects, about), rivals.which
    ready, declared = np.array([turn.ready for turn in played]), rivals.riichi[..., 0]
    if model == "waits":
        pairs = ready & ~declared
        pairs[pairs] = np.arange(pairs.sum()) % _WAIT_SAMPLE == 0
        found, whole, tiles = (
            _tenpai(readings, chosen, ready),
            readings.summary,
            rivers.tile_features,
        )
    else:
        pairs, found, whole, tiles = declared, {}, readings.hands, rivers.riichi_features
    if not pairs.any():
        return found
    read, first, reading = np.unique(chosen[pairs], return_index=True, return_inverse=True)
    order = np.argsort(reading, kind="stable")
    held = [played[row].held[at] for row, at in np.argwhere(pairs)[first].tolist()]
    if model == "riichi_waits":
        found |= named(f"{model}.around", danger.surroundings(views, rivals, pairs), order, 2)
    return found | {
        **named(f"{model}.tiles", tiles(readings, read), slice(None), 2),
        **named(f"{model}.whole", whole, read),
        f"{model}.held": count_rows(held),
        f"{model}.views": np.bincount(reading),
        f"{model}.ways": rivals.ways[pairs][order],
        f"{model}.label": flags(np.array([turn.can_ron for turn in played])[pairs])[order],
    }


def _tenpai(readings: rivers.Readings, chosen: Array, ready: Array) -> Features:
    silent = ~readings.hands["riichi"]
    was_ready = np.zeros(len(silent), bool)
    was_ready[chosen] = ready
    return named("tenpai.inputs", readings.hands, silent) | {"tenpai.label": was_ready[silent]}
