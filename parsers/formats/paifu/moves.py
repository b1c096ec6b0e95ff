"""Ordinary moves as short strings: a seat, a verb, tiles, and perhaps `from SEAT`."""

import re
from functools import cache
from itertools import product
from typing import NamedTuple

from parsers.errors import ReadError, TileError
from parsers.formats.paifu.context import Context
from parsers.messages import msg
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Discard,
    Draw,
    DrawReason,
    Event,
    Indicator,
    LostClaim,
    MeldKind,
    NoWin,
    Penalty,
    PenaltyKind,
    Win,
)
from parsers.model.spelling import fold, match, narrow, quote, suggest
from parsers.model.tiles import KIND, NAMES, NORTH, Tile, Tiles, format_tiles, parse_tiles

Move = Draw | Discard | Call | ConcealedKong | AddedKong | Bonus | Indicator | LostClaim

MELD_WORDS = {
    **{kind.value: kind for kind in MeldKind},
    **dict.fromkeys(("chii", "chi"), MeldKind.CHOW),
    **dict.fromkeys(("pon", "pong"), MeldKind.PUNG),
    **dict.fromkeys(("kan", "daiminkan", "minkan", "open_kan", "open_kong"), MeldKind.KONG),
    **dict.fromkeys(("kakan", "shouminkan", "added_kan"), MeldKind.ADDED_KONG),
    **dict.fromkeys(("ankan", "closed_kan", "concealed_kan"), MeldKind.CONCEALED_KONG),
}
_VERBS = {
    **{verb: verb for verb in ("draw", "discard", "riichi", "bonus", "claim", "win", "ron")},
    **{verb: verb for verb in ("tsumo", "kita", "chombo", "dead_hand")},
    **{word: kind.value for word, kind in MELD_WORDS.items()},
    "cut": "discard",
    "reach": "riichi",
    "flower": "bonus",
    "nukidora": "kita",
    "self_draw": "tsumo",
}
_DRAWN = {"drawn": True, "tsumogiri": True, "held": False, "tedashi": False}
_INDICATOR = ("indicator", "dora")
_LONGEST = 200


class _Words(NamedTuple):
    """A move taken apart. `tiles` has one entry for each word of tiles."""

    verb: str
    seat: str = ""
    tiles: tuple[Tiles, ...] = ()
    source: str | None = None
    extra: str | None = None  # "drawn", "held", or the kind of a lost claim


def format_move(move: Move) -> str:  # English: the format's keywords
    match move:
        case Draw():
            return f"{move.seat} draw {NAMES[move.tile]}"
        case Discard():
            how = {None: "", True: " drawn", False: " held"}[move.drawn]
            return f"{move.seat} {'riichi' if move.riichi else 'discard'} {NAMES[move.tile]}{how}"
        case Call():
            source = "" if move.source is None else f" from {move.source}"
            return f"{move.seat} {move.kind} {NAMES[move.tile]} {format_tiles(move.own)}{source}"
        case ConcealedKong():
            return f"{move.seat} concealed_kong {format_tiles(move.tiles)}"
        case AddedKong():
            return f"{move.seat} added_kong {NAMES[move.tile]}"
        case Bonus():
            return f"{move.seat} bonus {NAMES[move.tile]}"
        case Indicator():
            return f"indicator {NAMES[move.tile]}"
        case LostClaim():
            return f"{move.seat} claim {move.kind or 'win'}"


def parse_move(text: str, context: Context | None = None) -> Event:
    """One move. What it leaves out, such as whose tile won, comes from the moves before."""
    context = context or Context()
    if common := _common_moves(context.seats).get(text):
        return common
    if len(text) > _LONGEST:
        raise ReadError(msg("{text} is too long to be a move", text=quote(text)))
    try:
        return _build(_split(text), context)
    except (ReadError, TileError) as error:
        raise ReadError(msg("in {text}, {error}", text=quote(text), error=error)) from None


@cache
def _common_moves(seats: int) -> dict[str, Move]:
    """Nine moves in ten are draws and discards as we write them, so those are looked up."""
    moves: list[Move] = []
    for seat, tile in product(range(seats), range(len(NAMES))):
        moves += [Draw(seat, tile), Discard(seat, tile, True), Discard(seat, tile, False)]
    return {format_move(move): move for move in moves}


def _split(text: str) -> _Words:
    words = narrow(text).lower().split()
    if not words:
        raise ReadError(msg('there is no move. Write one as "0 discard 5m"'))
    for reason in (fold(text), fold(text).removesuffix("draw")):
        if found := match(reason, ["no_win", *DrawReason]):
            return _Words("no_win", extra=None if found == "no_win" else found)
    if words[0] in _INDICATOR:
        return _Words("indicator", tiles=(parse_tiles("".join(words[1:])),))
    seat, *rest = words
    if not rest or seat in _VERBS:
        raise ReadError(msg('a move is a seat and then what it does, as in "0 discard 5m"'))
    verb, rest = _take_verb(rest)
    if verb == "claim":
        return _Words(verb, seat, extra=" ".join(rest))
    source = None
    if "from" in rest[:-1]:
        source = rest.pop(rest.index("from") + 1)
        rest.remove("from")
    extra = rest.pop() if rest and rest[-1] in _DRAWN else None
    groups = re.findall(r"\S(?:(?<=\d) ?\S|\S)*", " ".join(rest))  # "4 5 m" is one word
    return _Words(verb, seat, tuple(parse_tiles(group) for group in groups), source, extra)


