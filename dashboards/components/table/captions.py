"""One event in words: who, what they did, with which tiles, and what they called out."""

from typing import NamedTuple, assert_never

from analyzer.engine.terms import Terms
from dashboards.components.table.labels import DRAWS
from parsers.messages import msg
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    Event,
    Indicator,
    LostClaim,
    MeldKind,
    NoWin,
    Penalty,
    PenaltyKind,
    Win,
)
from parsers.model.tiles import NAMES, format_tiles, sort_tiles


class Caption(NamedTuple):
    act: str
    seat: int | None
    text: str
    tiles: str = ""
    shout: str = ""


_SLOTS = {"name": "{name}", "tiles": "{tiles}"}  # the browser draws these into the sentence


def caption(event: Event, terms: Terms) -> Caption:
    labels, kong = terms.labels, terms.labels[MeldKind.KONG]
    match event:
        case Deal():
            return Caption("deal", None, msg("The tiles are dealt"))
        case Draw(seat, tile):
            return Caption("draw", seat, msg("{name} draws {tiles}", **_SLOTS), NAMES[tile])
        case Discard(seat, tile, riichi=True):
            text = msg("{name} declares riichi with {tiles}", **_SLOTS)
            return Caption("discard", seat, text, NAMES[tile], msg("Riichi"))
        case Discard(seat, tile):
            return Caption("discard", seat, msg("{name} discards {tiles}", **_SLOTS), NAMES[tile])
        case Call(seat, kind, tile, own):
            text = msg("{name} calls {set} {tiles}", set=terms.melds[kind], **_SLOTS)
            return Caption("call", seat, text, format_tiles(sort_tiles((tile, *own))), labels[kind])
        case ConcealedKong(seat, held):
            word = terms.melds[MeldKind.KONG]
            text = msg("{name} makes a concealed {set} {tiles}", set=word, **_SLOTS)
            return Caption("call", seat, text, format_tiles(held[:1]), kong)
        case AddedKong(seat, tile):
            text = msg("{name} adds to a {set} {tiles}", set=terms.melds[MeldKind.PUNG], **_SLOTS)
            return Caption("call", seat, text, NAMES[tile], kong)
        case Bonus(seat, tile):
            text = msg("{name} sets aside {tiles}", **_SLOTS)
            return Caption("bonus", seat, text, NAMES[tile], labels["bonus"])
        case Indicator(tile):
            text = msg("A new dora indicator {tiles}", **_SLOTS)
            return Caption("indicator", None, text, NAMES[tile])
        case LostClaim(seat, claim):
            text = msg("{name} claims the tile to win, but does not get it", **_SLOTS)
            if claim:
                text = msg(
                    "{name} claims the tile for a {set}, but does not get it",
                    set=terms.melds[claim],
                    **_SLOTS,
                )
            return Caption("claim", seat, text)
        case Win(seat, source):
            shout = labels["tsumo" if seat == source else "ron"]
            return Caption("win", seat, msg("{name} declares a win", **_SLOTS), shout=shout)
        case NoWin(reason):
            return Caption("end", None, DRAWS[reason] if reason else msg("The hand is drawn"))
        case Penalty(seat, PenaltyKind.DEAD_HAND):
            text = msg("{name} has a dead hand", **_SLOTS)
            return Caption("penalty", seat, text, shout=msg("Dead hand"))
        case Penalty(seat):
            text = msg("{name} is penalised", **_SLOTS)
            return Caption("penalty", seat, text, shout=labels["penalty"])
        case _:
            assert_never(event)
