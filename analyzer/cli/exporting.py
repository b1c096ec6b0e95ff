"""`paifu export`, `paifu backup` and `paifu restore`"""

from pathlib import Path
from typing import Annotated

import typer

from analyzer.cli.clubs import ClubFile, Yes, confirm, open_club
from analyzer.cli.options import Force, Jobs
from analyzer.cli.output import plain, with_progress
from analyzer.engine.prose import counted


def export(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")
    ],
    club: ClubFile = None,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    """Write all of a club's data: its games as JSON, and its tables as CSV and Parquet."""
    from analyzer.club import exporting

    opened = open_club(club)
    written = exporting.export(opened, output, jobs, force=force)
    for _ in with_progress(written, "games", opened.games.count(*exporting.FOLDERS)):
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
    force: Force = False,
) -> None:
    """Copy a club safely into one file, even while it is in use. `paifu restore` puts it back."""
    from analyzer.club.store import Club, backups

    opened = Club(club)
    target = output or str(backups.dated_name(opened.path))
    backups.back_up(opened, target, force=force)
    print(plain(f"Copied {backups.contents(target)} from {opened.path} to {target}."))


def restore(
    backup: Annotated[str, typer.Argument(metavar="BACKUP", help="From `paifu backup`.")],
    club: ClubFile = None,
    yes: Yes = False,
) -> None:
    """Put a backup in the club's place. A copy of what it replaces is kept."""
    from analyzer.club.store import backups, default_path

    path = default_path() if club is None else Path(club)
    with backups.checked(backup, path) as new:
        if path.exists() and not yes:
            there = f"{path}, which has {backups.contents(path)}"
            confirm(f"Replace {there}, by {backup}, which has {backups.contents(new.path)}?")
        replaced = backups.restore(new, path)
    print(plain(f"Restored {backups.contents(path)} to {path}."))
    if replaced:
        print(plain(f"What it replaced is kept as {replaced}."))
