"""What a figure is, and how its value is written."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

import pandas as pd

from analyzer.club.rows import GameKind
from analyzer.club.rows.tallies import TALLIES, Tally
from parsers.messages import msg, msg_in, numeral

NOT_RECORDED = "–"
COMMA = msg_in("between the items of a list", ", ")
PLACE_NAMES = (msg("1st"), msg("2nd"), msg("3rd"), msg("4th"))

GAME_TALLIES = {
    tally.name: tally
    for tally in (
        Tally("places", "place", amount=True),
        Tally("results", "result", amount=True),
        Tally("scores", "score", amount=True),
        Tally("firsts", "first"),
        Tally("top_twos", "top_two"),
        Tally("lasts", "last"),
        Tally("busts", "bust"),
    )
}
"""Like the tallies over hands, but over a player's games."""


class Unit(Enum):
    """The value is a format specification."""

    RATE = ".1%"
    WHOLE = ",.0f"
    TENTHS = ",.1f"
    HUNDREDTHS = ",.2f"
    SIGNED = "+,.0f"
    SIGNED_TENTHS = "+,.1f"
    STAKES = "+,.2f"  # whole as a rule, and then written so
    RATING = ".0f"

    def of(self, kind: GameKind) -> "Unit":
        """Where points are small numbers, an average of them needs its decimal."""
        finer = {Unit.WHOLE: Unit.TENTHS, Unit.SIGNED: Unit.SIGNED_TENTHS}
        return finer.get(self, self) if kind.rules.score_step == 1 else self


def result_unit(kind: GameKind) -> Unit:
    return Unit.SIGNED_TENTHS if kind.rules.has_uma else Unit.STAKES


def written(value: Any, unit: Unit) -> str:
    if pd.isna(value):
        return NOT_RECORDED
    text = format(value * (1 + 1e-12), unit.value)  # a half goes up, as in a spreadsheet
    text = text.rstrip("0").rstrip(".") if unit is Unit.STAKES else text
    is_zero = not text.strip("+-0.,%")
    return str(numeral(text.lstrip("+-") if is_zero else text.replace("-", "−"), ""))


def interval(low: float, high: float, unit: Unit) -> str:
    if pd.isna(low):
        return ""
    return msg("{low} to {high}", low=written(low, unit), high=written(high, unit))


class Denominator(NamedTuple):
    """What a figure is taken over, in words: "hands", and "3 hands"."""

    name: str
    counted: Callable[[int], str]

    def under(self, value: str, count: float) -> str:
        return msg("{value} over {counted}", value=value, counted=self.counted(int(count)))


@dataclass(frozen=True)
class Figure:
    """A tally's sum divided by its count."""

    key: str
    name: str
    group: str
    tally: str
    definition: str
    denominator: Denominator
    unit: Unit = Unit.RATE
    houou: float | None = None  # published for four-player East-South games of 2016
    kinds: tuple[GameKind, ...] = tuple(GameKind)
    event: str = "event"  # the column with the moment of a hand that shows it best
    shared: bool = False  # it befalls the whole table at once

    @property
    def source(self) -> Tally:
        return GAME_TALLIES.get(self.tally) or TALLIES[self.tally]

    @property
    def per_game(self) -> bool:
        return self.tally in GAME_TALLIES

    def published(self, kind: GameKind) -> float | None:
        return self.houou if kind is GameKind.RIICHI else None
