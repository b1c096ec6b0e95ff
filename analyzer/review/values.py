"""What each wait of a ready riichi hand is worth."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from analyzer.hands.winning import Circumstance, WinningHand
from analyzer.review.results import Wait
from analyzer.review.view import View
from analyzer.riichi.payments import hand_points
from analyzer.riichi.scoring import score
from analyzer.riichi.wins import meets_minimum
from parsers.model.rules import RiichiRules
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


@lru_cache(maxsize=4096)
def worth(rules: RiichiRules, honba: int, hand: WinningHand) -> tuple[int, int | None]:
    """Han and points, or no points if the hand may not win. A ready hand is asked every turn."""
    value = score(hand, rules)
    if value is None or not value.legal or not meets_minimum(rules, honba, value):
        return 0, None
    return value.han, hand_points(rules, value.unit, hand.seat_wind == 0, hand.self_drawn)
