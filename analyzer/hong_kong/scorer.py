"""One Hong Kong hand, as the calculator and the score pad take it."""

from collections.abc import Iterator

from analyzer.engine.scorer import Scored, Scorer, Size
from analyzer.hands.shapes import completed_by, count_kinds, groupings
from analyzer.hands.winning import Circumstance, Value, WinningHand
from analyzer.hong_kong import payments
from analyzer.hong_kong.patterns import ways_to_read
from analyzer.hong_kong.scoring import add_up, best, flower_win, score, special_shapes, value_of
from parsers.messages import msg
from parsers.model.rules import HongKongRules
from parsers.model.tiles import FLOWERS, KIND, KINDS, NAMES, RED_FIVES, WIND_NAMES, Kind

_FOREIGN = {
    Circumstance.RIICHI,
    Circumstance.DOUBLE_RIICHI,
    Circumstance.IPPATSU,
    Circumstance.RENHOU,
}


class HongKongScorer(Scorer):
    def __init__(self, rules: HongKongRules) -> None:
        self.rules = rules
        self.robbing_changes_payment = rules.robbed_kong_pays != "discard"

    def faults(self, hand: WinningHand, source: int) -> Iterator[str]:
        flags, rules = hand.circumstances, self.rules
        for flag in sorted(flags & _FOREIGN):
            yield msg(
                "{flag} belongs to riichi mahjong, and {preset} is a Hong Kong rule set",
                flag=flag,
                preset=rules.preset,
            )
        if any(tile in RED_FIVES for tile in hand.held):
            yield msg("Hong Kong mahjong has no red fives: write 5 for 0")
        for tile in hand.bonus:
            if tile not in FLOWERS:
                yield msg("{tile} is no flower: flowers are 1f-4f, seasons 5f-8f", tile=NAMES[tile])
        if hand.bonus and not rules.flowers:
            yield msg("these rules play without flowers")
        if Circumstance.FLOWER_REPLACEMENT in flags and not hand.bonus:
            yield msg("a win on a flower's replacement needs a flower")
        if Circumstance.DOUBLE_KONG in flags and hand.kongs < 2:
            yield msg("double_kong needs two kongs among the declared sets")
        replaced = hand.kongs or (hand.bonus and rules.flower_replacement_scores)
        if Circumstance.KONG_REPLACEMENT in flags and not replaced:
            yield msg("a win on a kong's replacement needs a kong among the declared sets")
        if Circumstance.EARTHLY in flags and source != 0:
            yield msg("an earthly hand wins on East's first discard")

    def score(
        self, hand: WinningHand, source: int, honba: int, liable: int | None
    ) -> Scored | None:
        rules, seat = self.rules, hand.seat_wind
        flowers = flower_win(hand.bonus, rules) if hand.self_drawn else None
        if (value := best([score(hand, rules), flowers])) is None:
            return None
        if not value.legal:
            least = rules.minimum_fan
            return Scored(
                value,
                msg("The hand is complete but below the minimum of {least} fan.", least=least)
                if rules.flowers_count_to_minimum
                else msg(
                    "The hand is complete but below the minimum of {least} fan, not counting the "
                    "fan for flowers.",
                    least=least,
                ),
            )
        remarks = []
        found = None if hand.self_drawn else payments.liable_for_discard(hand, rules, source)
        if found and liable is None:
            liable = found.seat
            remarks.append(payments.why_liable(found.rule, WIND_NAMES[liable]))
        robbed = Circumstance.ROBBING_KONG in hand.circumstances
        deltas = payments.win_payments(
            value.unit, rules, seat, source, robbed=robbed, liable=liable
        )
        return Scored(value, "", deltas[seat], deltas, liable, tuple(remarks))

    def sets(self, hand: WinningHand, value: Value) -> list[tuple[Kind, ...]]:
        ways = [*ways_to_read(hand, self.rules)]
        counts = count_kinds((*hand.concealed, hand.tile)) if ways else [0] * KINDS
        found = zip(groupings(counts, special_shapes(self.rules)), ways, strict=True)
        scored = (groups for groups, patterns in found if add_up((*patterns,), self.rules) == value)
        return completed_by(groups, KIND[hand.tile]) if (groups := next(scored, None)) else []

    def steps(self, hand: WinningHand, value: Value, honba: int) -> Iterator[str]:
        rules, given = self.rules, {"fan": value.han, "unit": value.unit}
        yield (
            msg("The limit is {fan} fan, for which the points table gives {unit:,}.", **given)
            if value.limit
            else msg("For {fan} fan, the points table gives {unit:,}.", **given)
        )
        robbed = Circumstance.ROBBING_KONG in hand.circumstances
        paid = payments.win_payments(
            value.unit, rules, 0, 0 if hand.self_drawn else 1, robbed=robbed
        )
        total = {"total": paid[0], "pays": -paid[1], "others": -paid[-1]}
        if hand.self_drawn:
            yield msg("Self-drawn, everybody pays {pays:,}: {total:,} in all.", **total)
        elif paid[-1]:
            yield msg(
                "The discarder pays double, {pays:,}, and the others {others:,}: {total:,} in all.",
                **total,
            )
        else:
            yield msg("Whoever gave the tile pays for everyone: {total:,}.", **total)

    def circumstances(self, self_drawn: bool) -> set[Circumstance]:
        rules = self.rules
        scoring = {flag for flag in Circumstance if getattr(rules.fan, flag, "off") != "off"}
        scoring.add(Circumstance.ROBBING_KONG)  # it can change who pays, even if worth nothing
        if rules.flowers and rules.flower_replacement_scores:
            scoring.add(Circumstance.FLOWER_REPLACEMENT)
        if not (self_drawn or rules.last_discard_scores):
            scoring.discard(Circumstance.LAST_TILE)
        return scoring

    def sizes(self, self_drawn: bool) -> dict[Size, Value]:
        fans = (value_of(fan, self.rules) for fan in range(self.rules.limit + 1))
        return {Size(value.han): value for value in fans if value.legal}

    def may_be_liable(self, han: int) -> bool:
        return bool(self.rules.liability)
