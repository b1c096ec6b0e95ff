"""A club player's rules of thumb for how dangerous a discard is."""

from collections.abc import Sequence

from analyzer.engine.state import DISCARD
from analyzer.hands.sets import suits_of, suji_of
from analyzer.hands.shanten import mask_of
from analyzer.seat import SeatView
from parsers.model.tiles import HONOURS, KIND, Kind, Tile

# Roughly the percent of ready hands that wait on a tile.
_HONOUR_BY_UNSEEN = (0, 1, 3, 6, 6)
_BY_NUMBER = (6, 8, 9, 12, 12, 12, 9, 8, 6)
_SUJI_BY_NUMBER = (2, 4, 5, 3, 3, 3, 5, 4, 2)


def danger(view: SeatView, threats: Sequence[int], tile: Tile) -> int:
    judge = _with_furiten if view.rules.has_furiten else _without_furiten
    return sum(judge(view, seat, KIND[tile]) for seat in threats)


def _with_furiten(view: SeatView, seat: int, kind: Kind) -> int:
    """Genbutsu are safe, and suji safer than the rest. A bot minds only discards, and a riichi."""
    gone = view.gone_by(seat) if view.players[seat].riichi else ()
    safe = view.discarded[seat] | mask_of(offer.tile for offer in gone if offer.act is DISCARD)
    if safe >> kind & 1:
        return 0
    if kind >= HONOURS:
        return _HONOUR_BY_UNSEEN[view.unseen[kind]]
    return (_SUJI_BY_NUMBER if all(safe >> other & 1 for other in suji_of(kind)) else _BY_NUMBER)[
        kind % 9
    ]


def _without_furiten(view: SeatView, seat: int, kind: Kind) -> int:
    """No tile is sure to pass, but open sets of one suit show which suit to hold back."""
    if kind >= HONOURS:
        return _HONOUR_BY_UNSEEN[view.unseen[kind]]
    suits = suits_of(view.players[seat].melds)
    if len(suits) == 1 and kind // 9 not in suits:
        return 1
    return 2 if view.discarded[seat] >> kind & 1 else _BY_NUMBER[kind % 9]
