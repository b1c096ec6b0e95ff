import datetime
import random
from collections import Counter

import pandas as pd
import pytest
from openskill.models import PlackettLuce
from pytest import approx

from analyzer.club import statistics
from analyzer.club.frames import penalty_frame
from analyzer.club.rows import GameKind
from analyzer.club.rows.tallies import TALLIES
from analyzer.club.season import Season
from analyzer.club.statistics import BREAKDOWNS, FIGURES, Unit, intervals, written
from analyzer.club.statistics.ratings import r_change
from parsers.errors import PaifuError
from parsers.model.record import Hand
from tests.analyzer.club.figures.clubs import (
    NOTES,
    club,
    season,
    season_replays,
    sheet,
    totals,
    win,
)
from tests.analyzer.riichi.hands import exhaustive
from tests.conftest import ROOT

pytestmark = pytest.mark.slow

each_kind = pytest.mark.parametrize("kind", GameKind)


def column(data, name, **more):
    return statistics.standings(data, **more)[name].to_dict()


def test_results_with_uma_and_oka():
    data = club(totals(42, 31, 18, 9, rules="tenhou"))
    assert column(data, "result") == {"Aiko": 52, "Ben": 11, "Chen": -22, "Dara": -41}


def test_final_scores_alone_record_no_hand():
    row = statistics.standings(club(totals(42, 31, 28, 19))).loc["Aiko"]
    assert (row["games"], row["average_place"], row["win_rate_of"]) == (1, 1, 0)
    assert row[["hands", "wins", "riichi", "chombos", "win_rate", "average_win"]].isna().all()


def test_each_figure_has_its_own_denominator():
    marked = Hand(events=(win(0, 1),), riichi=(0,))
    row = statistics.standings(club(totals(42, 31, 28, 19), sheet(marked, win(2, 0)))).loc["Aiko"]
    assert row[["games", "hands", "win_rate", "riichi_rate_of", "riichi_rate"]].tolist() == [
        2,
        2,
        0.5,
        1,
        1,
    ]
    assert pd.isna(row["calls"])


def test_an_unfinished_game_gives_hands_but_no_result():
    data = club(sheet(win(0, 1), finished=False))
    row = statistics.standings(data).loc["Aiko"]
    assert (row["games"], row["unfinished_games"], row["hands"], row["wins"]) == (0, 1, 1, 1)
    assert row[["result", "total", "rank", "average_place", "rating"]].isna().all()


def test_a_leftover_stick_shows_the_same_everywhere():
    data = club(sheet(win(1, 0), Hand(events=(exhaustive(2),), riichi=(2,))))
    row = statistics.standings(data).loc["Chen"]
    assert row["average_score"] == statistics.game_list(data)["score"][0] == 33_000
    assert row["points_per_hand"] * row["hands"] == 3000
    assert row["result"] == statistics.progress(data, ["Chen"])["total"].item() == 18
    assert {a.title: a.value for a in statistics.awards(data)}["Best game"] == "33,000"


def test_nameless_seats_are_opponents_but_no_members():
    data = club(*[totals(42, 31, 28, 19, players=("NoName", "NoName", "Chen", "Dara"))] * 2)
    assert column(data, "average_place") == {"Chen": 3, "Dara": 4}
    assert statistics.figure_table(data)["of"]["average_place"] == 8
    after_one = 1490
    table_mean = (1500 + 1500 + after_one + 1470) / 4
    second = 0.998 * (-10 + (table_mean - after_one) / 40)
    assert column(data, "rating")["Chen"] == approx(after_one + second)


def test_kinds_are_never_mixed():
    assert season().kinds == list(GameKind)
    for work in (statistics.standings, statistics.figure_table, statistics.pattern_counts):
        with pytest.raises(ValueError, match="one kind"):
            work(season())
    assert sum(len(season().select(kind).games) for kind in GameKind) == len(season().games)
    assert "riichi_rate" not in statistics.standings(season().select("hong-kong"))


def test_penalties_and_the_minimum_decide_the_rank():
    games = [totals(42, 31, 28, 19), totals(31, 30, 9, 50, players=("Aiko", "Ben", "Chen", "Eve"))]
    penalties = [("Aiko", -40, "Late", None, "riichi"), ("Ben", -9, "Late", None, "sanma")]
    data = club(*games, min_games=2, penalties=penalty_frame(penalties)).select("riichi")
    assert column(data, "total") == {"Ben": 1, "Aiko": -7, "Chen": -43, "Eve": 35, "Dara": -26}
    assert list(column(data, "rank").items())[2:4] == [("Chen", 3), ("Eve", None)]
    assert column(data, "result")["Aiko"] == 33
    assert column(data, "rank", min_games=0)["Eve"] == 1
    assert statistics.leaders(data, 3) == ["Ben", "Aiko", "Chen"]


