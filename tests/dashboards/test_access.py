import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from analyzer.club.store import ClubError
from dashboards.server import clubs, launcher, session
from dashboards.server.access import PASS_SECONDS, SignIns
from dashboards.server.settings import Settings
from parsers import PaifuError
from tests.dashboards.shell import PASSWORD, errors, labelled, opened, press, start

pytestmark = pytest.mark.slow


@pytest.fixture
def club(monkeypatch, tmp_path):
    monkeypatch.setattr(session.st, "context", SimpleNamespace(cookies={}, url=None))
    return start(monkeypatch, tmp_path, shared=True)


@pytest.fixture
def clock():
    return SimpleNamespace(now=0.0)


@pytest.fixture
def sign_ins(club, clock):
    club.settings.set_password(PASSWORD)
    return SignIns(lambda: clock.now)


@pytest.mark.parametrize(
    ("given", "visitors"),
    [
        ({}, False),
        ({"address": "localhost"}, False),
        ({"address": "::1"}, False),
        ({"shared": True}, True),
        ({"address": "0.0.0.0"}, True),
        ({"address": "192.0.2.7"}, True),
        ({"address": "club.example"}, True),
        ({"address": ""}, True),
    ],
)
def test_only_loopback_is_private(given, visitors):
    assert Settings(**given).has_visitors is visitors


def test_a_pass_ends_with_time_signing_out_or_a_new_password(club, sign_ins, clock):
    first, second = sign_ins.sign_in(club, PASSWORD), sign_ins.sign_in(club, PASSWORD)
    assert sign_ins.admits(club, first)
    assert not any(sign_ins.admits(club, token) for token in (None, "", first[:-1]))
    sign_ins.sign_out(first)
    assert not sign_ins.admits(club, first)
    clock.now = PASS_SECONDS
    assert not sign_ins.admits(club, second)
    clock.now = 1
    assert sign_ins.admits(club, second)
    club.settings.set_password(None)
    assert not sign_ins.admits(club, second)


def test_wrong_guesses_shut_the_door_for_longer_and_longer(club, sign_ins, clock):
    def refusal(password):
        with pytest.raises(PaifuError) as refused:
            sign_ins.sign_in(club, password)
        return str(refused.value)

    assert {refusal("guess") for _ in range(3)} == {"That is not the organiser's password."}
    assert "in 2 seconds" in refusal(PASSWORD)
    clock.now += 2
    assert "not the organiser's" in refusal("guess")
    assert "in 4 seconds" in refusal(PASSWORD)
    clock.now += 4
    assert sign_ins.admits(club, sign_ins.sign_in(club, PASSWORD))


def test_a_visitors_club_refuses_a_change_that_a_page_forgot_to_check(club):
    assert not session.can_write()
    with pytest.raises(ClubError, match="reading only"):
        session.club().settings.set_name("Mine now")
    assert club.settings.name == ""


def test_without_a_password_nobody_can_sign_in(club):
    page = opened("admin")
    assert "no organiser's password" in page.info[0].value
    assert not page.button
    with pytest.raises(PaifuError):
        SignIns().sign_in(club, "")


def test_an_open_form_stops_working_when_the_password_changes(club):
    club.settings.set_password(PASSWORD)
    page = opened("admin")
    page.text_input[0].set_value(PASSWORD)
    press(page, "Sign in")
    labelled(page.text_input, "The club's name").set_value("Too late")
    club.settings.set_password("another password")
    press(page, "Save")
    assert club.settings.name == ""
    assert [button.label for button in page.button] == ["Sign in"]


def test_visitors_are_not_told_where_the_club_is_kept(club, caplog):
    club.path.write_bytes(b"no database" * 100)
    (error,) = errors(opened("games"))
    assert error.startswith("The club cannot be read here.")
    assert f"{club.path}: is not a Paifu club" in caplog.text


@pytest.mark.parametrize("name", ["games", "admin"])
def test_a_newer_club_is_a_message(monkeypatch, tmp_path, name):
    club = start(monkeypatch, tmp_path)
    with closing(sqlite3.connect(club.path)) as db:
        db.execute("PRAGMA user_version = 999")
    assert "newer version of Paifu" in errors(opened(name))[0]


def test_the_demo_club_is_apart_fixed_and_built_again_when_damaged(monkeypatch, tmp_path):
    own = start(monkeypatch, tmp_path, sheet=None)
    demo = clubs.demo()
    games = demo.games.find()
    assert games
    assert own.games.count() == 0
    assert not demo.writable
    demo.path.write_bytes(b"damaged" * 1000)
    assert clubs.demo().games.find() == games


def test_the_launcher_says_what_to_give_out_and_how_to_set_a_password(club, monkeypatch):
    addresses = ["127.0.0.1", "192.0.2.7", "169.254.1.1", ("2001:db8::7", 0, 0)]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in addresses])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    everywhere = Settings(address="0.0.0.0", club=str(club.path))
    advice = launcher.sharing_advice(everywhere, 8501)
    assert advice[0] == "Give members http://192.0.2.7:8501"
    assert "paifu club password --club" in advice[-1]
    club.settings.set_password(PASSWORD)
    assert "takes the organiser's password" in launcher.sharing_advice(everywhere, 8501)[-1]
