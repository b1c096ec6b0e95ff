"""A sheet that is mended, renamed or read again updates its games. What is in doubt is held."""

import datetime
import re

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from analyzer.club.importing import import_sources
from analyzer.club.store import Club, ClubError
from analyzer.club.store.states import WAITING, State
from parsers.model.events import Discard
from parsers.sources import Source
from tests.analyzer.club.store.clubs import imported, last_entry, log, put, results, scores, sheet
from tests.conftest import ROOT
from tests.parsers.sheets import HAND_HEADER, hands

pytestmark = pytest.mark.slow

MENDED = ROOT / "tests" / "fixtures" / "mended"
ONE = "2026-09-03,Aiko,42100,Ben,31000,Chen,28900,Dara,18000"
TWO = "2026-09-10,Emi,50500,Ben,12300,Chen,33200,Dara,24000"
LATER = "2026-09-03,Aiko,9900,Ben,40400,Chen,35500,Dara,34200"
SLIPS = {
    "name": ONE.replace("Chen", "Chenn"),
    "score": ONE.replace("42100", "42200").replace("28900", "28800"),
    "swap": ONE.replace("Aiko,42100,Ben,31000", "Aiko,31000,Ben,42100"),
    "date": ONE.replace("2026-09-03", "2025-09-03"),
    "time": ONE.replace("-03,", "-03 18:00,"),
}
NAMES = ("Heron", "Owl", "Crane", "Kite")


@pytest.fixture
def house(tmp_path):
    (tmp_path / "house.toml").write_text('preset = "ema"\numa = [30, 10, -10, -30]\n')
    return tmp_path / "house.toml"


@pytest.mark.parametrize("removed", [2, 3])
def test_a_row_typed_twice_counts_once_when_both_places_are_mended(club, removed):
    sheet(club, TWO, ONE, ONE, LATER)
    club.games.remove(removed)
    assert sheet(club, TWO, ONE, LATER) == ["duplicate"] * 3
    assert club.games.count() == 3


def as_if_clean(club, tmp_path, *rows):
    clean = Club(tmp_path / "clean", create=True)
    sheet(clean, *rows)
    days = [[game.date.date() for game in each.games.find()] for each in (club, clean)]
    return results(club) == results(clean) and days[0] == days[1]


def online(players=NAMES, **changes):
    return log(**{"date": datetime.datetime(2026, 9, 3, 20, 5), "players": players} | changes)


def row_of(record, names, day="2026-09-03"):
    pairs = zip(names, analyzer.replay(record).standing.scores, strict=True)
    return ",".join([day, *(f"{name},{score}" for name, score in sorted(pairs))])


@pytest.mark.parametrize("slip", ["name", "score", "swap", "date"])
@pytest.mark.parametrize(("others", "name"), [((), "league.csv"), ((TWO,), "league (2).csv")])
def test_a_mended_row_updates_its_game(club, tmp_path, slip, others, name):
    sheet(club, SLIPS[slip], *others)
    assert sheet(club, *others, LATER, ONE, name=name)[-2:] == ["added", "updated"]
    assert as_if_clean(club, tmp_path, ONE, *others, LATER)
    assert set(sheet(club, *others, LATER, ONE, name=name)) == {"duplicate"}


def test_a_mend_can_be_taken_back_in_the_sheet_but_not_by_an_old_copy_of_it(club):
    sheet(club, SLIPS["name"], TWO, name="old.csv")
    sheet(club, ONE, TWO, name="new.csv")
    assert sheet(club, SLIPS["name"], TWO, name="old.csv") == ["duplicate"] * 2
    assert "Chenn" not in results(club)
    assert sheet(club, SLIPS["name"], TWO, name="new.csv") == ["updated", "duplicate"]
    assert "Chenn" in results(club)


@pytest.mark.parametrize("slip", ["name", "score", "swap", "date"])
@pytest.mark.parametrize(("kept", "rows"), [("both", 2), ("this", 1), ("other", 1)])
def test_a_near_match_from_another_file_is_held_until_it_is_settled(club, slip, kept, rows):
    sheet(club, ONE)
    before = results(club)
    for _ in range(2):
        assert sheet(club, SLIPS[slip], name="card.csv") == ["held"]
    assert results(club) == before and club.games.get(2).like == 1
    club.games.answer(2, kept)
    assert club.games.ids() == {"both": [1, 2], "this": [2], "other": [1]}[kept]
    assert sheet(club, SLIPS[slip], name="card.csv") + sheet(club, ONE) == ["duplicate"] * 2
    assert club.games.count() == rows
    club.history.undo(last_entry(club))
    assert results(club) == before and club.games.ids(*WAITING) == [2]


