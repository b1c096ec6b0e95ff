"""The riichi coach."""

from functools import partial

from analyzer.review.coach import move_notes
from analyzer.review.coach.judging import Coach
from analyzer.review.riichi import discard_notes, riichi_notes
from analyzer.review.riichi.move_notes import against, in_favour
from analyzer.review.riichi.school import RIICHI

COACH = Coach(
    RIICHI,
    lambda choice: (discard_notes.judge(choice), riichi_notes.judge(choice)),
    partial(move_notes.judge, in_favour=in_favour, against=against),
)
