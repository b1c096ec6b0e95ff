"""`paifu simulate`"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import parsers
from analyzer.cli.options import Force, Jobs, RulesName
from analyzer.cli.output import plain, with_progress
from analyzer.files.outputs import Output
from analyzer.workers import map_in_order
from parsers.messages import msg, msg_n, tr_n
from parsers.model.rules import Rules
from parsers.model.rules.presets import SANMA_SUFFIX


def simulate(
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="DIR", help=msg("The folder to write the games to.")
        ),
    ],
    rules: RulesName = "tenhou",
    games: Annotated[
        int, typer.Option(min=1, metavar="N", help=msg("How many games to play."))
    ] = 1,
    seed: Annotated[
        int, typer.Option(metavar="S", help=msg("The same seed plays the same games."))
    ] = 0,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="STYLE,...",
            help=msg(
                "One style for each player, or one for all: fast, closed, cautious, beginner."
            ),
        ),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="NAME,...", help=msg("Names for the bots, in the same order.")),
    ] = None,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    """Let bots play games, and write one file for each."""
    from analyzer.simulate.game import seating

    chosen = parsers.load_rules(rules or "tenhou").rules
    styles, names = seating(chosen.seats, _split(bots), _split(players))
    play = partial(_play, chosen, seed, styles, names, Output(output, force, inputs=(rules,)))
    played = map_in_order(play, range(1, games + 1), jobs)
    hands = sum(with_progress(played, msg("games"), games))
    print(
        tr_n(
            "Wrote {n:,} simulated game ({hands}) to {output}",
            "Wrote {n:,} simulated games ({hands}) to {output}",
            games,
            hands=msg_n("{n:,} hand", "{n:,} hands", hands),
            output=plain(output),
        )
    )


def _split(text: str | None) -> list[str] | None:
    return None if text is None else [part.strip() for part in text.split(",")]


def _play(
    rules: Rules,
    seed: int,
    styles: tuple[str, ...],
    names: tuple[str, ...],
    folder: Output,
    number: int,
) -> int:
    """Play and save one game of the series. Returns how many hands it had."""
    from analyzer.simulate import simulate_game

    # The players move on by one seat a game, so that none always deals first.
    first = (number - 1) % rules.seats
    styles, names = (styles[first:] + styles[:first]), (names[first:] + names[:first])
    record = simulate_game(rules, f"{seed}-{number}", styles, names)
    label = rules.preset + (SANMA_SUFFIX if rules.seats == 3 else "")
    file = Path(folder.path, f"{label}-{seed}-{number:04}.json")
    replace(folder, path=file).write(parsers.dumps(record))
    return len(record.hands)
