"""Hong Kong games to learn from. There are no public records, so bots play them."""

# All English: training is for programmers.

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from analyzer.seat import SeatView
from analyzer.simulate.bot import Bot
from analyzer.simulate.game import play_game, seating
from analyzer.simulate.randomness import Randomness
from analyzer.workers import map_in_order
from parsers.model.events import AddedKong, Call, ConcealedKong, Discard, Event, Win
from parsers.model.rules.common import Length
from parsers.model.rules.hong_kong import HONG_KONG_PRESETS, HongKongRules
from parsers.sources import Source
from parsers.writing import write

_STYLES = ("fast", "closed", "cautious") * 3 + ("beginner",)
_LENGTHS = (Length.FOUR_ROUNDS, Length.EAST_SOUTH, Length.EAST)
_HOUSE_RULES: dict[str, Sequence[Any]] = {
    "minimum_fan": (0, 1, 2, 3, 4),
    "flowers": (False,),
    "limit": (8, 13),
    "points_table": ("banded", "half-spicy", "full-spicy"),
    "discarder_pays": ("half", "full"),
}
# In percent
_A_HOUSE_RULE, _STRAY_DISCARD, _STRAY_CALL, _STRAY_KONG = 15, 3, 4, 15


class Explorer(Bot):
    """Now and then it moves at random, or nothing would show what a poor move costs."""

    def choose(self, view: SeatView, moves: Sequence[Event]) -> Event | None:
        usual, chance = super().choose(view, moves), self.chance
        if isinstance(usual, ConcealedKong | AddedKong) and chance.happens(_STRAY_KONG):
            return super().choose(view, [move for move in moves if isinstance(move, Discard)])
        if isinstance(usual, Discard) and chance.happens(_STRAY_DISCARD):
            return chance.pick(moves)
        if isinstance(usual, Call):
            return None if chance.happens(3 * _STRAY_CALL) else usual
        if usual is None and not isinstance(moves[0], Win) and chance.happens(_STRAY_CALL):
            call = chance.pick(moves)
            return call if view.after(call).legal else None
        return usual


def simulated_sources(folder: Path, games: int, seed: int | str) -> list[Source]:
    """Games that are in the folder already are not played again."""
    folder.mkdir(parents=True, exist_ok=True)
    files = map_in_order(partial(_played, folder, seed), range(games))
    return [Source(file.name, file.read_bytes()) for file in files]


def _played(folder: Path, seed: int | str, number: int) -> Path:
    if not (file := folder / f"{seed}-{number}.json").exists():
        chance = Randomness(seed, number, "table")
        rules = _rules(chance)
        styles = seating(rules.seats, [chance.pick(_STYLES) for _ in range(rules.seats)], None)
        write(play_game(rules, f"{seed}-{number}", *styles, make_bot=Explorer), file)
    return file


def _rules(chance: Randomness) -> HongKongRules:
    changes = {
        setting: chance.pick(values)
        for setting, values in _HOUSE_RULES.items()
        if chance.happens(_A_HOUSE_RULE)
    }
    preset = chance.pick([*HONG_KONG_PRESETS.values()])
    return replace(preset, length=chance.pick(_LENGTHS), **changes)
