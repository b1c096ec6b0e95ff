"""From a typed hand to its value and payments."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from analyzer.calculator.possible import check_possible, remarks
from analyzer.calculator.remedies import remedies
from analyzer.calculator.typed_input import read_flags, read_meld, read_wind
from analyzer.engine.family import Family
from analyzer.engine.prose import say, say_all
from analyzer.engine.scorer import HandError
from analyzer.hands.shanten import shanten
from analyzer.hands.shapes import (
    SpecialShapes,
    count_kinds,
    is_complete,
    is_seven_pairs,
    waits,
)
from analyzer.hands.winning import Circumstance, Value, WinningHand
from analyzer.replaying import family_for
from parsers.messages import msg
from parsers.model.events import Points
from parsers.model.rules import Rules
from parsers.model.rules.presets import TENHOU
from parsers.model.tiles import KIND, NORTH, WIND_NAMES, Tiles, parse_tile, parse_tiles, sort_tiles

_EAST, _SOUTH, _WEST = 0, 1, 2
_MOST_HONBA = 99


class Calculation(Struct, frozen=True, kw_only=True):
    """A scored hand. Seats are winds here, from 0 for East."""

    rules: Rules
    hand: WinningHand
    source: int  # the winner's own wind for a self-draw
    value: Value | None  # None if the tiles are no winning shape
    refusal: str = ""  # why it is no legal win
    points: int = 0  # without honba
    deltas: Points
    honba: int = 0
    liable: int | None = None
    remarks: tuple[str, ...] = ()

    @property
    def legal(self) -> bool:
        return not self.refusal

    def as_dict(self) -> dict[str, object]:
        """What `paifu score --json` prints."""
        value = self.value
        items = value.patterns if value else ()
        size = {self.rules.unit: value and value.han}
        if self.rules.has_fu:
            size["fu"] = value and value.fu
        return {
            "legal": self.legal,
            **size,
            "points": self.points,
            "patterns": sorted(item.id for item in items),
            "deltas": {WIND_NAMES[wind][0]: delta for wind, delta in enumerate(self.deltas)},
            "limit": (value and value.limit) or None,
            "items": [item._asdict() for item in items],
            "fu_items": [item._asdict() for item in value.fu_items] if value else [],
            "liable": None if self.liable is None else WIND_NAMES[self.liable][0],
            "refusal": self.refusal or None,
            "remarks": list(self.remarks),
            "rules": self.rules.preset,
        }


def calculate(
    tiles: str,
    win: str,
    *,
    rules: Rules = TENHOU,
    self_drawn: bool = False,
    discarder: str | None = None,
    seat_wind: str | None = None,
    round_wind: str = "E",
    melds: Sequence[str] = (),
    flowers: str = "",
    dora: str = "",
    ura: str = "",
    norths: int = 0,
    honba: int = 0,
    flags: Sequence[str] = (),
    liable: str | None = None,
    river: str = "",
) -> Calculation:
    """Score a hand in tile notation. `tiles` leaves out the winning tile and the declared sets.

    Winds are E, S, W or N, a meld is like "pung:555z", and `dora` and `ura` are indicators.
    `river` is the winner's own discards, for furiten.
    Unless said or implied by `flags`, South wins on a discard by the player on its left;
    if South is named as the discarder, West wins.
    A hand that cannot occur raises a `PaifuError`; one that does not win is a result.

    >>> calculate("23567m123p34555s", "4m", flags=["riichi"]).points
    2000
    """
    _check_extras(rules, flowers, dora, ura, norths, honba)
    circumstances = read_flags(flags)
    seat = _usual_seat(circumstances, discarder) if seat_wind is None else _seat(seat_wind, rules)
    source = _source(seat, self_drawn, discarder, circumstances, rules)
    hand = WinningHand(
        concealed=sort_tiles(parse_tiles(tiles)),
        tile=parse_tile(win),
        self_drawn=source == seat,
        seat_wind=seat,
        round_wind=read_wind(round_wind),
        melds=tuple(map(read_meld, melds)),
        bonus=sort_tiles(parse_tiles(flowers)) + (NORTH,) * norths,
        indicators=parse_tiles(dora),
        ura=parse_tiles(ura),
        circumstances=circumstances,
    )
    family = family_for(rules)
    check_possible(hand, source, family.scorer)
    payer = None if liable is None else _seat(liable, rules)
    if payer == seat:
        raise HandError(msg("the winner cannot be the liable player"))
    unpaid = Calculation(
        rules=rules,
        hand=hand,
        source=source,
        value=None,
        deltas=(0,) * rules.seats,
        honba=honba,
        remarks=tuple(remarks(hand, family)),
    )
    if (scored := family.scorer.score(hand, source, honba, payer)) is None:
        return replace(unpaid, refusal=_no_shape(hand, family.shapes))
    if refusal := _furiten(hand, parse_tiles(river), family):
        return replace(unpaid, value=scored.value, refusal=refusal)
    instead = remedies(family, hand, scored.value, honba) if scored.refusal else ()
    return replace(
        unpaid,
        value=scored.value,
        refusal=scored.refusal,
        points=scored.points,
        deltas=scored.deltas or unpaid.deltas,
        liable=scored.liable,
        remarks=(*instead, *unpaid.remarks, *scored.remarks),
    )


def _check_extras(rules: Rules, flowers: str, dora: str, ura: str, norths: int, honba: int) -> None:
    if flowers.strip() and not rules.has_flowers:
        raise HandError(
            msg(
                "the {preset} rules have no flowers: that takes a Hong Kong rule set, such as "
                "nine-dragons",
                preset=rules.preset,
            )
        )
    foreign = {} if rules.has_dora else {msg("dora"): dora.strip(), msg("ura dora"): ura.strip()}
    for what, given in (foreign | {msg("honba"): honba and not rules.has_honba}).items():
        if given:
            raise HandError(
                msg(
                    "the {preset} rules have no {what}: that takes a riichi rule set, such as "
                    "tenhou",
                    preset=rules.preset,
                    what=what,
                )
            )
    if norths and rules.seats != 3:
        raise HandError(msg("Norths are set aside only with three players, as under tenhou-sanma"))
    if not 0 <= norths <= 4:
        raise HandError(msg("a player can set aside 0 to 4 Norths, not {norths}", norths=norths))
    if not 0 <= honba <= _MOST_HONBA:
        raise HandError(
            msg("honba go from 0 to {most_honba}, not {honba}", most_honba=_MOST_HONBA, honba=honba)
        )


def _usual_seat(circumstances: frozenset[Circumstance], discarder: str | None) -> int:
    if Circumstance.HEAVENLY in circumstances:
        return _EAST
    return _WEST if discarder is not None and read_wind(discarder) == _SOUTH else _SOUTH


def _seat(text: str, rules: Rules) -> int:
    if (wind := read_wind(text)) >= rules.seats:
        raise HandError(msg("with three players nobody sits North"))
    return wind


def _source(
    seat: int,
    self_drawn: bool,
    discarder: str | None,
    circumstances: frozenset[Circumstance],
    rules: Rules,
) -> int:
    if discarder is None:
        if self_drawn or circumstances & family_for(rules).scorer.self_drawn_only:
            return seat
        earthly = Circumstance.EARTHLY in circumstances and seat != _EAST
        return _EAST if earthly else (seat - 1) % rules.seats
    if self_drawn:
        raise HandError(msg("a win is either self-drawn or from another player, not both"))
    if (source := _seat(discarder, rules)) == seat:
        raise HandError(
            msg(
                "the winner sits {wind}, and cannot win on their own discard", wind=WIND_NAMES[seat]
            )
        )
    return source


def _furiten(hand: WinningHand, river: Tiles, family: Family) -> str:
    needed = waits(count_kinds(hand.concealed), family.shapes)
    causes = [tile for tile in river if KIND[tile] in needed]
    if hand.self_drawn or not (causes and family.rules.has_furiten):
        return ""
    return msg(
        "Furiten: you discarded {tile}, one of your waits, so only a tsumo wins.",
        tile=say(causes[0]),
    )


def _no_shape(hand: WinningHand, shapes: SpecialShapes) -> str:
    counts = count_kinds((*hand.concealed, hand.tile))
    if is_complete(counts):
        if is_seven_pairs(counts):
            return msg("Seven pairs is no winning shape under these rules.")
        return msg("Thirteen orphans is no winning shape under these rules.")
    if needed := waits(count_kinds(hand.concealed), shapes):
        return msg(
            "The tiles make no winning shape. The hand waits on {tiles}.",
            tiles=say_all(needed, either=True),
        )
    return msg(
        "The tiles make no winning shape. Without the winning tile, the hand is {away} from ready.",
        away=shanten(count_kinds(hand.concealed), shapes),
    )
