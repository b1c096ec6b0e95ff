"""One game's examples for each model: features from views, and labels from the whole record."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analyzer.engine.replay import Replay
from analyzer.engine.table import Table
from analyzer.hands.shanten import accepted, shanten
from analyzer.hands.winning import WinningHand
from analyzer.review.riichi import danger, rivers
from analyzer.review.riichi.advice import study
from analyzer.review.riichi.calls import call_features, chances_to_call, change_of
from analyzer.review.riichi.grid import Features, flags
from analyzer.review.riichi.network import Weights
from analyzer.review.riichi.view import View, view_of
from analyzer.review.sight import worth
from parsers.model.events import Discard
from parsers.model.tiles import sort_tiles

_WAIT_SAMPLE = 3  # the views of one ready hand are much alike, so one in so many is enough


class Truth(NamedTuple):
    """What a seat really holds."""

    waits: int = 0
    with_yaku: int = 0


class Turn(NamedTuple):
    view: View
    event: int
    ready: list[bool]  # for each opponent
    can_ron: list[int]  # for each opponent, a mask of kinds


def turns(game: Replay) -> Iterator[Turn]:
    """Every discard that was a choice."""
    for hand in range(len(game.hands)):
        known: dict[int, Truth] = {}
        for event, table in game.walk(hand):
            if not isinstance(event, Discard):
                continue
            known.pop(event.seat, None)
            if table.players[event.seat].riichi:
                continue
            view = view_of(game.family, table, hand, event.seat)
            if len(view.legal) < 2:
                continue
            ready, can_ron = [], []
            for seat in view.opponents:
                if seat not in known:
                    known[seat] = _truth(view, table, seat)
                truth, shown = known[seat], view.shown[seat]
                furiten = truth.waits & (shown.discarded | shown.passed)
                free_yaku = shown.riichi or view.tiles_left == 0
                ready.append(truth.waits > 0)
                can_ron.append(0 if furiten else truth.waits if free_yaku else truth.with_yaku)
            yield Turn(view, table.event + 1, ready, can_ron)


def _truth(view: View, table: Table, seat: int) -> Truth:
    player = table.players[seat]
    counts = player.counts()
    if not counts or shanten(counts) > 0:
        return Truth()
    waits = with_yaku = 0
    for kind in accepted(counts):
        hand = WinningHand(
            concealed=sort_tiles(player.tiles),
            tile=kind,
            self_drawn=False,
            seat_wind=view.start.seat_wind(seat),
            round_wind=view.start.wind % 4,
            melds=tuple(player.melds),
        )
        waits |= 1 << kind
        if player.riichi or worth(view.rules, view.start.honba, hand)[1]:
            with_yaku |= 1 << kind
    return Truth(waits, with_yaku)


def danger_examples(game: Replay) -> Features:
    played = list(turns(game))
    views = [turn.view for turn in played]
    subjects, chosen = rivers.subjects_of(views)
    readings, sight = rivers.read(subjects), danger.sight_of(views)
    ready = np.array([turn.ready for turn in played])
    was_ready, has_riichi = np.zeros((2, len(subjects)), bool)
    was_ready[chosen], has_riichi[chosen] = ready, sight.riichi[..., 0]
    sampled = np.zeros(ready.shape, bool)
    sampled[ready] = np.arange(ready.sum()) % _WAIT_SAMPLE == 0
    read, reading = np.unique(chosen[sampled], return_inverse=True)
    by_reading = np.argsort(reading, kind="stable")
    return {
        "tenpai": readings.hands[~has_riichi],
        "tenpai_label": was_ready[~has_riichi],
        "waits": rivers.tile_features(readings, read),
        "waits_views": np.bincount(reading),
        "waits_ways": danger.ways(sight)[sampled][by_reading],
        "waits_label": flags(np.array([turn.can_ron for turn in played])[sampled])[by_reading],
    }


def choice_examples(game: Replay, tenpai: Weights, waits: Weights) -> Features:
    """Discards and riichi. Their features hold the danger, so those models come first."""
    views, moves = [], []
    for hand in range(len(game.hands)):
        for event, state in game.walk(hand):
            if isinstance(event, Discard) and not state.players[event.seat].riichi:
                view = view_of(game.family, state, hand, event.seat)
                if len(view.legal) > 1:
                    views.append(view)
                    moves.append(event)
    table, _, _, described = study(views, tenpai, waits)
    pairs = list(zip(views, moves, strict=True))
    label = np.array([view.legal.index(move.tile) for view, move in pairs])
    could = np.array([move.tile in view.riichi_tiles for view, move in pairs])
    return {
        "discard": described.tiles,
        "discard_context": described.context,
        "discard_sizes": table.sizes,
        "discard_label": label,
        "riichi": described.in_context(table, (table.starts + label)[could]),
        "riichi_label": np.array([move.riichi for move in moves])[could],
    }


def call_examples(game: Replay, tenpai: Weights, waits: Weights) -> Features:
    calls = [call for hand in range(len(game.hands)) for call in chances_to_call(game, hand)]
    if not calls:
        return {}
    views = [prospect.view for prospect in calls]
    table, _, _, described = study(views, tenpai, waits)
    return {
        "call": call_features(calls, table, described, change_of(calls, table)),
        "call_label": np.array([prospect.made for prospect in calls]),
    }
