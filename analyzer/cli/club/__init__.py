"""`paifu club ...`: the organiser's commands."""

from collections.abc import Callable

import typer

from analyzer.cli.club import games, history, people, settings

app = typer.Typer(no_args_is_help=True, help="Run a club: its games, members, seasons and rules.")


def _panel(title: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(rich_help_panel=title)(command)


_panel("Games", games.games, games.correct, games.remove, games.restore)
_panel("Games", games.settle, games.erase, games.review, games.rebuild)
_panel("Members", people.members, people.merge, people.split, people.rename, people.forget)
_panel("Members", people.penalties, people.penalise, people.cancel)
_panel(
    "The club",
    history.history,
    settings.settings,
    settings.rules,
    settings.seasons,
    settings.season,
)
_panel("The club", settings.password, settings.sheets, settings.template)
