import datetime
import io
import threading
import zipfile
from contextlib import suppress

import pytest
import streamlit as st

from analyzer.club.store import Club
from analyzer.club.store.backups import back_up
from analyzer.club.store.penalties import Penalties
from analyzer.club.store.states import State
from dashboards.server.intake import Intake
from dashboards.views.admin_sections import parts
from parsers.options import AS_WRITTEN
from parsers.sources import unpack
from tests.analyzer.club.store.clubs import sheet
from tests.dashboards.shell import PASSWORD, errors, labelled, opened, press, sound, start

pytestmark = pytest.mark.slow

SECTIONS = ("Club", "Members", "Seasons", "Penalties", "Games", "History", "Backup", "Sharing")


@pytest.fixture
def club(monkeypatch, tmp_path):
    return start(monkeypatch, tmp_path)


def section(name):
    return sound(opened("admin").pills[0].set_value(name).run())


def fill(page, **values):
    inputs = [*page.text_input, *page.number_input, *page.selectbox]
    for label, value in values.items():
        labelled(inputs, label.replace("_", " ")).set_value(
            str(value) if isinstance(value, datetime.date) else value
        )
    return page


def test_every_section_opens_on_an_empty_club(monkeypatch, tmp_path):
    start(monkeypatch, tmp_path, sheet=None)
    assert [errors(section(name)) for name in SECTIONS] == [[]] * len(SECTIONS)


def test_new_rules_can_score_the_sheets_again(club):
    before = club.games.get(1).results
    page = fill(section("Club"), Change_to="m-league").run()
    page.checkbox[0].check()
    press(page, "Use these rules")
    assert club.settings.rules[0].preset == club.games.get(1).rules == "m-league"
    assert club.games.get(1).results != before


def test_house_rules_come_from_a_file_and_a_wrong_one_is_named(club):
    page = fill(section("Club"), Change_to="house").run()
    page.file_uploader[0].set_value(("ours.toml", b'preset = "ema"\numma = 1', "text/plain")).run()
    assert errors(page)[0].startswith("ours.toml: ")
    toml = b'preset = "ema"\numa = [20, 10, -10, -20]'
    page.file_uploader[0].set_value(("ours.toml", toml, "text/plain")).run()
    press(page, "Use these rules")
    assert club.settings.rules[0].rules.uma == (20, 10, -10, -20)


def test_names_are_merged_and_split_but_two_at_one_table_are_refused(club):
    page = section("Members")
    page.multiselect[0].set_value(["Aiko", "Chen"])
    assert "two people" in errors(press(page, "Merge"))[0]
    page.multiselect[0].set_value(["Aiko", "aiko99"])
    press(page, "Merge")
    assert "Aiko" in club.games.get(2).players
    press(fill(page, Name_to_split_off="aiko99").run(), "Split")
    assert "aiko99" in club.games.get(2).players


def test_a_season_keeps_its_text_after_a_refusal_and_can_be_deleted(club):
    first, last = datetime.date(2026, 9, 1), datetime.date(2026, 9, 30)
    page = fill(section("Seasons"), Name="Autumn", First_day=last, Last_day=first)
    assert "cannot end" in errors(press(page, "Save the season"))[0]
    press(fill(page, First_day=first, Last_day=last), "Save the season")
    assert [(s.name, s.start, s.end) for s in club.seasons.all()] == [("Autumn", first, last)]
    press(page, "Delete")
    assert not club.seasons.all()


def test_a_penalty_needs_a_reason_and_can_be_cancelled(club):
    page = fill(section("Penalties"), Member="Chen", Points_to_take_off=20)
    assert "reason" in errors(press(page, "Give the penalty"))[0]
    press(fill(page, Reason="Late"), "Give the penalty")
    press(page, "Cancel")
    (penalty,) = club.penalties.all()
    assert (penalty.player, penalty.points, penalty.reason) == ("Chen", 20, "Late")
    assert penalty.cancelled


def test_a_correction_holds_only_what_was_changed_and_can_be_undone(club):
    page = opened("admin", game="club-1")
    assert errors(press(page, "Save the correction")) == ["Nothing was changed"]
    assert "add up" in errors(press(fill(page, Final_score_1=1), "Save the correction"))[0]
    press(fill(page, Final_score_1=18000, Final_score_4=42100), "Save the correction")
    game = club.games.get(1)
    assert game.places == (4, 2, 3, 1)
    assert (game.correction.date, game.correction.players) == (None, None)
    press(fill(page, Player_2="Ben", Day=datetime.date(2026, 9, 4)), "Save the correction")
    game = club.games.get(1)
    assert (game.players[1], game.date.day, game.scores[0]) == ("Ben", 4, 18000)
    press(page, "Undo the correction")
    assert club.games.get(1).correction is None


def test_a_removed_game_comes_back(club):
    page = press(fill(section("Games"), Game=2).run(), "Remove the game")
    assert [game.id for game in club.games.find()] == [1]
    press(page, "Restore")
    assert club.games.count() == 2


