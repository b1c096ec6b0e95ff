"""Forecasts, placement odds, verdicts and luck."""

import gc
import re
from functools import partial

import numpy as np
import pytest
from msgspec.structs import asdict, astuple, replace

import analyzer
from analyzer.engine.state import Position
from analyzer.replaying import family_for
from analyzer.review.coach import grading, network, placement
from analyzer.review.coach.forecasts import ENDINGS, RON, Forecasts
from analyzer.review.coach.needs import needs_at
from analyzer.review.coach.stakes import Stakes
from analyzer.review.reporting import lessons
from analyzer.review.results import Grade, NoteCode, Verdict
from analyzer.review.riichi.school import RIICHI as SCHOOL
from analyzer.review.verdicts import move_of
from analyzer.seat import view_of
from parsers.model.events import Win
from parsers.model.rules import Length
from parsers.model.tiles import NAMES, parse_tile
from tests.analyzer.review.reviewed import last_options, review_of, reviewed
from tests.analyzer.review.test_judgements import OPENING, RIICHI
from tests.analyzer.typed import play, rules_with
from tests.dashboards import made_up

PRESETS = ["tenhou", "ema", "tenhou-sanma"]
USUAL_WIN = family_for(rules_with("tenhou")).usual_win
LAST = {"wind": 1, "dealer": 3}


@pytest.mark.parametrize("preset", PRESETS)
def test_every_option_has_a_forecast_that_counts_its_own_risk(preset):
    for decision in reviewed(preset)[1].decisions:
        assert decision.chosen.riichi == decision.riichi
        for option in decision.options:
            assert option.deal_in >= option.risk - 1e-3
            assert 0 <= option.win <= 1 - option.deal_in + 1e-3


def test_a_dangerous_tile_costs_about_its_risk_times_a_dealers_riichi():
    options = last_options({2: "1479m258p1369s47z"}, RIICHI, "2 draw 1z, 2 discard 5p")
    risky, safe = options["5p"], options["4z"]
    assert risky.value < safe.value < 0
    assert 4000 < (safe.value - risky.value) / risky.risk < 14_000


def test_a_tile_that_may_deal_in_takes_its_share_from_every_other_ending():
    sure = Forecasts(np.eye(ENDINGS)[RON], 8000 * np.eye(ENDINGS)[RON])
    ahead = sure.after_risk(np.array([0.2, 0, 0]), np.array([-12_000, -1000, -1000]))
    assert (ahead.win, ahead.deal_in, ahead.value) == pytest.approx((0.8, 0.2, 6400 - 2400))
    assert (ahead.win_points, ahead.deal_in_points) == pytest.approx((8000, 12_000))


def test_tempering_only_ever_lowers_a_rare_option():
    tempered = partial(grading.tempered, rare=3, stake=np.array(2000), usual_win=USUAL_WIN)
    assert tempered(-2000) == -2000
    assert -330 < tempered(0) < 0 < tempered(1000) < 500


@pytest.mark.parametrize("length", [Length.EAST, Length.EAST_SOUTH, Length.FOUR_ROUNDS])
@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma"])
def test_odds_add_up_and_a_lead_counts_for_more_near_the_end(preset, length):
    rules = rules_with(preset, length=length)
    scores = [rules.start_points + gain for gain in (12_000, 0, -12_000, 0)][: rules.seats]
    ends = [(0, 1), (rules.rounds(length) - 1, rules.seats - 1)]
    odds = placement.odds(
        SCHOOL.models["placement"], family_for(rules), [Position(*at, 0, 0, scores) for at in ends]
    )
    assert odds.sum(1) == pytest.approx(1) and odds.sum(2) == pytest.approx(1)
    assert 1 / rules.seats < odds[0, 0, 0] < odds[1, 0, 0] < 0.95
    assert odds[1, 2, -1] > 0.5


def needs(scores, seat, rules="tenhou", **start):
    position = Position(**{"honba": 0, "sticks": 0} | LAST | start, scores=scores)
    found = needs_at(family_for(rules_with(rules)), position)
    return {(need.place, need.source): need.points for need in found if need.seat == seat}