def test_ties_share_place_rank_and_rating():
    data = club(totals(38, 38, 22, 22))
    assert list(column(data, "rank").values()) == [1, 1, 3, 3]
    assert list(column(data, "rating").values()) == [1520, 1520, 1480, 1480]
    assert list(column(data, "last_rate").values()) == [0, 0, 1, 1]


def test_exactly_zero_is_not_bust():
    assert list(column(club(totals(70, 50.1, 0, -0.1)), "bust_rate").values()) == [0, 0, 0, 1]


def test_a_season_holds_both_its_days():
    days = ["2025-01-31 23:59", "2025-02-01", "2025-02-28 23:59", "2025-03-01", None]
    february = Season("February", datetime.date(2025, 2, 1), datetime.date(2025, 2, 28))
    penalties = penalty_frame([("Ben", -1, "", day, "riichi") for day in days])
    games = [totals(42, 31, 28, 19, day=day) for day in days]
    data = club(*games, seasons=[february], penalties=penalties)
    assert data.select(season="february").games["game"].tolist() == [1, 2]
    assert column(data.select(season="February"), "penalties")["Ben"] == -2
    assert data.select(start=datetime.date(2025, 2, 28)).games["game"].tolist() == [2, 3]
    with pytest.raises(PaifuError, match="Did you mean February"):
        data.select(season="Febuary")


def test_tenhou_r():
    assert r_change(2000, 400, 1875, -30) == approx(-6.625)
    assert r_change(1500, 100, 1540, 0) == approx(0.8)


def test_ratings_follow_the_dates_and_agree_with_openskill():
    later, earlier = (
        totals(19, 42, 31, 28, day="2025-02-01"),
        totals(42, 31, 28, 19, day="2025-01-01"),
    )
    model = PlackettLuce()
    teams = model.rate([[model.rating()] for _ in range(4)], ranks=[1, 2, 3, 4])
    teams = model.rate(teams, ranks=[4, 1, 2, 3])
    history = statistics.rating_history(club(later, earlier))
    assert history["game"].tolist() == [1] * 4 + [0] * 4
    assert history["skill"][:4].is_monotonic_decreasing
    assert history["skill"].tolist()[4:] == approx([team[0].ordinal() for team in teams])


@pytest.mark.parametrize(("rules", "seats"), [("tenhou", 4), ("tenhou-sanma", 3)])
def test_skill_agrees_with_openskill_over_many_games_with_guests(rules, seats):
    dice, model, skills, games, due = random.Random(1), PlackettLuce(), {}, [], []
    for _ in range(300):
        players = dice.sample(["Aiko", "Ben", "Chen", "Dara", "Emi", "NoName"], seats)
        places = dice.sample(range(seats), seats)
        scores = [(46, 31, 28, -5)[place] for place in places]
        games.append(totals(*scores, players=players, rules=rules))
        teams = model.rate([skills.get(name) or [model.rating()] for name in players], places)
        skills |= (rated := {n: t for n, t in zip(players, teams, strict=True) if n != "NoName"})
        due += [team[0].ordinal() for team in rated.values()]
    assert statistics.rating_history(club(*games))["skill"].tolist() == approx(due, abs=1e-9)


def test_joint_winners_gain_more_skill_than_third_place():
    alone = list(column(club(totals(42, 31, 28, 19)), "skill").values())
    shared = list(column(club(totals(40, 40, 25, 15)), "skill").values())
    assert shared == approx([(alone[0] + alone[1]) / 2] * 2 + alone[2:])


@pytest.mark.parametrize(
    "scores",
    [(40, 30, 30, 20), (40, 40, 20, 20), (35, 35, 35, 15), (60, 20, 20, 20), (30, 30, 30, 30)],
)
def test_among_equals_skill_follows_the_places(scores):
    gained = statistics.rating_history(club(totals(*scores)))["skill"].round(9)
    assert gained.rank().tolist() == pd.Series(scores).rank().tolist()


