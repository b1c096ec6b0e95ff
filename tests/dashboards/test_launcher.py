import errno
import socket
from types import SimpleNamespace

import pytest

from analyzer.cli import main
from analyzer.cli.dashboard import with_default_command
from analyzer.club.pages.links import Moment
from dashboards.server import launcher
from dashboards.server.settings import Settings


@pytest.fixture
def launched(monkeypatch):
    calls = []
    monkeypatch.setattr("sys.argv", ["paifu"])
    monkeypatch.setattr(launcher, "launch", lambda *given, **named: calls.append((*given, named)))
    return calls


def run(*arguments):
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    return ended.value.code


def test_no_command_opens_the_dashboard_on_loopback(launched):
    assert run() == 0
    assert launched == [(Settings(address="127.0.0.1"), None, {"open_browser": True})]


@pytest.mark.parametrize("command", [(), ("dashboard",)])
def test_paths_and_options_reach_the_launcher(launched, command):
    assert run(*command, "a.xml", "b/", "--club", "c.db", "--port", "9000", "--no-browser") == 0
    settings = Settings(paths=("a.xml", "b/"), club="c.db")
    assert launched == [(settings, 9000, {"open_browser": False})]


def test_a_mistyped_command_starts_nothing(launched, capsys):
    assert run("chekc", "a.xml") == 2
    assert "check" in capsys.readouterr().err
    assert not launched


def test_a_folder_with_a_plain_name_is_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "logs").mkdir()
    assert with_default_command(["logs"], {"check"}) == ["dashboard", "logs"]


def test_a_missing_path_is_named(capsys, monkeypatch):
    monkeypatch.setattr("sys.argv", ["paifu"])
    assert run("no-such-game.xml") == 2
    assert "no-such-game.xml: there is no such file" in capsys.readouterr().err


def test_a_busy_port_is_refused_if_asked_for_and_passed_over_if_not(capsys, monkeypatch):
    monkeypatch.setattr("sys.argv", ["paifu"])
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert run("--port", str(port)) == 2
        assert f"port {port} is in use" in capsys.readouterr().err
        monkeypatch.setattr(launcher, "USUAL_PORTS", (port, 0))
        assert launcher.choose_port("127.0.0.1", None) == 0


def test_ports_that_windows_reserves_are_passed_over(monkeypatch):
    class Reserved(PermissionError):
        winerror = 10013

    def bind(_, address):
        if address[1] < 8510:
            raise Reserved(errno.EACCES, "forbidden by its access permissions")

    monkeypatch.setattr(socket.socket, "bind", bind)
    assert launcher.choose_port("127.0.0.1", None) == 8510


@pytest.mark.parametrize(("system", "typed"), [("nt", '"my club"'), ("posix", "'my club'")])
def test_the_advice_can_be_pasted_into_the_systems_shell(system, typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launcher, "os", SimpleNamespace(name=system))
    advice = launcher.sharing_advice(Settings(club="my club", shared=True), 8501)
    assert f"`paifu club password --club {typed}`" in advice[-1]


def test_wildcards_on_windows(launched, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("analyzer.cli.windows.ON_WINDOWS", True)
    (tmp_path / "a.xml").touch()
    assert run("*.xml") == run() == 0
    assert [settings.paths for settings, *_ in launched] == [("a.xml",), ()]


def test_a_loopback_server_answers_only_to_its_own_names():
    options = launcher.server_options(Settings(), 8501)
    hosts = [option.partition("=")[2] for option in options if "allowedHosts" in option]
    assert hosts == ["127.0.0.1", "localhost"]
    assert "--browser.gatherUsageStats=false" in options


def test_links_keep_their_form():
    assert Moment("file-1a", 2, 0, 3).link == "/replay?game=file-1a&hand=2&step=0&seat=3"
    assert Moment("a&b").link == "/replay?game=a%26b"
    damaged = {"game": "g", "hand": "-1", "step": "²", "seat": "1"}
    assert Moment.from_query(damaged) == Moment("g", seat=1)
