"""Whether a move is allowed: the rules of every kind of mahjong, and then the family's own."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Foul
from analyzer.engine.prose import say, say_all
from analyzer.engine.state import DEALT, DISCARDED, HAND_SIZE, HOLDING, REPLACING
from analyzer.engine.table import Table
from analyzer.hands.sets import CHOW, KONG, is_set, swap_kinds
from parsers.messages import msg, msg_n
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

_DEAD = msg("its hand was dead")


def turn_faults(table: Table, seat: int, action: Callable[[str], str]) -> list[Fault]:
    """For a move that the seat makes after drawing or calling. `action` says it of a name."""
    if table.phase is HOLDING and table.turn == seat:
        return []
    due, done = table.seat_to_move, action(table.name(seat))
    if due != seat:
        return [
            Fault(
                Code.OUT_OF_TURN,
                seat,
                msg("{done} when it was {name}'s turn.", done=done, name=table.name(due)),
            )
        ]
    message = msg("{done} without drawing a tile, and is now a tile short.", done=done)
    if table.phase is REPLACING:
        message = msg(
            "{done} without drawing its replacement tile, and is now a tile short.", done=done
        )
    return [Fault(Code.WRONG_TILE_COUNT, seat, message, Foul.WRONG_TILE_COUNT)]


def copy_faults(
    family: Family, table: Table, seat: int | None, tiles: Iterable[Tile]
) -> list[Fault]:
    """For tiles that come to light."""
    stock = table.stock[:]
    for tile in tiles:
        kind = KIND[tile]
        if stock[kind] <= 0:
            return [_one_too_many(family, table, seat, kind)]
        stock[kind] -= 1
        if tile != kind:
            if stock[tile] <= 0:
                return [_one_too_many(family, table, seat, tile)]
            stock[tile] -= 1
    return []


def _one_too_many(family: Family, table: Table, seat: int | None, tile: Tile) -> Fault:
    shown = msg("The dead wall shows {tile}", tile=say(tile))
    if seat is not None:
        shown = msg("{name} has {tile}", name=table.name(seat), tile=say(tile))
    why = msg("this game is played without that tile")
    if copies := family.supply[tile]:
        why = msg_n("the only one has already appeared", "all {n} have already appeared", copies)
    return Fault(Code.TOO_MANY_COPIES, seat, msg("{shown}, but {why}.", shown=shown, why=why))


def not_held(tiles: Iterable[Tile], held: list[Tile]) -> list[Tile]:
    left, missing = held[:], []
    for tile in tiles:
        try:
            left.remove(tile)
        except ValueError:
            if tile != HIDDEN:
                missing.append(tile)
    return missing


def _held_faults(
    family: Family, table: Table, seat: int, tiles: Iterable[Tile], action: Callable[[str], str]
) -> list[Fault]:
    """`action` says what the seat did with some tiles."""
    held = table.players[seat].tiles
    missing = not_held(tiles, held)
    if not missing:
        return []
    if len(missing) <= held.count(HIDDEN):
        return copy_faults(family, table, seat, missing)
    message = msg("{action}, which it did not hold.", action=action(say_all(missing)))
    return [Fault(Code.TILE_NOT_HELD, seat, message)]


def _deal_faults(family: Family, table: Table, deal: Deal) -> list[Fault]:
    faults = family.deal_faults(table, deal)
    met: list[Tile] = []
    for seat, tiles in enumerate(deal.hands):
        met += tiles
        if len(tiles) != HAND_SIZE:
            message = msg_n(
                "{name} was dealt {n:,} tile, not {hand_size}.",
                "{name} was dealt {n:,} tiles, not {hand_size}.",
                len(tiles),
                name=table.name(seat),
                hand_size=HAND_SIZE,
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
        message = msg(
            "{name} drew a tile, but the wall had none left to draw.", name=table.name(seat)
        )
        faults.append(Fault(Code.WRONG_DRAW, seat, message))
    if table.stock[tile] <= 0 or table.stock[KIND[tile]] <= 0:
        faults += copy_faults(family, table, seat, [tile])
    return faults


def _draw_turn_faults(table: Table, seat: int) -> list[Fault]:
    due = table.seat_to_move
    if seat != due:
        message = msg(
            "{name} drew when it was {other_name}'s turn.",
            name=table.name(seat),
            other_name=table.name(due),
        )
        return [Fault(Code.OUT_OF_TURN, seat, message)]
    if table.phase in (DEALT, REPLACING):
        return []
    message = msg(
        "{name} drew when it had to discard, and now has a tile too many.", name=table.name(seat)
    )
    return [Fault(Code.WRONG_TILE_COUNT, seat, message, Foul.WRONG_TILE_COUNT)]


def _discard_faults(family: Family, table: Table, discard: Discard) -> list[Fault]:
    seat, tile = discard.seat, discard.tile
    if table.phase is not HOLDING or seat != table.turn:
        return turn_faults(
            table, seat, lambda name: msg("{name} discarded {tile}", name=name, tile=say(tile))
        )
    if tile not in table.players[seat].tiles:
        name = table.name(seat)
        faults = _held_faults(
            family,
            table,
            seat,
            [tile],
            lambda tile: msg("{name} discarded {tile}", name=name, tile=tile),
        )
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
    message = msg(
        "{name} called {set} on {tile} and at once discarded {other_tile}, which makes a set "
        "with the same two tiles.",
        name=table.name(seat),
        set=family.terms.melds[meld.kind],
        tile=say(meld.called),
        other_tile=say(discard.tile),
    )
    return [Fault(Code.SWAP_CALL, seat, message, Foul.SWAP_CALL)]


def _call_faults(family: Family, table: Table, call: Call) -> list[Fault]:
    seat, word = call.seat, family.terms.melds[call.kind]
    if why := _call_problem(family, table, call, word):
        code, foul = Code.ILLEGAL_CALL, Foul.INVALID_MELD
        if call.kind is KONG:
            code, foul = Code.ILLEGAL_KAN, Foul.INVALID_KONG
        message = msg(
            "{name} called {word} on {tile}, but {why}.",
            name=table.name(seat),
            word=word,
            tile=say(call.tile),
            why=why,
        )
        return [Fault(code, seat, message, Foul.CALL_WITH_DEAD_HAND if why is _DEAD else foul)]
    return family.call_faults(table, call) + _held_faults(
        family,
        table,
        seat,
        call.own,
        lambda tiles: msg(
            "{name} called {word} with {tiles}", name=table.name(seat), word=word, tiles=tiles
        ),
    )


def _call_problem(family: Family, table: Table, call: Call, word: str) -> str:
    if table.phase is not DISCARDED:
        return msg("there was no discard to call")
    offer = table.offers[-1]
    if call.seat == offer.seat:
        return msg("that was its own discard")
    right_source = call.source in (offer.seat, None)
    if not ((right_source and offer.tile in (call.tile, HIDDEN)) or table.offer_in_doubt):
        if right_source:
            return msg(
                "the last discard was {discarder}'s {tile}",
                discarder=table.name(offer.seat),
                tile=say(offer.tile),
            )
        return msg(
            "the last discard was {discarder}'s {tile}, not {named}'s",
            discarder=table.name(offer.seat),
            tile=say(offer.tile),
            named=table.name(call.source or 0),
        )
    if table.players[call.seat].dead and not family.dead_hand_may_call:
        return _DEAD
    tiles = (*call.own, call.tile)
    if not is_set(call.kind, tiles) and HIDDEN not in tiles:
        return msg("{tiles} do not make a {word}", tiles=say_all(sort_tiles(tiles)), word=word)
    if call.kind is CHOW and table.distance(offer.seat, call.seat) != 1:
        return msg(
            "{discarder} discarded it, and only the player on the left can feed a {word}",
            discarder=table.name(offer.seat),
            word=word,
        )
    return ""


def _kong_faults(family: Family, table: Table, kong: ConcealedKong | AddedKong) -> list[Fault]:
    seat, word = kong.seat, family.terms.melds[MeldKind.KONG]
    if faults := turn_faults(
        table, seat, lambda name: msg("{name} declared a {word}", name=name, word=word)
    ):
        return faults
    player = table.players[seat]
    tiles = kong.tiles if isinstance(kong, ConcealedKong) else (kong.tile,)
    why, foul = "", Foul.INVALID_KONG
    if player.dead and not family.dead_hand_may_call:
        why, foul = _DEAD, Foul.CALL_WITH_DEAD_HAND
    elif table.drawn is None:
        why = msg("it had just called a tile and had to discard")
    elif isinstance(kong, ConcealedKong):
        if HIDDEN not in tiles and not is_set(MeldKind.CONCEALED_KONG, tiles):
            why = msg("{tiles} are not four of a kind", tiles=say_all(tiles))
    elif not any(
        meld.kind is MeldKind.PUNG and KIND[meld.tiles[0]] == KIND[kong.tile]
        for meld in player.melds
    ):
        why = msg(
            "it had no {set} of {tile} to add to",
            set=family.terms.melds[MeldKind.PUNG],
            tile=say(kong.tile),
        )
    if why:
        return [
            Fault(
                Code.ILLEGAL_KAN,
                seat,
                msg(
                    "{name} declared a {word}, but {why}.",
                    name=table.name(seat),
                    word=word,
                    why=why,
                ),
                foul,
            )
        ]
    name = table.name(seat)
    faults = _held_faults(
        family,
        table,
        seat,
        tiles,
        lambda tiles: msg(
            "{name} declared a {word} with {tiles}", name=name, word=word, tiles=tiles
        ),
    )
    return faults or family.kong_faults(table, kong)


def _bonus_faults(family: Family, table: Table, bonus: Bonus) -> list[Fault]:
    faults, name = family.bonus_faults(table, bonus), table.name(bonus.seat)
    return faults or _held_faults(
        family,
        table,
        bonus.seat,
        [bonus.tile],
        lambda tile: msg("{name} set aside {tile}", name=name, tile=tile),
    )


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
