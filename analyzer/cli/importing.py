"""`paifu import`"""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.clubs import HOW_TO_SETTLE, ClubFile, open_club, review_pending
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
from analyzer.engine.prose import counted, listed
from parsers.model.record import Depth
from parsers.model.rules.house import RuleChoice
from parsers.sources import find

if TYPE_CHECKING:
    from analyzer.club.importing import Outcome
    from analyzer.club.store import Club

_MOST_HINTS = 5
_OTHER_OUTCOMES = {
    "updated": "Updated from a mended or fuller copy",
    "duplicate": "Already in the club",
    "other rules": "Of those, left under other rules by a correction or a fuller copy",
    "held": "Held for you to look at, and in no figure yet",
    "missing": "No longer in their sheet, but still counted (see `paifu club remove`)",
    "erased": "Erased earlier, and left out",
    "removed": "Removed earlier, and left so (see `paifu club restore`)",
    "findings": "With findings, kept and marked",
    "unfinished": "Unfinished, so in no standings",
    "unscored": "With a hand that cannot be paid, so in no standings",
    "no uma": "With places but no result, because the file gives no uma",
    "unreadable": "Files or rows that could not be read",
}


def import_games(
    paths: Paths,
    club: ClubFile = None,
    rules: RulesName = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    json: AsJson = False,
    review: Annotated[
        bool, typer.Option("--review", help="Afterwards, review the games for mistakes.")
    ] = False,
    day_first: DayFirst = None,
    uma_included: UmaIncluded = None,
    columns: Columns = None,
    answers: Answers = None,
) -> None:
    """Add logs, score sheets or an export to a club. A game that it has is not added again."""
    from analyzer.club.importing import import_sources

    options = read_options(rules, day_first, uma_included, columns, answers)
    where = workers(jobs, scheduler)
    opened = open_club(club, create=True)
    say = partial(print, file=sys.stderr if json else sys.stdout)
    tally: Counter[str] = Counter()
    assumed = set()
    for outcome in with_progress(import_sources(opened, find(paths), options, where), "games"):
        tally.update(_counts_as(outcome, options.rules))
        if outcome.rules_assumed and outcome.status == "added":
            assumed.add(str(outcome.rules))
        print_json(outcome) if json else _print_faults(outcome)
    if not json:
        _print_tally(tally, opened)
    if assumed:
        say(
            f"No rules were given, so score sheets were scored under {listed(sorted(assumed))} "
            "rules. If yours differ, run `paifu club rules RULES --rescore`."
        )
    if tally["held"]:
        say(HOW_TO_SETTLE)
    if tally["no uma"]:
        say(
            "To give games without an uma their results, import them again with the rules that "
            "they were played under, as in `--rules tenhou`."
        )
    for names in opened.members.lookalikes()[:_MOST_HINTS] if tally["from a sheet"] else ():
        say(f"If {plain(listed(names))} are one person, join them with `paifu club merge`.")
    if review:
        say(f"Reviewed {counted(review_pending(opened, where), 'game')}.")
    if tally["unreadable"]:
        raise typer.Exit(Status.UNUSABLE)
    raise typer.Exit(Status.RULE_BROKEN if tally["findings"] else Status.FINE)


def _counts_as(outcome: "Outcome", chosen: RuleChoice | None) -> Iterator[str]:
    yield outcome.status
    if outcome.findings:
        yield "findings"
    if outcome.status in ("added", "updated", "duplicate") and None in outcome.results:
        if None not in outcome.scores:
            yield "no uma"
        else:
            yield "unscored" if outcome.finished else "unfinished"
    if outcome.status == "added" and outcome.depth != Depth.MOVES:
        yield "from a sheet"
    if outcome.status in ("duplicate", "updated") and chosen and outcome.rules != chosen.preset:
        yield "other rules"


def _print_faults(outcome: "Outcome") -> None:
    print_notes(outcome.source, outcome.notes)
    if outcome.error:
        complain(outcome.error)
    place = f"{plain(outcome.source)} (game {outcome.game})"
    if outcome.status == "held":
        print(f"{place}: {paint('held', 'yellow')}: {plain(outcome.remark)}")
    elif outcome.status == "missing":
        print(f"{place}: the sheet no longer has the game of {plain(listed(outcome.players))}.")
    elif outcome.remark and outcome.status in ("updated", "settings"):
        print(f"{place if outcome.game else plain(outcome.source)}: {outcome.remark}")
    for finding in outcome.findings:
        place = f"game {outcome.game}" + ("" if finding.hand is None else f", hand {finding.hand}")
        code = paint(finding.code, "red")
        print(f"{plain(outcome.source)} ({place}): {code}: {plain(finding.message)}")


def _print_tally(tally: Counter[str], club: "Club") -> None:
    added = counted(tally["added"], "game") if tally["added"] else "no games"
    print(f"Added {added}. {plain(str(club.path))} holds {counted(club.games.count(), 'game')}.")
    for status, words in _OTHER_OUTCOMES.items():
        if tally[status]:
            print(f"  {words}: {tally[status]:,}")
