"""Wording that the judgements share."""

from collections.abc import Sequence

from analyzer.engine.prose import counted, say_all
from analyzer.review.results import Option
from analyzer.seat import SeatView

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def spelled(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def distance(shanten: int) -> str:
    return f"{spelled(shanten)} away from tenpai" if shanten > 0 else "tenpai"


def percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.01 else "under 1%"


def wait_of(option: Option) -> str:
    """As in "3p or 6p (7 tiles left)"."""
    kinds = say_all((wait.tile for wait in option.waits), "or")
    furiten = ", furiten" if option.furiten else ""
    return f"{kinds} ({counted(option.acceptance, 'tile')} left{furiten})"


def span(amounts: Sequence[int]) -> str:
    least, most = min(amounts), max(amounts)
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"


def threat(view: SeatView, seat: int, tenpai: float) -> str:
    """An opponent, by what makes it dangerous."""
    shown, name = view.players[seat], view.start.name(seat)
    if shown.riichi:
        return f"{name}'s riichi"
    hand = "open hand" if shown.is_open else "closed hand"
    return f"{name}'s {hand} ({percent(tenpai)} likely to be tenpai)"
