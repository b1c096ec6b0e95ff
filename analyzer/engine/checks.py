"""Whether a move is allowed: the rules of every kind of mahjong, and then the family's own."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Foul
from analyzer.engine.prose import counted, say, say_all
from analyzer.engine.state import DEALT, DISCARDED, HAND_SIZE, HOLDING, REPLACING
from analyzer.engine.table import Table
from analyzer.hands.sets import is_set, swap_kinds
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    Indicator,
    LostClaim,
    MeldKind,
    Penalty,
)
from parsers.model.tiles import HIDDEN, KIND, Tile, sort_tiles


def turn_faults(table: Table, seat: int, action: str) -> list[Fault]:
    """For a move that the seat makes after drawing or calling. `action` is what it did."""
    if table.phase is HOLDING and table.turn == seat:
        return []
    due = _seat_to_move(table)
    if due != seat:
        message = f"{table.name(seat)} {action} when it was {table.name(due)}'s turn."
        return [Fault(Code.OUT_OF_TURN, seat, message)]
    skipped = "its replacement tile" if table.phase is REPLACING else "a tile"
    message = f"{table.name(seat)} {action} without drawing {skipped}, and is now a tile short."
    return [Fault(Code.WRONG_TILE_COUNT, seat, message, Foul.WRONG_TILE_COUNT)]


def copy_faults(
    family: Family, table: Table, seat: int | None, tiles: Iterable[Tile]
) -> list[Fault]:
    """For tiles that come to light."""
    stock = table.stock[:]
    for tile in tiles:
        kind = KIND[tile]
        if stock[kind] <= 0 or stock[tile] <= 0:
            return [_one_too_many(family, table, seat, kind if stock[kind] <= 0 else tile)]
        stock[kind] -= 1
        if tile != kind:
            stock[tile] -= 1
    return []


def _one_too_many(family: Family, table: Table, seat: int | None, tile: Tile) -> Fault:
    who = "The dead wall shows" if seat is None else f"{table.name(seat)} has"
    copies = family.supply[tile]
    why = f"all {copies} have" if copies > 1 else "the only one has"
    why = f"{why} already appeared" if copies else "this game is played without that tile"
    return Fault(Code.TOO_MANY_COPIES, seat, f"{who} {say(tile)}, but {why}.")


def _seat_to_move(table: Table) -> int:
    return (table.turn + 1) % table.seats if table.phase is DISCARDED else table.turn


def not_held(tiles: Iterable[Tile], held: list[Tile]) -> list[Tile]:
    left, missing = held[:], []
    for tile in tiles:
        if tile in left:
            left.remove(tile)
        elif tile != HIDDEN:
            missing.append(tile)
    return missing


def _held_faults(
    family: Family, table: Table, seat: int, tiles: Iterable[Tile], action: str
) -> list[Fault]:
    held = table.players[seat].tiles
    missing = not_held(tiles, held)
    if not missing:
        return []
    if len(missing) <= held.count(HIDDEN):
        return copy_faults(family, table, seat, missing)
    message = f"{table.name(seat)} {action} {say_all(missing)}, which it did not hold."
    return [Fault(Code.TILE_NOT_HELD, seat, message)]


def _deal_faults(family: Family, table: Table, deal: Deal) -> list[Fault]:
    faults = family.deal_faults(table, deal)
    met: list[Tile] = []
    for seat, tiles in enumerate(deal.hands):
        met += tiles
        if len(tiles) != HAND_SIZE:
            message = (
                f"{table.name(seat)} was dealt {counted(len(tiles), 'tile')}, not {HAND_SIZE}."
            )
            faults.append(Fault(Code.WRONG_TILE_COUNT, seat, message, Foul.WRONG_TILE_COUNT))
    met += [] if deal.indicator is None else [deal.indicator]
    if excess := copy_faults(family, table, None, met):
        # Of the seats that hold the tile, the one with the most copies is likeliest to be wrong.
        counts = Counter(KIND[tile] for tile in met) | Counter(met)
        tile = next(tile for tile, count in counts.items() if count > family.supply[tile])
        held = [sum(tile in (own, KIND[own]) for own in tiles) for tiles in deal.hands]
        if any(held):
            excess = [_one_too_many(family, table, held.index(max(held)), tile)]
    return faults + excess


def _draw_faults(family: Family, table: Table, draw: Draw) -> list[Fault]:
    faults = family.draw_faults(table, draw)
    seat, tile = draw.seat, draw.tile
    if table.phase is not DISCARDED or seat != (table.turn + 1) % table.seats:
        faults += _draw_turn_faults(table, seat)
    if table.tiles_left <= 0 and not (table.owed and table.spare_tiles):
        message = f"{table.name(seat)} drew a tile, but the wall had none left to draw."
        faults.append(Fault(Code.WRONG_DRAW, seat, message))
    if table.stock[tile] <= 0 or table.stock[KIND[tile]] <= 0:
        faults += copy_faults(family, table, seat, [tile])
    return faults


def _draw_turn_faults(table: Table, seat: int) -> list[Fault]:
    due = _seat_to_move(table)
    if seat != due:
        message = f"{table.name(seat)} drew when it was {table.name(due)}'s turn."
        return [Fault(Code.OUT_OF_TURN, seat, message)]
    if table.phase in (DEALT, REPLACING):
        return []
    message = f"{table.name(seat)} drew when it had to discard, and now has a tile too many."
    return [Fault(Code.WRONG_TILE_COUNT, seat, message, Foul.WRONG_TILE_COUNT)]


def _discard_faults(family: Family, table: Table, discard: Discard) -> list[Fault]:
    seat, tile = discard.seat, discard.tile
    if table.phase is not HOLDING or seat != table.turn:
        return turn_faults(table, seat, f"discarded {say(tile)}")
    if tile not in table.players[seat].tiles:
        faults = _held_faults(family, table, seat, [tile], "discarded")
        if faults:
            return faults
    faults = family.discard_faults(table, discard)
    if table.drawn is None and not family.swap_calls:
        faults += _swap_faults(family, table, discard)
    return faults


def _swap_faults(family: Family, table: Table, discard: Discard) -> list[Fault]:
    seat = discard.seat
    meld = table.players[seat].melds[-1]
    if meld.called is None or KIND[discard.tile] not in swap_kinds(
        meld.kind, meld.called, meld.tiles
    ):
        return []
    message = (
        f"{table.name(seat)} called {family.meld_words[meld.kind]} on {say(meld.called)} and at "
        f"once discarded {say(discard.tile)}, which makes a set with the same two tiles."
    )
    return [Fault(Code.SWAP_CALL, seat, message, Foul.SWAP_CALL)]


def _call_faults(family: Family, table: Table, call: Call) -> list[Fault]:
    code = Code.ILLEGAL_KAN if call.kind is MeldKind.KONG else Code.ILLEGAL_CALL
    word = family.meld_words[call.kind]
    if problem := _call_problem(family, table, call, word):
        why, foul = problem
        message = f"{table.name(call.seat)} called {word} on {say(call.tile)}, but {why}."
        return [Fault(code, call.seat, message, foul)]
    faults = family.call_faults(table, call)
    return faults + _held_faults(family, table, call.seat, call.own, f"called {word} with")


def _call_problem(
    family: Family, table: Table, call: Call, word: str
) -> tuple[str, Foul | None] | None:
    invalid = Foul.INVALID_KONG if call.kind is MeldKind.KONG else Foul.INVALID_MELD
    if table.phase is not DISCARDED:
        return "there was no discard to call", invalid
    offer = table.offers[-1]
    discarder = table.name(offer.seat)
    if call.seat == offer.seat:
        return "that was its own discard", invalid
    if not table.offer_in_doubt and (
        offer.tile not in (call.tile, HIDDEN) or call.source not in (offer.seat, None)
    ):
        claimed = (
            "" if call.source in (offer.seat, None) else f", not {table.name(call.source or 0)}'s"
        )
        return f"the last discard was {discarder}'s {say(offer.tile)}{claimed}", invalid
    if table.players[call.seat].dead and not family.dead_hand_may_call:
        return "its hand was dead", Foul.CALL_WITH_DEAD_HAND
    tiles = (*call.own, call.tile)
    if HIDDEN not in tiles and not is_set(call.kind, tiles):
        return f"{say_all(sort_tiles(tiles))} do not make a {word}", invalid
    if call.kind is MeldKind.CHOW and table.distance(offer.seat, call.seat) != 1:
        return (
            f"{discarder} discarded it, and only the player on the left can feed a {word}",
            invalid,
        )
    return None


def _kong_faults(family: Family, table: Table, kong: ConcealedKong | AddedKong) -> list[Fault]:
    seat, word = kong.seat, family.meld_words[MeldKind.KONG]
    if faults := turn_faults(table, seat, f"declared a {word}"):
        return faults
    player = table.players[seat]
    tiles = kong.tiles if isinstance(kong, ConcealedKong) else (kong.tile,)
    why, foul = "", Foul.INVALID_KONG
    if player.dead and not family.dead_hand_may_call:
        why, foul = "its hand was dead", Foul.CALL_WITH_DEAD_HAND
    elif table.drawn is None:
        why = "it had just called a tile and had to discard"
    elif isinstance(kong, ConcealedKong):
        if HIDDEN not in tiles and not is_set(MeldKind.CONCEALED_KONG, tiles):
            why = f"{say_all(tiles)} are not four of a kind"
    elif not any(
        meld.kind is MeldKind.PUNG and KIND[meld.tiles[0]] == KIND[kong.tile]
        for meld in player.melds
    ):
        why = f"it had no {family.meld_words[MeldKind.PUNG]} of {say(kong.tile)} to add to"
    if why:
        return [
            Fault(Code.ILLEGAL_KAN, seat, f"{table.name(seat)} declared a {word}, but {why}.", foul)
        ]
    faults = _held_faults(family, table, seat, tiles, f"declared a {word} with")
    return faults or family.kong_faults(table, kong)


def _bonus_faults(family: Family, table: Table, bonus: Bonus) -> list[Fault]:
    faults = family.bonus_faults(table, bonus)
    return faults or _held_faults(family, table, bonus.seat, [bonus.tile], "set aside")


def _indicator_faults(family: Family, table: Table, indicator: Indicator) -> list[Fault]:
    faults = family.indicator_faults(table, indicator)
    return faults or copy_faults(family, table, None, [indicator.tile])


def _no_faults(family: Family, table: Table, event: LostClaim | Penalty) -> list[Fault]:
    return []


MOVE_CHECKS: dict[type, Callable[[Family, Table, Any], list[Fault]]] = {
    Deal: _deal_faults,
    Draw: _draw_faults,
    Discard: _discard_faults,
    Call: _call_faults,
    ConcealedKong: _kong_faults,
    AddedKong: _kong_faults,
    Bonus: _bonus_faults,
    Indicator: _indicator_faults,
    # These are weighed once it is known what came of the tile, and of the hand.
    LostClaim: _no_faults,
    Penalty: _no_faults,
}
