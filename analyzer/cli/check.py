"""`paifu check`"""

from collections import Counter
from functools import partial
from itertools import chain, islice
from typing import Any

import typer

from analyzer.cli.options import (
    Answers,
    AsJson,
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
from analyzer.cli.output import (
    Status,
    complain,
    paint,
    plain,
    print_json,
    print_notes,
    with_progress,
)
from analyzer.club.export_files import find_games
from analyzer.engine.prose import hand_label
from analyzer.files.checking import Verdict, check_source, lost
from analyzer.workers import map_in_order
from parsers.messages import COMMA, joined, numeral, tr, tr_n

STATUSES = {"valid": Status.FINE, "invalid": Status.RULE_BROKEN, "unreadable": Status.UNUSABLE}


def check(
    paths: Paths,
    rules: RulesName = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    json: AsJson = False,
    day_first: DayFirst = None,
    uma_included: UmaIncluded = None,
    columns: Columns = None,
    answers: Answers = None,
) -> None:
    """Referee games: every move, every win's value, every payment and the final result."""
    options = read_options(rules, day_first, uma_included, columns, answers)
    work = partial(check_source, options=options)
    files = map_in_order(work, find_games(paths), workers(jobs, scheduler), lost(work))
    verdicts = chain.from_iterable(with_progress(files))
    first = [] if json else list(islice(verdicts, 2))
    tally: Counter[str] = Counter()
    for verdict in chain(first, verdicts):
        tally[verdict["status"]] += 1
        if json:
            print_json(verdict)
        elif verdict["error"]:
            complain(verdict["error"])
        else:
            print_notes(verdict["source"], verdict["notes"])
            _print_game(verdict, in_full=len(first) == 1)
    if len(first) > 1:
        counts = (
            tally["valid"] and tr("{tally:,} valid", tally=tally["valid"]),
            tally["invalid"] and tr("{tally:,} invalid", tally=tally["invalid"]),
            tally["unreadable"] and tr("{tally:,} unreadable", tally=tally["unreadable"]),
        )
        print(joined((count or None for count in counts), COMMA))
    raise typer.Exit(max((STATUSES[status] for status in tally), default=Status.FINE))


def _print_game(verdict: Verdict, in_full: bool) -> None:
    findings = verdict["findings"]
    status = (
        paint(tr_n("{n:,} finding", "{n:,} findings", len(findings)), "red")
        if findings
        else paint(tr("valid"), "green")
    )
    about = [verdict["rules"], tr_n("{n:,} hand", "{n:,} hands", len(verdict["hands"]))]
    about += [] if verdict["finished"] else [tr("unfinished")]
    about += [tr("partly unchecked")] if verdict["unchecked"] and not in_full else []
    print(f"{plain(verdict['source'])}: {status} ({', '.join(about)})")
    for finding in findings:
        penalty = (
            " " + tr("The rules ask for {finding}.", finding=finding["penalty"])
            if finding["penalty"]
            else ""
        )
        _print_entry(verdict, finding, paint(finding["code"], "red"), penalty)
    for penalty in verdict["penalties"]:
        _print_entry(verdict, penalty, paint(tr("penalised at the table"), "yellow"))
    if in_full:
        for note in verdict["unchecked"]:
            print(paint("  " + tr("Not checked: {note}", note=plain(note)), "dim"))
        _print_standing(verdict)


def _print_entry(verdict: Verdict, entry: dict[str, Any], title: str, more: str = "") -> None:
    place = []
    if entry["hand"] is not None:
        hand = verdict["hands"][entry["hand"]]
        label = hand_label(hand["label"], hand["honba"])
        place.append(
            tr(
                "{label} (hand {hand}, event {event})",
                label=label,
                hand=entry["hand"],
                event=entry["event"],
            )
        )
    if entry["seat"] is not None and (name := verdict["players"][entry["seat"]]):
        place.append(plain(name))
    where = ", ".join(place) or tr("The game")
    print(
        tr(
            "  {where}: {title}: {entry}{more}",
            where=where,
            title=title,
            entry=plain(entry["message"]),
            more=more,
        )
    )


def _print_standing(verdict: Verdict) -> None:
    places, scores, results = verdict["places"] or (), verdict["final_scores"], verdict["results"]
    for place, seat in sorted((place, seat) for seat, place in enumerate(places)):
        result = f"{numeral(results[seat], '+g'):>8}" if results else ""
        name = plain(verdict["players"][seat])
        score = f"{numeral(scores[seat]):>8}" if scores else ""
        print(
            tr(
                "  {place}. {score}{result}  {name}",
                place=place,
                score=score,
                result=result,
                name=name,
            )
        )
