"""Notes on discards, riichi and calls, and the summary of a seat."""

import pytest

from analyzer.review.results import Grade, NoteCode, Reason
from parsers.model.events import DrawReason, NoWin
from parsers.model.tiles import NAMES
from tests.analyzer.review.reviewed import review_of, reviewed
from tests.analyzer.typed import passes

OPENING = "0 pass 9p, 1 pass 3z, 2 pass 3z, 3 pass 3z, 0 pass 4m, 1 pass 2z, 2 pass 2z, 3 pass 2z"
RIICHI = f"{OPENING}, 0 draw ?, 0 riichi 4z, 1 pass 9p"


def only_note(hands, *moves, **start):
    review = review_of(hands, *moves, **start)
    last = review.decisions[-1]
    (note,) = [note for note in review.notes if note.event >= last.event - 1]
    return note


def last_notes(hands, *moves, **start):
    review = review_of(hands, *moves, **start)
    return [note for note in review.notes if note.event == review.decisions[-1].event]


def test_breaking_a_two_sided_shape_names_the_tiles_lost():
    note = only_note({0: "234m67m234p55s78s3z"}, "0 draw 4z, 0 discard 7m")
    assert (note.code, note.grade) == (NoteCode.LOST_EFFICIENCY, Grade.BLUNDER)
    assert NAMES[note.better] in ("3z", "4z")
    assert "one away from tenpai with 15 useful tiles" in note.message


def test_a_narrower_hand_gives_both_counts():
    note = only_note({0: "234m679m234p55s78s"}, "0 draw 3z, 0 discard 6m")
    assert note.code is NoteCode.LOST_EFFICIENCY
    assert "keeps 15 useful tiles, 6m keeps 11: you lose 5m." in note.message


def test_a_red_five_cut_before_a_plain_one_is_lost_value():
    note = only_note(
        {0: "234m67m234p99s067s"},
        passes(0, 4, tile="7z"),
        "0 draw 5s, 0 discard 0s",
        indicator="1z",
    )
    assert (note.code, NAMES[note.better]) == (NoteCode.LOST_VALUE, "5s")
    assert "for about 5,800; red 5s on 5m or 8m (8 tiles left) for 2,900." in note.message


def test_a_push_from_far_away_names_the_danger_and_the_safe_tile():
    note = only_note({2: "1479m258p1369s47z"}, RIICHI, "2 draw 1z, 2 discard 5p")
    assert note.code is NoteCode.RISKY_DISCARD
    assert note.grade.rank >= Grade.MISTAKE.rank
    assert NAMES[note.better] in ("4m", "4z")
    for words in ("5p (no suji) deals in", "East's riichi", "(genbutsu) never"):
        assert words in note.message


def test_a_fold_with_a_safe_spare_tile_at_hand_is_needless():
    note = only_note({2: "234m567m23p055s78s"}, RIICHI, "2 draw 4z, 2 discard 4m")
    assert (note.code, NAMES[note.better]) == (NoteCode.NEEDLESS_FOLD, "4z")
    assert "about as safe against East's riichi" in note.message


def test_folding_a_big_ready_hand_is_needless_and_a_poor_hand_is_not():
    note = only_note({2: "234m067m34p055s78s"}, RIICHI, "2 draw 9s, 2 discard 4m")
    assert note.code is NoteCode.NEEDLESS_FOLD
    assert "worth the risk" in note.message
    assert not last_notes({2: "2347m258p1369s57z"}, RIICHI, "2 draw 8m, 2 discard 4m")


def test_equivalent_tiles_get_the_same_mark():
    options = review_of({0: "234m67m234p55s78s3z"}, "0 pass 4z").decisions[0].options
    assert {NAMES[option.tile] for option in options if option.good} == {"3z", "4z"}


def test_a_silent_good_wait_is_told_once():
    moves = "0 pass 1z, 1 draw 4p, 1 discard 4z, 2 pass 1z, 3 pass 1z, 0 pass 9p, 1 pass 1z"
    review = review_of({1: "123m567m23p22s78s4z"}, OPENING, moves, indicator="1m")
    note, *later = [note for note in review.notes if note.code is NoteCode.MISSED_RIICHI]
    assert [again.repeats for again in later] == [note.event]
    assert "6s or 9s (8 tiles left)" in note.message
    assert "worth 3,900 before ippatsu and ura dora; silent, 2,000" in note.message
    (decision,) = [each for each in review.decisions if each.event == note.event]
    assert (note.declare, note.better, decision.chosen.good) == (True, decision.played, False)


