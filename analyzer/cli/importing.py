"""`paifu import`"""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.clubs import ClubFile, open_club, review_pending
from analyzer.cli.options import AsJson, DayFirst, Jobs, Paths, RulesName, UmaIncluded, read_options
from analyzer.cli.output import Status, complain, paint, plain, print_json, with_progress
from analyzer.engine.words import counted, listed
from parsers.sources import find

if TYPE_CHECKING:
    from analyzer.club.importing import Outcome

_OTHER_OUTCOMES = {
    "updated": "Updated from a fuller copy",
    "duplicate": "Already in the club",
    "removed": "Removed earlier, and left so (see `paifu club restore`)",
    "findings": "With findings, kept and marked",
    "unfinished": "Unfinished, so in no standings",
    "unreadable": "Files or rows that could not be read",
}


def import_games(
    paths: Paths,
    club: ClubFile = None,
    rules: RulesName = None,
    jobs: Jobs = None,
    json: AsJson = False,
    review: Annotated[
        bool, typer.Option("--review", help="Afterwards, review the games for mistakes.")
    ] = False,
    day_first: DayFirst = None,
    uma_included: UmaIncluded = None,
) -> None:
    """Add logs, score sheets or an export to a club. A game that it has is not added again."""
    from analyzer.club.importing import import_sources

    options = read_options(rules, day_first, uma_included)
    opened = open_club(club, create=True)
    tally: Counter[str] = Counter()
    assumed = set()
    for outcome in with_progress(import_sources(opened, find(paths), options, jobs), "games"):
        tally[outcome.status] += 1
        tally["findings"] += bool(outcome.findings)
        tally["unfinished"] += outcome.status == "added" and not outcome.finished
        if outcome.rules_assumed and outcome.status == "added":
            assumed.add(str(outcome.rules))
        print_json(outcome) if json else _print_faults(outcome)
    if assumed:
        print(
            f"No rules were given, so score sheets were scored under {listed(sorted(assumed))} "
            "rules. If yours differ, run `paifu club rules RULES --rescore`.",
            file=sys.stderr if json else sys.stdout,
        )
    if not json:
        _print_tally(
            tally, f"{plain(str(opened.path))} holds {counted(opened.games.count(), 'game')}"
        )
    if review:
        reviewed = review_pending(opened, jobs)
        print(f"Reviewed {counted(reviewed, 'game')}.", file=sys.stderr if json else sys.stdout)
    if tally["unreadable"]:
        raise typer.Exit(Status.UNUSABLE)
    raise typer.Exit(Status.RULE_BROKEN if tally["findings"] else Status.FINE)


def _print_faults(outcome: "Outcome") -> None:
    if outcome.error:
        complain(outcome.error)
    for finding in outcome.findings:
        place = f"game {outcome.game}" + ("" if finding.hand is None else f", hand {finding.hand}")
        code = paint(finding.code, "red")
        print(f"{plain(outcome.source)} ({place}): {code}: {plain(finding.message)}")


def _print_tally(tally: Counter[str], holds: str) -> None:
    print(f"Added {counted(tally['added'], 'game') if tally['added'] else 'no games'}. {holds}.")
    for status, words in _OTHER_OUTCOMES.items():
        if tally[status]:
            print(f"  {words}: {tally[status]:,}")
    if tally["settings"]:
        print("  The export's members, seasons, penalties and corrections were taken over.")