def _take_verb(words: list[str]) -> tuple[str, list[str]]:
    for length in (2, 1):
        typed = "".join(words[:length])
        if found := match(typed, _VERBS) or match(typed.removesuffix("s"), _VERBS):
            return _VERBS[found], words[length:]
    raise ReadError(
        msg(
            "there is no move called {words}. {hint}",
            words=quote(words[0]),
            hint=suggest(words[0], _VERBS),
        )
    )


def _build(words: _Words, context: Context) -> Event:
    verb = words.verb
    if verb == "no_win":
        return NoWin(DrawReason(words.extra) if words.extra else None)
    if verb == "indicator":
        return Indicator(_one_tile(words))
    seat = context.seat(words.seat)
    if verb == "claim":
        return LostClaim(seat, _claimed(words.extra or ""))
    if words.extra and verb not in ("discard", "riichi"):
        raise ReadError(msg("only a discard can be marked {extra}", extra=words.extra))
    if verb in ("win", "ron", "tsumo"):
        return _win(seat, words, context)
    if verb in ("chow", "pung", "kong"):
        return _call(seat, words, context)
    if words.source is not None:
        raise ReadError(msg('only a call or a win has "from"'))
    return _plain_move(seat, words)


def _plain_move(seat: int, words: _Words) -> Event:
    match words.verb:
        case "draw":
            return Draw(seat, _one_tile(words))
        case "discard" | "riichi":
            drawn = _DRAWN[words.extra] if words.extra else None
            return Discard(seat, _one_tile(words), drawn, words.verb == "riichi")
        case "concealed_kong":
            return _concealed_kong(seat, _all_tiles(words))
        case "added_kong":
            return AddedKong(seat, _one_tile(words))
        case "kita" if not words.tiles:
            return Bonus(seat, NORTH)
        case "bonus" | "kita":
            return Bonus(seat, _one_tile(words))
    if words.tiles:
        raise ReadError(msg("a penalty takes no tiles"))
    return Penalty(seat, PenaltyKind(words.verb.replace("_", "-")))


def _all_tiles(words: _Words) -> Tiles:
    return tuple(tile for group in words.tiles for tile in group)


def _one_tile(words: _Words) -> Tile:
    tiles = words.tiles[0] if len(words.tiles) == 1 else _all_tiles(words)
    if len(tiles) != 1:
        raise ReadError(msg("one tile is needed, such as 5p, not {count}", count=len(tiles)))
    return tiles[0]


def _claimed(word: str) -> MeldKind | None:
    kinds = {"win": None, "ron": None, **MELD_WORDS}
    if found := match(word, kinds):
        return kinds[found]
    raise ReadError(msg("a claim is for a chow, pung, kong or win"))


def _win(seat: int, words: _Words, context: Context) -> Win:
    if words.source is not None:
        source = context.seat(words.source)
    else:
        source = seat if words.verb == "tsumo" else context.source_of_win()
    if words.verb != "win" and (source == seat) != (words.verb == "tsumo"):
        raise ReadError(msg("a ron is won on another seat's tile, and a tsumo on one's own draw"))
    return Win(seat, source, _one_tile(words) if words.tiles else None)


def _concealed_kong(seat: int, tiles: Tiles) -> ConcealedKong:
    return ConcealedKong(seat, (*tiles, *[KIND[tiles[0]]] * 3) if len(tiles) == 1 else tiles)


def _call(seat: int, words: _Words, context: Context) -> Event:
    kind, tiles, last = MeldKind(words.verb), _all_tiles(words), context.last_move()
    source = None if words.source is None else context.seat(words.source)
    if len(words.tiles) == 2 and len(words.tiles[0]) == 1 and len(tiles) > 2:
        return Call(seat, kind, tiles[0], tiles[1:], source)
    if kind is MeldKind.KONG and tiles and source is None and not isinstance(last, Discard):
        return _kong_from_hand(seat, tiles, context)
    discard = last.tile if isinstance(last, Discard) else None
    if discard is not None and len(tiles) > 2 and discard in tiles:
        index = tiles.index(discard)
        return Call(seat, kind, discard, tiles[:index] + tiles[index + 1 :], source)
    if discard is not None and len(tiles) == 2 and kind is not MeldKind.KONG:
        return Call(seat, kind, discard, tiles, source)
    called = tiles[0] if tiles else discard
    if called is not None and len(tiles) <= 1 and kind is not MeldKind.CHOW:
        own = (KIND[called],) * (2 if kind is MeldKind.PUNG else 3)
        return Call(seat, kind, called, own, source)
    raise ReadError(msg('write the called tile and then the caller\'s own, as in "2 chow 4p 56p"'))


def _kong_from_hand(seat: int, tiles: Tiles, context: Context) -> AddedKong | ConcealedKong:
    for event in context.events:
        if (
            isinstance(event, Call)
            and (event.seat, event.kind) == (seat, MeldKind.PUNG)
            and KIND[event.tile] == KIND[tiles[0]]
        ):
            added = set(tiles) - {event.tile, *event.own}
            return AddedKong(seat, added.pop() if added else min(tiles))
    return _concealed_kong(seat, tiles)
