"""How messages say tiles, numbers and lists."""

from collections.abc import Iterable

from parsers.model.tiles import HIDDEN, HONOURS, KIND, KINDS, NAMES, RED_FIVES, WIND_NAMES, Tile

_HONOURS = (
    *(f"{wind} wind" for wind in WIND_NAMES),
    *(f"{colour} dragon" for colour in ("white", "green", "red")),
)


def say(tile: Tile) -> str:
    """A tile as players name it: "6p", "red 5s", "North wind"."""
    if tile in RED_FIVES:
        return f"red {NAMES[KIND[tile]]}"
    if HONOURS <= tile < KINDS:
        return _HONOURS[tile - HONOURS]
    return "an unseen tile" if tile == HIDDEN else NAMES[tile]


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def say_all(tiles: Iterable[Tile], last: str = "and") -> str:
    return listed(map(say, tiles), last)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def by_seat(numbers: Iterable[float], sign: str = "") -> str:
    """Scores, or with the sign "+" their changes, in the order of the seats."""
    return " / ".join(f"{number:{sign},}" if number else "0" for number in numbers)
