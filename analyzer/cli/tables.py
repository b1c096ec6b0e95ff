"""`paifu tables`"""

from typing import Annotated

import typer

from analyzer.cli.options import (
    Answers,
    Columns,
    DayFirst,
    Jobs,
    Paths,
    RulesName,
    Scheduler,
    UmaIncluded,
    read_options,
    workers,
)
from analyzer.cli.output import Status, complain, plain, print_notes, with_progress
from analyzer.club.export_files import find_games
from parsers.errors import ReadError
from parsers.messages import msg, numeral, tr, tr_n


def tables(
    paths: Paths,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help=msg("The folder to write."))
    ],
    review: Annotated[
        bool, typer.Option("--review", help=msg("Also write review notes, which takes far longer."))
    ] = False,
    restart: Annotated[
        bool,
        typer.Option(
            "--restart", "--force", help=msg("Drop the tables of an earlier run, and begin again.")
        ),
    ] = False,
    rules: RulesName = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    day_first: DayFirst = None,
    uma_included: UmaIncluded = None,
    columns: Columns = None,
    answers: Answers = None,
) -> None:
    """Turn an archive of logs into Parquet tables, without a club. A stopped run goes on."""
    from analyzer.archive.writing import begin, check_paths

    options = read_options(rules, day_first, uma_included, columns, answers)
    where = workers(jobs, scheduler)
    check_paths(paths, output)
    found = find_games(paths)
    with begin(output, options, review, restart) as run:
        earlier = sum(part.games for part in run.parts)
        files = sum(part.files for part in run.parts)
        for _ in with_progress(run.compare(found), tr("earlier files compared"), files):
            pass
        for entries in with_progress(run.extend(found, where)):
            for entry in entries:
                if isinstance(entry, ReadError):
                    complain(str(entry))
                else:
                    print_notes(entry.about.source, entry.file_notes)
    games = sum(part.games for part in run.parts)
    invalid = sum(part.invalid for part in run.parts)
    unreadable = sum(part.unreadable for part in run.parts)
    print(
        tr_n(
            "{output} holds the tables of {n:,} game.",
            "{output} holds the tables of {n:,} games.",
            games,
            output=plain(output),
        )
    )
    counts = {
        tr("From earlier runs"): earlier,
        tr("With findings"): invalid,
        tr("Second copies, left out"): sum(part.repeats for part in run.parts),
        tr("Unreadable"): unreadable,
    }
    for words, count in counts.items():
        if count:
            print(f"  {words}: {numeral(count)}")
    if unreadable:
        raise typer.Exit(Status.UNUSABLE)
    raise typer.Exit(Status.RULE_BROKEN if invalid else Status.FINE)
