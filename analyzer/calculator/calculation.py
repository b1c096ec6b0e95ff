"""From a typed hand to its value and payments."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from analyzer.calculator.possible import check_possible, remarks, self_drawn_only
from analyzer.calculator.typed_input import HandError, read_flags, read_meld, read_wind
from analyzer.engine.prose import say_all
from analyzer.hands.shapes import (
    ALL_SHAPES,
    SpecialShapes,
    count_kinds,
    is_complete,
    is_seven_pairs,
    waits,
)
from analyzer.hands.winning import Circumstance, Value, WinningHand
from analyzer.hong_kong import payments as hong_kong_payments
from analyzer.hong_kong import scoring as hong_kong
from analyzer.replaying import family_for
from analyzer.riichi import payments as riichi_payments
from analyzer.riichi import scoring as riichi
from parsers.model.events import Points
from parsers.model.rules import HongKongRules, RiichiRules, Rules
from parsers.model.rules.presets import TENHOU
from parsers.model.tiles import NORTH, WIND_NAMES, parse_tile, parse_tiles, sort_tiles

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
        if isinstance(self.rules, RiichiRules):
            size: dict[str, object] = {"han": value and value.han, "fu": value and value.fu}
        else:
            size = {"fan": value and value.han}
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
) -> Calculation:
    """Score a hand in tile notation. `tiles` leaves out the winning tile and the declared sets.

    Winds are E, S, W or N, a meld is like "pung:555z", and `dora` and `ura` are indicators.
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
    check_possible(hand, source, rules)
    payer = None if liable is None else _seat(liable, rules)
    if payer == seat:
        raise HandError("the winner cannot be the liable player")
    unpaid = Calculation(
        rules=rules,
        hand=hand,
        source=source,
        value=None,
        deltas=(0,) * rules.seats,
        honba=honba,
        remarks=tuple(remarks(hand, rules)),
    )
    if isinstance(rules, RiichiRules):
        return _riichi(unpaid, rules, payer)
    return _hong_kong(unpaid, rules, payer)


def _check_extras(rules: Rules, flowers: str, dora: str, ura: str, norths: int, honba: int) -> None:
    if isinstance(rules, RiichiRules):
        foreign: dict[str, object] = {"flowers": flowers.strip()}
        hint = "a Hong Kong rule set, such as nine-dragons"
    else:
        foreign = {"dora": dora.strip(), "ura dora": ura.strip(), "honba": honba}
        hint = "a riichi rule set, such as tenhou"
    for what, given in foreign.items():
        if given:
            raise HandError(f"the {rules.preset} rules have no {what}: that takes {hint}")
    if norths and rules.seats != 3:
        raise HandError("Norths are set aside only with three players, as under tenhou-sanma")
    if not 0 <= norths <= 4:
        raise HandError(f"a player can set aside 0 to 4 Norths, not {norths}")
    if not 0 <= honba <= _MOST_HONBA:
        raise HandError(f"honba go from 0 to {_MOST_HONBA}, not {honba}")


def _usual_seat(circumstances: frozenset[Circumstance], discarder: str | None) -> int:
    if Circumstance.HEAVENLY in circumstances:
        return _EAST
    return _WEST if discarder is not None and read_wind(discarder) == _SOUTH else _SOUTH


def _seat(text: str, rules: Rules) -> int:
    if (wind := read_wind(text)) >= rules.seats:
        raise HandError("with three players nobody sits North")
    return wind


def _source(
    seat: int,
    self_drawn: bool,
    discarder: str | None,
    circumstances: frozenset[Circumstance],
    rules: Rules,
) -> int:
    if discarder is None:
        if self_drawn or circumstances & self_drawn_only(rules):
            return seat
        earthly = Circumstance.EARTHLY in circumstances and seat != _EAST
        return _EAST if earthly else (seat - 1) % rules.seats
    if self_drawn:
        raise HandError("a win is either self-drawn or from another player, not both")
    if (source := _seat(discarder, rules)) == seat:
        raise HandError(f"the winner sits {WIND_NAMES[seat]}, and cannot win on their own discard")
    return source


def _riichi(unpaid: Calculation, rules: RiichiRules, liable: int | None) -> Calculation:
    hand = unpaid.hand
    value = riichi.score(hand, rules)
    if value is None:
        return replace(unpaid, refusal=_no_shape(hand, ALL_SHAPES))
    if not value.legal:
        refusal = "The hand is complete but has no yaku; dora alone do not count."
        return replace(unpaid, value=value, refusal=refusal)
    if not family_for(rules).may_win(value, unpaid.honba):
        refusal = f"With {unpaid.honba} honba, these rules ask for two han of yaku."
        return replace(unpaid, value=value, refusal=refusal)
    liability = None
    if liable is not None:
        fed = next((item for item in value.patterns if item.id in rules.liability), None)
        if fed is None:
            raise HandError(f"under the {rules.preset} rules nobody is liable for this hand")
        liability = riichi_payments.liability_for(rules, value, fed, liable)
    seat = hand.seat_wind
    return replace(
        unpaid,
        value=value,
        points=riichi_payments.hand_points(rules, value.unit, seat == _EAST, hand.self_drawn),
        deltas=riichi_payments.win_payment(
            rules, value.unit, seat, unpaid.source, _EAST, unpaid.honba, liability
        ),
        liable=liable,
    )


def _hong_kong(unpaid: Calculation, rules: HongKongRules, liable: int | None) -> Calculation:
    hand, source = unpaid.hand, unpaid.source
    flowers = hong_kong.flower_win(hand.bonus, rules) if hand.self_drawn else None
    value = hong_kong.best([hong_kong.score(hand, rules), flowers])
    if value is None:
        return replace(unpaid, refusal=_no_shape(hand, hong_kong.special_shapes(rules)))
    if not value.legal:
        aside = "" if rules.flowers_count_to_minimum else ", not counting the fan for flowers"
        refusal = f"The hand is complete but below the minimum of {rules.minimum_fan} fan{aside}."
        return replace(unpaid, value=value, refusal=refusal)
    notes = unpaid.remarks
    found = None if hand.self_drawn else hong_kong_payments.liable_for_discard(hand, rules, source)
    if found and liable is None:
        liable, reason = found.seat, hong_kong_payments.LIABILITY_REASONS[found.rule]
        notes += (f"{WIND_NAMES[liable]} {reason}, and pays for everyone.",)
    robbed = Circumstance.ROBBING_KONG in hand.circumstances
    deltas = hong_kong_payments.win_payments(
        value.unit, rules, hand.seat_wind, source, robbed=robbed, liable=liable
    )
    points = deltas[hand.seat_wind]
    return replace(unpaid, value=value, points=points, deltas=deltas, liable=liable, remarks=notes)


def _no_shape(hand: WinningHand, shapes: SpecialShapes) -> str:
    counts = count_kinds((*hand.concealed, hand.tile))
    if is_complete(counts):
        shape = "Seven pairs" if is_seven_pairs(counts) else "Thirteen orphans"
        return f"{shape} is no winning shape under these rules."
    needed = waits(count_kinds(hand.concealed), shapes)
    hint = f" The hand waits on {say_all(needed, 'or')}." if needed else ""
    return f"The tiles make no winning shape.{hint}"
