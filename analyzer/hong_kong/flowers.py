"""Flowers: shown as soon as they arrive, and after the deal in seat order from East."""

from analyzer.engine.findings import Code, Fault
from analyzer.engine.prose import say
from analyzer.engine.state import DISCARDED, HOLDING, REPLACING, Act
from analyzer.engine.table import Table
from parsers.messages import msg
from parsers.model.events import Bonus
from parsers.model.tiles import FLOWERS, HIDDEN, Tile

_FLOWERS = frozenset(FLOWERS)


def held_flowers(table: Table, seat: int) -> list[Tile]:
    return sorted(_FLOWERS.intersection(table.players[seat].tiles))


def next_to_show(table: Table) -> int | None:
    """The seat that has a flower to show now."""
    if table.phase is REPLACING or not _before_play(table):
        waiting = [] if table.phase is DISCARDED else [table.turn]
    else:
        waiting = _from_east(table)
    return next((seat for seat in waiting if held_flowers(table, seat)), None)


def just_shown(table: Table, seat: int) -> Tile | None:
    """The flower that the seat has shown, if nothing but its replacement has happened since."""
    last = table.offers[-1] if table.offers else None
    if last is None or last.seat != seat or last.act is not Act.BONUS:
        return None
    return last.tile if table.phase is REPLACING or table.interrupted == table.event else None


def unshown_faults(table: Table, seat: int) -> list[Fault]:
    """For a discard or a kong, which must wait until the flowers are on the table."""
    return [
        _kept(table, holder, flowers[0])
        for holder in (_from_east(table) if _before_play(table) else (seat,))
        if (flowers := held_flowers(table, holder))
    ]


def showing_faults(table: Table, bonus: Bonus) -> list[Fault]:
    seat, tile = bonus.seat, bonus.tile
    name = table.name(seat)
    if tile not in FLOWERS:
        message = msg(
            "{name} set {tile} aside for a replacement, but that is no flower.",
            name=name,
            tile=say(tile),
        )
        return [Fault(Code.ILLEGAL_CALL, seat, message)]
    shown = msg("{name} showed the flower {tile}", name=name, tile=say(tile))
    if early := _not_its_turn(table, seat, shown):
        return [Fault(Code.OUT_OF_TURN, seat, early)]
    # In a hidden hand, a flower that was kept comes to light only now.
    unseen = HIDDEN in table.players[seat].tiles
    if unseen and not _before_play(table) and table.drawn not in (tile, HIDDEN):
        return [_kept(table, seat, tile)]
    return []


def _not_its_turn(table: Table, seat: int, shown: str) -> str:
    if table.phase is REPLACING:
        if seat == table.turn:
            return ""
        return msg(
            "{shown} before {name} had drawn its replacement.",
            shown=shown,
            name=table.name(table.turn),
        )
    if not _before_play(table):
        own_turn = table.phase is HOLDING and seat == table.turn
        return "" if own_turn else msg("{shown} outside its own turn.", shown=shown)
    # Some tables go round again for flowers that came as replacements, so those may wait.
    for earlier in _from_east(table)[: table.start.seat_wind(seat)]:
        if held_flowers(table, earlier) and not table.players[earlier].bonus:
            name = table.name(earlier)
            return msg(
                "{shown} before {name}, but dealt flowers are replaced in seat order.",
                shown=shown,
                name=name,
            )
    return ""


def _kept(table: Table, seat: int, flower: Tile) -> Fault:
    message = msg(
        "{name} did not show the flower {tile} at once and draw a replacement for it.",
        name=table.name(seat),
        tile=say(flower),
    )
    return Fault(Code.WRONG_DRAW, seat, message)


def _before_play(table: Table) -> bool:
    return not any(player.river for player in table.players)


def _from_east(table: Table) -> list[int]:
    return [(table.start.dealer + turn) % table.seats for turn in range(table.seats)]
