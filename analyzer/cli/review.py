"""`paifu review`"""

import shutil
import textwrap
from collections import Counter
from functools import partial
from itertools import chain
from typing import Annotated, Any

import typer

from analyzer.cli.check import STATUSES
from analyzer.cli.options import (
    AsJson,
    DayFirst,
    Jobs,
    Paths,
    RulesName,
    Scheduler,
    UmaIncluded,
    read_options,
    workers,
)
from analyzer.cli.output import Status, complain, paint, plain, print_json, with_progress
from analyzer.club.export_files import find_games
from analyzer.engine.prose import hand_label
from analyzer.files.checking import lost
from analyzer.review.names import GRADE_NAMES, NOTE_NAMES, VERDICT_NAMES
from analyzer.review.reporting import LESSONS_SHOWN, Report, lessons, report_source
from analyzer.review.results import COST_DIGITS, Grade, rounded
from analyzer.workers import map_in_order
from parsers.errors import PaifuError
from parsers.messages import COMMA, joined, lowered, msg, tr, tr_n
from parsers.model.spelling import quote, suggest

Player = Annotated[str | None, typer.Option(metavar="NAME", help=msg("Review only this player."))]
Decisions = Annotated[
    bool, typer.Option("--decisions", help=msg("Also list every discard with its options."))
]

_COLOURS = {"blunder": "red", "mistake": "red", "inaccuracy": "yellow", "info": "dim"}
_OPTIONS_SHOWN = 3
_WIDEST = 100
_NAMES_KEPT = 12  # to suggest, when the name asked for is not found


def review(
    paths: Paths,
    player: Player = None,
    decisions: Decisions = False,
    rules: RulesName = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    json: AsJson = False,
    day_first: DayFirst = None,
    uma_included: UmaIncluded = None,
) -> None:
    """Explain mistakes and what they cost: furiten, missed wins, discards, riichi and calls."""
    options = read_options(rules, day_first, uma_included)
    work = partial(report_source, options=options, player=player, decisions=decisions)
    status, reviewed = Status.FINE, 0
    others: dict[str, None] = {}
    own: list[Report] = []
    files = map_in_order(work, find_games(paths), workers(jobs, scheduler), lost(work))
    for report in chain.from_iterable(with_progress(files)):
        status = max(status, STATUSES[report["status"]])
        if json:
            print_json(report)
        elif report["error"]:
            complain(report["error"])
        elif report["summaries"]:
            _print_game(report, first=not reviewed)
            own += [report | {"decisions": ()}] * (player is not None)
        reviewed += bool(report["summaries"])
        if len(others) < _NAMES_KEPT:
            others |= dict.fromkeys(report["players"])
    if player is not None and others and not reviewed:
        raise PaifuError(
            msg(
                "no game has a player named {player}. {hint}",
                player=quote(player),
                hint=suggest(player, others),
            )
        )
    if own:
        from analyzer.cli.leaks import print_leaks

        print_leaks(own)
    raise typer.Exit(status)


def _print_game(report: Report, first: bool) -> None:
    about = joined(
        (report["rules"], tr_n("{n:,} hand", "{n:,} hands", len(report["hands"]))), COMMA
    )
    print("" if first else "\n", end="")
    print(f"{plain(report['source'])} ({about})")
    if report["status"] == "invalid":
        print(paint(tr("This game breaks a rule; `paifu check` says where."), "red"))
    if not report["notes"] and not any(summary["judged"] for summary in report["summaries"]):
        print(tr("Nothing to review: the record shows no discard from a known hand."))
        return
    for summary in report["summaries"]:
        seat = summary["seat"]
        name = plain(report["players"][seat]) or tr("Seat {seat}", seat=seat)
        print(f"\n{paint(name, 'bold')}: {_standing(summary)}")
        if summary["luck"] is not None:
            print(f"  {_luck(summary)}")
        found = lessons(
            (note for note in report["notes"] if note["seat"] == seat), report["usual_win"]
        )
        for number, lesson in enumerate(found):
            if number == LESSONS_SHOWN:
                print(paint("  " + tr("Smaller points:"), "bold"))
            _print_lesson(report, lesson)
        for deal_in in (each for each in report["deal_ins"] if each["seat"] == seat):
            _print_note(report, VERDICT_NAMES[deal_in["verdict"]], deal_in)
        _print_decisions(report, [d for d in report.get("decisions", ()) if d["seat"] == seat])


