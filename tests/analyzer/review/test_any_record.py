"""A review is made of whatever a record holds."""

import random
import subprocess
import sys

import pytest
from msgspec.structs import replace

import analyzer
from parsers.model.events import Deal, Discard, Indicator
from parsers.model.record import Hand
from parsers.model.tiles import HIDDEN
from tests.simulated import simulated


def damaged(hand, seats, chance):
    events = list(hand.events)
    for _ in range(chance.choice((1, 3, 20))):
        at = chance.randrange(1, len(events))
        event, tile = events[at], chance.randrange(HIDDEN + 1)
        match chance.randrange(6):
            case 0:
                del events[at]
            case 1:
                events.insert(at, chance.choice(events[1:]))
            case 2 if hasattr(event, "tile"):
                events[at] = replace(event, tile=tile)
            case 3 if hasattr(event, "seat"):
                events[at] = replace(event, seat=chance.randrange(seats))
            case 4 if isinstance(event, Discard):
                events[at] = replace(event, riichi=True)
            case 5:
                events.insert(at, Indicator(tile))
    return replace(hand, events=tuple(events), wall=None)


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma"])
@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_game_still_has_a_decision_for_each_discard(preset, seed):
    record, chance = simulated(preset), random.Random(seed)
    hands = tuple(damaged(hand, record.rules.seats, chance) for hand in record.hands[:6])
    review = analyzer.review_game(analyzer.replay(replace(record, hands=hands)))
    discards = [event for hand in hands for event in hand.events if isinstance(event, Discard)]
    assert [decision.played for decision in review.decisions] == [d.tile for d in discards]
    for decision in review.decisions:
        total = sum(option.preference for option in decision.options)
        assert total == pytest.approx(1 if decision.options else 0)


def test_games_without_discards_have_empty_reviews():
    record = simulated()
    first = record.hands[0]
    assert isinstance(first.events[0], Deal)
    for hands in ((), (Hand(events=first.events[-1:]),), (Hand(events=first.events[:2]),)):
        review = analyzer.review_game(analyzer.replay(replace(record, hands=hands)))
        assert (review.notes, review.decisions) == ((), ())
        assert [seat.accuracy for seat in review.seats] == [None] * 4


def test_importing_the_command_line_does_not_load_numpy():
    code = "import sys, analyzer.cli.app; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
