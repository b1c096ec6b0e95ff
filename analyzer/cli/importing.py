"""`paifu import`"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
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
from analyzer.cli.trial import print_trial
from parsers.house_rules import RuleChoice
from parsers.messages import listed, msg, numeral, sentence, tr, tr_n
from parsers.sources import find

if TYPE_CHECKING:
    from analyzer.club.importing import Outcome

_OTHER_OUTCOMES = {
    "updated": msg("Updated from a mended or fuller copy"),
    "duplicate": msg("Already in the club"),
    "other-rules": msg("Of those, left under other rules by a correction or a fuller copy"),
    "held": msg("Held for you to look at, and in no figure yet"),
    "missing": msg("No longer in their sheet, but still counted (see `paifu club remove`)"),
    "erased": msg("Erased earlier, and left out"),
    "removed": msg("Removed earlier, and left so (see `paifu club restore`)"),
    "findings": msg("With findings, kept and marked"),
    "unfinished": msg("Unfinished, so in no standings"),
    "unscored": msg("With a hand that cannot be paid, so in no standings"),
    "no-uma": msg("With places but no result, because the file gives no uma"),
    "unreadable": msg("Files or rows that could not be read"),
}


def import_games(
    paths: Paths,
    club: ClubFile = None,
    rules: RulesName = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    json: AsJson = False,
    review: Annotated[
        bool, typer.Option("--review", help=msg("Afterwards, review the games for mistakes."))
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=msg("Show what would happen, and change nothing."))
    ] = False,
    day_first: DayFirst = None,
    uma_included: UmaIncluded = None,
    columns: Columns = None,
    answers: Answers = None,
) -> None:
    """Add logs, score sheets or an export to a club. A game that it has is not added again."""
    from analyzer.club.importing import import_sources
    from analyzer.club.store import default_path

    options = read_options(rules, day_first, uma_included, columns, answers)
    where, progress = workers(jobs, scheduler), partial(with_progress, noun="games")
    say = partial(print, file=sys.stderr if json else sys.stdout)
    if dry_run:
        from analyzer.club.trial import try_import

        path = default_path() if club is None else Path(club)
        trial = try_import(path, find(paths), options, where, progress=progress)
        tally = _tell(trial.outcomes, options.rules, json)
        if not json:
            print_trial(trial)
            print()
            added, held = _games(tally["added"]), _games(trial.games_in_all)
            _print_tally(
                tr(
                    "This would add {added}, and {path} would hold {held}.",
                    added=added,
                    path=path,
                    held=held,
                ),
                tally,
            )
        if tally["lookalikes"]:
            say(tr('Where a name was taken wrongly, give --answer "name TYPED=MEMBER".'))
        say(tr("Nothing was changed. To import, leave out --dry-run."))
    else:
        opened = open_club(club, create=True)
        outcomes = progress(import_sources(opened, find(paths), options, where))
        tally = _tell(outcomes, options.rules, json)
        if not json:
            held = tr_n("{n:,} game", "{n:,} games", opened.games.count())
            _print_tally(
                tr(
                    "Added {games}. {path} holds {held}.",
                    games=_games(tally["added"]),
                    path=opened.path,
                    held=held,
                ),
                tally,
            )
        for advice in _advice(tally):
            say(advice)
        if review:
            say(
                tr_n("Reviewed {n:,} game.", "Reviewed {n:,} games.", review_pending(opened, where))
            )
    if tally["unreadable"]:
        raise typer.Exit(Status.UNUSABLE)
    raise typer.Exit(Status.RULE_BROKEN if tally["findings"] else Status.FINE)


class _Tally(Counter[str]):
    def __init__(self) -> None:
        super().__init__()
        self.assumed_rules: set[str] = set()


def _tell(outcomes: Iterable["Outcome"], chosen: RuleChoice | None, json: bool) -> _Tally:
    tally = _Tally()
    for outcome in outcomes:
        tally.update(_counts_as(outcome, chosen))
        if outcome.rules_assumed and outcome.status == "added":
            tally.assumed_rules.add(str(outcome.rules))
        print_json(outcome) if json else _print_faults(outcome)
    return tally


def _advice(tally: _Tally) -> Iterator[str]:
    if assumed := sorted(tally.assumed_rules):
        yield (
            tr(
                "No rules were given, so score sheets were scored under {assumed} rules. If yours "
                "differ, run `paifu club rules RULES --rescore`.",
                assumed=listed(assumed),
            )
        )
    if tally["held"]:
        yield HOW_TO_SETTLE
    if tally["no-uma"]:
        yield (
            tr(
                "To give games without an uma their results, import them again with the rules "
                "that they were played under, as in `--rules tenhou`."
            )
        )
    if tally["lookalikes"]:
        yield tr(
            "`paifu club merge` joins the names of one person, and `paifu club split` parts them."
        )


def _counts_as(outcome: "Outcome", chosen: RuleChoice | None) -> Iterator[str]:
    yield outcome.status
    if outcome.findings:
        yield "findings"
    if outcome.status in ("added", "updated", "duplicate") and None in outcome.results:
        if None not in outcome.scores:
            yield "no-uma"
        else:
            yield "unscored" if outcome.finished else "unfinished"
    if outcome.lookalikes:
        yield "lookalikes"
    if outcome.status in ("duplicate", "updated") and chosen and outcome.rules != chosen.preset:
        yield "other-rules"


def _print_faults(outcome: "Outcome") -> None:
    print_notes(outcome.source, outcome.notes)
    print_notes(outcome.source, (sentence(question.text) for question in outcome.lookalikes))
    if outcome.error:
        complain(outcome.error)
    place = tr("{source} (game {game})", source=plain(outcome.source), game=outcome.game)
    if outcome.status == "held":
        print(place, paint(tr("held"), "yellow"), plain(outcome.remark), sep=": ")
    elif outcome.status == "missing":
        print(
            tr(
                "{place}: the sheet no longer has the game of {players}.",
                place=place,
                players=plain(listed(outcome.players)),
            )
        )
    elif outcome.remark and outcome.status in ("updated", "settings"):
        print(f"{place if outcome.game else plain(outcome.source)}: {outcome.remark}")
    for finding in outcome.findings:
        place = tr("game {game}", game=outcome.game)
        if finding.hand is not None:
            place = tr("game {game}, hand {hand}", game=outcome.game, hand=finding.hand)
        code = paint(finding.code, "red")
        print(f"{plain(outcome.source)} ({place}): {code}: {plain(finding.message)}")


def _games(number: int) -> str:
    return tr_n("{n:,} game", "{n:,} games", number) if number else tr("no games")


def _print_tally(headline: str, tally: Counter[str]) -> None:
    print(plain(headline))
    for status, words in _OTHER_OUTCOMES.items():
        if tally[status]:
            print(f"  {words}: {numeral(tally[status])}")
