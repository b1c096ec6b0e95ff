"""Furiten: when a ready hand may not win on another player's tile, and which tile is to blame."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from analyzer.engine.state import Act, Offer
from analyzer.engine.table import Table
from analyzer.engine.words import say
from parsers.model.rules import RiichiRules
from parsers.model.tiles import KIND, Kind


class FuritenKind(StrEnum):
    OWN_DISCARD = "own-discard"
    TEMPORARY = "temporary"
    RIICHI = "riichi"


class Furiten(NamedTuple):
    kind: FuritenKind
    cause: Offer  # the player's own discard, or the tile that it let go by


def furiten(rules: RiichiRules, table: Table, seat: int, waits: Collection[Kind]) -> Furiten | None:
    """Why the seat could not ron on these waits now. The tile still on offer has not gone by."""
    player = table.players[seat]
    for discard in player.river:
        if KIND[discard.tile] in waits:
            after_riichi = player.riichi is not None and discard.event > player.riichi.event
            return Furiten(FuritenKind.RIICHI if after_riichi else FuritenKind.OWN_DISCARD, discard)
    if player.riichi:
        kind, since = FuritenKind.RIICHI, player.offers_at_riichi
    else:
        kind, since = FuritenKind.TEMPORARY, player.offers_at_draw
        if rules.call_ends_furiten:
            since = max(since, player.offers_at_discard)
    for offer in table.offers[since : -1 if table.offer else None]:
        if KIND[offer.tile] in waits and offer.seat != seat and offer.act is not Act.CONCEALED_KONG:
            return Furiten(kind, offer)
    return None


def explain(table: Table, seat: int, state: Furiten, tile: Kind | None = None) -> str:
    """The cause as a clause about the seat. `tile` is the one that it wanted to win on."""
    cause = state.cause
    wait = "the same tile" if KIND[cause.tile] == tile else "one of its waits"
    wait = "another of its waits" if tile not in (None, KIND[cause.tile]) else wait
    if cause.seat == seat:
        turn = sum(discard.event <= cause.event for discard in table.players[seat].river)
        return f"it had discarded {say(cause.tile)}, {wait}, on turn {turn}"
    when = "after declaring riichi" if state.kind is FuritenKind.RIICHI else "since its last turn"
    return f"it had let {table.name(cause.seat)}'s {say(cause.tile)}, {wait}, go by {when}"
