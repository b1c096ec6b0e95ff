"""`paifu dashboard`, which is also what `paifu` does without a command."""

import runpy
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from analyzer.cli.windows import with_wildcards_expanded
from parsers.messages import msg

_OWN_OPTIONS = ("--help", "--version")


def dashboard(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH...]",
            callback=with_wildcards_expanded,
            help=msg("Files, folders, archives or Tenhou links to open."),
        ),
    ] = None,
    club: Annotated[
        str | None, typer.Option(metavar="FILE", help=msg("The club file; your own if left out."))
    ] = None,
    watch: Annotated[
        str | None,
        typer.Option(metavar="FOLDER", help=msg("Add the logs that are saved there to the club.")),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, metavar="N", help=msg("8501, or the next that is free.")),
    ] = None,
    address: Annotated[
        str, typer.Option(metavar="A", help=msg("Where to listen; by default, this computer only."))
    ] = "127.0.0.1",
    shared: Annotated[
        bool,
        typer.Option(
            "--shared", help=msg("Treat everybody as a visitor, as behind a reverse proxy.")
        ),
    ] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=msg("Print the address, and open no browser."))
    ] = False,
) -> None:
    """Open the dashboard. `paifu` and `paifu PATH...` do the same."""
    options = [f"--address={address}"]
    options += [f"--club={club}"] if club else []
    options += [f"--watch={watch}"] if watch else []
    options += [f"--port={port}"] if port else []
    options += ["--shared"] if shared else []
    options += ["--no-browser"] if no_browser else []
    # The dashboard stands above the analyzer, so it is run as a program and never imported.
    sys.argv = ["paifu", *options, "--", *(paths or ())]
    runpy.run_module("dashboards", run_name="__main__")


def with_default_command(arguments: list[str], commands: Collection[str]) -> list[str]:
    """Put `dashboard` in front, unless the first word is a command or may be a mistyped one."""
    first = arguments[0] if arguments else "-"
    if first in commands or first in _OWN_OPTIONS:
        return arguments
    is_word = first.replace("-", "").isalpha() and not first.startswith("-")
    return arguments if is_word and not Path(first).exists() else ["dashboard", *arguments]
