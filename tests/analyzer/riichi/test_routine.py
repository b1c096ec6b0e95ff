"""The referee's short cut changes nothing: the same tables and findings as the full checks."""

import random

import pytest
from msgspec.structs import replace

import analyzer
from analyzer.engine import referee
from parsers.model.events import Discard, Draw
from parsers.model.tiles import HIDDEN
from tests.simulated import simulated


def damaged(record, chance):
    """The game without its walls, and with one draw or discard changed in most hands."""
    hands = []
    for hand in record.hands:
        events = list(hand.events)
        at = chance.choice([n for n, e in enumerate(events) if isinstance(e, Draw | Discard)])
        events[at : at + 1] = chance.choice(
            [
                [events[at]],
                [],
                [events[at]] * 2,
                [replace(events[at], tile=chance.randrange(HIDDEN + 1))],
                [replace(events[at], seat=chance.randrange(record.rules.seats))],
            ]
        )
        hands.append(replace(hand, events=tuple(events), wall=None))
    return replace(record, hands=tuple(hands))


def refereed(record, monkeypatch, short_cut):
    tables, skipped, settle, play = [], [], referee.settle, referee.play_routine_turns

    def noting_table(report, table, ending):
        tables.append(vars(table.copy()))
        return settle(report, table, ending)

    def noting_turns(family, table, events):
        before = table.event
        if short_cut:
            play(family, table, events)
        skipped.append(table.event - before)

    with monkeypatch.context() as patch:
        patch.setattr(referee, "settle", noting_table)
        patch.setattr(referee, "play_routine_turns", noting_turns)
        game = analyzer.replay(record)
    assert bool(sum(skipped)) is short_cut
    return tables, game.findings, game.hands


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma", "ema"])
def test_short_cut_equals_the_full_checks(preset, monkeypatch):
    chance = random.Random(0)
    for _ in range(25):
        record = damaged(simulated(preset, 0), chance)
        assert refereed(record, monkeypatch, True) == refereed(record, monkeypatch, False)
