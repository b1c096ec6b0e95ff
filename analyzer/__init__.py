"""Referees, scores and reviews records, and keeps a club's statistics.

What `__all__` lists is public. Everything else is internal and may change.
"""

from analyzer.calculator import calculate as score_hand
from analyzer.club.hand_table import hand_table
from analyzer.engine.findings import Finding
from analyzer.engine.replay import Replay
from analyzer.replaying import completed, replay
from analyzer.review.results import Review
from analyzer.review.reviewing import review as review_game

__all__ = [
    "Finding",
    "Replay",
    "Review",
    "completed",
    "hand_table",
    "replay",
    "review_game",
    "score_hand",
]
