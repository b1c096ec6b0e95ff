"""Advice and danger use only what the player could see."""

import random

import pytest
from msgspec.structs import replace

import analyzer
from analyzer.review.verdicts import move_of
from parsers.model.events import Deal, Draw
from parsers.model.tiles import HIDDEN, NAMES
from tests.analyzer.review.reviewed import last_options, reviewed
from tests.analyzer.typed import rules_with

pytestmark = pytest.mark.slow


def disguised(game, decision, disguise):
    """The one hand, cut off after the decision, with the others' concealed tiles changed."""
    hand = game.record.hands[decision.hand]
    events = []
    for event in hand.events[: decision.event + 1]:
        if isinstance(event, Deal):
            hands = [
                tiles if seat == decision.seat else tuple(map(disguise, tiles))
                for seat, tiles in enumerate(event.hands)
            ]
            event = replace(event, hands=tuple(hands))
        elif isinstance(event, Draw) and event.seat != decision.seat:
            event = replace(event, tile=disguise(event.tile))
        events.append(event)
    hands = (replace(hand, events=tuple(events), wall=None),)
    return analyzer.replay(replace(game.record, hands=hands, finished=False, final_scores=None))


def said(review, decision):
    return [
        (note.code, note.grade, note.cost, note.message)
        for note in review.notes
        if move_of(note) == move_of(decision) and note.code.is_judgement
    ]


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma", "hkos"])
def test_other_hands_and_later_events_change_nothing(preset):
    game, review = reviewed(preset)
    chance = random.Random(1)
    noted = [decision for decision in review.decisions if said(review, decision)]
    assert noted
    for decision in chance.sample(review.decisions, 6) + noted[:3]:
        for disguise in (lambda _: HIDDEN, lambda _: chance.choice(game.family.tiles)):
            blind = analyzer.review_game(disguised(game, decision, disguise))
            assert blind.decisions[-1] == replace(decision, hand=0)
            assert blind.hands[0] == review.hands[decision.hand]
            assert said(blind, blind.decisions[-1]) == said(review, decision)


@pytest.mark.parametrize(("timing", "unseen"), [("with-discard", 4), ("at-once", 3)])
def test_an_open_kans_indicator_counts_only_if_it_was_turned_before_the_choice(timing, unseen):
    steps = ["2 draw 1z", "dora 8s"]
    options = last_options(
        {2: "777z234m567p55s67s"},
        "0 pass 7z, 2 kong 7z 777z",
        *(steps if timing == "with-discard" else reversed(steps)),
        "2 discard 1z",
        rules=rules_with(open_kan_dora=timing),
    )
    assert {NAMES[wait.tile]: wait.unseen for wait in options["1z"].waits}["8s"] == unseen