def test_removing_the_old_game_lets_the_held_one_count(club):
    sheet(club, ONE)
    sheet(club, SLIPS["score"], name="card.csv")
    club.games.remove(1)
    assert club.games.ids() == [2]
    club.games.restore(1)
    assert club.games.ids() == [1]
    with pytest.raises(ClubError, match="not held"):
        club.games.answer(1, "both")


def test_a_sheet_that_has_both_settles_the_doubt(club):
    sheet(club, ONE)
    sheet(club, SLIPS["score"], name="card.csv")
    sheet(club, ONE, SLIPS["score"])
    assert club.games.ids() == [1, 2]


def test_other_games_of_the_same_people_are_not_in_doubt(club):
    sheet(club, ONE, name="scores.csv")
    assert sheet(club, LATER, name="second game.csv") == ["added"]
    next_week = "2026-09-10,Aiko,25100,Ben,31000,Chen,44400,Dara,19500"
    assert sheet(club, next_week, name="scores.csv") == ["added"]
    for day in ("09-17", "09-24"):
        rounded = f"2026-{day},Emi,41000,Ben,32000,Chen,28000,Dara,19000"
        assert sheet(club, rounded, name=f"riichi {day}.csv") == ["added"]
        even = f"2026-{day},Aiko,48,Ben,-16,Chen,-16,Dara,-16"
        assert sheet(club, even, name=f"{day}.csv", rules="hkos") == ["added"]


def test_a_file_written_over_with_another_game_of_that_evening_loses_nothing(club):
    sheet(club, ONE)
    assert sheet(club, LATER) == ["held"]
    assert scores(club)[0]["Aiko"] == 42100


def test_a_row_that_leaves_a_running_sheet_is_named_and_stays(club):
    sheet(club, ONE, TWO, LATER)
    assert sheet(club, ONE, LATER) == ["duplicate", "duplicate", "missing"]
    assert club.games.count() == 3
    club.games.remove(2)
    assert sheet(club, ONE, LATER) == ["duplicate"] * 2


@pytest.mark.parametrize("merged_first", [True, False])
@pytest.mark.parametrize("order", [1, -1])
def test_a_log_and_its_row_under_members_names_count_once(club, merged_first, order):
    real = ("Aiko", "Ben", "Chen", "Dara")
    put(club, online(seed=2, date=datetime.datetime(2026, 8, 1)))
    steps = [lambda: put(club, online()), lambda: sheet(club, row_of(online(), real))][::order]

    def merge():
        for member, alias in zip(real, NAMES, strict=True):
            club.members.merge(member, [alias])

    for step in [merge, *steps] if merged_first else [*steps, merge]:
        step()
        assert club.games.count() <= 2
    assert [game.depth for game in club.games.find()] == ["moves"] * 2
    assert not club.games.count(*WAITING) and set(results(club)) == set(real)


@pytest.mark.parametrize("date", [None, datetime.datetime(2026, 9, 4, 3, 5)])
def test_a_log_without_the_tables_day_is_still_its_row(club, date):
    put(club, online(date=date))
    assert sheet(club, row_of(online(), NAMES)) == ["duplicate" if date else "updated"]
    (game,) = club.games.find()
    assert game.date == (date or datetime.datetime(2026, 9, 3))


def test_a_row_keeps_its_game_when_the_logs_import_is_undone(club):
    put(club, online())
    sheet(club, row_of(online(), NAMES))
    club.history.undo(1)
    assert [game.depth for game in club.games.find()] == ["totals"]


def test_a_correction_that_makes_two_games_equal_leaves_one(club):
    sheet(club, ONE)
    sheet(club, LATER, name="other.csv")
    club.games.correct(2, scores=[42100, 31000, 28900, 18000])
    assert club.games.ids() == [1] and club.games.get(2).why_not == "It is game 1 over again."
    club.games.undo_correction(2)
    assert club.games.ids() == [1, 2]


@pytest.mark.parametrize("in_the_club", [True, False])
def test_renaming_a_member_doubles_nothing(club, in_the_club):
    sheet(club, ONE, TWO, LATER)
    if in_the_club:
        club.members.rename("Ben", "Benjamin")
    renamed = [row.replace("Ben", "Benjamin") for row in (ONE, TWO, LATER)]
    assert set(sheet(club, *renamed)) == {"duplicate" if in_the_club else "updated"}
    assert club.games.count() == 3 and "Ben" not in results(club)


def test_mending_only_a_letters_case_takes_the_false_member_away(club):
    sheet(club, TWO.replace("Emi", "EMI"), ONE)
    assert sheet(club, TWO, ONE) == ["updated", "duplicate"] and "EMI" not in results(club)