def test_what_a_player_needs_is_exact():
    scores = (35_000, 30_000, 20_000, 15_000)
    # A tie goes to the earlier seat. A direct hit counts twice, and 1,000 and 2,000 swings 5,000.
    assert needs(scores, 1) == {(1, 0): 2600, (1, 1): 4700, (1, 2): 5200, (1, 3): 5200}
    assert needs(scores, 1, honba=1, sticks=1)[1, 2] == 3900
    assert not needs(scores, 0) and not needs(scores, 1, dealer=2)


def test_in_the_last_hand_a_win_is_worth_the_place_that_it_brings():
    def worth(points, rules="tenhou"):
        start = LAST | {"scores": (45_000, 33_000, 12_000, 10_000)}
        game = play({1: "234m067m23p55s68s2z"}, "3 pass 1z", rules=rules, **start)
        view = view_of(game.family, game.tables(0)[-1], 1)
        ahead = Forecasts(np.eye(ENDINGS)[RON], points * np.eye(ENDINGS)[RON])
        return Stakes(game.family, SCHOOL.models["placement"]).price(view, [0, 2, 3], ahead)

    small, larger, large = (worth(points) for points in (1000, 2000, 16_000))
    assert small.place == pytest.approx(2, abs=0.01) and large.place < 1.4
    assert (large.worth - larger.worth) / 14_000 > 2 * (larger.worth - small.worth) / 1000
    flat = rules_with(uma=(0, 0, 0, 0), return_points=25_000, round_scores=False)
    assert worth(16_000, flat).worth == pytest.approx(16_000)


def verdict(hand, moves, tile):
    hands = {0: "123m789m34p11789s", 2: hand}
    win = Win(0, 2, parse_tile(tile), ura=(parse_tile("1z"),))
    (found,) = review_of(hands, OPENING, "0 draw 4z, 0 riichi 4z, 1 pass 9p", moves, win).deal_ins
    return found


def test_a_deal_in_is_avoidable_fair_or_forced():
    far = verdict("1479m258p1369s47z", "2 draw 1z, 2 discard 5p", "5p")
    assert far.verdict is Verdict.AVOIDABLE and NAMES[far.better] in ("4m", "4z")
    fair = verdict("234m067m067s4588s", "2 draw 2p, 2 riichi 2p", "2p")
    assert fair.verdict is Verdict.FAIR and "A fair push" in fair.message
    moves = "2 draw 4z, 2 riichi 4z, 3 pass 4z, 0 pass 7z, 1 pass 7z, 2 pass 5p"
    assert verdict("234m067m067s4588s", moves, "5p").verdict is Verdict.FORCED


@pytest.mark.parametrize("preset", PRESETS)
def test_every_deal_in_has_a_verdict_and_every_move_one_price(preset):
    game, review = reviewed(preset)
    lost = {(n, w.source) for n, h in enumerate(game.hands) for w in h.wins if not w.self_drawn}
    assert {(each.hand, each.seat) for each in review.deal_ins} == lost
    priced = [move_of(note) for note in review.notes if note.cost]
    assert len(priced) == len(set(priced)) > 0
    assert all(note.cost > 0 and note.reason for note in review.notes if note.code.is_judgement)


def test_a_furiten_wait_has_no_points_for_a_ron():
    moves = "0 pass 6s, 1 pass 1z, 2 pass 1z, 3 pass 1z, 0 draw 2p, 0 riichi 2p"
    review = review_of({0: "234m567m22p234p78s"}, moves)
    played = review.decisions[-1].chosen
    assert played.furiten and {(w.ron, w.riichi_ron) for w in played.waits} == {(None, None)}


def test_a_graded_discard_is_never_a_good_one():
    game = analyzer.replay(made_up.sample("mistakes.json"))
    review = analyzer.review_game(game)
    decisions = {move_of(decision): decision for decision in review.decisions}
    facts = [note for note in review.notes if note.grade.rank and note.better is not None]
    assert any(not note.code.is_judgement for note in facts)
    for note in facts:
        good = {option.tile for option in decisions[move_of(note)].options if option.good}
        assert decisions[move_of(note)].played not in good
        assert note.better in good or note.declare is not None


