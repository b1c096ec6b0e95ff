import os
import random

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from parsers.model.events import Deal, Discard, Draw
from parsers.model.tiles import HIDDEN
from tests.analyzer.review.facts.brute_force import expected
from tests.analyzer.review.facts.notes import facts_of
from tests.simulated import simulated

pytestmark = pytest.mark.slow

CHECKED = {"furiten-tenpai", "furiten-riichi", "win-blocked-by-furiten", "missed-win"}
GAMES = int(os.environ.get("PAIFU_FURITEN_GAMES", "25"))


def ours(replay):
    notes = [note for note in facts_of(replay) if note.code in CHECKED]
    return sorted((note.code.value, note.hand, note.event, note.seat, note.cause) for note in notes)


def test_furiten_notes_equal_a_brute_force_check_on_real_games(records):
    paths = sorted(path for path in (records / "tenhou-xml").rglob("*") if path.is_file())
    random.Random(1).shuffle(paths)
    compared = []
    for path in paths[:GAMES]:
        replay = analyzer.replay(parsers.read(path))
        notes = ours(replay)
        assert notes == sorted(expected(replace(replay.record, rules=replay.rules))), path.name
        compared += [code for code, *_ in notes]
    print({code: compared.count(code) for code in CHECKED})
    assert "furiten-tenpai" in compared


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma"])
def test_furiten_notes_equal_a_brute_force_check_on_simulated_games(preset):
    notes = []
    for seed in (1, 2):
        record = simulated(preset, seed)
        notes += (found := ours(analyzer.replay(record)))
        assert found == sorted(expected(record))
    assert notes


def hidden_but(seat, hand):
    def hide(event):
        if isinstance(event, Deal):
            tiles = [t if s == seat else (HIDDEN,) * 13 for s, t in enumerate(event.hands)]
            return replace(event, hands=tuple(tiles))
        if isinstance(event, Draw) and event.seat != seat:
            return replace(event, tile=HIDDEN)
        return event

    return replace(hand, events=tuple(map(hide, hand.events)), wall=None)


@pytest.mark.parametrize("preset", ["tenhou", "hkma"])
def test_a_player_gets_the_same_notes_when_the_other_hands_are_hidden(preset):
    games = (simulated(preset, seed) for seed in range(1, 10))
    record = next(game for game in games if facts_of(analyzer.replay(game)))
    notes = facts_of(analyzer.replay(record))
    seat = notes[0].seat
    own = [note for note in notes if note.seat == seat]
    hidden = replace(record, hands=tuple(hidden_but(seat, hand) for hand in record.hands))
    assert facts_of(analyzer.replay(hidden)) == own


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma", "hkma"])
def test_fouled_and_cut_off_hands_are_reviewed(preset):
    record, chance = simulated(preset), random.Random(2)
    for _ in range(10):
        hand = chance.choice(record.hands)
        events = list(hand.events)
        for _ in range(chance.randrange(4)):
            at = chance.randrange(1, len(events))
            if isinstance(events[at], Draw | Discard) and chance.random() < 0.6:
                events[at] = replace(events[at], tile=chance.randrange(HIDDEN + 1))
            else:
                events[at : at + 1] = [events[at]] * chance.choice((0, 2))
        events = events[: chance.choice((None, chance.randrange(1, len(events))))]
        damaged = replace(record, hands=(replace(hand, events=tuple(events)),), finished=None)
        review = analyzer.review_game(analyzer.replay(damaged))
        assert all(0 < note.event < len(events) and note.message for note in review.notes)
        assert len(review.decisions) == sum(isinstance(event, Discard) for event in events)
