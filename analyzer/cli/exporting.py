"""`paifu export`, `paifu backup` and `paifu restore`"""

from pathlib import Path
from typing import Annotated

import typer

from analyzer.cli.clubs import ClubFile, Yes, confirm, open_club
from analyzer.cli.options import Force, Jobs
from analyzer.cli.output import plain, with_progress
from parsers.messages import msg, tr, tr_n


def export(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help=msg("The folder to write."))
    ],
    club: ClubFile = None,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    """Write all of a club's data: its games as JSON, and its tables as CSV and Parquet."""
    from analyzer.club import exporting

    opened = open_club(club)
    written = exporting.export(opened, output, jobs, force=force)
    for _ in with_progress(written, msg("games"), opened.games.count(*exporting.FOLDERS)):
        pass
    print(
        tr_n(
            "Exported {n:,} game to {output}.",
            "Exported {n:,} games to {output}.",
            opened.games.count(),
            output=plain(output),
        )
    )


def backup(
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help=msg("Left out: a dated copy beside the club.")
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
    print(
        plain(
            tr(
                "Copied {contents} from {path} to {target}.",
                contents=backups.contents(target),
                path=opened.path,
                target=target,
            )
        )
    )


def restore(
    backup: Annotated[str, typer.Argument(metavar="BACKUP", help=msg("From `paifu backup`."))],
    club: ClubFile = None,
    yes: Yes = False,
) -> None:
    """Put a backup in the club's place. A copy of what it replaces is kept."""
    from analyzer.club.store import backups, default_path

    path = default_path() if club is None else Path(club)
    with backups.checked(backup, path) as new:
        if path.exists() and not yes:
            old, kept = backups.contents(path), backups.contents(new.path)
            confirm(
                tr(
                    "Replace {path}, which has {old}, by {backup}, which has {kept}?",
                    path=path,
                    old=old,
                    backup=backup,
                    kept=kept,
                )
            )
        replaced = backups.restore(new, path)
    print(plain(tr("Restored {contents} to {path}.", contents=backups.contents(path), path=path)))
    if replaced:
        print(plain(tr("What it replaced is kept as {replaced}.", replaced=replaced)))
