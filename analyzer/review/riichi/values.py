"""What each wait of a ready riichi hand is worth."""

from collections.abc import Iterable

from msgspec.structs import replace

from analyzer.hands.winning import Circumstance, WinningHand
from analyzer.review.results import Wait
from analyzer.review.riichi.view import View
from analyzer.review.sight import worth
from parsers.model.tiles import Kind, Tile

_RIICHI = frozenset({Circumstance.RIICHI})


def waits_after(view: View, discard: Tile, kinds: Iterable[Kind]) -> tuple[Wait, ...]:
    """The values count the dora in sight, and no luck: no ura dora, ippatsu or red winning tile."""
    concealed = sorted(view.tiles)
    concealed.remove(discard)
    rules, honba, own = view.rules, view.start.honba, view.own
    waits = []
    for kind in kinds:
        hand = WinningHand(
            concealed=tuple(concealed),
            tile=kind,
            self_drawn=False,
            seat_wind=view.start.seat_wind(view.seat),
            round_wind=view.start.wind % 4,
            melds=own.melds,
            bonus=own.bonus,
            indicators=view.indicators,
            circumstances=_RIICHI if own.riichi else frozenset(),
        )
        han, ron = worth(rules, honba, hand)
        tsumo = worth(rules, honba, replace(hand, self_drawn=True))[1]
        declared = None
        if discard in view.riichi_tiles:
            declared = worth(rules, honba, replace(hand, circumstances=_RIICHI))[1]
        unseen = view.unseen[kind]
        waits.append(
            Wait(tile=kind, unseen=unseen, han=han, ron=ron, tsumo=tsumo, riichi_ron=declared)
        )
    return tuple(waits)
