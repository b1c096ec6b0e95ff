"""`paifu club ...`: the organiser's commands."""

import typer

from analyzer.cli.club import games, people, settings

app = typer.Typer(no_args_is_help=True, help="Run a club: its games, members, seasons and rules.")

for _command in (
    games.games,
    games.correct,
    games.remove,
    games.restore,
    games.review,
    games.rebuild,
):
    app.command(rich_help_panel="Games")(_command)
for _command in (
    people.members,
    people.merge,
    people.split,
    people.penalties,
    people.penalise,
    people.cancel,
):
    app.command(rich_help_panel="Members")(_command)
for _command in (
    settings.settings,
    settings.rules,
    settings.seasons,
    settings.season,
    settings.password,
    settings.template,
):
    app.command(rich_help_panel="The club")(_command)
