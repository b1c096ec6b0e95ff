"""Generated drills, against `mahjong` where it can say, and a player's own mistakes."""

from collections import Counter

import pytest
from mahjong.agari import Agari
from mahjong.shanten import Shanten
from msgspec.structs import replace

import analyzer
from analyzer.engine.prose import say
from analyzer.hands.shapes import count_kinds
from analyzer.learn.drills import LEVELS, drill, drills_for
from analyzer.learn.mistakes import costliest, is_puzzle, puzzle_at
from analyzer.learn.puzzle import How, after_answer
from analyzer.replaying import family_for
from analyzer.review.results import Grade, Note, NoteCode
from parsers import PaifuError, preset
from parsers.model.tiles import KIND, KINDS, NAMES, parse_tile
from tests.analyzer.scoring.test_against_mahjong import their_score
from tests.simulated import simulated

pytestmark = pytest.mark.slow

TENHOU = family_for(preset("tenhou"))
DAY = 24 * 3600


def drawn(kind, count, family=TENHOU):
    return [drill(family, kind, 1 + seed % LEVELS, seed) for seed in range(count)]


def with_one(counts, kind, more=1):
    return [copies + more * (at == kind) for at, copies in enumerate(counts)]


def their_waits(view):
    counts = view.counts
    return [
        NAMES[k] for k in range(KINDS) if counts[k] < 4 and Agari().is_agari(with_one(counts, k))
    ]


def test_1500_wait_drills_have_the_waits_that_mahjong_finds():
    puzzles = drawn("waits", 1500)
    assert [puzzle.right for puzzle in puzzles] == [their_waits(p.view) for p in puzzles]
    assert len({tuple(puzzle.view.own.tiles) for puzzle in puzzles}) > 1400
    easy, _, hard = (puzzles[level::LEVELS] for level in range(LEVELS))
    assert max(len(puzzle.right) for puzzle in easy) < min(len(puzzle.right) for puzzle in hard)
    assert {len({tile // 9 for tile in puzzle.view.own.tiles}) for puzzle in hard} == {1}


def test_500_scoring_drills_have_the_value_that_mahjong_finds():
    family = family_for(replace(TENHOU.rules, red_fives=(0, 0, 0)))
    for seed, puzzle in enumerate(drawn("worth", 500, family)):
        theirs = their_score(puzzle.won, family.rules)
        assert puzzle.right == [str(theirs.cost["total"] if seed % LEVELS else theirs.han)]


def test_furiten_drills_go_by_the_river_and_both_answers_come_up():
    puzzles = drawn("furiten", 120)
    for puzzle in puzzles:
        river = {NAMES[offer.tile] for offer in puzzle.view.own.river}
        assert puzzle.right == ["yes" if river & set(their_waits(puzzle.view)) else "no"]
    assert min(Counter(puzzle.right[0] for puzzle in puzzles).values()) > 40


def test_the_right_discard_is_the_one_that_mahjong_counts_fastest():
    for puzzle in drawn("discard", 12):
        view, speeds = puzzle.view, {}
        for tile in view.legal:
            left = count_kinds(view.without(tile))
            steps = Shanten().calculate_shanten(left)
            nearer = (k for k in range(KINDS) if left[k] < 4)
            useful = [k for k in nearer if Shanten().calculate_shanten(with_one(left, k)) < steps]
            speeds[NAMES[tile]] = -steps, view.live(useful)
        assert set(puzzle.right) == {t for t in speeds if speeds[t] == max(speeds.values())}


def test_a_tile_called_certain_is_one_that_the_rules_make_safe():
    for seed in range(8):
        puzzle = drill(TENHOU, "safe", 1, seed)
        (seat,) = (seat for seat in puzzle.view.opponents if puzzle.view.players[seat].riichi)
        safe = {NAMES[tile] for tile in puzzle.view.legal if puzzle.view.is_safe(seat, tile)}
        assert safe <= set(puzzle.right)
        assert any(puzzle.view.discarded[seat] >> KIND[parse_tile(key)] & 1 for key in puzzle.right)


@pytest.mark.parametrize("rules", ["ema", "tenhou-sanma", "hkos", "nine-dragons"])
def test_every_drill_of_every_level_has_right_and_wrong_answers(rules):
    family = family_for(preset(rules))
    for kind in drills_for(family):
        for puzzle in drawn(kind, LEVELS, family):
            assert set() < set(puzzle.right) < {answer.key for answer in puzzle.answers}
            for answer in puzzle.answers if puzzle.how is How.HAND else ():
                assert say(parse_tile(answer.key)).lower() in answer.why.lower()


def test_a_seed_gives_one_puzzle_and_hong_kong_has_no_furiten():
    assert drill(TENHOU, "worth", 2, "a").won == drill(TENHOU, "worth", 2, "a").won
    with pytest.raises(PaifuError):
        drill(family_for(preset("hkos")), "furiten", 1, 0)


@pytest.mark.parametrize("rules", ["tenhou", "hkos"])
def test_each_mistake_is_a_puzzle_whose_answer_is_not_the_move_made(rules):
    game = analyzer.replay(simulated(rules))
    review = analyzer.review_game(game)
    decisions = {(d.hand, d.event, d.seat): d for d in review.decisions}
    notes = list({note.code: note for note in review.notes if is_puzzle(note)}.values())
    hows = set()
    for note in notes:
        puzzle = puzzle_at(game, note.hand, note.event, note.seat)
        assert set() < set(puzzle.right) < {answer.key for answer in puzzle.answers}, note.code
        assert puzzle.view.seat == note.seat
        hows.add(puzzle.how)
        if puzzle.how is How.HAND:
            made = decisions[note.hand, note.event, note.seat]
            assert NAMES[made.played] + "r" * made.riichi not in puzzle.right
    assert hows == {How.HAND, How.BUTTONS}
    assert puzzle_at(game, 0, 0, 0) is puzzle_at(game, 99, 0, 0) is None


def test_a_puzzle_comes_back_soon_after_a_wrong_answer_and_ever_later_after_right_ones():
    now, gaps, memory = 1_800_000_000, [], None
    for right in (False, True, True, True, False):
        memory = after_answer(memory, right, now)
        gaps.append(memory.due - now)
        now = memory.due
    assert gaps[0] == gaps[4] == 600
    assert DAY <= gaps[1] < gaps[2] < gaps[3]


def test_my_mistakes_come_costliest_first_with_the_worst_of_each_run():
    def note(event, grade, cost, repeats=None):
        place = {"hand": 0, "event": event, "seat": 0, "repeats": repeats}
        code = NoteCode.RISKY_DISCARD
        return Note(code=code, grade=grade, message="", cost=cost, better=0, weight=0.5, **place)

    notes = [
        note(10, Grade.INACCURACY, 100),
        note(18, Grade.BLUNDER, 1300, repeats=10),
        note(30, Grade.INACCURACY, 4000),
        note(40, Grade.INFO, None),
    ]
    assert costliest((7, each) for each in notes) == [(7, 0, 30, 0), (7, 0, 18, 0)]
