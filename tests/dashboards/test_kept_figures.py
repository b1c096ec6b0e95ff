"""After any change, a dashboard that has been running shows what a newly started one would."""

import datetime
import random
from contextlib import suppress

import pandas as pd
import pytest
from msgspec.structs import replace

from analyzer.club import frames
from analyzer.club.pages.address import Address
from analyzer.club.pages.club_sections import SECTIONS
from analyzer.club.statistics import ratings
from analyzer.club.store import Club, ClubError, backups
from dashboards.views.figures import page
from tests.analyzer.club.store.clubs import log, put, sheet

pytestmark = pytest.mark.slow

PEOPLE = ("Aiko", "Ben", "Chen", "Dara", "Emi", "Fay", "Gus", "Hana", "NoName")
MIDSUMMER = datetime.datetime(2025, 6, 21)


class Organiser:
    """Changes the club as another program would."""

    CHANGES = (
        *("add", "add_earlier", "add_log", "review"),
        *("remove", "undo", "merge", "rename", "correct", "restore"),
    )

    def __init__(self, folder, seed):
        self.club, self.backup = Club(folder / "club", create=True), folder / "backup"
        self.dice, self.step = random.Random(seed), 0
        for change in (self.add, self.add_log, self.add, self.add_log, self.add):
            change()
        backups.back_up(self.club, self.backup)

    def day(self, direction):
        self.step += 1
        return MIDSUMMER + datetime.timedelta(direction * self.step)

    def game(self):
        return self.dice.choice(self.club.games.ids())

    def member(self):
        return self.dice.choice(self.club.members.all()).name

    def add(self, direction=1):
        day, tied = self.day(direction), self.dice.choice([0, 1000])
        scores = (40000 + 100 * self.step, 30000 + tied, 30000 - tied, 20000 - 100 * self.step)
        names = [*self.dice.sample(PEOPLE, 3), f"Guest {self.step}"]
        seats = (f"{name},{score}" for name, score in zip(names, scores, strict=True))
        assert sheet(self.club, ",".join([f"{day:%F}", *seats]), name=f"{day:%F}.csv") == ["added"]

    def add_earlier(self):
        self.add(-1)

    def add_log(self):
        day, names = self.day(1), tuple(self.dice.sample(PEOPLE, 4))
        whole = log(seed=self.step % 3 + 1, players=names, date=day, game_id="")
        hands = whole.hands[self.step // 3 :][:1]
        unfinished = {"finished": False, "final_scores": None, "final_results": None}
        assert put(self.club, replace(whole, hands=hands, **unfinished)) == ["added"]

    def review(self):
        list(self.club.reviews.fill(self.club.reviews.pending()[:1], jobs=1))

    def remove(self):
        self.club.games.remove(self.game())

    def undo(self):
        self.club.history.undo(self.dice.randint(2, self.club.history.count()))

    def merge(self):
        self.club.members.merge(self.member(), [self.club.members.all()[-1].name])

    def rename(self):
        self.club.members.rename(self.member(), f"Named on {self.day(1):%F}")

    def correct(self):
        game = self.club.games.get(self.game())
        players = self.dice.sample(game.players, 4)
        self.club.games.correct(game.id, date=self.day(self.dice.choice([-1, 1])), players=players)

    def restore(self):
        with backups.checked(self.backup, self.club.path) as new:
            backups.restore(new, self.club.path)


def shown(club, views):
    data = club.data()
    blocks = (
        b for v in views for b in page.contents(page.selection_of(data, Address("club", view=v)))
    )
    return [
        block
        if isinstance(block, str)
        else [(p.heading, p.figure and p.figure.to_json()) for p in block]
        for block in blocks
    ]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_history_the_club_page_is_that_of_a_cold_load(tmp_path, monkeypatch, seed):
    organiser = Organiser(tmp_path, seed)
    running = Club(organiser.club.path)
    shown(running, SECTIONS)
    for change in organiser.dice.sample(Organiser.CHANGES, len(Organiser.CHANGES)):
        with suppress(ClubError):  # the two have met, or the entry is undone already
            getattr(organiser, change)()
        views = ["standings", "ratings", organiser.dice.choice([*SECTIONS][2:])]
        kept, started = shown(running, views), Club(running.path)
        with monkeypatch.context() as cold:
            cold.setattr(ratings, "_last_rated", {})
            assert kept == shown(started, views), change
        for table in ("games", "seats", "hands", "patterns", "notes", "reviewed"):
            pd.testing.assert_frame_equal(*(getattr(c.data(), table) for c in (running, started)))


def test_a_game_corrected_anew_after_a_restore_is_read_anew(tmp_path):
    organiser = Organiser(tmp_path, 0)
    for name in ("Once", "Again"):
        organiser.restore()
        organiser.club.games.correct(1, players=(name, "B", "C", "D"))
        assert organiser.club.data().seats.query("game == 1")["player"].iloc[0] == name


def test_of_a_club_that_has_grown_only_the_new_game_is_parsed_and_rated(tmp_path, monkeypatch):
    organiser, parsed, rated = Organiser(tmp_path, 0), [], []
    shown(organiser.club, ["standings"])
    frame, rate = frames.frame, ratings._rated
    monkeypatch.setattr(frames, "frame", lambda *given: parsed.append(given[1]) or frame(*given))
    monkeypatch.setattr(ratings, "_rated", lambda *given: rated.append(given) or rate(*given))
    organiser.add()
    shown(organiser.club, ["standings"])
    assert [[game for game, _, _ in pieces] for pieces in parsed] == [[6], [6]]
    assert len(rated) == 1
