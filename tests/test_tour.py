"""Every command and every page, once. Other versions of Typer and Streamlit break these first."""

import pytest
import typer

from analyzer.cli.app import app
from analyzer.club.importing import import_sources
from dashboards.server.navigation import PAGES
from parsers.sources import find
from tests.cli.run import paifu
from tests.conftest import ROOT
from tests.dashboards.shell import errors, opened, start

pytestmark = pytest.mark.slow


def commands_under(group, *words):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands_under(command, *words, name)
        else:
            yield pytest.param([*words, name], command, id=" ".join([*words, name]))


@pytest.mark.parametrize(("words", "command"), list(commands_under(typer.main.get_command(app))))
def test_a_command_explains_itself_and_names_what_is_missing(words, command):
    helped = paifu(*words, "--help")
    assert helped.status == 0 and f"paifu {' '.join(words)}" in helped.out
    if any(parameter.required for parameter in command.params):
        bare = paifu(*words)
        assert bare.status == 2 and "Missing" in bare.err


@pytest.mark.parametrize("name", PAGES)
def test_a_page_opens(name, monkeypatch, tmp_path):
    club = start(monkeypatch, tmp_path)
    list(import_sources(club, find(ROOT / "sample_logs" / "furiten-ron.xml"), jobs=1))
    page = opened(name)
    assert page.main.children and not errors(page)