def test_a_hand_without_a_yaku_is_told_whether_to_declare():
    review = review_of({0: "123m567m999p22s78s"}, "0 pass 4z")
    (fact,) = [note for note in review.notes if note.code is NoteCode.NO_YAKU_TENPAI]
    assert fact.grade is Grade.INFO and "Declare riichi" in fact.message


def test_the_same_advice_in_one_hand_is_one_lesson():
    moves = "2 draw 1z, 2 discard 5p, 3 pass 4z, 0 pass 7z, 1 pass 7z, 2 draw 1z, 2 discard 6s"
    first, again = review_of({2: "1479m258p1369s47z"}, RIICHI, moves).notes[-2:]
    assert (first.repeats, again.repeats) == (None, first.event)
    other = replace(first, hand=1, cost=first.cost + again.cost - 20, grade=Grade.INACCURACY)
    found = lessons(map(asdict, (other, first, again)), USUAL_WIN)
    assert [len(lesson) for lesson in found] == [2, 1]


@pytest.mark.parametrize("preset", PRESETS)
def test_luck_less_cost_is_what_each_seat_won(preset):
    game, review = reviewed(preset)
    for seat, summary in enumerate(review.seats):
        assert summary.cost == sum(note.cost or 0 for note in review.ranked(seat))
        assert summary.luck - summary.cost == game.standing.scores[seat] - game.rules.start_points
        assert sum(astuple(summary.luck_from)) == summary.luck


def test_a_self_draw_is_luck_in_the_draws_and_ura_dora_in_theirs():
    def luck(ura):
        moves = "0 draw 4z, 0 riichi 4z, 1 pass 1z, 2 pass 1z, 3 pass 1z, 0 draw 9s"
        win = Win(0, 0, parse_tile("9s"), ura=(parse_tile(ura),))
        return review_of({0: "123m567m999p22s78s"}, moves, win).seats[0].luck_from

    blank, three = luck("1z"), luck("8p")
    assert blank.deal == three.deal > 0 and blank.draws == three.draws > 0
    assert blank.ura < 0 and three.ura - blank.ura == 18_000 - 11_700


@pytest.mark.parametrize("preset", ["tenhou", "hkos"])
def test_a_review_leaves_no_cycles_and_the_collector_on(preset):
    """It runs with the collector off, so a cycle would keep every view of a long game."""
    game, _ = reviewed(preset)
    gc.collect()
    analyzer.review_game(game)
    assert gc.isenabled() and gc.collect() < 100


def test_a_network_given_its_inputs_in_parts_answers_the_same():
    weights, chance = SCHOOL.models["forecast"], np.random.default_rng(1)
    own, shared = chance.random((7, 100)), chance.random((3, len(weights["first"]) - 100))
    rows = np.array([0, 0, 1, 2, 2, 2, 1])
    in_parts = network.perceptron_in_parts(weights, [(own, slice(None)), (shared, rows)])
    assert in_parts == pytest.approx(network.perceptron(weights, np.hstack([own, shared[rows]])))


@pytest.mark.parametrize("preset", [*PRESETS, "hkos"])
def test_a_note_on_a_discard_quotes_only_figures_that_bear_it_out(preset):
    pattern = r"win (\d+)% for ([\d,.]+), deal in (\d+)%"
    kinds = (NoteCode.LOST_EFFICIENCY, NoteCode.LOST_VALUE, NoteCode.WEAK_SHAPE)
    quoted = [
        [(int(win), float(points.replace(",", "")), -int(loss)) for win, points, loss in found]
        for note in reviewed(preset)[1].notes
        if note.code in kinds and len(found := re.findall(pattern, note.message)) == 2
    ]
    assert quoted
    for better, played in quoted:
        assert any(one > other for one, other in zip(better, played, strict=True))
