"""The dice, and the deal and draws against the wall, where a record gives them."""

from collections import Counter

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault
from analyzer.engine.prose import say, say_all
from analyzer.engine.table import Table
from analyzer.engine.wall import Wall
from parsers.messages import msg
from parsers.model.events import Deal, Draw, Event
from parsers.model.record import Hand
from parsers.model.tiles import HIDDEN, KIND, sort_tiles


def open_wall(family: Family, hand: Hand) -> tuple[Wall | None, list[Fault]]:
    """The hand's wall, if it has one that can be drawn from."""
    dice = hand.dice
    if dice and (len(dice) != family.dice or not 1 <= min(dice) <= max(dice) <= 6):
        thrown = ", ".join(map(str, dice))
        message = msg(
            "The dice read {thrown}, but this game is played with {dice} dice of 1 to 6.",
            thrown=thrown,
            dice=family.dice,
        )
        return None, [Fault(Code.WRONG_DRAW, None, message)]
    if hand.wall is None:
        return None, []
    if len(hand.wall) != len(family.tiles):
        message = msg(
            "The wall has {count} tiles, but the set has {other_count}.",
            count=len(hand.wall),
            other_count=len(family.tiles),
        )
        return None, [Fault(Code.WRONG_TILE_COUNT, None, message)]
    for kind, copies in Counter(KIND[tile] for tile in hand.wall).items():
        if copies > family.supply[kind]:
            message = msg(
                "The wall has {copies} of {tile}, but the set has {supply}.",
                copies=copies,
                tile=say(kind),
                supply=family.supply[kind],
            )
            return None, [Fault(Code.TOO_MANY_COPIES, None, message)]
    return Wall(hand.wall, dice, family.rules.seats), []


def wall_faults(family: Family, table: Table, wall: Wall, event: Event) -> list[Fault]:
    """Takes from the wall what the event does."""
    faults = family.wall_faults(table, wall, event)
    if isinstance(event, Deal):
        due = wall.deal(table.start.dealer, table.seats)
        for seat, tiles in enumerate(event.hands):
            wrong = Counter(tiles) - Counter(due[seat])
            del wrong[HIDDEN]
            if wrong.total() > due[seat].count(HIDDEN):
                extra = say_all(sort_tiles(wrong.elements()))
                message = msg(
                    "{name} was dealt {extra}, which the wall does not give it.",
                    name=table.name(seat),
                    extra=extra,
                )
                return [Fault(Code.WRONG_DRAW, seat, message)]
    elif isinstance(event, Draw) and len(wall):
        tile = wall.replacement() if table.owed else wall.draw()
        if event.tile != tile and HIDDEN not in (event.tile, tile):
            name, drawn, next_tile = table.name(event.seat), say(event.tile), say(tile)
            message = msg(
                "{name} drew {drawn}, but the next tile of the wall was {due}.",
                name=name,
                drawn=drawn,
                due=next_tile,
            )
            if table.owed:
                message = msg(
                    "{name} drew {drawn}, but the replacement from the far end of the wall "
                    "was {due}.",
                    name=name,
                    drawn=drawn,
                    due=next_tile,
                )
            faults.append(Fault(Code.WRONG_DRAW, event.seat, message))
    return faults
