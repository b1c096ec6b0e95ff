"""`paifu club history`"""

from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.clubs import ClubFile, open_club, tell_of_held_games
from analyzer.cli.options import AsJson
from analyzer.cli.output import paint, plain, print_json
from parsers import PaifuError
from parsers.messages import msg, tr, tr_n

if TYPE_CHECKING:
    from analyzer.club.store.history_lines import Line


def history(
    undo: Annotated[
        int | None, typer.Option(metavar="N", help=msg("Undo that entry, and no other."))
    ] = None,
    redo: Annotated[int | None, typer.Option(metavar="N", help=msg("Take an undo back."))] = None,
    club: ClubFile = None,
    json: AsJson = False,
) -> None:
    """List every import and decision, the newest last, or undo any one of them."""
    if undo is not None and redo is not None:
        raise PaifuError(msg("give --undo or --redo, not both"))
    opened = open_club(club)
    if undo is not None:
        lines, end = (
            [opened.history.undo(undo)],
            tr("To take that back: paifu club history --redo {undo}", undo=undo),
        )
    elif redo is not None:
        lines, end = [opened.history.redo(redo)], tr("It is in force again.")
    else:
        lines = opened.history.lines()[::-1]
        end = (
            tr("To undo one: paifu club history --undo N")
            if lines
            else tr("Nothing has happened yet.")
        )
    for line in lines:
        print_json(line) if json else _print_line(line)
    if not json:
        print(
            tr_n(
                "The club has {n:,} game. {end}",
                "The club has {n:,} games. {end}",
                opened.games.count(),
                end=end,
            )
        )
        tell_of_held_games(opened)


def _print_line(line: "Line") -> None:
    text = (
        paint(tr("undone: {text}", text=plain(line.text)), "dim")
        if line.undone
        else plain(line.text)
    )
    print(f"{line.id:>5}  {line.date:%Y-%m-%d %H:%M}  {text}")
