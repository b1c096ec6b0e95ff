"""Hong Kong mahjong as the engine sees it."""

from collections.abc import Collection, Sequence

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Foul, Sanction
from analyzer.engine.furiten import Furiten
from analyzer.engine.prose import say
from analyzer.engine.results import Outcome, WinResult
from analyzer.engine.state import Position
from analyzer.engine.table import Table
from analyzer.hands.winning import Value, WinningHand
from analyzer.hong_kong import flow, flowers, wins
from analyzer.hong_kong.patterns import flower_sets
from analyzer.hong_kong.payments import false_win_payments, win_payments
from analyzer.hong_kong.scorer import HongKongScorer
from analyzer.hong_kong.scoring import fan_toward_minimum, score, special_shapes, value_of
from analyzer.hong_kong.settlement import pay_win
from analyzer.hong_kong.terms import TERMS
from parsers.messages import msg
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Discard,
    Event,
    Indicator,
    MeldKind,
    NoWin,
    PenaltyKind,
    Points,
    Win,
)
from parsers.model.rules import HongKongRules
from parsers.model.tiles import FLOWERS, KINDS, Kind, Tile, Tiles

_USUAL_FAN = 3


def tile_set(rules: HongKongRules) -> Tiles:
    playing = (kind for kind in range(KINDS) for _ in range(4))
    return (*playing, *(FLOWERS if rules.flowers else ()))


class HongKongFamily(Family):
    rules: HongKongRules
    dice = 3
    terms = TERMS
    dead_hand_may_call = True

    def __init__(self, rules: HongKongRules) -> None:
        winners = rules.seats - 1 if rules.several_winners else 1
        shapes = special_shapes(rules)
        super().__init__(rules, tile_set(rules), rules.dead_wall, shapes, winners, rules.swap_calls)
        self.minimum = min(rules.minimum_fan, rules.limit)
        self.scorer = HongKongScorer(rules)
        usual = value_of(max(self.minimum + 1, _USUAL_FAN), rules)
        self.usual_win = max(self.points(usual, False, False), 1)

    def new_table(self, start: Position) -> Table:
        table = super().new_table(start)
        table.spare_tiles = 0 if self.rules.dead_wall_topped_up else self.rules.dead_wall
        return table

    def frees_discards(self, table: Table) -> bool:
        return not flowers.unshown_faults(table, table.turn)

    def discard_faults(self, table: Table, discard: Discard) -> list[Fault]:
        faults = flowers.unshown_faults(table, discard.seat)
        if discard.riichi:
            message = msg(
                "{name} declared riichi, which Hong Kong rules lack.", name=table.name(discard.seat)
            )
            faults.append(Fault(Code.ILLEGAL_RIICHI, discard.seat, message))
        return faults

    def call_faults(self, table: Table, call: Call) -> list[Fault]:
        return _replacement_faults(table, call.seat) if call.kind is MeldKind.KONG else []

    def kong_faults(self, table: Table, kong: ConcealedKong | AddedKong) -> list[Fault]:
        return flowers.unshown_faults(table, kong.seat) + _replacement_faults(table, kong.seat)

    def bonus_faults(self, table: Table, bonus: Bonus) -> list[Fault]:
        return flowers.showing_faults(table, bonus)

    def indicator_faults(self, table: Table, indicator: Indicator) -> list[Fault]:
        tile = say(indicator.tile)
        message = msg(
            "The record turns {tile} as a dora indicator, which Hong Kong rules lack.", tile=tile
        )
        return [Fault(Code.WRONG_DORA, None, message)]

    def own_moves(self, table: Table, seat: int) -> list[Event]:
        held = flowers.held_flowers(table, seat)
        if held and flowers.next_to_show(table) == seat:
            return [Bonus(seat, flower) for flower in held]
        return []

    def furiten(self, table: Table, seat: int, waits: Collection[Kind]) -> dict[Kind, Furiten]:
        return wins.passed_wins(self.rules, table, seat, waits)

    def scoring_bonus(self, table: Table, seat: int) -> set[Tile]:
        flowers, wind = table.players[seat].bonus, table.start.seat_wind(seat)
        found = flower_sets(flowers, wind, self.rules)
        scoring = (
            tiles for name, tiles in found if getattr(self.rules.fan, name) not in (0, "off")
        )
        return set().union(*scoring)

    def score(self, hand: WinningHand) -> Value | None:
        return score(hand, self.rules)

    def toward_minimum(self, value: Value) -> int:
        return fan_toward_minimum(value.patterns, self.rules)

    def points(self, value: Value, dealer: bool, self_drawn: bool) -> int:
        return win_payments(value.unit, self.rules, 0, 0 if self_drawn else 1)[0]

    def wins_by_bonus(self, table: Table, seat: int) -> bool:
        return wins.value_of_flowers(self.rules, table, seat) is not None

    def judge_win(self, table: Table, win: Win, event: int) -> tuple[WinResult, list[Fault]]:
        return wins.judge_win(self, self.rules, table, win, event)

    def pay_wins(self, table: Table, wins: Sequence[WinResult]) -> tuple[WinResult, ...]:
        return tuple(pay_win(self.rules, table, win) for win in wins)

    def judge_no_win(self, table: Table, no_win: NoWin) -> tuple[Outcome, list[Fault]]:
        return flow.judge_no_win(table, no_win)

    def penalties_for(self, foul: Foul) -> tuple[PenaltyKind, ...]:
        if foul is Foul.WRONG_TILE_COUNT and self.rules.wrong_tile_count == "dead-hand":
            return (PenaltyKind.DEAD_HAND,)
        return (PenaltyKind.CHOMBO,) if foul in (Foul.FALSE_WIN, Foul.WRONG_TILE_COUNT) else ()

    def chombo(self, start: Position, seat: int) -> Sanction:
        deltas = false_win_payments(self.rules, seat)
        if deltas is None:
            return Sanction(msg("the end of the hand, and a fine that the rules leave open"), None)
        if not any(deltas):
            return Sanction(msg("the end of the hand, at no cost"), deltas)
        return Sanction(
            msg("the end of the hand, and {deltas:,} points to each opponent", deltas=max(deltas)),
            deltas,
        )

    def after_hand(
        self, start: Position, outcome: Outcome, scores: Points, sticks: int
    ) -> tuple[Position, bool]:
        return flow.after_hand(self.rules, start, outcome, scores)


def _replacement_faults(table: Table, seat: int) -> list[Fault]:
    if table.tiles_left + table.spare_tiles > 0:
        return []
    message = msg(
        "{name} made a kong, but the wall had no replacement left to draw.", name=table.name(seat)
    )
    return [Fault(Code.ILLEGAL_KAN, seat, message, Foul.INVALID_KONG)]
