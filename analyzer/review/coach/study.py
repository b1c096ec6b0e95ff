"""Many views of one game, described once for all the networks."""

# All English: the names of features, for programmers.

from collections.abc import Sequence

import numpy as np

from analyzer.review.coach import danger
from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.features import describe
from analyzer.review.coach.grid import Array, Features
from analyzer.review.coach.moves import effects_of, move_features
from analyzer.review.coach.school import School
from analyzer.review.moments import Moment
from analyzer.seat import SeatView


class Study:
    """The first rows of `table` are `views`, which must each have a legal discard."""

    def __init__(
        self, views: Sequence[SeatView], moments: Sequence[Moment], school: School
    ) -> None:
        self.ways = [way for moment in moments for way in moment.ways]
        everything = list(dict.fromkeys([*views, *(way.view for way in self.ways)]))
        self.school = school
        self.table: Candidates = school.candidates(everything)
        self.rivals = danger.opponents_of(everything)
        self.dangers = danger.assess(everything, self.rivals, school.models, school.about)
        self.described = describe(self.table, self.rivals, self.dangers, school)
        if self.ways:
            row_of = {view: row for row, view in enumerate(everything)}
            self.way_rows = np.array([row_of[way.view] for way in self.ways])
            self.effects = effects_of(self.ways, self.table, self.way_rows, school)

    def opponents(self, row: int) -> list[int]:
        """The seats, in the order in which the networks have them."""
        seats = self.table.views[row].opponents
        return [seats[at] for at in self.described.threats.order[row]]

    @property
    def tiles(self) -> Features:
        return self.described.left | self.described.tile

    def in_context(self, features: Features, chosen: Array) -> Features:
        """For some of the candidates."""
        rows = self.table.rows[chosen]
        context = {f"table: {name}": each[rows] for name, each in self.described.context.items()}
        return {name: each[chosen] for name, each in features.items()} | context

    def hand_left(self, chosen: Array, declared: Array) -> Features:
        """What the forecast learns from, in the order in which `Advice` gives it.

        The tile itself is left out, or the forecast would read the player's intention in it.
        """
        return self.in_context(self.described.left, chosen) | {"declared": declared}

    def moves(self) -> Features:
        after = self.in_context(self.tiles, self.effects.fastest)
        return move_features(self.ways, self.effects) | self.effects.without | after
