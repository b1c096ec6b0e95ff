"""The stored rows come back as they went in, and are made again when they are stale."""

import datetime
import sqlite3
from contextlib import closing

import pandas as pd
import pytest
from msgspec.structs import replace

import analyzer
from analyzer.club.data import ClubData
from analyzer.club.store import Club, reviews, schema
from analyzer.review import reviewing
from tests.analyzer.club.store.clubs import log, put, results
from tests.parsers.sheets import sample

ODD_NAMES = ("007", 'a "b",\r\nc', "NA", "")


def sql(club, statement):
    with closing(sqlite3.connect(club.path)) as db, db:
        return db.execute(statement).fetchall()


@pytest.fixture
def short_log():
    return log(hands=log().hands[:2], finished=False, final_scores=None, final_results=None)


def test_the_frames_are_those_made_straight_from_the_replays(club):
    dated = log(players=ODD_NAMES, date=datetime.datetime(2026, 1, 2, 3, 4, 5), title="=1")
    put(
        club,
        dated,
        log("hkos"),
        log("tenhou-sanma"),
        *map(sample, ("hands-riichi", "totals-row-per-game")),
    )
    direct = ClubData.from_replays(map(club.games.replay, club.games.ids()))
    for name in ("games", "seats", "hands", "patterns"):
        due = getattr(direct, name)
        pd.testing.assert_frame_equal(getattr(club.data(), name), due.assign(game=due["game"] + 1))


def test_an_empty_club(club):
    data = club.data()
    assert all(table.empty for table in (data.games, data.seats, data.hands, data.notes))


def test_standings_need_no_rows_of_hands(club):
    put(club, log())
    due = results(Club(club.path))
    sql(club, "DROP TABLE packed_hands")
    assert results(club) == due


def test_the_revision_changes_only_with_the_club(club):
    put(club, log())
    revision = club.revision
    put(club, log())
    assert club.revision == revision
    Club(club.path).settings.set_name("Ours")
    assert club.revision != revision and club.data().name == "Ours"


@pytest.mark.parametrize("read_only", [False, True])
def test_rows_of_another_version_are_made_again(club, read_only):
    put(club, log(), sample("hands-riichi"))
    due, hands = results(club), club.data().hands
    sql(club, "UPDATE games SET version = 'old' WHERE id = 2")
    sql(club, "UPDATE packed_seats SET data = 'of another shape' WHERE game = 2")
    opened = Club(club.path, read_only=read_only)
    assert results(opened) == due and opened.data().hands.equals(hands)
    assert opened.games.stale() == ([2] if read_only else [])


def test_a_later_step_of_the_schema_is_taken_once_and_whole(club, monkeypatch):
    put(club, log())
    steps, added = schema.MIGRATIONS, "CREATE TABLE later (x);\n"
    monkeypatch.setattr(schema, "MIGRATIONS", (*steps, f"{added}NONSENSE"))
    with pytest.raises(Exception, match="NONSENSE"):
        Club(club.path)
    monkeypatch.setattr(schema, "MIGRATIONS", (*steps, added))
    assert [Club(club.path).games.count() for _ in range(2)] == [1, 1]
    assert sql(club, "PRAGMA user_version") == [(len(steps) + 1,)]


def test_reviews_come_later_and_are_kept_until_the_model_changes(club, short_log):
    put(club, short_log, sample("hands-riichi"))
    assert club.data().reviewed.empty and club.reviews.stored(1) is None
    assert list(club.reviews.fill(club.reviews.pending(), jobs=1)) == [1]
    due = analyzer.review_game(club.games.replay(1))
    assert club.reviews.stored(1).notes == due.notes and club.reviews.pending() == []
    assert list(club.data().notes["code"]) == [note.code for note in due.notes] != []
    assert list(club.data().reviewed["game"]) == [1]
    list(club.games.rebuild([1], jobs=1))
    assert club.reviews.pending() == []
    sql(club, "UPDATE packed_notes SET model = 'old'")
    again = Club(club.path)
    assert again.reviews.pending() == [1] and again.data().notes.empty


def test_the_latest_games_are_not_reviewed_again_when_they_are_opened(club, monkeypatch):
    monkeypatch.setattr(reviews, "_KEPT_WHOLE", 1)
    put(club, *(replace(log(seed=seed), hands=log(seed=seed).hands[:1]) for seed in (1, 2)))
    list(club.reviews.fill(club.reviews.pending(), jobs=1))
    due, made, real = (
        [analyzer.review_game(club.games.replay(game)) for game in (1, 2)],
        [],
        reviewing.review,
    )
    monkeypatch.setattr(reviewing, "review", lambda game, *_: made.append(game) or real(game))
    assert (club.reviews.in_full(2), len(made)) == (due[1], 0)
    assert ([club.reviews.in_full(1) for _ in range(2)], len(made)) == ([due[0]] * 2, 1)
    assert sql(club, "SELECT game FROM whole_reviews") == [(1,)]


def test_a_review_on_demand_is_kept_until_a_fuller_copy_comes(club, short_log):
    put(club, short_log)
    assert Club(club.path, read_only=True).reviews.in_full(1).decisions
    assert club.reviews.pending() == [1]
    club.reviews.in_full(1)
    assert club.reviews.pending() == []
    put(club, log())
    assert club.reviews.pending() == [1]
