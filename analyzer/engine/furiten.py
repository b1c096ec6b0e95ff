"""Furiten: when a ready hand may not win on another player's tile, and which tile is to blame."""

from enum import StrEnum
from typing import NamedTuple

from analyzer.engine.prose import say
from analyzer.engine.state import Act, Offer
from analyzer.engine.table import Table
from parsers.messages import msg
from parsers.model.tiles import KIND, Kind


class FuritenKind(StrEnum):
    OWN_DISCARD = "own-discard"
    TEMPORARY = "temporary"
    RIICHI = "riichi"
    PASSED_WIN = "passed-win"  # it bars that one tile, until the next draw


class Furiten(NamedTuple):
    kind: FuritenKind
    cause: Offer  # the player's own discard, or the tile that it let go by


def offers_since(table: Table, seat: int, first: int) -> list[Offer]:
    """Those of the others that went by. The tile still on offer has not."""
    offers = table.offers[first : -1 if table.offer else None]
    return [offer for offer in offers if offer.seat != seat and offer.act is not Act.CONCEALED_KONG]


def explain(table: Table, seat: int, state: Furiten, tile: Kind | None = None) -> str:
    """The cause as a clause about the seat. `tile` is the one that it wanted to win on."""
    cause = state.cause
    wait = msg("the same tile") if KIND[cause.tile] == tile else msg("one of its waits")
    wait = msg("another of its waits") if tile not in (None, KIND[cause.tile]) else wait
    if cause.seat == seat:
        turn = sum(discard.event <= cause.event for discard in table.players[seat].river)
        return msg(
            "it had discarded {tile}, {wait}, on turn {turn}",
            tile=say(cause.tile),
            wait=wait,
            turn=turn,
        )
    name, passed = table.name(cause.seat), say(cause.tile)
    if state.kind is FuritenKind.RIICHI:
        return msg(
            "it had let {name}'s {passed}, {wait}, go by after declaring riichi",
            name=name,
            passed=passed,
            wait=wait,
        )
    return msg(
        "it had let {name}'s {passed}, {wait}, go by since its last turn",
        name=name,
        passed=passed,
        wait=wait,
    )
