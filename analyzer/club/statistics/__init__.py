"""A club's figures. Each function takes a `ClubData` of one kind of game and gives a DataFrame.

Where a function takes a `player`, None means every seat at the club's tables, guests included.
What was not recorded is NaN, never 0.
"""

from analyzer.club.statistics.awards import Award, awards, behind_award, best_hands
from analyzer.club.statistics.breakdowns import (
    BREAKDOWNS,
    Breakdown,
    breakdown,
    breakdowns_for,
    hands_in_part,
)
from analyzer.club.statistics.catalogue import FIGURES, figures_for
from analyzer.club.statistics.evidence import game_list, hands_behind
from analyzer.club.statistics.figure import Figure, Unit, written
from analyzer.club.statistics.mistakes import (
    mistake_trend,
    mistakes,
    mistakes_by_player,
    notes_behind,
)
from analyzer.club.statistics.opponents import head_to_head, shared_games, wins_from
from analyzer.club.statistics.patterns import hands_with_pattern, pattern_counts
from analyzer.club.statistics.ratings import rating_history
from analyzer.club.statistics.standings import leaders, standings
from analyzer.club.statistics.totals import figure_table
from analyzer.club.statistics.trends import activity, progress, trend

__all__ = [
    "BREAKDOWNS",
    "FIGURES",
    "Award",
    "Breakdown",
    "Figure",
    "Unit",
    "activity",
    "awards",
    "behind_award",
    "best_hands",
    "breakdown",
    "breakdowns_for",
    "figure_table",
    "figures_for",
    "game_list",
    "hands_behind",
    "hands_in_part",
    "hands_with_pattern",
    "head_to_head",
    "leaders",
    "mistake_trend",
    "mistakes",
    "mistakes_by_player",
    "notes_behind",
    "pattern_counts",
    "progress",
    "rating_history",
    "shared_games",
    "standings",
    "trend",
    "wins_from",
    "written",
]
