"""A game written down move by move."""

import datetime
import random

import pytest

import analyzer
import parsers
from analyzer.recording.offers import expected_tiles, offers
from analyzer.recording.taps import Ask, Word, Writing, read_tap
from analyzer.recording.transcript import Start, Transcript, written
from analyzer.replaying import family_for
from parsers.model.tiles import NAMES, parse_tiles
from tests.simulated import simulated
from tests.tapping import taps_of

TENHOU = parsers.preset("tenhou")
STARTED = datetime.datetime(2026, 3, 7, 19, 30)


def rewritten(rules, hands, start=Start()):  # noqa: B008
    players = tuple("ABCD"[: rules.seats])
    return written(Transcript("", rules.length, players, STARTED, tuple(hands), start), rules)


def taps(*parts):
    """Tiles in their notation, and words."""
    return [t for p in parts for t in ([p] if " " in p else [NAMES[x] for x in parse_tiles(p)])]


EAST_ALONE = taps("123456789m1122p", *["unknown 0"] * 3, "9s")


def expect_the_same(game, unseen):
    first = game.hands[0].start
    start = Start(first.wind, first.dealer, first.honba, first.sticks, first.scores)
    every = [taps_of(game, hand, unseen) for hand in range(len(game.hands))]
    again = rewritten(game.rules, every, start).game
    assert again.findings == ()
    assert [hand.deltas for hand in again.hands] == [hand.deltas for hand in game.hands]
    assert again.standing.scores == game.standing.scores
    return again


@pytest.mark.parametrize("unseen", [(), (1, 2, 3)])
@pytest.mark.parametrize("preset", ["tenhou", "ema", "tenhou-sanma", "hkos", "nine-dragons"])
def test_a_whole_game_comes_out_the_same_and_is_saved_as_it_is(preset, unseen, tmp_path):
    again = expect_the_same(analyzer.replay(simulated(preset)), unseen)
    parsers.write(again.record, tmp_path / "game.json")
    assert analyzer.replay(parsers.read(tmp_path / "game.json")).standing == again.standing


@pytest.mark.slow
@pytest.mark.parametrize("unseen", [(), (0, 2, 3)])
def test_real_games_come_out_the_same(records, unseen):
    for file in sorted((records / "tenhou-xml").iterdir())[::40]:
        expect_the_same(analyzer.replay(parsers.read(file)), unseen)


@pytest.mark.parametrize("unseen", [(), (1, 2, 3)])
@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma", "hkos"])
def test_every_legal_move_that_was_made_was_offered(preset, unseen):
    game = analyzer.replay(simulated(preset))
    for hand in range(3):
        made = taps_of(game, hand, unseen)
        for at, text in enumerate(made):
            writing = Writing(game.family, game.hands[hand].start, made[:at])
            if (tap := read_tap(text, game.rules.seats)).word:
                assert tap in [each.tap for each in offers(writing) if each.legal], (hand, at)
            else:
                assert tap.tiles[0] in expected_tiles(writing), (hand, at)


def test_an_ordinary_turn_is_two_taps_and_one_for_a_hand_that_is_not_known():
    writing = rewritten(TENHOU, [[*EAST_ALONE, *taps("5z1m", "2z3z4z")]]).hands[0]
    assert [len(player.river) for player in writing.table.players] == [1, 1, 1, 1]
    assert (writing.ask, writing.seat) == (Ask.DRAW, 0)


def test_a_foul_is_marked_and_the_hand_goes_on():
    game, (writing,) = rewritten(TENHOU, [[*EAST_ALONE, *taps("5z1m", "chow 2 23m", "7z")]])
    assert [finding.code for finding in game.findings] == ["illegal-call"]
    assert (writing.ask, writing.seat) == (Ask.DISCARD, 3)
    before = Writing(game.family, writing.table.start, [*EAST_ALONE, "5z", "1m"])
    chows = {o.tap.seat: o.legal for o in offers(before) if o.tap.word is Word.CHOW}
    assert chows == {1: True, 2: False, 3: False}


def test_a_false_win_can_be_penalised():
    game, _ = rewritten(TENHOU, [[*EAST_ALONE, *taps("5z", "tsumo 0", "chombo 0")]])
    assert (game.findings, len(game.penalties)) == ((), 1)


def test_a_tap_out_of_place_is_kept_in_sight_and_changes_nothing():
    writing = rewritten(TENHOU, [["ron 1", "9x", *EAST_ALONE]]).hands[0]
    assert [line.tap is None for line in writing.lines[:3]] == [True, True, False]
    assert len(writing.events) == 1


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma", "hkos"])
def test_no_run_of_taps_breaks_it(preset):
    rules, chance = parsers.preset(preset), random.Random(1)
    family = family_for(rules)
    for _ in range(12):
        made = []
        for _ in range(70):
            words = [str(o.tap) for o in offers(Writing(family, family.first_position(), made))]
            tile = NAMES[chance.choice(family.tiles)]
            made.append(chance.choice(words) if words and chance.random() < 0.2 else tile)
        del made[chance.randrange(len(made))]
        game, hands = rewritten(rules, [made, made])
        assert len(hands[0].lines) == len(made)
        assert parsers.dumps(game.record, "paifu")
