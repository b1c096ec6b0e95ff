"""A question with its answer, and when to ask it again."""

import datetime
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, NamedTuple

from fsrs import Card, Rating, Scheduler, State
from msgspec import Meta, Struct

from analyzer.hands.winning import WinningHand
from analyzer.learn.study import Split
from analyzer.review.results import Option
from analyzer.seat import SeatView
from parsers.model.tiles import Tiles

RIICHI_MARK = "r"
"""After a tile's name in an answer: with riichi."""

_AGAIN = (datetime.timedelta(minutes=10),)
_SCHEDULER = Scheduler(learning_steps=_AGAIN, relearning_steps=_AGAIN, enable_fuzzing=False)


class How(StrEnum):
    TILES = "tiles"  # all the right ones, out of every kind
    HAND = "hand"  # one of the hand's
    BUTTONS = "buttons"


class Answer(NamedTuple):
    key: str
    label: str = ""
    tiles: Tiles = ()
    why: str = ""  # for whoever gives it


class Puzzle(NamedTuple):
    question: str
    how: How
    answers: list[Answer]
    right: list[str]  # keys
    why: list[str]
    view: SeatView | None = None
    whole_table: bool = False  # or only the player's own tiles matter
    won: WinningHand | None = None
    # For after the answer
    splits: Sequence[Split] = ()
    options: Sequence[Option] = ()


class Memory(Struct, frozen=True):
    """How well a puzzle is known. A browser keeps these. Times are seconds since 1970."""

    state: State
    stability: Annotated[float, Meta(ge=0.001, le=10**6)]
    difficulty: Annotated[float, Meta(ge=1, le=10)]
    seen: Annotated[int, Meta(ge=0, le=10**10)]
    due: Annotated[int, Meta(ge=0, le=10**11)]


def after_answer(memory: Memory | None, right: bool, now: int) -> Memory:
    card = Card(card_id=0)
    if memory:
        step = None if memory.state is State.Review else 0
        figures = (
            memory.stability,
            memory.difficulty,
            _time(memory.due),
            _time(min(memory.seen, now)),
        )
        card = Card(0, memory.state, step, *figures)
    card, _ = _SCHEDULER.review_card(card, Rating.Good if right else Rating.Again, _time(now))
    return Memory(
        card.state, card.stability or 1, card.difficulty or 1, now, int(card.due.timestamp())
    )


def _time(seconds: int) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC)
