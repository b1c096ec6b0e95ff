"""One riichi hand, as the calculator and the score pad take it."""

from collections.abc import Callable, Iterator

from analyzer.engine.scorer import HandError, Scored, Scorer, Size
from analyzer.hands.winning import Circumstance, Value, WinningHand
from analyzer.riichi import payments
from analyzer.riichi.claimed import FU_MATTERS_BELOW, FU_VALUES, is_possible
from analyzer.riichi.scoring import score, value_of
from parsers.messages import msg
from parsers.model.events import MeldKind
from parsers.model.patterns import YAKUMAN_HAN
from parsers.model.rules import RiichiRules
from parsers.model.tiles import KIND, MAN, NAMES, RED_FIVES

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
        if han == 1 and 0 < self.rules.two_han_from_honba <= honba:
            yield msg("with {honba} honba, these rules ask for two han", honba=honba)
        if liable and payments.needs_its_patterns(self.rules, han):
            yield msg("enter the tiles: they decide how much the liable player pays")

    def may_be_liable(self, han: int) -> bool:
        return bool(self.rules.liability) and han >= YAKUMAN_HAN