def test_intervals():
    assert intervals.share(25, 200) == approx((0.125, 0.0861, 0.1780), abs=1e-4)
    assert intervals.share(0, 10) == approx((0, 0, 0.2775), abs=1e-4)
    assert intervals.place(250, 100, 4) == approx((2.5, 2.28, 2.72), abs=0.005)
    assert intervals.mean(6, 3, 14) == approx((2, -0.484, 4.484), abs=0.001)
    assert intervals.mean(55, 10, 385) == approx((5.5, 3.334, 7.666), abs=0.005)
    assert intervals.per_hundred(10, 100) == approx((10, 5.43, 18.41), abs=0.01)
    assert pd.isna([*intervals.share(0, 0), *intervals.mean(5, 1, 25)[1:]]).all()


def test_a_draw_is_one_observation_for_the_club():
    data = club(sheet(exhaustive(0), win(0, 1), win(0, 1)))
    club_wide, own = (statistics.figure_table(data, p).loc["draw_rate"] for p in (None, "Ben"))
    assert club_wide[["value", "low", "high"]].tolist() == own[["value", "low", "high"]].tolist()


def test_values_as_written():
    assert [written(v, Unit.SIGNED_TENTHS) for v in (-0.01, 1200, -3, None)] == [
        "0.0",
        "+1,200.0",
        "−3.0",
        "–",
    ]


@each_kind
def test_every_figure_lists_the_hands_behind_it(kind):
    data = season().select(kind)
    player = data.players[0]
    table, row = statistics.figure_table(data, player), statistics.standings(data).loc[player]
    for figure in statistics.figures_for(kind):
        behind, found = statistics.hands_behind(data, figure.key, player), table.loc[figure.key]
        assert found["value"] == approx(row[figure.key], nan_ok=True)
        if figure.unit is Unit.RATE:
            assert len(behind) == (found["count"] if found["of"] else 0)
        elif len(behind):
            assert behind[figure.source.column].mean() == approx(found["value"])
        assert not found["low"] > found["value"] and not found["high"] < found["value"]


def test_listed_hands_lead_to_their_moment():
    data = season().select("riichi")
    for key, kind in (("deal_in_rate", "Discard"), ("win_rate", "Win"), ("call_rate", "Call")):
        rows = statistics.hands_behind(data, key)
        assert len(rows) > 100
        assert rows["date"].is_monotonic_decreasing
        for game, hand, event, seat in rows[["game", "hand", "event", "seat"]].to_numpy():
            move = season_replays()[game].record.hands[hand].events[event]
            assert move.seat == seat
            assert type(move).__name__ in (kind, "AddedKong")


@each_kind
def test_every_breakdown_adds_up(kind):
    on_paper = [sheet(win(0, 1, han=3), rules=rules) for rules in ("ema", "hkos")]
    data = club(*season_replays()[:16], *on_paper).select(kind)
    counts = statistics.figure_table(data)
    due = {"won": "win_rate", "dealt_in": "deal_in_rate", "riichi": "riichi_rate"}
    for key, split in BREAKDOWNS.items():
        if kind in split.kinds:
            parts = statistics.breakdown(data, key)
            total = counts["count"][due[split.among]] if split.among else counts["of"]["win_rate"]
            assert parts["count"].sum() == total
            assert parts["value"].sum() == approx(1)
            for label, count in parts["count"].items():
                assert len(statistics.hands_in_part(data, key, label)) == count
    table = statistics.standings(data)
    assert table.filter(regex=r"^place_\d").sum(axis=1).equals(table["games"])


def test_hand_sizes_and_what_a_sheet_leaves_out():
    data = club(sheet(win(0, 1, han=3), win(0, 1, han=4, fu=40), win(0, 1, han=6)))
    sizes = statistics.breakdown(data, "win_size")["count"].to_dict()
    assert sizes == {"3 han": 1, "4 han": 0, "Mangan": 1, "Haneman": 1}
    assert statistics.breakdown(data, "deal_in_turn")["count"].to_dict() == {"Not recorded": 3}
    assert statistics.pattern_counts(data).empty


@each_kind
def test_patterns_equal_a_plain_count(kind):
    data = season().select(kind)
    wins = [w for game in data.games["game"] for h in season_replays()[game].hands for w in h.wins]
    counted = Counter(key for w in wins for key in {i.id for i in w.value.patterns if i.amount})
    table = statistics.pattern_counts(data)
    assert (table["count"].to_dict(), set(table["of"])) == (counted, {len(wins)})
    assert len(statistics.hands_with_pattern(data, table.index[0])) == table["count"].iloc[0]


