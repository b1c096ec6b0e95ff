"""Riichi mahjong as the engine sees it."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault, Foul, Sanction
from analyzer.engine.furiten import Furiten, FuritenKind, offers_since
from analyzer.engine.legal import discards
from analyzer.engine.results import Outcome, Standing, WinResult
from analyzer.engine.state import DISCARDED, HOLDING, Offer, Position
from analyzer.engine.table import Table
from analyzer.engine.wall import Wall
from analyzer.hands.shanten import shanten
from analyzer.hands.shapes import ALL_SHAPES
from analyzer.hands.winning import Value, WinningHand
from analyzer.riichi import draws, flow, indicators, moves, payments, penalties, wins
from analyzer.riichi.scorer import RiichiScorer
from analyzer.riichi.scoring import score
from analyzer.riichi.scoring.dora import dora_of
from analyzer.riichi.terms import TERMS
from parsers.messages import msg
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    DrawReason,
    Event,
    Indicator,
    NoWin,
    PenaltyKind,
    Points,
    Win,
)
from parsers.model.patterns import DORA
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HONOURS, KIND, KINDS, NORTH, Kind, Tile, Tiles, red_five

DEAD_WALL = 14
_WINNERS = {"head-bump": 1, "double": 2, "triple": 3}


def tile_set(rules: RiichiRules) -> Tiles:
    """Three players play without the 2 to 8 of characters."""
    return tuple(
        red_five(kind)
        if kind < HONOURS and kind % 9 == 4 and copy < rules.red_fives[kind // 9]
        else kind
        for kind in range(KINDS)
        for copy in range(4)
        if rules.seats == 4 or not 1 <= kind <= 7
    )


class RiichiFamily(Family):
    rules: RiichiRules
    dice = 2
    terms = TERMS
    usual_win = 4000

    def __init__(self, rules: RiichiRules) -> None:
        winners = _WINNERS[rules.multiple_ron]
        super().__init__(rules, tile_set(rules), DEAD_WALL, ALL_SHAPES, winners, rules.swap_calls)
        self.minimum = rules.minimum_han
        self.scorer = RiichiScorer(rules, self.may_win)

    def deal_faults(self, table: Table, deal: Deal) -> list[Fault]:
        if deal.indicator is None:
            return [
                Fault(Code.WRONG_DORA, None, msg("No dora indicator was turned after the deal."))
            ]
        return []

    def draw_faults(self, table: Table, draw: Draw) -> list[Fault]:
        return self._passing_faults(table)

    def _passing_faults(self, table: Table) -> list[Fault]:
        """For play going on past a discard."""
        if table.phase is not DISCARDED or self.routine_turns(table):
            return []
        return [
            *indicators.missing_faults(self.rules, table),
            *draws.missed_abort_faults(self.rules, table),
        ]

    def frees_discards(self, table: Table) -> bool:
        return not table.players[table.turn].riichi

    def routine_turns(self, table: Table) -> int:
        """As many as may pass before an indicator or an abortive draw could be due."""
        if not table.kongs < len(table.indicators) <= moves.MAX_KANS:
            return 0
        if table.riichi_pending and len(table.riichi_paid) >= table.seats - 1:
            return 0  # four riichi
        offers = table.offers
        if len(offers) <= table.seats and (not offers or offers[0].tile == offers[-1].tile):
            return table.seats - len(offers)  # four winds
        return self.live_tiles

    def discard_faults(self, table: Table, discard: Discard) -> list[Fault]:
        return moves.discard_faults(self.rules, table, discard)

    def call_faults(self, table: Table, call: Call) -> list[Fault]:
        return moves.call_faults(table, call) or self._passing_faults(table)

    def kong_faults(self, table: Table, kong: ConcealedKong | AddedKong) -> list[Fault]:
        return moves.kan_faults(self.rules, table, kong)

    def bonus_faults(self, table: Table, bonus: Bonus) -> list[Fault]:
        return moves.north_faults(table, bonus)

    def indicator_faults(self, table: Table, indicator: Indicator) -> list[Fault]:
        return indicators.early_faults(self.rules, table, indicator)

    def wall_faults(self, table: Table, wall: Wall, event: Event) -> list[Fault]:
        return indicators.wall_faults(self.rules, table, wall, event)

    def own_moves(self, table: Table, seat: int) -> list[Event]:
        if table.phase is not HOLDING or seat != table.turn:
            return []
        player = table.players[seat]
        own: list[Event] = []
        if (
            not (player.riichi or player.is_open)
            and (counts := player.counts())
            and shanten(counts) <= 0
        ):
            own += [replace(discard, riichi=True) for discard in discards(table, seat)]
        if table.seats == 3 and NORTH in player.tiles:
            own.append(Bonus(seat, NORTH))
        if table.is_first_turn(seat) and player.counts():
            own.append(NoWin(DrawReason.NINE_TERMINALS, (seat,)))
        return own

    def gone_by(self, table: Table, seat: int) -> list[Offer]:
        player = table.players[seat]
        if player.riichi:
            return offers_since(table, seat, player.offers_at_riichi)
        if self.rules.call_ends_furiten:
            return super().gone_by(table, seat)
        return offers_since(table, seat, player.offers_at_draw)

    def furiten(self, table: Table, seat: int, waits: Collection[Kind]) -> dict[Kind, Furiten]:
        player = table.players[seat]
        for offer in (*player.river, *self.gone_by(table, seat)):
            if KIND[offer.tile] in waits:
                kind = FuritenKind.OWN_DISCARD if offer.seat == seat else FuritenKind.TEMPORARY
                if player.riichi and offer.event > player.riichi.event:
                    kind = FuritenKind.RIICHI
                return dict.fromkeys(waits, Furiten(kind, offer))
        return {}

    def face_up(self, table: Table) -> Tiles:
        return indicators.face_up(self.rules, table)

    def dora(self, indicators: Sequence[Tile]) -> tuple[Kind, ...]:
        return tuple(dora_of(indicators, self.rules.seats))

    def dora_stacks(self, table: Table, wall: Wall) -> list[tuple[Tile, Tile]]:
        due = indicators.indicators_due(self.rules, table)
        return [indicators.in_wall(self.rules, wall, number) for number in range(due)]

    def score(self, hand: WinningHand) -> Value | None:
        return score(hand, self.rules)

    def toward_minimum(self, value: Value) -> int:
        return sum(item.amount for item in value.patterns if item.id not in DORA)

    def may_win(self, value: Value, honba: int) -> bool:
        least = self.rules.least_han(honba)
        return value.legal and (least == 1 or self.toward_minimum(value) >= least)

    def points(self, value: Value, dealer: bool, self_drawn: bool) -> int:
        return payments.hand_points(self.rules, value.unit, dealer, self_drawn)

    def judge_win(self, table: Table, win: Win, event: int) -> tuple[WinResult, list[Fault]]:
        return wins.judge_win(self, self.rules, table, win, event)

    def pay_wins(self, table: Table, wins: Sequence[WinResult]) -> tuple[WinResult, ...]:
        return payments.pay_wins(self.rules, table, wins)

    def judge_no_win(self, table: Table, no_win: NoWin) -> tuple[Outcome, list[Fault]]:
        return draws.judge_no_win(self, self.rules, table, no_win)

    def penalties_for(self, foul: Foul) -> tuple[PenaltyKind, ...]:
        return penalties.PENALTIES[self.rules.penalties][foul]

    def chombo(self, start: Position, seat: int) -> Sanction:
        return penalties.chombo(self.rules, start, seat)

    def after_hand(
        self, start: Position, outcome: Outcome, scores: Points, sticks: int
    ) -> tuple[Position, bool]:
        return flow.after_hand(self.rules, start, outcome, scores, sticks)

    def standing(
        self, last: Position, deductions: Points, places: Points | None = None
    ) -> Standing:
        return flow.standing(self.rules, last, deductions, places)

    def standing_of_results(
        self, results: tuple[float, ...], deductions: Points, places: Points | None
    ) -> Standing:
        return flow.standing_of_results(self.rules, results, deductions, places)

    def scores_add_up(self, scores: Points) -> bool:
        return flow.scores_add_up(self.rules, scores)
