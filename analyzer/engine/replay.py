"""A refereed game, and the way back into any moment of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.findings import Finding, PenalisedFoul
from analyzer.engine.legal import legal_moves
from analyzer.engine.results import HandResult, Standing
from analyzer.engine.state import Position
from analyzer.engine.table import Table
from parsers.model.events import Deal, Event, NoWin
from parsers.model.record import Record
from parsers.model.rules import Rules


@dataclass(frozen=True)
class Replay:
    record: Record
    family: Family
    hands: tuple[HandResult, ...]
    findings: tuple[Finding, ...]
    penalties: tuple[PenalisedFoul, ...]
    unchecked: tuple[str, ...]
    standing: Standing | None  # None unless the game is finished and its scores are known
    finished: bool
    next_position: Position | None  # where the next hand would start; None if there can be none

    @property
    def rules(self) -> Rules:
        """The rules that were applied: of several that the record allows, those that fit best."""
        return self.family.rules

    @property
    def valid(self) -> bool:
        return not self.findings

    def walk(
        self, hand: int, after: Callable[[Event, Table], None] | None = None
    ) -> Iterator[tuple[Event, Table]]:
        """Each event of a hand with the table just before it. `after` gets the table just after.

        For speed it is one table that changes as the walk goes on: copy it to keep it. The event's
        number is `table.event + 1`.
        """
        result, recorded = self.hands[hand], self.record.hands[hand]
        table = self.family.new_table(result.start)
        for event in recorded.events if recorded.has_moves else ():
            if isinstance(event, Deal) and table.event >= 0:
                return
            if isinstance(event, NoWin) and result.outcome:
                event = replace(event, reason=result.outcome.reason)
            yield event, table
            table.apply(event)
            if after:
                after(event, table)

    def tables(self, hand: int) -> list[Table]:
        """The table after each event of a hand, as snapshots that are safe to keep."""
        return [table.after(event) for event, table in self.walk(hand)]

    def legal_moves(self, hand: int, event: int, seat: int) -> list[Event]:
        """What a seat could choose to do just after an event."""
        return legal_moves(self.family, self.tables(hand)[event], seat)
