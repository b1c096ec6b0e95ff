# All English: training is for programmers
"""Rebuilds the review's weights from real games: `python -m analyzer.review.training RECORDS`."""
