"""From one hand to the next: where a hand should start, and where the record starts it."""

from msgspec import Struct

from analyzer.engine.findings import Code, Fault
from analyzer.engine.prose import by_seat
from analyzer.engine.state import Position
from parsers.messages import listed, msg, msg_n
from parsers.model.record import Hand


class Expected(Struct, frozen=True):
    """What the hands so far lead to. A doubt is not held against the record."""

    position: Position
    over: bool = False
    sure_of_scores: bool = True
    sure_of_deal: bool = True  # wind, dealer, honba, sticks and whether the game is over


def start_of(hand: Hand, due: Position) -> Position:
    """The record has the last word, so that one wrong start does not spoil the hands after it."""
    return Position(
        due.wind if hand.wind is None else hand.wind,
        due.dealer if hand.dealer is None else hand.dealer,
        due.honba if hand.honba is None else hand.honba,
        due.sticks if hand.sticks is None else hand.sticks,
        hand.scores or due.scores,
    )


def start_faults(start: Position, expected: Expected) -> list[Fault]:
    due = expected.position
    if start == due:
        return []
    wrong = []
    if expected.sure_of_deal:
        if start.label != due.label:
            wrong.append(
                msg("as {label} instead of {other_label}", label=start.label, other_label=due.label)
            )
        if start.honba != due.honba:
            wrong.append(
                msg(
                    "with {honba} honba instead of {other_honba}",
                    honba=start.honba,
                    other_honba=due.honba,
                )
            )
        if start.sticks != due.sticks:
            wrong.append(
                msg_n(
                    "with {n:,} riichi stick instead of {sticks}",
                    "with {n:,} riichi sticks instead of {sticks}",
                    start.sticks,
                    sticks=due.sticks,
                )
            )
    if expected.sure_of_scores and start.scores != due.scores:
        wrong.append(
            msg(
                "with scores of {scores} instead of {other_scores}",
                scores=by_seat(start.scores),
                other_scores=by_seat(due.scores),
            )
        )
    if wrong:
        return [
            Fault(
                Code.WRONG_PROGRESSION, None, msg("The hand starts {wrong}.", wrong=listed(wrong))
            )
        ]
    return []
