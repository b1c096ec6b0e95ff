"""`paifu club ...`: the organiser's commands."""

from collections.abc import Callable

import typer

from analyzer.cli.club import games, history, people, settings
from parsers.messages import msg

app = typer.Typer(
    no_args_is_help=True, help=msg("Run a club: its games, members, seasons and rules.")
)


def _panel(title: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(rich_help_panel=title)(command)


_panel(msg("Games"), games.games, games.correct, games.remove, games.restore)
_panel(msg("Games"), games.settle, games.erase, games.review, games.rebuild)
_panel(msg("Members"), people.members, people.merge, people.split, people.rename, people.forget)
_panel(msg("Members"), people.penalties, people.penalise, people.cancel)
_panel(
    msg("The club"),
    history.history,
    settings.settings,
    settings.rules,
    settings.seasons,
    settings.season,
)
_panel(msg("The club"), settings.password, settings.sheets, settings.template)