def test_head_to_head():
    data = club(
        sheet(win(0, 1), win(0, 1), win(1, 0)), totals(20, 40, 30, 30), totals(35, 35, 30, 20)
    )
    row = statistics.head_to_head(data, ["Aiko"]).set_index("opponent").loc["Ben"]
    assert row[["games", "above", "level", "below", "value"]].tolist() == [3, 1, 1, 1, 0.5]
    assert row[["won_from", "dealt_to"]].tolist() == [2, 1]
    assert len(statistics.shared_games(data, "Aiko", "Ben")) == 3
    assert statistics.head_to_head(club(totals(20, 40, 30, 30)), ["Ben"])["won_from"].isna().all()


def test_mistakes_count_reviewed_hands_only():
    first, second, third = season_replays()[:3]
    data = club(first, second, third, notes={0: NOTES, 1: []})
    player = first.record.players[0]
    hands = sum(len(game.hands) for game in (first, second) if player in game.record.players)
    table = statistics.mistakes(data, player)
    assert table["count"].to_dict() == {"missed-win": 1, "furiten-tenpai": 1}
    assert table["value"].tolist() == approx([100 / hands] * 2)
    by_player = statistics.mistakes_by_player(data)
    assert by_player.loc[player, ["inaccuracy", "mistake", "blunder"]].tolist() == [1, 0, 1]
    assert by_player["count"].sum() == len(statistics.notes_behind(data)) == 3
    assert statistics.mistakes_by_player(club(first)).empty


def test_periods_add_up():
    data = season().select("riichi")
    assert statistics.activity(data)["games"].sum() == len(data.games)
    trend = statistics.trend(data, "win_rate")
    assert len(trend) == 7
    assert (trend["value"] * trend["of"]).sum() == approx(data.hands["won"].sum())
    by_code = statistics.mistake_trend(data).groupby("code")["count"].sum()
    assert by_code.to_dict() == statistics.mistakes(data)["count"].to_dict()


def test_awards():
    orders = [(42, 31, 28, 19), (42, 31, 19, 28), (19, 50, 28, 23), (42, 19, 31, 28)]
    double_ron = Hand(events=(win(1, 0, han=5), win(2, 0, han=5)))
    data = club(*(totals(*order) for order in orders), sheet(double_ron))
    given = {award.title: award for award in statistics.awards(data)}
    assert given["Winning streak"][1:3] == (("Aiko",), "2")
    assert given["Survivor"][1:3] == (("Dara",), "4")
    assert given["Biggest hand"][1:3] == (("Ben", "Chen"), "8,000")
    assert (given["Best game"].players, given["Best game"].game) == (("Ben",), 2)
    assert not {"Yakuman", "Collector", "Iron wall", "Most devoted"} & set(given)


def test_an_award_for_an_average_needs_two_regulars():
    def steadiest(*second_players):
        games = [
            totals(42, 31, 28, 19, players=("Aiko", b, f"C{n}", f"D{n}"))
            for n, b in enumerate(second_players)
        ]
        return [a.players for a in statistics.awards(club(*games)) if a.title == "Steadiest"]

    assert steadiest("Ben", "Ben", "Ben") == [("Aiko",)]
    assert steadiest("Ben", "Ben", "Eve") == []


def test_an_award_for_a_rate_counts_only_the_games_that_record_it():
    def attackers(sheets):
        hands = sheet(win(0, 1), win(0, 2), win(3, 1), win(2, 1))
        data = club(*[totals(42, 31, 28, 19)] * 5, *[hands] * sheets)
        return [a.players for a in statistics.awards(data) if a.title == "Sharpest attack"]

    assert attackers(1) == attackers(2) == []
    assert attackers(3) == [("Aiko",)]


def test_the_hands_and_notes_behind_a_figure_come_latest_first():
    data = season().select("riichi")
    for rows in (statistics.hands_behind(data, "win_rate"), statistics.notes_behind(data)):
        moments = rows[["date", "game", "hand", "event"]].to_numpy().tolist()
        assert moments == sorted(moments, reverse=True)


def test_the_catalogue_uses_every_tally_and_the_manual_has_every_column():
    assert set(TALLIES) <= {figure.tally for figure in FIGURES.values()}
    manual = (ROOT / "docs" / "reference" / "output.md").read_text(encoding="utf-8")
    assert [name for name in season().hands if f"`{name}`" not in manual] == []
