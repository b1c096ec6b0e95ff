"""`paifu seating`"""

from typing import Annotated

import typer

from analyzer.cli.options import AsJson
from analyzer.cli.output import print_json
from analyzer.events.seating import MOST_PLAYERS, MOST_ROUNDS, Seating, grid
from parsers.messages import msg, tr, tr_n


def seating(
    players: Annotated[
        int, typer.Option(min=4, max=MOST_PLAYERS, metavar="N", help=msg("How many play."))
    ],
    rounds: Annotated[
        int, typer.Option(min=1, max=MOST_ROUNDS, metavar="R", help=msg("How many rounds."))
    ],
    seed: Annotated[int, typer.Option(metavar="S", help=msg("Another gives another grid."))] = 0,
    json: AsJson = False,
) -> None:
    """Print a seating grid with the fewest repeated opponents, and even winds."""
    earlier, repeats, width = Seating[int](4, [], seed), 0, len(str(players))
    for number, tables in enumerate(grid(players, rounds, seed), 1):
        repeats += earlier.repeats(tables)
        earlier.add(tables)
        resting = sorted(set(range(1, players + 1)).difference(*tables))
        if json:
            print_json(
                {"round": number, "tables": tables} | ({"resting": resting} if resting else {})
            )
            continue
        print(tr("Round {number}", number=number))
        for at, table in enumerate(tables, 1):
            print(f"  {at:>{width}}:", *(f"{player:>{width + 1}}" for player in table))
        if resting:
            print("  " + tr("Sitting out: {players}", players=", ".join(map(str, resting))))
    if not json:
        print(tr("Each line is a table, from East."), end=" ")
        print(tr_n("{n:,} pair meets again.", "{n:,} pairs meet again.", repeats))
