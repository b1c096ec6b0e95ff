"""One riichi hand, as the calculator and the score pad take it."""

from collections.abc import Callable, Iterator

from analyzer.engine.prose import limit_name
from analyzer.engine.scorer import HandError, Scored, Scorer, Size
from analyzer.hands.winning import Circumstance, Value, WinningHand
from analyzer.riichi import payments
from analyzer.riichi.claimed import FU_MATTERS_BELOW, FU_VALUES, is_possible
from analyzer.riichi.scoring import score, value_of
from analyzer.riichi.scoring.scorer import scored_shape
from analyzer.riichi.scoring.win import Win
from parsers.messages import joined, msg
from parsers.model.events import MeldKind
from parsers.model.patterns import YAKUMAN_HAN
from parsers.model.rules import RiichiRules
from parsers.model.tiles import KIND, MAN, NAMES, RED_FIVES, Kind

_DECLARED = {Circumstance.RIICHI, Circumstance.DOUBLE_RIICHI}
_FOREIGN = {Circumstance.FLOWER_REPLACEMENT, Circumstance.DOUBLE_KONG}
_MOST_FU = 110  # as on printed tables; the tile picker scores the rare hand with more
_MOST_YAKUMAN = 3


class RiichiScorer(Scorer):
    self_drawn_only = Scorer.self_drawn_only | {Circumstance.EARTHLY}

    def __init__(self, rules: RiichiRules, may_win: Callable[[Value, int], bool]) -> None:
        self.rules, self._may_win = rules, may_win

    def faults(self, hand: WinningHand, source: int) -> Iterator[str]:
        flags, rules = hand.circumstances, self.rules
        for flag in sorted(flags & _FOREIGN):
            yield msg(
                "{flag} belongs to Hong Kong mahjong, and {preset} is a riichi rule set",
                flag=flag,
                preset=rules.preset,
            )
        if flags & _DECLARED and any(m.kind is not MeldKind.CONCEALED_KONG for m in hand.melds):
            yield msg("riichi needs a closed hand, and this one has a called set")
        if Circumstance.IPPATSU in flags and not flags & _DECLARED:
            yield msg("ippatsu needs riichi")
        if {Circumstance.IPPATSU, Circumstance.KONG_REPLACEMENT} <= flags:
            yield msg("a kan ends ippatsu, so a win on its replacement tile cannot have it")
        if Circumstance.KONG_REPLACEMENT in flags and not (hand.kongs or hand.bonus):
            yield msg("a win on a replacement tile needs a kan among the declared sets")
        if max(len(hand.indicators), len(hand.ura)) > 5:
            yield msg("there are at most 5 dora indicators, and 5 ura dora indicators")
        if rules.seats == 3:
            if any(MAN < KIND[tile] < MAN + 8 for tile in hand.in_sight):
                yield msg("three players play without 2m to 8m")
            if any(meld.kind is MeldKind.CHOW for meld in hand.melds):
                yield msg("three players cannot call chii")

    def remarks(self, hand: WinningHand) -> Iterator[str]:
        if hand.ura and not _DECLARED & hand.circumstances:
            yield msg("Ura dora count only after riichi.")
        preset = self.rules.preset
        for red, copies in zip(RED_FIVES, self.rules.red_fives, strict=True):
            if hand.in_sight.count(red) > copies:
                yield (
                    msg(
                        "The {preset} rules play with {copies} red {tile}.",
                        preset=preset,
                        copies=copies,
                        tile=NAMES[KIND[red]],
                    )
                    if copies
                    else msg(
                        "The {preset} rules play with no red {tile}.",
                        preset=preset,
                        tile=NAMES[KIND[red]],
                    )
                )

    def score(
        self, hand: WinningHand, source: int, honba: int, liable: int | None
    ) -> Scored | None:
        rules, seat = self.rules, hand.seat_wind
        if (value := score(hand, rules)) is None:
            return None
        if not value.legal:
            return Scored(
                value, msg("The hand is complete but has no yaku; dora alone do not count.")
            )
        if not self._may_win(value, honba):
            return Scored(
                value, msg("With {honba} honba, these rules ask for two han of yaku.", honba=honba)
            )
        liability = None
        if liable is not None:
            fed = next((item for item in value.patterns if item.id in rules.liability), None)
            if fed is None:
                raise HandError(
                    msg(
                        "under the {preset} rules nobody is liable for this hand",
                        preset=rules.preset,
                    )
                )
            liability = payments.liability_for(rules, value, fed, liable)
        points = payments.hand_points(rules, value.unit, seat == 0, hand.self_drawn)
        deltas = payments.win_payment(rules, value.unit, seat, source, 0, honba, liability)
        return Scored(value, points=points, deltas=deltas, liable=liable)

    def sets(self, hand: WinningHand, value: Value) -> list[tuple[Kind, ...]]:
        shape = scored_shape(win := Win(hand, self.rules), value)
        return win.groups(shape) if shape else super().sets(hand, value)

    def steps(self, hand: WinningHand, value: Value, honba: int) -> Iterator[str]:
        yield _basic_points(value)
        rules, seat = self.rules, hand.seat_wind
        source = seat if hand.self_drawn else (seat + 1) % rules.seats
        paid = [-points for points in payments.win_payment(rules, value.unit, seat, source, 0)]
        if not hand.self_drawn:
            yield (
                msg(
                    "The discarder pays the dealer 6 times that, rounded up to 100: {points:,}.",
                    points=paid[source],
                )
                if seat == 0
                else msg(
                    "The discarder pays 4 times that, rounded up to 100: {points:,}.",
                    points=paid[source],
                )
            )
        elif seat == 0:
            yield msg(
                "Everybody pays the dealer twice that, rounded up to 100: {each:,}.", each=paid[1]
            )
        else:
            yield msg(
                "The dealer pays twice that and the others once, rounded up to 100: {dealer:,} and "
                "{other:,}.",
                dealer=paid[0],
                other=max(paid[1:]),
            )
        if hand.self_drawn and rules.seats == 3 and not rules.tsumo_loss:
            yield msg("That includes half each of what a fourth player would pay.")
        if more := honba * rules.honba_points * (rules.seats - 1):
            yield msg("With {honba} honba, the winner gets {more:,} more.", honba=honba, more=more)

    def circumstances(self, self_drawn: bool) -> set[Circumstance]:
        return (
            set(Circumstance) - _FOREIGN - (set() if self.rules.renhou else {Circumstance.RENHOU})
        )

    def sizes(self, self_drawn: bool) -> dict[Size, Value]:
        rules = self.rules
        found = {
            Size(han, fu): value_of(han, fu, rules)
            for han in range(1, FU_MATTERS_BELOW)
            for fu in FU_VALUES
            if fu <= _MOST_FU and is_possible(han, fu, self_drawn)
        }
        if self_drawn:
            del found[Size(1, _MOST_FU)]  # the sets that give so much fu would add a yaku
        limits = [value_of(han, 30, rules) for han in range(FU_MATTERS_BELOW, YAKUMAN_HAN)]
        limits += [value_of(0, 30, rules, times + 1) for times in range(_MOST_YAKUMAN)]
        return found | {Size(value.han): value for value in limits}

    def size_faults(self, han: int, honba: int, liable: bool) -> Iterator[str]:
        if 0 < han < (least := self.rules.least_han(honba)):
            yield msg(
                "with {honba} honba, these rules ask for {least} han", honba=honba, least=least
            )
        if liable and payments.needs_its_patterns(self.rules, han):
            yield msg("enter the tiles: they decide how much the liable player pays")

    def may_be_liable(self, han: int) -> bool:
        return bool(self.rules.liability) and han >= YAKUMAN_HAN


def _basic_points(value: Value) -> str:
    given = {"han": value.han, "fu": value.fu, "unit": value.unit, "limit": limit_name(value)}
    if value.yakuman:
        return msg("{limit} is {unit:,} basic points.", **given)
    if value.han >= FU_MATTERS_BELOW:
        return msg("{limit}, for {han} han, is {unit:,} basic points whatever the fu.", **given)
    given |= {"times": value.han + 2, "plain": (value.fu or 0) << value.han + 2}
    doubled = msg(
        "Double the {fu} fu {times} times, which is the han plus 2: {plain:,} basic points.",
        **given,
    )
    capped = msg("That counts as mangan: {unit:,}.", unit=value.unit)
    return joined((doubled, capped if value.limit else ""))
