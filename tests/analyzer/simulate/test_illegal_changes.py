"""A random illegal change to a legal hand is found, at the move that was changed.

Each change is illegal by its construction, from this file's own count of the tiles and the
`mahjong` package's idea of a ready hand. The engine has no say in it.
"""

import random
from collections import Counter
from dataclasses import dataclass, field

import pytest
from mahjong.shanten import Shanten
from msgspec.structs import replace

from analyzer import replay
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    DrawReason,
    Indicator,
    MeldKind,
    NoWin,
    Win,
)
from parsers.model.tiles import FLOWERS, KIND, KINDS
from tests.analyzer.simulate.test_properties import game_of
from tests.simulated import EVERY_PRESET

TRIES = 12  # of each sort of change in each game


@dataclass
class Moment:
    """The seats' tiles just before `event`."""

    hand: object
    number: int
    held: list
    in_riichi: set = field(default_factory=set)
    opened: set = field(default_factory=set)

    @property
    def event(self):
        return self.hand.events[self.number]

    def another_seat(self, rng):
        return rng.choice([seat for seat in range(len(self.held)) if seat != self.event.seat])

    def steps_from_ready(self, tiles):
        kinds = Counter(KIND[tile] for tile in tiles.elements())
        return Shanten().calculate_shanten([kinds[kind] for kind in range(KINDS)])


def moments(hand):
    held, in_riichi, opened = [], set(), set()
    for number, event in enumerate(hand.events):
        yield Moment(hand, number, [+tiles for tiles in held], set(in_riichi), set(opened))
        match event:
            case Deal():
                held = [Counter(tiles) for tiles in event.hands]
            case Draw():
                held[event.seat][event.tile] += 1
            case Discard() | AddedKong() | Bonus():
                held[event.seat][event.tile] -= 1
                if isinstance(event, Discard) and event.riichi:
                    in_riichi.add(event.seat)
            case Call():
                held[event.seat].subtract(event.own)
                opened.add(event.seat)
            case ConcealedKong():
                held[event.seat].subtract(event.tiles)


# Each change gives the events that replace the moment's own, or None where it does not apply.


def discard_not_held(at, rng):
    if isinstance(at.event, Discard):
        tile = rng.choice([kind for kind in range(KINDS) if not at.held[at.event.seat][kind]])
        return [replace(at.event, tile=tile)]
    return None


def another_tile_from_the_wall(at, rng):
    if isinstance(at.event, Draw | Indicator):
        return [replace(at.event, tile=rng.choice(sorted(set(at.hand.wall) - {at.event.tile})))]
    return None


def out_of_turn(at, rng):
    if isinstance(at.event, Draw | Discard | ConcealedKong | AddedKong):
        return [replace(at.event, seat=at.another_seat(rng))]
    return None


def discard_without_a_draw(at, rng):
    after = at.hand.events[at.number + 1 : at.number + 2]
    return [] if isinstance(at.event, Draw) and isinstance(after[0], Discard) else None


def draw_in_place_of_a_discard(at, rng):
    return [Draw(at.event.seat, at.event.tile)] if isinstance(at.event, Discard) else None


def call_that_is_no_set(at, rng):
    if not isinstance(at.event, Call):
        return None
    strays = [tile for tile in at.held[at.event.seat] if abs(KIND[tile] - KIND[at.event.tile]) > 2]
    return [replace(at.event, own=(rng.choice(strays), *at.event.own[1:]))] if strays else None


def chow_by_another_seat(at, rng):
    is_chow = isinstance(at.event, Call) and at.event.kind is MeldKind.CHOW
    return [replace(at.event, seat=at.another_seat(rng))] if is_chow else None


def hand_changed_after_riichi(at, rng):
    if isinstance(at.event, Discard) and at.event.seat in at.in_riichi:
        others = [tile for tile in at.held[at.event.seat] if tile != at.event.tile]
        return [Discard(at.event.seat, rng.choice(others))]
    return None


def riichi_open_or_not_ready(at, rng):
    if not isinstance(at.event, Discard):
        return None
    left = at.held[at.event.seat] - Counter([at.event.tile])
    illegal = at.event.seat in at.opened or at.steps_from_ready(left) > 0
    return [replace(at.event, riichi=True)] if illegal else None


def flower_kept(at, rng):
    if isinstance(at.event, Bonus) and at.event.tile in FLOWERS:
        tile = rng.choice([tile for tile in at.held[at.event.seat] if tile not in FLOWERS])
        return [Discard(at.event.seat, tile)]
    return None


def win_with_an_incomplete_hand(at, rng):
    if isinstance(at.event, Discard) and at.steps_from_ready(at.held[at.event.seat]) >= 0:
        return [Win(at.event.seat, at.event.seat)]
    return None


def drawn_with_tiles_left(at, rng):
    return [NoWin(DrawReason.EXHAUSTIVE)] if isinstance(at.event, Draw) and at.number < 60 else None


CHANGES = (
    discard_not_held,
    another_tile_from_the_wall,
    out_of_turn,
    discard_without_a_draw,
    draw_in_place_of_a_discard,
    call_that_is_no_set,
    chow_by_another_seat,
    hand_changed_after_riichi,
    riichi_open_or_not_ready,
    flower_kept,
    win_with_an_incomplete_hand,
    drawn_with_tiles_left,
)


def findings_with(record, at, events):
    """The hand goes on as it did, unless the change ends it."""
    ends = any(isinstance(event, Win | NoWin) for event in events)
    rest = () if ends else at.hand.events[at.number + 1 :]
    hand = replace(at.hand, events=(*at.hand.events[: at.number], *events, *rest))
    alone = replace(record, hands=(hand,), finished=False, final_scores=None, final_results=None)
    first = record.hands[0]
    if (hand.wind, hand.dealer, hand.honba) == (0, 0, 0):  # or it would be the game's start
        alone = replace(alone, hands=(replace(hand, scores=first.scores, sticks=0),))
    return replay(alone).findings


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_an_illegal_change_is_found_where_it_was_made(preset):
    record, rng = game_of(preset), random.Random(preset)
    every = [at for hand in record.hands[:8] for at in moments(hand)]
    made = Counter()
    for change in CHANGES:
        for at in rng.sample(every, len(every)):
            if (events := change(at, rng)) is None:
                continue
            found = findings_with(record, at, events)
            assert found, (change.__name__, at.event, events)
            assert found[0].event == at.number, (change.__name__, at.event, events, found[0])
            made[change] += 1
            if made[change] == TRIES:
                break
    assert len(made) >= len(CHANGES) - 3  # no game has flowers, riichi and chows all at once
    for at in rng.sample([at for at in every if isinstance(at.event, Draw)], TRIES):
        assert findings_with(record, at, [at.event]) == ()
