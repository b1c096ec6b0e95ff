"""One discard with all that the coach knows of its options."""

from typing import NamedTuple

from analyzer.review.coach.advice import Advice
from analyzer.review.coach.stakes import Priced, Stakes
from analyzer.review.results import Decision, Option
from analyzer.seat import SeatView


class Choice(NamedTuple):
    advice: Advice
    stakes: Stakes
    row: int
    decision: Decision
    played: Option

    @property
    def view(self) -> SeatView:
        return self.advice.table.views[self.row]

    def price(self, option: Option, declared: bool | None = None) -> Priced:
        """With riichi as the option has it, unless told."""
        declared = option.riichi if declared is None else declared
        ahead = self.advice.ahead(self.at(option), declared)
        return self.stakes.price(self.view, self.advice.opponents(self.row), ahead, declared)

    def ahead_a_step(self, option: Option) -> int:
        """The useful tiles after a useful draw, on average; 0 if that was not worked out."""
        return round(float(self.advice.table.look_ahead[0][self.at(option)]))

    def at(self, option: Option) -> int:
        """Its number among the candidates."""
        return self.advice.candidate(self.row, option.tile)