def _standing(summary: dict[str, Any]) -> str:
    grades = summary["grades"]
    blunders, mistakes, slips = (
        grades.get(grade, 0) for grade in (Grade.BLUNDER, Grade.MISTAKE, Grade.INACCURACY)
    )
    faults = joined(
        (
            blunders and tr_n("{n:,} blunder", "{n:,} blunders", blunders),
            mistakes and tr_n("{n:,} mistake", "{n:,} mistakes", mistakes),
            slips and tr_n("{n:,} inaccuracy", "{n:,} inaccuracies", slips),
        ),
        COMMA,
    )
    if summary["accuracy"] is None:
        return faults or tr("no discard to judge")
    return tr_n(
        "accuracy {accuracy:.0f}, {faults} (first choice on {matched} of {n:,} discard)",
        "accuracy {accuracy:.0f}, {faults} (first choice on {matched} of {n:,} discards)",
        summary["judged"],
        accuracy=summary["accuracy"],
        faults=faults or tr("no mistakes"),
        matched=summary["matched"],
    )


def _label(hand: dict[str, Any]) -> str:
    return hand_label(hand["label"], hand["honba"])


def _luck(summary: dict[str, Any]) -> str:
    sources = summary["luck_from"]
    parts = (
        tr("deals {points:+,}", points=sources.deal),
        tr("draws {points:+,}", points=sources.draws),
        sources.ura and tr("ura dora {points:+,}", points=sources.ura),
        tr("the others {points:+,}", points=sources.others),
    )
    return tr(
        "Choices cost {cost:,}. Luck gave {luck:+,}: {parts}.",
        cost=summary["cost"],
        luck=summary["luck"],
        parts=joined(parts, COMMA),
    )


def _print_lesson(report: Report, lesson: list[Report]) -> None:
    note, total = lesson[0], sum(each["cost"] or 0 for each in lesson)
    cost = rounded(total, report["usual_win"], COST_DIGITS)
    grade = paint(GRADE_NAMES[note["grade"]], _COLOURS[note["grade"]])
    about = (
        lowered(NOTE_NAMES[note["code"]]),
        tr_n("{n:,} time", "{n:,} times", len(lesson)) if lesson[1:] else "",
        tr("cost {points:,}", points=cost) if cost else "",
    )
    _print_note(report, f"{grade}: {joined(about, COMMA)}", note)


def _print_note(report: Report, title: str, note: Report) -> None:
    place = tr(
        "{label}, turn {note}", label=_label(report["hands"][note["hand"]]), note=note["turn"]
    )
    address = paint(
        tr("(hand {hand}, event {event})", hand=note["hand"], event=note["event"]), "dim"
    )
    print(f"  {title}. {place} {address}")
    print(f"    {paint(note['tiles'], 'bold')}")
    width = min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST) - 4
    for line in textwrap.wrap(plain(note["message"]), max(width, 20), break_on_hyphens=False):
        print(f"    {line}")


def _print_decisions(report: Report, decisions: list[dict[str, Any]]) -> None:
    if decisions:
        print(
            paint(
                "  "
                + tr("Turn, discard, options: preference, shanten/useful tiles, danger, points"),
                "dim",
            )
        )
    turns: Counter[int] = Counter()
    for decision in decisions:
        hand, played = decision["hand"], decision["played"]
        if not turns[hand]:
            print(f"  {_label(report['hands'][hand])}")
        turns[hand] += 1
        shown = [
            _option(option, report["usual_win"])
            for place, option in enumerate(decision["options"])
            if place < _OPTIONS_SHOWN or option["tile"] == played
        ]
        options = tr("forced") if decision["forced"] else " | ".join(shown) or tr("hand not known")
        print(f"  {turns[hand]:>4} {played:<2}  {options}")


def _option(option: dict[str, Any], usual_win: int) -> str:
    chances = [chance for chance in option["danger"] if chance is not None]
    danger = f"{max(chances):>4.0%}" if chances else ""
    tiles = f"{option['shanten']}/{option['acceptance']:<3}"
    value = f" {rounded(option['value'], usual_win, COST_DIGITS):>+6}"
    return f"{option['tile']} {option['preference']:>4.0%} {tiles}" + danger + value
