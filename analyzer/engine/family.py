"""What the engine asks of a rule family.

The engine itself checks what holds everywhere: whose turn it is, that tiles are held and exist,
that sets are sets, and which claim is stronger. A family adds its own rules here. The same
methods serve the referee and the list of legal moves.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from analyzer.engine.findings import Fault, Foul, Sanction
from analyzer.engine.results import Outcome, Standing, WinResult
from analyzer.engine.state import HAND_SIZE, Position
from analyzer.engine.table import Table
from analyzer.engine.wall import Wall
from analyzer.hands.shapes import SpecialShapes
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
from parsers.model.rules import Rules
from parsers.model.tiles import HIDDEN, KIND, KINDS, RED_FIVES, Tiles

_UNCOUNTED = 1 << 30


class Family(ABC):
    dice: int
    """How many dice are thrown."""
    han_word: str
    meld_words: Mapping[MeldKind, str]
    dead_hand_may_call = False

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

    @property
    def kind_supply(self) -> list[int]:
        """The copies that the set has of each of the 34 kinds."""
        return self.supply[:KINDS]

    def first_position(self) -> Position:
        return Position(0, 0, 0, 0, (self.rules.start_points,) * self.rules.seats)

    def new_table(self, start: Position) -> Table:
        return Table(start, self.supply, self.live_tiles)

    @staticmethod
    def pass_deal(position: Position) -> Position:
        wind, dealer = divmod(position.deal_number + 1, len(position.scores))
        return replace(position, wind=wind, dealer=dealer)

    # Moves. Each method sees the table before the move and returns a new list.

    @abstractmethod
    def deal_faults(self, table: Table, deal: Deal) -> list[Fault]: ...

    @abstractmethod
    def draw_faults(self, table: Table, draw: Draw) -> list[Fault]: ...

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

    @abstractmethod
    def wall_faults(self, table: Table, wall: Wall, event: Event) -> list[Fault]:
        """What else a known wall says about an event, besides the deal and the draws."""

    @abstractmethod
    def own_moves(self, table: Table, seat: int) -> list[Event]:
        """Candidates for the legal moves of the seat on turn that only this family has."""

    # The end of a hand. On a score sheet there are no tiles: `table.event` is then -1.

    def is_routine(self, table: Table) -> bool:
        """Whether, after this discard, the family has nothing to say about `routine` turns."""
        return False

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

    @abstractmethod
    def standing(
        self, last: Position, deductions: Points, places: Points | None = None
    ) -> Standing:
        """The end of a game that stopped at this position. `places` decide a tie."""

    @abstractmethod
    def standing_of_results(
        self, results: tuple[float, ...], deductions: Points, places: Points | None
    ) -> Standing:
        """The end of a game with just these results, and the scores that give them, if any do."""

    @abstractmethod
    def scores_add_up(self, scores: Points) -> bool:
        """Whether a game under these rules can end with these scores."""