def test_the_backup_and_the_export_each_give_the_club_back(club, tmp_path, monkeypatch):
    club.settings.set_name("Nine Gates")
    club.members.merge("Aiko", ["aiko99"])
    offered = []
    monkeypatch.setattr(st, "download_button", lambda _, data, *__, **___: offered.append(data))
    press(press(section("Backup"), "Make the backup"), "Make the export")
    backup, export = (data for data in offered if not callable(data))  # the website's is
    (tmp_path / "backup").write_bytes(backup)
    assert Club(tmp_path / "backup").games.find() == club.games.find()
    assert "tables/games.csv" in zipfile.ZipFile(io.BytesIO(export)).namelist()
    new = Club(tmp_path / "new", create=True)
    intake = Intake(lambda: unpack(export, "export.zip"), AS_WRITTEN, new)
    intake.wait(None)
    assert "bad" not in {line.tone for line in intake.lines}
    assert (new.settings.name, new.members.all()) == ("Nine Gates", club.members.all())


def test_renaming_to_another_members_name_is_refused(club):
    page = fill(section("Members"), Member="aiko99", New_name="Aiko")
    assert "already. If the two are one person, merge them" in errors(press(page, "Rename"))[0]
    press(fill(page, New_name="Heron"), "Rename")
    assert "Heron" in club.games.get(2).players


def test_a_reason_can_be_cleared(club):
    club.games.correct(1, date=datetime.datetime(2026, 9, 4), reason="Friday")
    press(fill(opened("admin", game="club-1"), Reason=""), "Save the correction")
    assert club.games.get(1).correction.reason == ""


def test_a_click_whose_run_was_cut_short_is_not_acted_on_twice(club, monkeypatch):
    page = fill(section("Penalties"), Member="Chen", Points_to_take_off=20, Reason="Late")
    give = Penalties.add

    def with_a_second_click(*arguments, **options):
        state = parts._drawn.changes, parts._drawn.count

        def second_run():
            parts._drawn.changes, parts._drawn.count = state
            with suppress(BaseException):  # it has no page to rerun
                parts.once(lambda: give(*arguments, **options))

        threads.append(threading.Thread(target=second_run))
        threads[0].start()
        return give(*arguments, **options)

    threads = []
    monkeypatch.setattr(Penalties, "add", with_a_second_click)
    press(page, "Give the penalty")
    threads[0].join()
    assert len(club.penalties.all()) == 1


def test_the_history_undoes_and_redoes(club):
    page = press(section("History"), "Undo")
    assert club.games.count() == 0
    press(page, "Redo")
    assert club.games.count() == 2


def test_held_games_come_first_and_are_settled(club):
    club.members.merge("Aiko", ["aiko99"])
    near = "2026-09-03,Aiko,42000,Benoît,31100,Chen,28900,Dara,18000"
    sheet(club, near, "2026-11-01,Aiko,50000,aiko99,22000,Chen,21000,Dara,27000", name="card.csv")
    assert labelled(opened("games").button, "Look now")
    page = press(opened("admin"), "One game: use the new")
    press(fill(page, Player_2="Emi"), "Save the correction")
    assert club.games.ids() == [2, 3, 4]


def test_a_name_and_a_game_are_erased(club):
    page = fill(section("Members"), Name_to_erase="Benoît")
    assert errors(press(page, "Erase the name for good")) == ["Choose a member, and tick the box"]
    page.checkbox[0].check()
    press(page, "Erase the name for good")
    assert club.games.get(1).players[1].startswith("Former member")
    club.games.remove(2)
    press(section("Games"), "Erase it for good")
    assert club.games.ids(*State) == [1]


@pytest.mark.parametrize("damaged", [False, True])
def test_a_backup_is_restored_even_over_a_damaged_club(club, tmp_path, damaged):
    back_up(club, tmp_path / "copy")
    club.games.remove(1)
    if damaged:
        club.path.write_bytes(b"damaged" * 1000)
    page = opened("admin") if damaged else section("Backup")
    page.file_uploader[0].set_value(("notes.txt", b"no club", "text/plain")).run()
    assert errors(page)[-1].startswith("notes.txt: is not a Paifu club file")
    page.file_uploader[0].set_value(("copy", (tmp_path / "copy").read_bytes(), "text/plain")).run()
    press(page, "Restore this backup")
    assert club.games.count() == 2 and len(list(tmp_path.glob("club-before-restore-*"))) == 1


def test_the_password_is_typed_twice(club):
    page = fill(section("Sharing"), New_password=PASSWORD, The_same_again="something else")
    assert errors(press(page, "Set the password")) == ["The two passwords differ"]
    press(fill(page, The_same_again=PASSWORD), "Set the password")
    assert club.settings.verify_password(PASSWORD)
    press(page, "Remove the password")
    assert not club.settings.has_password
