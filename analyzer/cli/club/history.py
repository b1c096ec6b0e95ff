"""`paifu club history`"""

from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli.clubs import ClubFile, open_club, tell_of_held_games
from analyzer.cli.options import AsJson
from analyzer.cli.output import paint, plain, print_json
from analyzer.engine.prose import counted
from parsers import PaifuError

if TYPE_CHECKING:
    from analyzer.club.store.history_lines import Line


def history(
    undo: Annotated[
        int | None, typer.Option(metavar="N", help="Undo that entry, and no other.")
    ] = None,
    redo: Annotated[int | None, typer.Option(metavar="N", help="Take an undo back.")] = None,
    club: ClubFile = None,
    json: AsJson = False,
) -> None:
    """List every import and decision, the newest last, or undo any one of them."""
    if undo is not None and redo is not None:
        raise PaifuError("give --undo or --redo, not both")
    opened = open_club(club)
    if undo is not None:
        lines, end = (
            [opened.history.undo(undo)],
            f"To take that back: paifu club history --redo {undo}",
        )
    elif redo is not None:
        lines, end = [opened.history.redo(redo)], "It is in force again."
    else:
        lines = opened.history.lines()[::-1]
        end = "To undo one: paifu club history --undo N" if lines else "Nothing has happened yet."
    for line in lines:
        print_json(line) if json else _print_line(line)
    if not json:
        print(f"The club has {counted(opened.games.count(), 'game')}. {end}")
        tell_of_held_games(opened)


def _print_line(line: "Line") -> None:
    text = paint(f"undone: {plain(line.text)}", "dim") if line.undone else plain(line.text)
    print(f"{line.id:>5}  {line.date:%Y-%m-%d %H:%M}  {text}")
