"""How messages say tiles, values and scores."""

import re
from collections.abc import Iterable

from analyzer.engine.terms import Terms
from analyzer.hands.winning import Value
from parsers.messages import COMMA, capitalised, joined, listed, msg, numeral
from parsers.model.tiles import HIDDEN, HONOURS, KIND, KINDS, NAMES, RED_FIVES, Tile

_HONOURS = (
    msg("East wind"),
    msg("South wind"),
    msg("West wind"),
    msg("North wind"),
    msg("white dragon"),
    msg("green dragon"),
    msg("red dragon"),
)
LIMITS = {
    "mangan": msg("mangan"),
    "haneman": msg("haneman"),
    "baiman": msg("baiman"),
    "sanbaiman": msg("sanbaiman"),
    "yakuman": msg("yakuman"),
    "limit": msg("limit"),
}
_YAKUMAN = {1: msg("Yakuman"), 2: msg("Double yakuman"), 3: msg("Triple yakuman")}


def say(tile: Tile) -> str:
    """A tile as players name it: "6p", "red 5s", "North wind"."""
    if tile in RED_FIVES:
        return msg("red {five}", five=NAMES[KIND[tile]])
    if HONOURS <= tile < KINDS:
        return _HONOURS[tile - HONOURS]
    return msg("an unseen tile") if tile == HIDDEN else NAMES[tile]


def say_all(tiles: Iterable[Tile], *, either: bool = False) -> str:
    return listed(map(say, tiles), either=either)


def say_size(han: int, fu: int | None, terms: Terms) -> str:
    size = msg("{number} {han}", number=han, han=terms.han)
    return msg("{size} {fu} fu", size=size, fu=fu) if fu else size


def say_yakuman(times: int) -> str:
    return _YAKUMAN.get(times) or msg("{times} times yakuman", times=times)


def say_value(value: Value, terms: Terms, *, with_limit: bool = True) -> str:
    """Such as "3 han 30 fu", "6 han 30 fu, haneman" or "4 fan"."""
    if value.yakuman:
        return say_yakuman(value.yakuman)
    limit = LIMITS.get(value.limit) if with_limit else None
    return joined((say_size(value.han, value.fu, terms), limit), COMMA)


def limit_name(value: Value) -> str:
    return say_yakuman(value.yakuman) if value.yakuman else capitalised(LIMITS.get(value.limit, ""))


def hand_label(label: str, honba: int) -> str:
    return msg("{label}, {honba} honba", label=label, honba=honba) if honba else label


def by_seat(numbers: Iterable[float], sign: str = "") -> str:
    """Scores, or with the sign "+" their changes, in the order of the seats."""
    return joined((numeral(number, f"{sign},") if number else "0" for number in numbers), " / ")


def honours_named(text: str) -> str:
    """Somebody who taps tiles need not know that East is written 1z."""
    return re.sub(r"\b([1-7])z\b", lambda found: str(say(HONOURS + int(found[1]) - 1)), str(text))
