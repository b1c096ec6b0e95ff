"""Tile ids and the bit-packed meld codes of Tenhou's XML."""

from functools import cache, lru_cache

from parsers.messages import msg
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, Meld, MeldKind
from parsers.model.tiles import HONOURS, Tile, red_five

TILE_IDS = 136
RedFives = tuple[int, int, int]
Declaration = Call | ConcealedKong | AddedKong | Bonus


@cache
def tiles_by_id(red_fives: RedFives) -> tuple[Tile, ...]:
    """Four ids in a row are one kind. A suit's red fives are the first ids of its five."""
    return tuple(
        red_five(kind) if kind < HONOURS and kind % 9 == 4 and copy < red_fives[kind // 9] else kind
        for kind, copy in (divmod(tile_id, 4) for tile_id in range(TILE_IDS))
    )


@lru_cache(maxsize=1 << 14)
def decode_meld(seat: int, code: int, red_fives: RedFives) -> Meld | Bonus:
    """A ValueError where the code names no tiles."""
    # Sources count modulo four even at a three-player table.
    source = (seat + (code & 3)) % 4
    added = None
    if code & 0x4:
        start, position = divmod(code >> 10, 3)
        lowest = start // 7 * 9 + start % 7
        kind = MeldKind.CHOW
        ids = [4 * (lowest + i) + (code >> (3 + 2 * i) & 3) for i in range(3)]
    elif code & 0x18:
        tile_kind, position = divmod(code >> 9, 3)
        ids = [4 * tile_kind + copy for copy in range(4)]
        fourth = ids.pop(code >> 5 & 3)
        kind = MeldKind.PUNG
        if not code & 0x8:
            kind, added = MeldKind.ADDED_KONG, fourth
            ids.append(fourth)
    else:
        tile_kind, position = divmod(code >> 8, 4)
        ids = [4 * tile_kind + copy for copy in range(4)]
        kind = MeldKind.KONG if code & 3 else MeldKind.CONCEALED_KONG
    if code < 0 or max(ids) >= TILE_IDS:
        raise ValueError(msg("{code} is not a meld code", code=code))
    tile = tiles_by_id(red_fives)
    tiles = tuple(tile[tile_id] for tile_id in ids)
    if code & 0x3C == 0x20:
        return Bonus(seat, tiles[position])
    if kind is MeldKind.CONCEALED_KONG:
        return Meld(kind, tiles)
    return Meld(kind, tiles, tiles[position], source, None if added is None else tile[added])


@lru_cache(maxsize=1 << 14)
def decode_declaration(seat: int, code: int, red_fives: RedFives) -> Declaration:
    """The move that makes the meld."""
    meld = decode_meld(seat, code, red_fives)
    if isinstance(meld, Bonus):
        return meld
    if meld.added is not None:
        return AddedKong(seat, meld.added)
    if meld.called is None:
        return ConcealedKong(seat, meld.tiles)
    own = list(meld.tiles)
    own.remove(meld.called)
    return Call(seat, meld.kind, meld.called, tuple(own), meld.source)
