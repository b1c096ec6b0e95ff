"""The legal moves: every move that the tiles suggest, less those that the referee would fault."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from analyzer.engine.checks import MOVE_CHECKS
from analyzer.engine.family import Family
from analyzer.engine.findings import Fault
from analyzer.engine.state import DISCARDED, HOLDING, Player
from analyzer.engine.table import Table
from analyzer.engine.wins import judge_win, might_win
from analyzer.hands.sets import is_set, swap_kinds
from parsers.model.events import (
    AddedKong,
    Call,
    ConcealedKong,
    Discard,
    Event,
    MeldKind,
    NoWin,
    Win,
)
from parsers.model.tiles import HIDDEN, KIND, Tile, Tiles, sort_tiles


def move_faults(family: Family, table: Table, move: Event) -> list[Fault]:
    """Everything that would be wrong with this move now."""
    if isinstance(move, Win):
        return judge_win(family, table, move, table.event + 1)[1]
    if isinstance(move, NoWin):
        return family.judge_no_win(table, move)[1]
    return MOVE_CHECKS[type(move)](family, table, move)


def legal_moves(family: Family, table: Table, seat: int) -> list[Event]:
    """What the seat may choose to do now. Drawing and letting a tile pass are not choices."""
    on_turn = table.phase is HOLDING and seat == table.turn
    own: list[Event] = [*discards(table, seat), *_kongs(table, seat)] if on_turn else []
    own += family.own_moves(table, seat)
    moves: list[Event] = [*legal_calls(family, table, seat)]
    moves += [move for move in own if not move_faults(family, table, move)]
    win = legal_win(family, table, seat)
    return [win, *moves] if win else moves


def legal_calls(family: Family, table: Table, seat: int) -> list[Call]:
    may_call = table.phase is DISCARDED and seat != table.turn
    calls = calls_with(table, seat, table.players[seat].tiles) if may_call else ()
    return [
        c
        for c in calls
        if _leaves_a_discard(family, table, c) and not move_faults(family, table, c)
    ]


def legal_own_moves(family: Family, table: Table, seat: int) -> list[Event]:
    """What the seat on turn may do besides a plain discard or a win."""
    moves = [*_kongs(table, seat), *family.own_moves(table, seat)]
    return [move for move in moves if not move_faults(family, table, move)]


def legal_win(family: Family, table: Table, seat: int) -> Win | None:
    """The win on the tile just drawn or on offer, if the seat's hand is known to allow one."""
    player = table.players[seat]
    if player.bonus and not player.dead and family.wins_by_bonus(table, seat):
        return Win(seat, seat)
    if table.phase is HOLDING and seat == table.turn and table.drawn is not None:
        win = Win(seat, seat, table.drawn)
    elif (offer := table.offer) and offer.seat != seat:
        win = Win(seat, offer.seat, offer.tile)
    else:
        return None
    if not might_win(family, table, win):
        return None
    # An indicator that is due but not turned yet is no reason to keep a player from winning.
    return None if any(fault.foul for fault in move_faults(family, table, win)) else win


def discards(table: Table, seat: int) -> list[Discard]:
    """One discard for each different tile in the hand."""
    tiles = sort_tiles(set(table.players[seat].tiles) - {HIDDEN})
    return [Discard(seat, tile, tile == table.drawn) for tile in tiles]


def _kongs(table: Table, seat: int) -> Iterator[Event]:
    for tiles in kongs_with(table.players[seat], table.players[seat].tiles):
        yield ConcealedKong(seat, tiles) if tiles[1:] else AddedKong(seat, tiles[0])


def kongs_with(player: Player, held: Sequence[Tile]) -> Iterator[Tiles]:
    """Four of these tiles, or one to add to a pung."""
    kinds = [KIND[tile] for tile in held]
    pungs = [KIND[meld.tiles[0]] for meld in player.melds if meld.kind is MeldKind.PUNG]
    different = set(kinds)
    if not pungs and len(kinds) - len(different) < 3:
        return  # as nearly always
    for kind in sorted(different - {HIDDEN}):
        if kinds.count(kind) == 4:
            yield sort_tiles(tile for tile in held if KIND[tile] == kind)
        elif kind in pungs:
            yield (held[kinds.index(kind)],)


def calls_with(
    table: Table, seat: int, held: Sequence[Tile], any_seat: bool = False
) -> Iterator[Call]:
    """The sets that these tiles make with the last discard. Only one seat may chow it."""
    offer = table.offers[-1]
    kind = KIND[offer.tile]
    reach = 2 if any_seat or table.distance(offer.seat, seat) == 1 else 0
    low, high = kind - reach, kind + reach
    near = [tile for tile in held if low <= KIND[tile] <= high]
    if len(near) < 2:
        return
    near = list(sort_tiles(near))
    same = [tile for tile in near if KIND[tile] == kind]
    options = [(MeldKind.KONG, same, 3), (MeldKind.PUNG, same, 2)]
    if reach:
        options.append((MeldKind.CHOW, near, 2))
    for meld_kind, tiles, count in options:
        for own in dict.fromkeys(combinations(tiles, count)):
            if is_set(meld_kind, (*own, offer.tile)):
                yield Call(seat, meld_kind, offer.tile, own, offer.seat)


def _leaves_a_discard(family: Family, table: Table, call: Call) -> bool:
    """A call is no choice if every tile left in the hand would make it a swap call."""
    if family.swap_calls or call.kind is MeldKind.KONG:
        return True
    barred = swap_kinds(call.kind, call.tile, (*call.own, call.tile))
    free = sum(KIND[tile] not in barred for tile in table.players[call.seat].tiles)
    return free > sum(KIND[tile] not in barred for tile in call.own)
