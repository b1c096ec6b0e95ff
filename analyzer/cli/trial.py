"""What `paifu import --dry-run` shows beyond an import's own messages."""

from typing import TYPE_CHECKING

from analyzer.cli.output import paint, plain
from analyzer.cli.stats import print_table
from parsers.messages import listed, numeral, tr
from parsers.model.spelling import quote

if TYPE_CHECKING:
    from analyzer.club.importing import SheetRead
    from analyzer.club.store.listing import Game
    from analyzer.club.trial import Trial

_MOST_ALIKE = 10  # games of one sheet that are added, or that the club has


def print_trial(trial: "Trial") -> None:
    from analyzer.club.kinds import KIND_NAMES

    for sheet in trial.sheets:
        _heading(sheet.source.name)
        _print_roles(sheet)
        _print_games(sheet, trial.games)
    if trial.rules:
        assumed = any(outcome.rules_assumed for outcome in trial.outcomes)
        _heading(tr("Rules, assumed since none were given") if assumed else tr("Rules"))
        print(*trial.rules, sep="\n")
    if trial.new_members:
        _heading(tr("New members"))
        print(plain(listed(trial.new_members)))
    for kind, table in trial.standings.items():
        _heading(tr("Standings afterwards: {kind_names}", kind_names=KIND_NAMES[kind]))
        print(table.note)
        print_table(table)


def _heading(text: str) -> None:
    print(f"\n{paint(plain(text), 'bold')}")


def _print_roles(sheet: "SheetRead") -> None:
    by_role: dict[str, dict[str, None]] = {}
    for table in sheet.reading.layout.tables:
        for column in table.columns:
            by_role.setdefault(column.shown, {})[quote(column.label)] = None
    for role, titles in by_role.items():
        print(f"  {role:<11}{plain(', '.join(titles))}")


def _print_games(sheet: "SheetRead", games: "dict[int, Game]") -> None:
    by_status: dict[str, list[Game]] = {}
    for outcome in sheet.outcomes:
        if outcome.game:
            by_status.setdefault(outcome.status, []).append(games[outcome.game])
    print()
    for status, alike in by_status.items():
        shown = alike[:_MOST_ALIKE] if status in ("added", "duplicate") else alike
        for game in shown:
            seats = map(_seat, game.players, game.scores, game.results)
            day = game.date.date() if game.date else tr("no date")
            print(f"  {status:<11}{day!s:<12}{plain(', '.join(seats))}")
        if more := len(alike) - len(shown):
            rest = tr("and {more:,} more, which --json lists", more=more)
            print(f"  {status:<11}{rest}")


def _seat(name: str, score: int | None, result: float | None) -> str:
    figures = [
        "" if score is None else str(numeral(score)),
        "" if result is None else f"({result:+g})",
    ]
    return " ".join(filter(None, (name, *figures)))
