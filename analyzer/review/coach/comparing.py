"""How two discards from one hand differ, in the figures that a player can check."""

from collections.abc import Sequence

from msgspec.structs import replace

from analyzer.review.coach.grid import DEPTH
from analyzer.review.results import Option
from analyzer.seat import SeatView
from parsers.model.tiles import KIND, Tile

NEAR_THE_BEST = 0.25  # of its preference
_SAME_RISK = 0.005
_DEPTH = DEPTH.clip(max=3).tolist()


def points(option: Option) -> float:
    """What a ready hand wins from a discard, on average over the tiles left, riichi if it may."""
    total = sum(wait.unseen * (wait.riichi_ron or wait.ron or 0) for wait in option.waits)
    return total / max(option.acceptance, 1)


def are_twins(view: SeatView, one: Option, other: Option) -> bool:
    """Nothing that a player could name tells them apart, so they must get the same mark."""
    return (
        one.acceptance == other.acceptance
        and (one.shanten, one.furiten) == (other.shanten, other.furiten)
        and _have_one_role(view, one.tile, other.tile)
        and abs(one.risk - other.risk) < _SAME_RISK
        and points(one) == points(other)
    )


def marked_good(view: SeatView, options: Sequence[Option]) -> tuple[Option, ...]:
    """Good are those that are about as well liked as the first, and their twins."""
    least = options[0].preference * NEAR_THE_BEST
    liked = [option for option in options if option.preference >= least]
    widths = {option.acceptance for option in liked}  # most options are ruled out by this alone

    def is_good(option: Option) -> bool:
        return option.preference >= least or any(are_twins(view, option, one) for one in liked)

    return tuple(
        [replace(o, good=True) if o.acceptance in widths and is_good(o) else o for o in options]
    )


def _have_one_role(view: SeatView, one: Tile, other: Tile) -> bool:
    first, second, held = KIND[one], KIND[other], view.counts
    return (
        _DEPTH[first] == _DEPTH[second]
        and (not held or held[first] == held[second])
        and view.dora_in([one]) == view.dora_in([other])
        and len({kind in view.value_kinds(view.seat) for kind in (first, second)}) == 1
    )
