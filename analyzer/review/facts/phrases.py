"""How the notes say waits, tiles on offer and the worth of a win."""

from collections.abc import Sequence

from analyzer.engine.prose import say, say_all, say_size
from analyzer.engine.state import Act, Offer
from analyzer.engine.table import Table
from analyzer.review.turns import Cut, Turn
from analyzer.review.walking import WinChance
from analyzer.seat import Wait
from parsers.messages import msg, msg_n


def say_waits(waits: Sequence[Wait]) -> str:
    """Such as "3s or 6s (7 tiles left)"."""
    tiles = say_all((wait.tile for wait in waits), either=True)
    if live := sum(wait.unseen for wait in waits):
        return msg_n("{tiles} ({n:,} tile left)", "{tiles} ({n:,} tiles left)", live, tiles=tiles)
    return msg("{tiles} (none left)", tiles=tiles)


def say_offer(chance: WinChance, offer: Offer | None = None) -> str:
    """The chance's own tile, or one that was offered before it."""
    offer = offer or chance.view.table.offers[-1]
    name, tile = chance.view.start.name(offer.seat), say(offer.tile)
    if offer.act is Act.DISCARD:
        return msg("{name}'s {tile}", name=name, tile=tile)
    return (
        msg("the {tile} that {name} set aside", tile=tile, name=name)
        if offer.act is Act.BONUS
        else msg("the {tile} that {name} declared", tile=tile, name=name)
    )


def say_worth(chance: WinChance) -> str:
    """Such as "3,900 points (3 han)"."""
    win = chance.win
    assert win.value is not None
    size = (
        msg("a yakuman")
        if win.value.yakuman
        else say_size(win.value.han, None, chance.view.family.terms)
    )
    return (
        msg_n("{n:,} point ({size})", "{n:,} points ({size})", win.points or 0, size=size)
        if win.exact
        else msg_n(
            "at least {n:,} point ({size})",
            "at least {n:,} points ({size})",
            win.points or 0,
            size=size,
        )
    )


def say_threat(table: Table, seat: int) -> str:
    name, player = table.name(seat), table.players[seat]
    if player.riichi:
        return msg("{name}'s riichi", name=name)
    return msg_n("{name}'s {n:,} meld", "{name}'s {n:,} melds", len(player.melds), name=name)


def say_dodge(turn: Turn, other: Cut) -> str:
    """Why the other discard was rightly left alone; empty if safety was not the reason."""
    seat, view = turn.threat_from(other.tile), turn.view
    if seat is None or not view.rules.has_furiten or not view.is_safe(seat, turn.discard.tile):
        return ""
    threat = say_threat(turn.view.table, seat)
    return msg(
        "But {tile} was safe against {threat}, and {other_tile} was not.",
        tile=say(turn.discard.tile),
        threat=threat,
        other_tile=say(other.tile),
    )
