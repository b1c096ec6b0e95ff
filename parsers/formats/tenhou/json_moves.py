"""How tenhou.net/6 spells a tile, and each item of a player's "takes" and "gives"."""

import re
from collections.abc import Iterable, Sequence

from parsers.errors import ReadError, WriteError
from parsers.formats.shared.exporting import no_name_for
from parsers.messages import msg
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, Discard, Draw, MeldKind
from parsers.model.spelling import quote
from parsers.model.tiles import KIND, KINDS, RED_FIVES, Tile, Tiles

Item = int | str
Take = Draw | Call
Give = Discard | AddedKong | ConcealedKong | Bonus

JUST_DRAWN = 60
AFTER_OPEN_KAN = 0  # keeps the gives level with the takes

_CODES = {kind: 11 + kind + kind // 9 for kind in range(KINDS)} | dict(
    zip(RED_FIVES, (51, 52, 53), strict=True)
)
_TILES = {code: tile for tile, code in _CODES.items()}

_MARKED = re.compile(r"((?:[0-9]{2}){0,3})([a-z])((?:[0-9]{2}){1,4})")
_CALLS = {"c": (MeldKind.CHOW, 3), "p": (MeldKind.PUNG, 3), "m": (MeldKind.KONG, 4)}
_LETTERS = {kind: letter for letter, (kind, _) in _CALLS.items()}
# Seats from the caller to the discarder, by the number of tiles before the letter. They count
# round a table of four, also when three play.
_STEPS = (3, 2, 1, 1)


class MoveReader:
    """Tenhou writes the codes of red fives even in games without them, so it must be told."""

    def __init__(self, red_fives: Sequence[int]) -> None:
        plain = {red for red, copies in zip(RED_FIVES, red_fives, strict=True) if not copies}
        self._tiles = {code: KIND[one] if one in plain else one for code, one in _TILES.items()}

    def tile(self, code: int) -> Tile:
        if code not in self._tiles:
            raise ReadError(msg("{code} is not a tile", code=quote(code)))
        return self._tiles[code]

    def tiles(self, codes: Iterable[int]) -> Tiles:
        return tuple(map(self.tile, codes))

    def take(self, seat: int, item: Item) -> Take:
        if isinstance(item, int):
            return Draw(seat, self.tile(item))
        letter, position, codes = _split(item)
        if letter not in _CALLS or len(codes) != _CALLS[letter][1]:
            raise ReadError(msg("{item} is not a draw, chi, pon or kan", item=quote(item)))
        called = self.tile(codes.pop(position))
        source = (seat + _STEPS[position]) % 4
        return Call(seat, _CALLS[letter][0], called, self.tiles(codes), source)

    def give(self, take: Take, item: Item) -> Give:
        if isinstance(item, int):
            return self._discard(take, item, riichi=False)
        letter, position, codes = _split(item)
        match letter, len(codes):
            case "r", 1:
                return self._discard(take, codes[0], riichi=True)
            case "k", 4:
                return AddedKong(take.seat, self.tiles(codes)[position])
            case "a", 4:
                return ConcealedKong(take.seat, self.tiles(codes))
            case "f", 1:
                return Bonus(take.seat, self.tile(codes[0]))
        raise ReadError(msg("{item} is not a discard, riichi, kan or North call", item=quote(item)))

    def _discard(self, take: Take, code: int, riichi: bool) -> Discard:
        if code != JUST_DRAWN:
            return Discard(take.seat, self.tile(code), False, riichi)
        if isinstance(take, Call):
            raise ReadError(msg("the tile just drawn is discarded after a call, which draws none"))
        return Discard(take.seat, take.tile, True, riichi)


def code_of(tile: Tile) -> int:
    if tile not in _CODES:
        raise no_name_for(tile)
    return _CODES[tile]


def call_item(call: Call) -> str:
    if call.kind not in _LETTERS or len(call.own) != _CALLS[_LETTERS[call.kind]][1] - 1:
        raise WriteError(msg("a call has the wrong number of tiles"))
    position = _position(call)
    if call.kind is MeldKind.KONG and position == 2:
        position = 3
    return _joined(_LETTERS[call.kind], position, (call.tile,), call.own)


def added_kong_item(kong: AddedKong, pung: Call) -> str:
    return _joined("k", _position(pung), (kong.tile, pung.tile), pung.own)


def concealed_kong_item(kong: ConcealedKong) -> str:
    if len(kong.tiles) != 4:
        raise WriteError(msg("a kan has the wrong number of tiles"))
    *rest, last = in_tenhou_order(kong.tiles)
    return _joined("a", 3, (last,), rest)


def _position(call: Call) -> int:
    if call.source is None or call.source == call.seat:
        raise WriteError(msg("a player calls their own discard"))
    return _STEPS.index((call.source - call.seat) % 4)


def in_tenhou_order(tiles: Iterable[Tile]) -> list[Tile]:
    """A red five stands after the plain ones."""
    return sorted(tiles, key=lambda tile: (KIND[tile], tile))


def _joined(letter: str, position: int, marked: Tiles, others: Iterable[Tile]) -> str:
    parts = [str(code_of(tile)) for tile in in_tenhou_order(others)]
    parts.insert(position, letter + "".join(str(code_of(tile)) for tile in marked))
    return "".join(parts)


def _split(item: str) -> tuple[str, int, list[int]]:
    """The letter, how many tiles stand before it, and all the tile codes."""
    found = _MARKED.fullmatch(item)
    if found is None:
        raise ReadError(msg("{item} is not a move", item=quote(item)))
    digits = found[1] + found[3]
    codes = [int(digits[start : start + 2]) for start in range(0, len(digits), 2)]
    return found[2], len(found[1]) // 2, codes