def test_other_rules_for_the_same_file_are_applied_and_then_kept(club, house):
    sheet(club, SLIPS["name"], TWO, rules="ema")
    assert sheet(club, SLIPS["name"], TWO, rules=house) == ["updated"] * 2
    assert sheet(club, SLIPS["name"], TWO, rules=house) == ["duplicate"] * 2
    assert sheet(club, ONE, TWO) == ["updated", "duplicate"]
    assert club.games.get(1).results == (42.1, 11, -11.1, -42)
    club.history.undo(2)
    assert club.games.get(1).results == (27.1, 6, -6.1, -27) and "Chenn" not in results(club)


def test_other_rules_for_a_log_are_applied_too(club):
    put(club, log())
    assert put(club, log(), rules="m-league") + put(club, log()) == ["updated", "duplicate"]
    assert club.games.get(1).rules == "m-league"


def test_the_other_order_of_dates_moves_the_games(club):
    even = "05/04/2026,Aiko,30000,Ben,30000,Chen,30000,Dara,30000"
    rows = (ONE.replace("2026-09-03", "03/09/2026"), even)
    sheet(club, *rows, day_first=False)
    for day_first, month in ((True, 9), (False, 3), (True, 9)):
        assert sheet(club, *rows, day_first=day_first, name="any.csv") == ["updated"] * 2
        assert (club.games.count(), club.games.get(1).date.month) == (2, month)


def test_the_other_reading_of_gains_and_losses_replaces_the_first(club):
    imported(club, MENDED / "results-then-rescore.csv", uma_included=False)
    imported(club, MENDED / "results-then-rescore.csv", uma_included=True)
    assert results(club) == {"Aiko": 51.2, "Ben": 7.8, "Chen": -21, "Dara": -38}


def test_stated_results_outlast_a_rescore_and_a_second_import(club):
    imported(club, MENDED / "results-then-rescore.csv", uma_included=True)
    club.settings.set_rules(tenhou := parsers.load_rules("tenhou"))
    club.games.rescore_sheets(tenhou)
    imported(club, MENDED / "results-then-rescore.csv", uma_included=True)
    assert [game.results for game in club.games.find()] == [(51.2, 7.8, -21, -38)]


def test_a_surplus_row_taken_out_mends_the_game(club):
    for name in ("surplus-row.csv", "surplus-row-mended.csv", "surplus-row.csv"):
        imported(club, MENDED / name)
    assert [game.scores for game in club.games.find()] == [(44400, 30000, 14900, 30700)]


def test_two_games_that_were_read_as_one_are_parted_and_joined_again(club, tmp_path):
    one, two = (MENDED / f"two-games-{name}.csv" for name in ("as-one", "mended"))
    clean = Club(tmp_path / "clean", create=True)
    imported(clean, two)
    imported(club, one)
    imported(club, two)
    assert scores(club) == scores(clean) and not any(g.findings for g in club.games.find())
    for file, games in ((one, 1), (two, 2)):
        list(import_sources(club, [Source(two.name, file.read_bytes())], jobs=1))
        assert club.games.count() == games
    assert scores(club) == scores(clean)


def test_a_hand_that_had_become_a_game_goes_back_into_its_own(club):
    played = [f"ron,Ben,Chen,{han},30,," for han in (1, 2, 3)] + ["tsumo,Aiko,,2,30,,"] * 2
    rows = hands(*played).splitlines()[1:]
    slipped = [*rows[:3], *(row.replace("-24,1,", "-24,2,") for row in rows[3:])]
    assert sheet(club, *slipped, header=HAND_HEADER) == ["added"] * 2
    assert sheet(club, *rows, header=HAND_HEADER) == ["updated"]
    assert club.games.ids() == [1] and club.games.ids(State.DOUBLE) == [2]
    club.history.undo(2)
    assert club.games.ids() == [1, 2]


@pytest.mark.parametrize(("name", "status"), [("final.json", "updated"), ("copy.json", "held")])
def test_a_typed_log_with_one_move_put_right(club, name, status):
    first, *rest = log().hands
    at = next(n for n, event in enumerate(first.events) if isinstance(event, Discard))
    events = list(first.events)
    events[at] = replace(events[at], tile=(events[at].tile + 1) % 27)
    files = [
        ("final.json", log(hands=(replace(first, events=tuple(events)), *rest))),
        (name, log()),
    ]
    found = [Source(file, parsers.dumps(record)) for file, record in files]
    assert [outcome.status for outcome in import_sources(club, found, jobs=1)] == ["added", status]
    assert club.games.count() == 1


def test_the_score_pad_updates_its_own_game_and_no_file_overrules_it(club):
    ron = "ron,Ben,Chen,3,30,,"
    short, long = (parsers.read_bytes(hands(*[ron] * count))[0] for count in (2, 3))
    source = "recorded at the table (abc)"
    assert club.add_record(replace(short, source=source)) == (1, "added")
    assert club.add_record(replace(long, source=source)) == (1, "updated")
    assert club.games.from_source(source).id == 1
    assert put(club, hands(*[ron] * 3), hands(*[ron] * 4)) == ["duplicate", "held"]
    totals = replace(short, source=source, hands=(), final_scores=(1000, 29000, 40000, 50000))
    assert club.add_record(totals) == (1, "updated") and club.games.get(1).scores[0] == 1000


