"""Arguments and options that several commands take."""

from typing import Annotated

import typer

Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="Files, folders or archives; - is standard input."),
]
RulesName = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="RULES",
        help="A preset (see `paifu rules`) or a TOML file of house rules.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, metavar="N", help="Processes to use; all cores if left out."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines, for programs.")]
