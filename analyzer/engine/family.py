"""What the engine asks of a rule family.

The engine itself checks what holds everywhere: whose turn it is, that tiles are held and exist,
that sets are sets, and which claim is stronger. A family adds its own rules here. The same
methods serve the referee, the legal moves and a seat's view. What is not abstract has the answer
of plain mahjong: no dora, no furiten, and results in net points.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from analyzer.engine.findings import Fault, Foul, Sanction
from analyzer.engine.furiten import Furiten, offers_since
from analyzer.engine.results import Outcome, Standing, WinResult, shared_places
from analyzer.engine.scorer import Scorer
from analyzer.engine.state import HAND_SIZE, Offer, Position
from analyzer.engine.table import Table
from analyzer.engine.terms import Terms
from analyzer.engine.wall import Wall
from analyzer.hands.shapes import SpecialShapes
from analyzer.hands.winning import Value, WinningHand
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
    NoWin,
    PenaltyKind,
    Points,
    Win,
)
from parsers.model.rules import Rules
from parsers.model.tiles import HIDDEN, KIND, RED_FIVES, Kind, Tile, Tiles

_UNCOUNTED = 1 << 30


class Family(ABC):
    dice: int
    """How many dice are thrown."""
    terms: Terms
    scorer: Scorer
    dead_hand_may_call = False
    minimum = 0
    """The han or fan that a win needs."""
    usual_win: int
    """The points of an ordinary win, by which the review measures all others."""

    def __init__(
        self,
        rules: Rules,
        tiles: Tiles,
        held_back: int,
        shapes: SpecialShapes,
        max_winners: int,
        swap_calls: bool,
    ) -> None:
        self.rules = rules
        self.tiles = tiles  # the whole set
        self.live_tiles = len(tiles) - held_back - HAND_SIZE * rules.seats
        self.shapes = shapes
        self.max_winners = max_winners  # on one tile
        self.swap_calls = swap_calls  # whether they are allowed
        self.supply = [0] * HIDDEN + [_UNCOUNTED]
        for tile in tiles:
            self.supply[KIND[tile]] += 1
        for red in RED_FIVES:
            # Where the rules have no red fives, one in a record is just a five.
            self.supply[red] = tiles.count(red) or _UNCOUNTED

    def first_position(self) -> Position:
        return Position(0, 0, 0, 0, (self.rules.start_points,) * self.rules.seats)

    def new_table(self, start: Position) -> Table:
        return Table(start, self.supply, self.live_tiles, self.rules.stick)

    @staticmethod
    def pass_deal(position: Position) -> Position:
        wind, dealer = divmod(position.deal_number + 1, len(position.scores))
        return Position(wind, dealer, position.honba, position.sticks, position.scores)

    # Moves. Each method sees the table before the move and returns a new list.

    def deal_faults(self, table: Table, deal: Deal) -> list[Fault]:
        return (
            []
            if deal.indicator is None
            else self.indicator_faults(table, Indicator(deal.indicator))
        )

    def draw_faults(self, table: Table, draw: Draw) -> list[Fault]:
        return []

    @abstractmethod
    def discard_faults(self, table: Table, discard: Discard) -> list[Fault]: ...

    @abstractmethod
    def call_faults(self, table: Table, call: Call) -> list[Fault]: ...

    @abstractmethod
    def kong_faults(self, table: Table, kong: ConcealedKong | AddedKong) -> list[Fault]: ...

    @abstractmethod
    def bonus_faults(self, table: Table, bonus: Bonus) -> list[Fault]:
        """Whether it is the seat's turn included, since dealt flowers are shown out of turn."""

    @abstractmethod
    def indicator_faults(self, table: Table, indicator: Indicator) -> list[Fault]: ...

    def wall_faults(self, table: Table, wall: Wall, event: Event) -> list[Fault]:
        """What else a known wall says about an event, besides the deal and the draws."""
        return []

    def own_moves(self, table: Table, seat: int) -> list[Event]:
        """Candidates for the legal moves of the seat on turn that only this family has."""
        return []

    def frees_discards(self, table: Table) -> bool:
        """A short cut: whether the seat that has just drawn may surely discard any of its tiles."""
        return False

    def routine_turns(self, table: Table) -> int:
        """After the deal or a discard, how many `routine` turns need no word from the family."""
        return 0

    # What lies on the table

    def gone_by(self, table: Table, seat: int) -> list[Offer]:
        """The tiles that the seat has let go by, for as long as that counts: until its turn."""
        player = table.players[seat]
        return offers_since(table, seat, max(player.offers_at_draw, player.offers_at_discard))

    def furiten(self, table: Table, seat: int, waits: Collection[Kind]) -> dict[Kind, Furiten]:
        """Those of its waits that the seat may not claim now, each with the reason."""
        return {}

    def face_up(self, table: Table) -> Tiles:
        """The indicators that the players had seen when they made their present choice."""
        return ()

    def dora(self, indicators: Sequence[Tile]) -> tuple[Kind, ...]:
        return ()

    def dora_stacks(self, table: Table, wall: Wall) -> list[tuple[Tile, Tile]]:
        """The indicators that are face up once play goes on, each with the tile under it."""
        return []

    def scoring_bonus(self, table: Table, seat: int) -> set[Tile]:
        """Where only some of the tiles set aside add to a win, those of this seat that do."""
        return set()

    # A hand's value, apart from any table

    @abstractmethod
    def score(self, hand: WinningHand) -> Value | None:
        """None if the tiles are no winning shape."""

    def toward_minimum(self, value: Value) -> int:
        return value.han

    def may_win(self, value: Value, honba: int) -> bool:
        return value.legal

    @abstractmethod
    def points(self, value: Value, dealer: bool, self_drawn: bool) -> int:
        """What the winner collects, without honba and sticks."""

    # The end of a hand. On a score sheet there are no tiles: `table.event` is then -1.

    def wins_by_bonus(self, table: Table, seat: int) -> bool:
        """Whether the tiles that the seat has set aside win now, whatever its hand and the turn."""
        return False

    @abstractmethod
    def judge_win(self, table: Table, win: Win, event: int) -> tuple[WinResult, list[Fault]]:
        """The hand and its value, and what makes the win false or its claims wrong.

        Where the tiles are not known (see `winning_tiles`), the value is that of the claimed han.
        """

    @abstractmethod
    def pay_wins(self, table: Table, wins: Sequence[WinResult]) -> tuple[WinResult, ...]:
        """The same wins in the same order, with `points`, `deltas` and `liable` filled in."""

    @abstractmethod
    def judge_no_win(self, table: Table, no_win: NoWin) -> tuple[Outcome, list[Fault]]:
        """The drawn hand's outcome, with its reason named, and what is wrong with the draw."""

    @abstractmethod
    def penalties_for(self, foul: Foul) -> tuple[PenaltyKind, ...]:
        """What a table may do about a foul, the usual penalty first; empty if no rule says."""

    @abstractmethod
    def chombo(self, start: Position, seat: int) -> Sanction: ...

    # The game

    @abstractmethod
    def after_hand(
        self, start: Position, outcome: Outcome, scores: Points, sticks: int
    ) -> tuple[Position, bool]:
        """The next position and whether the game is over. `sticks` lay on the table at the end."""

    def standing(
        self, last: Position, deductions: Points, places: Points | None = None
    ) -> Standing:
        """The end of a game that stopped at this position. `places` decide a tie."""
        start = self.rules.start_points
        net = tuple(score - start - off for score, off in zip(last.scores, deductions, strict=True))
        return Standing(last.scores, shared_places(net, places), net)

    def standing_of_results(
        self, results: tuple[float, ...], deductions: Points, places: Points | None
    ) -> Standing:
        """The end of a game with just these results, and the scores that give them, if any do."""
        net = [result + deduction for result, deduction in zip(results, deductions, strict=True)]
        fits = sum(net) == 0 and all(points == int(points) for points in net)
        scores = tuple(self.rules.start_points + int(points) for points in net) if fits else None
        return Standing(scores, shared_places(results, places), results)

    def scores_add_up(self, scores: Points) -> bool:
        """Whether a game under these rules can end with these scores."""
        return sum(scores) == self.rules.start_points * self.rules.seats