def test_a_riichi_that_a_winning_leader_does_not_need_is_doubtful():
    start = {"wind": 1, "dealer": 3, "scores": (20_000, 45_000, 15_000, 20_000)}
    moves = "3 pass 1z, 0 pass 1z, 1 draw 4p, 1 riichi 2z"
    note = only_note({1: "234m067m23p55s68s2z"}, moves, indicator="4s", **start)
    assert note.code is NoteCode.DOUBTFUL_RIICHI
    assert "You lead by 25,000" in note.message
    assert (note.reason, note.declare) == (Reason.PLACEMENT, False)


def test_a_call_that_leaves_no_yaku_is_doubtful():
    note = only_note({1: "23m78m456p99p134s3z"}, "0 pass 1m, 1 chow 1m 23m, 1 discard 3z")
    assert note.code is NoteCode.DOUBTFUL_CALL
    assert "gives up riichi" in note.message
    assert "no yaku in sight" in note.message


def test_a_call_that_makes_a_big_hand_ready_is_missed():
    (note,) = review_of(
        {2: "77z234m067p55s78s1z"}, OPENING, "0 pass 7z, 1 pass 9p", indicator="4s"
    ).notes
    assert (note.code, note.seat) == (NoteCode.MISSED_CALL, 2)
    assert "It makes you tenpai" in note.message


def test_an_open_kan_of_a_closed_hand_under_a_riichi_is_doubtful():
    moves = f"{OPENING}, 0 draw ?, 0 riichi 4z, 1 pass 8m, 2 kong 8m 888m, 2 draw 4z"
    review = review_of({2: "888m2469p1357s15z"}, moves)
    (note,) = [note for note in review.notes if note.code is NoteCode.DOUBTFUL_KAN]
    assert note.cost > 0 and "Do without this kan" in note.message
    assert [(each.kind, each.called) for each in review.declarations] == [("kong", True)]


def test_a_north_that_is_thrown_away_is_missed():
    review = review_of({0: "234p567p2355s789s"}, "0 draw 4z, 0 discard 4z", rules="tenhou-sanma")
    assert [note.code for note in review.notes] == [NoteCode.MISSED_NORTH]


def test_nine_terminals_is_judged_by_the_distance_from_thirteen_orphans():
    near = review_of({0: "19m19p19s123456z5m"}, "0 draw 5p", NoWin(DrawReason.NINE_TERMINALS))
    assert [note.code for note in near.notes] == [NoteCode.DOUBTFUL_ABORT]
    far = review_of({0: "19m19p19s123z2m5p58s"}, "0 draw 4m", NoWin(DrawReason.NINE_TERMINALS))
    assert far.declarations[0].preference > 0.5 and not far.notes


@pytest.mark.parametrize("preset", ["tenhou", "ema", "tenhou-sanma"])
def test_lost_efficiency_is_always_a_loss_of_tiles_by_choice(preset):
    _, review = reviewed(preset)
    decisions = {(decision.hand, decision.event): decision for decision in review.decisions}
    notes = [note for note in review.notes if note.code is NoteCode.LOST_EFFICIENCY]
    assert notes
    for note in notes:
        decision = decisions[note.hand, note.event]
        played = decision.chosen
        assert not decision.forced
        assert not played.good
        best = next(option for option in decision.options if option.tile == note.better)
        assert (best.shanten, -best.acceptance) < (played.shanten, -played.acceptance)
        assert all(played.danger[seat] for seat, p in enumerate(decision.tenpai) if p == 1)


def test_the_beginner_has_the_lowest_accuracy_and_the_counts_add_up():
    _, review = reviewed()
    accuracies = [seat.accuracy for seat in review.seats]
    assert 0 < accuracies[3] == min(accuracies) < max(accuracies) <= 100
    for seat, summary in enumerate(review.seats):
        notes = review.ranked(seat)
        assert sum(summary.codes.values()) == sum(summary.grades.values()) == len(notes)
        ranks = [note.grade.rank for note in notes]
        assert ranks == sorted(ranks, reverse=True)
