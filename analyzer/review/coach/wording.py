"""Two options side by side, in the figures that the coach gives for every kind of move."""

from typing import Any

from analyzer.review.coach import grading
from analyzer.review.coach.forecasts import Forecasts
from analyzer.review.coach.stakes import Priced
from analyzer.review.results import SAID_DIGITS, Note, NoteCode, Reason, rounded
from analyzer.seat import SeatView
from parsers.messages import joined, msg, msg_n, numeral

_LATE = 2  # hands to come, from which a move may be for a place
_FOR_PLACE = 0.5  # of a move's worth that points alone do not explain
_PLACES = 0.02


def percent(chance: float) -> str:
    return numeral(_hundredths(chance) / 100, ".0%") if chance >= 0.01 else msg("under 1%")


def _hundredths(chance: float) -> int:
    """Rounded by way of thousandths, as the table beside the note is."""
    return (round(chance * 1000) + 5) // 10


def gains(played: Priced, better: Priced) -> dict[Reason, float]:
    """What the better option gains by winning more often, winning more, and paying less."""
    one, other = played.ahead, better.ahead
    return {
        Reason.SPEED: float((other.win - one.win) * (other.win_points + one.win_points) / 2),
        Reason.VALUE: float((other.win_points - one.win_points) * (other.win + one.win) / 2),
        Reason.SAFETY: float(
            one.deal_in * one.deal_in_points - other.deal_in * other.deal_in_points
        ),
    }


def main_reason(played: Priced, better: Priced) -> Reason:
    found = gains(played, better)
    return max(found, key=lambda reason: found[reason])


def shows_a_gain(view: SeatView, played: Priced, better: Priced) -> bool:
    """Whether any of the `figures`, rounded as they are, speaks for the better option."""
    ours, theirs = (
        (_hundredths(float(of.win)), _win_points(view, of), -_hundredths(float(of.deal_in)))
        for of in (played.ahead, better.ahead)
    )
    return any(other > one for one, other in zip(ours, theirs, strict=True))


def _win_points(view: SeatView, ahead: Forecasts) -> float:
    return rounded(float(ahead.win_points), view.family.usual_win, SAID_DIGITS)


def figures(view: SeatView, label: str, option: Priced) -> str:
    ahead = option.ahead
    if ahead.win < 0.01:
        return msg(
            "{option}: deal in {deal_in}, hardly ever win.",
            option=label,
            deal_in=percent(float(ahead.deal_in)),
        )
    return msg(
        "{option}: win {win} for {points:,.0f}, deal in {deal_in}.",
        option=label,
        win=percent(float(ahead.win)),
        points=_win_points(view, ahead),
        deal_in=percent(float(ahead.deal_in)),
    )


def priced_note(
    view: SeatView,
    code: NoteCode,
    reason: Reason,
    sentences: list[str],
    options: tuple[Priced, Priced],
    rare: float,
    **fields: Any,
) -> Note | None:
    """`options` are the one played and the better. None if the move cost too little to grade."""
    played, better = options
    usual_win = view.family.usual_win
    cost = grading.cost_of(played, better, rare, usual_win)
    if (grade := grading.grade_of(rare, cost / usual_win)) is None:
        return None
    points, worth = better.ahead.value - played.ahead.value, better.worth - played.worth
    if view.rules.has_uma and view.hands_to_come <= _LATE and points < _FOR_PLACE * worth:
        if played.place - better.place >= _PLACES:
            reason, sentences = Reason.PLACEMENT, [*sentences, _standing(view, played, better)]
        elif not view.hands_to_come and points < 0:  # nothing else would be worth fewer points
            reason = Reason.PLACEMENT
    return Note(
        code=code,
        hand=view.hand,
        seat=view.seat,
        grade=grade,
        message=joined(sentences),
        weight=grading.weight_of(cost / usual_win),
        cost=cost,
        reason=reason,
        **fields,
    )


def _standing(view: SeatView, played: Priced, better: Priced) -> str:
    places = {"better": better.place, "played": played.place}
    if view.hands_to_come:
        return msg_n(
            "With {n:,} hand to come, your move ends in place {played:.2f} on average, and the "
            "better one in {better:.2f}.",
            "With {n:,} hands to come, your move ends in place {played:.2f} on average, and the "
            "better one in {better:.2f}.",
            view.hands_to_come,
            **places,
        )
    return msg(
        "In this last hand, your move ends in place {played:.2f} on average, and the better one "
        "in {better:.2f}.",
        **places,
    )
