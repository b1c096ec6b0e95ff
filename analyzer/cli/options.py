"""Arguments and options that several commands take."""

from typing import Annotated

import typer

from analyzer.cli.output import complain
from analyzer.cli.windows import with_wildcards_expanded
from analyzer.workers import Cluster, Workers
from parsers import PaifuError, load_rules
from parsers.messages import msg
from parsers.options import ReadOptions
from parsers.sheet_layout import Layout

Paths = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH...",
        callback=with_wildcards_expanded,
        help=msg("Files, folders or archives; - is standard input."),
    ),
]
RulesName = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="RULES",
        help=msg("A preset (see `paifu rules`) or a TOML file of house rules."),
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, metavar="N", help=msg("Processes to use; all cores if left out.")
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help=msg("Work on a Dask cluster, such as tcp://127.0.0.1:8786, not here."),
    ),
]
Force = Annotated[bool, typer.Option("--force", help=msg("Replace a file that is there already."))]
AsJson = Annotated[bool, typer.Option("--json", help=msg("Print JSON Lines, for programs."))]
DayFirst = Annotated[
    bool | None,
    typer.Option("--day-first/--month-first", help=msg("How a score sheet means 01/02/2026.")),
]
UmaIncluded = Annotated[
    bool | None,
    typer.Option(
        "--uma-included/--no-uma-included",
        help=msg("Whether a sheet's riichi scores that add up to 0 include uma and oka."),
    ),
]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="TITLE=ROLE",
        help=msg('What a column of a score sheet holds, as in "Final=score" or "Chips=ignore".'),
    ),
]
Answers = Annotated[
    list[str] | None,
    typer.Option(
        "--answer",
        metavar="ANSWER",
        help=msg('To a question about a score sheet, as in "tab Notes=skip" or "row 4=keep".'),
    ),
]


def workers(jobs: int | None, scheduler: str | None) -> Workers:
    if scheduler is None:
        return jobs
    if jobs is not None:
        raise PaifuError(
            msg("give --jobs or --scheduler, not both: a cluster uses all its workers")
        )
    if not scheduler.strip():
        raise PaifuError(msg("--scheduler needs an address, such as tcp://127.0.0.1:8786"))
    return Cluster(scheduler, complain)


def read_options(
    rules: str | None,
    day_first: bool | None,
    uma: bool | None,
    columns: list[str] | None = None,
    answers: list[str] | None = None,
) -> ReadOptions:
    choice, layout = None if rules is None else load_rules(rules), Layout()
    if columns or answers:
        from parsers.formats.sheets.answers import typed_answer, typed_column

        layout = layout.answered(
            *map(typed_column, columns or ()), *map(typed_answer, answers or ())
        )
    return ReadOptions(rules=choice, day_first=day_first, uma_included=uma, layout=layout)
