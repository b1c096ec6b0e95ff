"""How `paifu review --player` ends."""

import datetime

from analyzer.cli.output import paint, plain
from analyzer.club.kinds import KIND_NAMES, GameKind
from analyzer.club.statistics import Unit, written
from analyzer.club.statistics.leaks import LEAKS_SHOWN, Played, basis, leaks, luck_and_skill
from analyzer.engine.prose import hand_label
from analyzer.review.reporting import Report
from analyzer.review.results import Note
from parsers.messages import joined, tr


def print_leaks(reports: list[Report]) -> None:
    """For each kind of game. The reports are all about one player."""
    reports = sorted(reports, key=lambda report: report["date"] or datetime.datetime.min)
    for kind in GameKind:
        games = [
            Played(
                report,
                len(report["hands"]),
                [*map(_note, report["notes"])],
                own["cost"],
                own["luck"],
            )
            for report in reports
            if _kind(report) is kind and (own := report["summaries"][0])["luck"] is not None
        ]
        if games:
            _print_kind(games, kind)


def _kind(report: Report) -> GameKind:
    return GameKind.SANMA if len(report["players"]) == 3 else GameKind(report["family"])


def _note(note: Report) -> Note:
    fields = ("code", "hand", "event", "seat", "grade", "message", "cost", "situation")
    return Note(**{name: note[name] for name in fields})


def _print_kind(games: list[Played[Report]], kind: GameKind) -> None:
    unit = Unit.WHOLE.of(kind)
    print("\n" + paint(tr("Biggest leaks: {kind}", kind=KIND_NAMES[kind]), "bold"))
    print(f"  {basis(len(games))}")
    for number, leak in enumerate(leaks(games, kind)[:LEAKS_SHOWN], 1):
        beside = joined(leak.beside(unit), "; ")
        print(f"  {number}. {paint(leak.name, 'bold')}: {written(leak.value, unit)} ({beside})")
        print(f"     {leak.trend(unit)}")
        for report, note in leak.examples:
            hand = report["hands"][note.hand]
            example = tr(
                "{cost} in {source}, {label} (hand {hand}, event {event})",
                cost=written(note.cost, unit),
                source=plain(report["source"]),
                label=hand_label(hand["label"], hand["honba"]),
                hand=note.hand,
                event=note.event,
            )
            print(paint(f"     {example}", "dim"))
    print(f"  {luck_and_skill(games, kind)}")
