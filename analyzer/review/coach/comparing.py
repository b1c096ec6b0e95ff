"""How two discards from one hand differ, in the figures that a player can check."""

from collections.abc import Sequence

from msgspec.structs import replace

from analyzer.review.coach.grid import DEPTH
from analyzer.review.results import Option
from analyzer.seat import SeatView
from parsers.model.tiles import KIND

NEAR_THE_BEST = 0.25  # of its preference
_SAME_RISK = 0.005


def points(option: Option) -> float:
    """What a ready hand wins from a discard, on average over the tiles left, riichi if it may."""
    total = sum(wait.unseen * (wait.riichi_ron or wait.ron or 0) for wait in option.waits)
    return total / max(option.acceptance, 1)


def are_twins(view: SeatView, one: Option, other: Option) -> bool:
    """Nothing that a player could name tells them apart, so they must get the same mark."""
    return (
        (one.shanten, one.acceptance, one.furiten)
        == (other.shanten, other.acceptance, other.furiten)
        and _role(view, one) == _role(view, other)
        and abs(one.risk - other.risk) < _SAME_RISK
        and points(one) == points(other)
    )


def marked_good(view: SeatView, options: Sequence[Option]) -> tuple[Option, ...]:
    """Good are those that are about as well liked as the first, and their twins."""
    liked = [o for o in options if o.preference >= options[0].preference * NEAR_THE_BEST]
    widths = {option.acceptance for option in liked}
    return tuple(
        [
            replace(o, good=True)
            if o.acceptance in widths and any(o is one or are_twins(view, o, one) for one in liked)
            else o
            for o in options
        ]
    )


def _role(view: SeatView, option: Option) -> tuple[int, ...]:
    kind = KIND[option.tile]
    return (
        min(int(DEPTH[kind]), 3),
        view.dora_in([option.tile]),
        kind in view.value_kinds(view.seat),
        sum(KIND[tile] == kind for tile in view.own.tiles),
    )
