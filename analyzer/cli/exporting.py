"""`paifu export` and `paifu backup`"""

import datetime
from typing import Annotated

import typer

from analyzer.cli.clubs import ClubFile, open_club
from analyzer.cli.options import Jobs
from analyzer.cli.output import plain, with_progress
from analyzer.engine.words import counted


def export(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")
    ],
    club: ClubFile = None,
    jobs: Jobs = None,
) -> None:
    """Write all of a club's data: its games as JSON, and its tables as CSV and Parquet."""
    from analyzer.club import exporting

    opened = open_club(club)
    for _ in with_progress(
        exporting.export(opened, output, jobs), "games", len(opened.games.ids())
    ):
        pass
    print(f"Exported {counted(opened.games.count(), 'game')} to {plain(output)}.")


def backup(
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Left out: a dated copy beside the club."
        ),
    ] = None,
    club: ClubFile = None,
) -> None:
    """Copy a club file safely, even while it is in use. The copy opens with --club."""
    from analyzer.club.store import Club

    opened = Club(club)
    dated = f"{opened.path.stem}-{datetime.datetime.now():%Y-%m-%d-%H%M%S}"
    target = output or str(opened.path.with_stem(dated))
    opened.backup(target)
    print(f"Copied {counted(Club(target).games.count(), 'game')} to {plain(target)}.")