def test_a_removed_copy_never_stands_for_the_one_that_was_kept(club):
    sheet(club, ONE, TWO)
    sheet(club, TWO.replace("Emi", "Emma"), name="card.csv")
    club.games.remove(2)
    club.members.merge("Emi", ["Emma"])
    assert club.games.ids() == [1, 3]


def test_removing_a_game_takes_the_copy_that_it_stands_for(club):
    sheet(club, TWO)
    sheet(club, TWO.replace("Emi", "Emma"), name="card.csv")
    club.members.merge("Emi", ["Emma"])
    club.games.remove(1)
    assert club.games.ids() == []
    club.games.restore(1)
    assert club.games.ids() == [1]


@pytest.mark.parametrize(
    ("rules", "first", "second"),
    [
        ("hkos", "2026-09-03,A,32,B,-16,C,-8,D,-8", "2026-09-03,E,32,F,-16,G,-8,H,-8"),
        ("hkos", "2026-09-03,A,32,B,-16,C,-8,D,-8", "2026-10-08,A,32,B,-16,C,-8,D,-8"),
        ("tenhou", "2026-09-03,A,50100,B,35000,C,19900", "2026-09-03,A,8700,B,35000,C,61300"),
        ("ema", ONE, "2026-09-03,E,42100,F,31000,G,28900,H,18000"),
    ],
)
def test_a_files_name_and_a_coincidence_overwrite_no_game(club, rules, first, second):
    sheet(club, first, name="1/scores.csv", rules=rules)
    before = club.games.find()
    assert sheet(club, second, name="2/scores.csv", rules=rules) == ["held"]
    assert club.games.find() == before


def test_a_sheet_split_by_month_loses_and_moves_nothing(club):
    rows = [f"2026-{9 + n // 4}-0{n + 1},A,{32 + n},B,{-16 - n},C,-8,D,-8" for n in range(6)]
    sheet(club, *rows, rules="hkos")
    assert sheet(club, *rows[:4], name="sep.csv", rules="hkos") == ["duplicate"] * 4
    again = "2026-10-08,A,32,B,-16,C,-8,D,-8"
    assert sheet(club, *rows[4:], again, name="oct.csv", rules="hkos")[2:] == ["held"]
    assert club.games.get(1).date.month == 9


def test_a_sheet_in_which_every_name_or_date_changed_is_known_by_its_figures(club):
    rows = (ONE, TWO, "2026-09-03,Aiko,41000,Ben,32000,Chen,28000,Dara,19000")
    sheet(club, *rows)
    full = [re.sub("[A-Z]", r"Dr \g<0>", row) for row in rows]
    assert sheet(club, *full) == ["updated"] * 3
    assert sheet(club, *(row.replace("2026", "2025") for row in full), name="b.csv") == ["held"] * 3


@pytest.mark.parametrize("order", [1, -1])
def test_a_row_with_a_slip_is_held_against_its_undated_log_until_it_is_mended(club, order):
    record = online(date=None)
    right = row_of(record, NAMES)
    day, a, one, b, other, *rest = right.split(",")
    wrong = ",".join([day, a, str(int(one) + 1000), b, str(int(other) - 1000), *rest])
    steps = [lambda: put(club, record), lambda: sheet(club, wrong)][::order]
    assert [status for step in steps for status in step()] == ["added", "held"]
    assert sheet(club, right) == ["updated"]
    assert [game.depth for game in club.games.find()] == ["moves"]
    assert not club.games.count(*WAITING)


def test_a_held_row_that_is_mended_is_held_no_more(club):
    sheet(club, ONE)
    sheet(club, SLIPS["score"], name="card.csv")
    sheet(club, ONE, name="card.csv")
    assert (club.games.ids(), club.games.ids(*WAITING)) == ([1], [])


def test_an_undated_log_has_its_rows_date_after_a_merge_and_a_rebuild(club):
    real = ("Aiko", "Ben", "Chen", "Dara")
    sheet(club, row_of(online(), real))
    put(club, online(date=None))
    for member, alias in zip(real, NAMES, strict=True):
        club.members.merge(member, [alias])
    list(club.games.rebuild(club.games.ids(), jobs=1))
    assert [(game.depth, game.date.day) for game in club.games.find()] == [("moves", 3)]


def test_a_mended_date_reaches_the_undated_log(club):
    sheet(club, row_of(online(), NAMES))
    put(club, online(date=None))
    assert sheet(club, row_of(online(), NAMES, "2026-10-20")) == ["updated"]
    assert [game.date.month for game in club.games.find()] == [10]
