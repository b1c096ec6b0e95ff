"""A hand as it is tapped together, tile by tile, and what there is to tap."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from analyzer.calculator import Calculation, HandError, calculate
from analyzer.engine.state import HAND_SIZE
from analyzer.hands.shapes import count_kinds, waits
from analyzer.hands.winning import Circumstance
from analyzer.replaying import family_for
from parsers.messages import msg
from parsers.model.events import MeldKind
from parsers.model.rules import Rules
from parsers.model.tiles import (
    HONOURS,
    KIND,
    KINDS,
    RED_FIVES,
    WIND_NAMES,
    Kind,
    Tile,
    Tiles,
    parse_tiles,
    sort_tiles,
)

Names = Annotated[tuple[Annotated[str, Meta(max_length=20)], ...], Meta(max_length=14)]


class PickedMeld(Struct, frozen=True):
    kind: MeldKind
    tiles: Names


class Picked(Struct, frozen=True, omit_defaults=True):
    hand: Names = ()  # without the declared sets; the winning tile comes last
    melds: Annotated[tuple[PickedMeld, ...], Meta(max_length=4)] = ()
    flowers: Names = ()
    dora: Names = ()  # indicators
    ura: Names = ()
    norths: int = 0
    flags: Names = ()

    @property
    def missing(self) -> int:
        return HAND_SIZE + 1 - len(self.hand) - 3 * len(self.melds)


def score_picked(
    picked: Picked,
    rules: Rules,
    *,
    seat: int,
    source: int,
    round_wind: int,
    honba: int = 0,
    riichi: bool = False,
    liable: int | None = None,
    river: str = "",
) -> Calculation:
    """Seats are winds here, from 0 for East."""
    if picked.missing > 0 or not picked.hand:
        raise HandError(msg("the hand is still short of tiles"))
    declared = ["riichi"] if riichi and rules.has_riichi else []
    return calculate(
        "".join(picked.hand[:-1]),
        picked.hand[-1],
        rules=rules,
        self_drawn=source == seat,
        discarder=None if source == seat else WIND_NAMES[source],
        seat_wind=WIND_NAMES[seat],
        round_wind=WIND_NAMES[round_wind],
        melds=[f"{meld.kind}:{''.join(meld.tiles)}" for meld in picked.melds],
        flowers="".join(picked.flowers),
        dora="".join(picked.dora),
        ura="".join(picked.ura),
        norths=picked.norths,
        honba=honba,
        flags=[*picked.flags, *declared],
        liable=None if liable is None else WIND_NAMES[liable],
        river=river,
    )


def winning_kinds(picked: Picked, rules: Rules) -> tuple[Kind, ...]:
    """What would complete a hand that is one tile short."""
    tiles = parse_tiles("".join(picked.hand))
    if picked.missing != 1 or any(KIND[tile] >= KINDS for tile in tiles):
        return ()
    counts = count_kinds(tiles)
    return tuple(waits(counts, family_for(rules).shapes)) if max(counts) <= 4 else ()


def tile_supply(rules: Rules) -> Counter[Tile]:
    """The copies of each tile in the set. Red fives are counted apart from plain ones."""
    return Counter(family_for(rules).tiles)


def meld_choices(rules: Rules) -> dict[MeldKind, dict[Kind, list[Tiles]]]:
    """For each kind of set and each lowest tile, the set with no red five, with one, and so on."""
    supply = tile_supply(rules)
    chows: dict[Kind, Tiles] = {k: (k, k + 1, k + 2) for k in range(HONOURS) if k % 9 < 7}
    kongs: dict[Kind, Tiles] = {kind: (kind,) * 4 for kind in range(KINDS)}
    plain: dict[MeldKind, dict[Kind, Tiles]] = {
        MeldKind.CHOW: chows if rules.seats == 4 else {},
        MeldKind.PUNG: {kind: (kind,) * 3 for kind in range(KINDS)},
        MeldKind.KONG: kongs,
        MeldKind.CONCEALED_KONG: kongs,
    }
    return {
        meld: {kind: forms for kind, tiles in sets.items() if (forms := _forms(tiles, supply))}
        for meld, sets in plain.items()
        if sets
    }


def _forms(tiles: Tiles, supply: Counter[Tile]) -> list[Tiles]:
    forms = [list(tiles)]
    for red in RED_FIVES:
        while KIND[red] in forms[-1]:
            forms.append(forms[-1][:])
            forms[-1][forms[-1].index(KIND[red])] = red
    return [sort_tiles(form) for form in forms if Counter(form) <= supply]


def circumstances(rules: Rules, self_drawn: bool) -> list[Circumstance]:
    """Those that can add to a win of this kind under these rules."""
    c, scorer = Circumstance, family_for(rules).scorer
    scoring, drawn = scorer.circumstances(self_drawn), scorer.self_drawn_only | {c.DOUBLE_KONG}
    claimed = {c.ROBBING_KONG, c.RENHOU, c.EARTHLY} - drawn
    return [flag for flag in c if flag in scoring - (claimed if self_drawn else drawn)]
