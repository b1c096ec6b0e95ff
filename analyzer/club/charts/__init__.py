"""Plotly figures of a club's statistics, from a `ClubData` of one kind of game.

They have no title and no background, and suit light pages, dark pages and paper alike. One with
nothing to show has no traces and says so. Where a mark stands for a player, a part or a pattern,
the first item of its `customdata` is the key that lists the hands behind it.
"""

from analyzer.club.charts.bars import breakdown, mistakes, patterns
from analyzer.club.charts.lines import activity, luck_and_skill, mistake_trend, race, ratings, trend
from analyzer.club.charts.players import compare, head_to_head, places, win_against_deal_in
from analyzer.club.charts.theme import CONFIG

__all__ = [
    "CONFIG",
    "activity",
    "breakdown",
    "compare",
    "head_to_head",
    "luck_and_skill",
    "mistake_trend",
    "mistakes",
    "patterns",
    "places",
    "race",
    "ratings",
    "trend",
    "win_against_deal_in",
]
