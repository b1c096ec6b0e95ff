"""The words in which a player types winds, declared sets and the circumstances of a win."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from analyzer.engine.scorer import HandError
from analyzer.hands.sets import KONGS, is_set
from analyzer.hands.winning import Circumstance
from parsers.formats.paifu.moves import MELD_WORDS
from parsers.messages import msg
from parsers.model.events import Meld, MeldKind
from parsers.model.spelling import match, quote, suggest
from parsers.model.tiles import (
    WIND_NAMES,
    format_tiles,
    parse_tiles,
    sort_tiles,
)

T = TypeVar("T")


_WINDS = {word.lower(): wind for wind, name in enumerate(WIND_NAMES) for word in (name[0], name)}
_FLAGS = {flag.value: flag for flag in Circumstance} | {
    word: flag
    for flag, words in {
        Circumstance.LAST_TILE: "haitei houtei last_discard",  # English: words to type
        Circumstance.KONG_REPLACEMENT: "rinshan",
        Circumstance.ROBBING_KONG: "chankan",
        Circumstance.HEAVENLY: "tenhou",
        Circumstance.EARTHLY: "chiihou",
    }.items()
    for word in words.split()
}


def read_wind(text: str) -> int:
    return _look_up(text, _WINDS, msg("a wind"))


def read_flags(texts: Iterable[str]) -> frozenset[Circumstance]:
    words = [word for text in texts for word in text.split(",") if word.strip()]
    flags = {_look_up(word, _FLAGS, msg("a way to win")) for word in words}
    if Circumstance.DOUBLE_KONG in flags:
        flags.add(Circumstance.KONG_REPLACEMENT)
    return frozenset(flags)


def read_meld(text: str) -> Meld:
    """Read `pung:555z` and the like."""
    word, colon, notation = text.partition(":")
    if not colon:
        raise HandError(
            msg(
                "write a declared set as KIND:TILES, such as pung:555z, not {text}",
                text=quote(text),
            )
        )
    kind = _look_up(word, MELD_WORDS, msg("a kind of set"))
    tiles = sort_tiles(parse_tiles(notation))
    if not is_set(kind, tiles):
        needs = msg("{size} of the same tile", size=4 if kind in KONGS else 3)
        needs = msg("three tiles in a row of one suit") if kind is MeldKind.CHOW else needs
        shown = format_tiles(tiles)[:40] or msg("an empty set")
        raise HandError(
            msg(
                "{shown} is no {word}: that takes {needs}",
                shown=shown,
                word=word.strip().lower(),
                needs=needs,
            )
        )
    return Meld(kind, tiles)


def _look_up(text: str, words: Mapping[str, T], what: str) -> T:
    if found := match(text, words):
        return words[found]
    raise HandError(
        msg("{text} is not {what}. {hint}", text=quote(text), what=what, hint=suggest(text, words))
    )
