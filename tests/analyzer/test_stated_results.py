"""What a record states of a game's end: results alone or beside scores, places and penalties."""

import pytest

import analyzer
import parsers
from analyzer.club.data import ClubData
from analyzer.club.reports import html_report, xlsx_report
from analyzer.club.statistics.standings import standings
from analyzer.engine.results import Standing
from analyzer.replaying import completed
from parsers.errors import RulesError
from parsers.house_rules import sheet_under
from parsers.model.record import ASSUMED, Record


def record(rules, **stated):
    return Record(rules=parsers.preset(rules), players=tuple("ABCD"), **stated)


def standing(game):
    (again,) = parsers.read_bytes(parsers.dumps(game))
    replay = analyzer.replay(again)
    assert again == game and replay.valid and replay.finished
    return replay.standing


@pytest.mark.parametrize(
    ("rules", "results", "scores", "places"),
    [
        ("tenhou", (51.2, 7.8, -21, -38), (41200, 27800, 19000, 12000), (1, 2, 3, 4)),
        ("ema", (18, -18, 18, -18), (38000, 22000, 38000, 22000), (1, 3, 1, 3)),
        ("ema", (7, -39, -3, 35), (32000, 6000, 32000, 50000), (2, 4, 3, 1)),
        ("ema", (-14, -22, 2, 34), None, (3, 4, 2, 1)),
        ("hkos", (24, -72, -32, 80), (2024, 1928, 1968, 2080), (2, 4, 3, 1)),
        ("hkos", (12.5, -4, -6.5, -2), None, (1, 3, 4, 2)),
    ],
)
def test_results_alone_are_kept_and_give_scores_where_the_uma_fits(rules, results, scores, places):
    assert standing(record(rules, final_results=results)) == Standing(scores, places, results)


def test_an_assumed_uma_gives_no_scores_until_the_rules_are_named():
    results = (51.2, 7.8, -21, -38)
    game = record("ema", final_results=results, unstated=(ASSUMED,))
    assert standing(game) == Standing(None, (1, 2, 3, 4), results)
    again = standing(sheet_under(game, parsers.preset("tenhou")))
    assert again == Standing((41200, 27800, 19000, 12000), (1, 2, 3, 4), results)
    with pytest.raises(RulesError, match="Hong Kong rule set"):
        sheet_under(game, parsers.preset("hkos"))


def test_results_beside_scores_stand_only_where_the_record_says_so():
    stated = {"final_scores": (41200, 27800, 19000, 12000), "final_results": (66, 13, -16, -63)}
    assert not analyzer.replay(record("tenhou", **stated)).valid
    game = sheet_under(record("tenhou", results_stand=True, **stated), parsers.preset("ema"))
    assert standing(game) == Standing(
        (46200, 32800, 24000, 17000), (1, 2, 3, 4), (66, 13, -16, -63)
    )


@pytest.mark.parametrize(
    ("places", "results"),
    [
        (None, (40, 10, -18, -32)),
        ((2, 1, 3, 4), (10, 40, -18, -32)),
        ((1, 1, 3, 4), (25, 25, -18, -32)),
    ],
)
def test_stated_places_decide_a_tie(places, results):
    game = record("tenhou", final_scores=(30000, 30000, 22000, 18000), places=places)
    assert standing(game).results == results


def test_a_penalty_comes_off_the_result_and_leaves_the_place():
    scores, off = (42100, 31000, 28900, 18000), (30000, 0, 0, 0)
    due = Standing(scores, (1, 2, 3, 4), (-2.9, 6, -6.1, -27))
    assert standing(record("ema", final_scores=scores, deductions=off)) == due
    assert standing(record("ema", final_results=due.results, deductions=off)) == due


def test_results_stay_in_a_converted_game():
    game = analyzer.replay(record("ema", final_results=(7, -39, -3, 35)))
    assert standing(completed(game)) == game.standing


def test_stakes_are_written_with_their_fractions():
    game = analyzer.replay(record("hkos", final_results=(12.25, -4, -6.5, -1.75)))
    page = html_report(ClubData.from_replays([game])).decode()
    assert all(f">{text}<" in page for text in ("+12.25", "−4", "−6.5"))


def test_sticks_left_on_the_table_go_where_the_rules_say():
    game = record("ema", final_scores=(41100, 31000, 28900, 18000), leftover_sticks=1)
    assert standing(game).scores[0] == 42100
    assert standing(sheet_under(game, parsers.preset("wrc"))).scores[0] == 41100


def test_a_club_of_results_alone_has_standings_and_no_average_score():
    data = ClubData.from_replays([analyzer.replay(record("ema", final_results=(2, 1, -1, -2)))])
    table = standings(data)
    assert list(table["total"]) == [2, 1, -1, -2] and table["average_score"].isna().all()
    assert b"+2.0" in html_report(data) and xlsx_report(data).startswith(b"PK")
