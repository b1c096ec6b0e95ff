"""One player's biggest leaks, and their luck against their skill."""

import numpy as np
import pandas as pd

from analyzer.club import charts
from analyzer.club.pages import moments
from analyzer.club.pages.address import OWN_PAGE, Address
from analyzer.club.pages.blocks import Blocks, Selection, html, plot
from analyzer.club.pages.play_sections import review_progress
from analyzer.club.statistics import Unit, leaks, written
from analyzer.club.statistics.leaks import FEWEST_GAMES, LEAKS_SHOWN, Leak
from parsers.messages import joined, msg

_BARS = 8


def habits(selection: Selection) -> Blocks:
    data, kind = selection.data, selection.data.kind
    yield from review_progress(selection)
    if not (games := leaks.played_by(data, str(selection.player))):
        return
    if found := leaks.leaks(games, kind)[:LEAKS_SHOWN]:
        order = (
            msg("Learned from simulated games.")
            if found[0].houou is None
            else msg("In the order of what they cost beyond a Houou player's.")
        )
        cards = [_card(selection, leak) for leak in found]
        yield html("leaks", msg("Biggest leaks"), joined((leaks.basis(len(games)), order)), cards)
    elif len(games) < FEWEST_GAMES:
        yield html("notice", msg("Too few games for leaks"), leaks.basis(len(games)))
    else:
        yield html("notice", msg("No leak to show"), msg("No kind of mistake stands out."))
    if selection.at.path == OWN_PAGE:
        drills = (msg("Go to the drills"), Address("drills", selection.at.demo).link)
        yield html(
            "notice", msg("Practise these"), msg("Your mistakes come back as puzzles."), drills
        )
    note = joined((leaks.luck_and_skill(games, kind), msg("The lines add up game by game.")))
    yield (plot(msg("Luck and skill"), charts.luck_and_skill(games, kind), note),)


def _card(selection: Selection, leak: Leak[int]) -> dict[str, object]:
    unit = Unit.WHOLE.of(selection.data.kind)
    parts = np.array_split(leak.by_game, min(_BARS, len(leak.by_game)))
    means = np.array([part.mean() for part in parts])
    rows = pd.DataFrame(
        {"game": game, "hand": note.hand, "event": note.event, "seat": note.seat, "note": note}
        | {"code": note.code.value, "grade": note.grade.value, "player": selection.player}
        for game, note in leak.examples
    ).merge(selection.data.games[["game", "date"]], how="left")
    lines = moments.lines_of(selection, rows)
    return {
        "name": leak.name,
        "value": written(leak.value, unit),
        "beside": leak.beside(unit),
        "trend": leak.trend(unit),
        "bars": (100 * means / means.max()).round().astype(int).tolist(),
        "lines": [
            line._replace(amount=written(-(note.cost or 0), unit))
            for line, (_, note) in zip(lines, leak.examples, strict=True)
        ],
    }
