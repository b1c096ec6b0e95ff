"""Puts the commands together, and turns every expected failure into one line and a status."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TextIO

import typer

from analyzer.cli import (
    check,
    club,
    convert,
    dashboard,
    exporting,
    importing,
    review,
    rules,
    score,
    seating,
    simulate,
    site,
    stats,
    tables,
    windows,
    wording,
)
from analyzer.cli.output import Status, complain, discard
from analyzer.workers.threads import ONE_THREAD
from parsers import languages
from parsers.errors import PaifuError
from parsers.messages import ENGLISH, joined, language, msg, speaking, tr

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(dashboard.dashboard)
app.command()(check.check)
app.command()(review.review)
app.command()(score.score)
app.command()(convert.convert)
app.command()(rules.rules)
app.command()(simulate.simulate)
app.command("import")(importing.import_games)
app.command()(stats.stats)
app.command()(stats.report)
app.command()(site.site)
app.command()(seating.seating)
app.command()(exporting.export)
app.command()(exporting.backup)
app.command()(exporting.restore)
app.command()(tables.tables)
app.add_typer(club.app, name="club")

_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports these signals


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"paifu {version('paifu')}")
        raise typer.Exit


@app.callback()
def _paifu(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help=msg("Show the version."))
    ] = False,
    lang: Annotated[  # only for the help: `wording` has taken it
        str | None,
        typer.Option(metavar="CODE", help=msg("The language: en, fr, ja or zh-Hant.")),
    ] = None,
) -> None:
    """Referee, replay and review mahjong games, and keep a club's statistics."""


def main(arguments: Sequence[str] | None = None) -> None:
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
    # Python has None for a stream that the caller closed.
    sys.stdout, sys.stderr = sys.stdout or _nowhere(), sys.stderr or _nowhere()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    windows.allow_colours()
    try:
        given = wording.without_language(list(sys.argv[1:] if arguments is None else arguments))
    except PaifuError as error:
        complain(str(error))
        sys.exit(Status.UNUSABLE)
    spoken = wording.told_language() or languages.of_the_system()
    with speaking(ENGLISH if "--json" in given else spoken):
        _run(given)


def _run(given: list[str]) -> None:
    try:
        try:
            command = typer.main.get_command(app)
            if language() != ENGLISH:
                wording.translate_help(command)
            command(dashboard.with_default_command(given, command_names()), prog_name="paifu")
        except SystemExit as stop:
            # Typer answers a closed pipe with status 1, which here means a broken rule.
            if isinstance(stop.__context__, BrokenPipeError):
                raise stop.__context__ from None
            raise
        finally:
            sys.stdout.flush()
    except PaifuError as error:
        complain(str(error))
        sys.exit(Status.UNUSABLE)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        discard(sys.stdout)
        if windows.is_closed_pipe(error):
            sys.exit(_PIPE_CLOSED)
        complain(
            joined((str(error.filename or tr("the output")), error.strerror or str(error)), ": ")
        )
        sys.exit(Status.UNUSABLE)


def command_names() -> set[str]:
    commands = {
        info.name or getattr(info.callback, "__name__", "") for info in app.registered_commands
    }
    return commands | {str(group.name) for group in app.registered_groups}


def _nowhere() -> TextIO:
    return Path(os.devnull).open("w", encoding="utf-8")
