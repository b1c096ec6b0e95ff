"""How the notes say waits, tiles on offer and the worth of a win."""

from collections.abc import Sequence

from analyzer.engine.prose import counted, say, say_all
from analyzer.engine.state import Act, Offer
from analyzer.engine.table import Table
from analyzer.review.turns import Cut, Turn
from analyzer.review.walking import WinChance
from analyzer.seat import Wait


def say_waits(waits: Sequence[Wait]) -> str:
    """Such as "3s or 6s (7 tiles left)"."""
    live = sum(wait.unseen for wait in waits)
    left = f"{counted(live, 'tile')} left" if live else "none left"
    return f"{say_all((wait.tile for wait in waits), 'or')} ({left})"


def say_offer(chance: WinChance, offer: Offer | None = None) -> str:
    """The chance's own tile, or one that was offered before it."""
    offer = offer or chance.view.table.offers[-1]
    name, tile = chance.view.start.name(offer.seat), say(offer.tile)
    if offer.act is Act.DISCARD:
        return f"{name}'s {tile}"
    return f"the {tile} that {name} {'set aside' if offer.act is Act.BONUS else 'declared'}"


def say_worth(chance: WinChance) -> str:
    """Such as "3,900 points (3 han)"."""
    win = chance.win
    assert win.value is not None
    size = "a yakuman" if win.value.yakuman else f"{win.value.han} {chance.view.family.han_word}"
    return f"{'' if win.exact else 'at least '}{counted(win.points or 0, 'point')} ({size})"


def say_threat(table: Table, seat: int) -> str:
    player = table.players[seat]
    return f"{table.name(seat)}'s {'riichi' if player.riichi else f'{len(player.melds)} melds'}"


def say_dodge(turn: Turn, other: Cut) -> str:
    """Why the other discard was rightly left alone; empty if safety was not the reason."""
    seat, view = turn.threat_from(other.tile), turn.view
    if seat is None or not view.rules.has_furiten or not view.is_safe(seat, turn.discard.tile):
        return ""
    threat = say_threat(turn.view.table, seat)
    return f"But {say(turn.discard.tile)} was safe against {threat}, and {say(other.tile)} was not."
