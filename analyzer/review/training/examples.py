"""One game's examples for each model: features from views, and labels from the whole record."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from analyzer.engine.replay import Replay
from analyzer.hands.shanten import mask_of
from analyzer.review.riichi import danger, rivers
from analyzer.review.riichi.advice import study
from analyzer.review.riichi.calls import call_features, effect_of
from analyzer.review.riichi.grid import Features, flags
from analyzer.review.riichi.network import Weights
from analyzer.review.walking import HandPlay
from analyzer.seat import Ready, SeatView, view_of
from parsers.model.events import Discard

_WAIT_SAMPLE = 3  # the views of one ready hand are much alike, so one in so many is enough


class Labelled(NamedTuple):
    """A discard that was a choice, and what the opponents really held."""

    view: SeatView
    event: int
    ready: list[bool]  # for each opponent
    can_ron: list[int]  # for each opponent, a mask of kinds


def turns(game: Replay) -> Iterator[Labelled]:
    family = game.family
    for hand in range(len(game.hands)):
        known: dict[int, Ready] = {}
        for event, table in game.walk(hand):
            if not isinstance(event, Discard):
                continue
            known.pop(event.seat, None)
            if not _is_choice(view := view_of(family, table, event.seat, hand)):
                continue
            can_ron = []
            for seat in view.opponents:
                if seat not in known:
                    known[seat] = view_of(family, table, seat).ready()
                waits = known[seat].waits
                wins = mask_of(wait.tile for wait in waits if wait.ron or table.tiles_left == 0)
                barred = family.furiten(table, seat, [wait.tile for wait in waits])
                can_ron.append(wins & ~mask_of(barred))
            ready = [bool(known[seat].waits) for seat in view.opponents]
            yield Labelled(view, table.event + 1, ready, can_ron)


def _is_choice(view: SeatView) -> bool:
    return len(view.legal) > 1


def _hands(game: Replay) -> Iterator[HandPlay]:
    return (HandPlay(game, hand) for hand in range(len(game.hands)))


def danger_examples(game: Replay) -> Features:
    played = list(turns(game))
    views = [turn.view for turn in played]
    subjects, chosen = rivers.subjects_of(views)
    readings, rivals = rivers.read(subjects), danger.opponents_of(views)
    ready = np.array([turn.ready for turn in played])
    was_ready, has_riichi = np.zeros((2, len(subjects)), bool)
    was_ready[chosen], has_riichi[chosen] = ready, rivals.riichi[..., 0]
    sampled = np.zeros(ready.shape, bool)
    sampled[ready] = np.arange(ready.sum()) % _WAIT_SAMPLE == 0
    read, reading = np.unique(chosen[sampled], return_inverse=True)
    by_reading = np.argsort(reading, kind="stable")
    return {
        "tenpai": readings.hands[~has_riichi],
        "tenpai_label": was_ready[~has_riichi],
        "waits": rivers.tile_features(readings, read),
        "waits_views": np.bincount(reading),
        "waits_ways": danger.ways(rivals)[sampled][by_reading],
        "waits_label": flags(np.array([turn.can_ron for turn in played])[sampled])[by_reading],
    }


def choice_examples(game: Replay, tenpai: Weights, waits: Weights) -> Features:
    """Discards and riichi. Their features hold the danger, so those models come first."""
    played = [turn for hand in _hands(game) for turn in hand.turns if _is_choice(turn.view)]
    table, _, _, described = study([turn.view for turn in played], tenpai, waits)
    label = np.array([turn.view.legal.index(turn.discard.tile) for turn in played])
    could = np.array([turn.discard.tile in turn.view.riichi_tiles for turn in played])
    return {
        "discard": described.tiles,
        "discard_context": described.context,
        "discard_sizes": table.sizes,
        "discard_label": label,
        "riichi": described.in_context(table, (table.starts + label)[could]),
        "riichi_label": np.array([turn.discard.riichi for turn in played])[could],
    }


def call_examples(game: Replay, tenpai: Weights, waits: Weights) -> Features:
    calls = [call for hand in _hands(game) for call in hand.calls()]
    if not calls:
        return {}
    views = [possible.view for possible in calls]
    table, _, _, described = study(views, tenpai, waits)
    return {
        "call": call_features(calls, table, described, effect_of(calls, table)),
        "call_label": np.array([possible.made for possible in calls]),
    }
