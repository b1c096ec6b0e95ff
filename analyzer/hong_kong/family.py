"""Hong Kong mahjong as the engine sees it."""

from collections.abc import Sequence

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Foul, Sanction
from analyzer.engine.results import Outcome, Standing, WinResult
from analyzer.engine.state import Position
from analyzer.engine.table import Table
from analyzer.engine.wall import Wall
from analyzer.engine.words import say
from analyzer.hong_kong import flow, flowers, wins
from analyzer.hong_kong.payments import false_win_payments
from analyzer.hong_kong.scoring import special_shapes
from analyzer.hong_kong.settlement import pay_win
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    Event,
    Indicator,
    MeldKind,
    NoWin,
    PenaltyKind,
    Points,
    Win,
)
from parsers.model.rules import HongKongRules
from parsers.model.tiles import FLOWERS, KINDS, Tile, Tiles

MELD_WORDS = dict.fromkeys(MeldKind, "kong") | {MeldKind.CHOW: "chow", MeldKind.PUNG: "pung"}


def tile_set(rules: HongKongRules) -> Tiles:
    playing = (kind for kind in range(KINDS) for _ in range(4))
    return (*playing, *(FLOWERS if rules.flowers else ()))


class HongKongFamily(Family):
    rules: HongKongRules
    dice = 3
    han_word = "fan"
    meld_words = MELD_WORDS
    dead_hand_may_call = True

    def __init__(self, rules: HongKongRules) -> None:
        winners = rules.seats - 1 if rules.several_winners else 1
        shapes = special_shapes(rules)
        super().__init__(rules, tile_set(rules), rules.dead_wall, shapes, winners, rules.swap_calls)

    def new_table(self, start: Position) -> Table:
        table = super().new_table(start)
        table.spare_tiles = 0 if self.rules.dead_wall_topped_up else self.rules.dead_wall
        return table

    def deal_faults(self, table: Table, deal: Deal) -> list[Fault]:
        return [] if deal.indicator is None else _no_dora(deal.indicator)

    def draw_faults(self, table: Table, draw: Draw) -> list[Fault]:
        return []

    def discard_faults(self, table: Table, discard: Discard) -> list[Fault]:
        faults = flowers.unshown_faults(table, discard.seat)
        if discard.riichi:
            message = f"{table.name(discard.seat)} declared riichi, which Hong Kong rules lack."
            faults.append(Fault(Code.ILLEGAL_RIICHI, discard.seat, message))
        return faults

    def call_faults(self, table: Table, call: Call) -> list[Fault]:
        return _replacement_faults(table, call.seat) if call.kind is MeldKind.KONG else []

    def kong_faults(self, table: Table, kong: ConcealedKong | AddedKong) -> list[Fault]:
        return flowers.unshown_faults(table, kong.seat) + _replacement_faults(table, kong.seat)

    def bonus_faults(self, table: Table, bonus: Bonus) -> list[Fault]:
        return flowers.showing_faults(table, bonus)

    def indicator_faults(self, table: Table, indicator: Indicator) -> list[Fault]:
        return _no_dora(indicator.tile)

    def wall_faults(self, table: Table, wall: Wall, event: Event) -> list[Fault]:
        return []

    def own_moves(self, table: Table, seat: int) -> list[Event]:
        held = flowers.held_flowers(table, seat)
        if held and flowers.next_to_show(table) == seat:
            return [Bonus(seat, flower) for flower in held]
        return []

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
            return Sanction("the end of the hand, and a fine that the rules leave open", None)
        paid = f"and {max(deltas):,} points to each opponent" if any(deltas) else "at no cost"
        return Sanction(f"the end of the hand, {paid}", deltas)

    def after_hand(
        self, start: Position, outcome: Outcome, scores: Points, sticks: int
    ) -> tuple[Position, bool]:
        return flow.after_hand(self.rules, start, outcome, scores)

    def standing(
        self, last: Position, deductions: Points, places: Points | None = None
    ) -> Standing:
        return flow.standing(self.rules, last, deductions, places)

    def standing_of_results(
        self, results: tuple[float, ...], deductions: Points, places: Points | None
    ) -> Standing:
        return flow.standing_of_results(self.rules, results, deductions, places)

    def scores_add_up(self, scores: Points) -> bool:
        return sum(scores) == self.rules.start_points * self.rules.seats


def _replacement_faults(table: Table, seat: int) -> list[Fault]:
    if table.tiles_left + table.spare_tiles > 0:
        return []
    message = f"{table.name(seat)} made a kong, but the wall had no replacement left to draw."
    return [Fault(Code.ILLEGAL_KAN, seat, message, Foul.INVALID_KONG)]


def _no_dora(tile: Tile) -> list[Fault]:
    message = f"The record turns {say(tile)} as a dora indicator, which Hong Kong rules lack."
    return [Fault(Code.WRONG_DORA, None, message)]
