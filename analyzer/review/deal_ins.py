"""Each deal-in's verdict: forced, fair, or avoidable and how."""

from collections.abc import Iterator, Sequence

from analyzer.engine.prose import say
from analyzer.review.results import SAID_DIGITS, DealIn, Decision, Note, Option, Verdict, rounded
from analyzer.review.verdicts import Verdicts, move_of
from analyzer.review.walking import MOVES, HandPlay
from analyzer.seat import SeatView
from parsers.messages import Message, capitalised, msg

_MUCH_SAFER = 0.6  # of the played tile's risk
_REMOTE = 0.03


def deal_ins_of(hands: Sequence[HandPlay], verdicts: Verdicts) -> Iterator[DealIn]:
    """Those from a known hand."""
    for play in (play for hand in hands for play in hand.seats if play.turns):
        turn, wins = play.turns[-1], play.replay.hands[play.hand].wins
        after = play.replay.record.hands[play.hand].events[turn.event + 1 :]
        lost = any(win.source == play.seat != win.seat for win in wins)
        decision = verdicts.decisions[play.hand, turn.event, play.seat]
        played = decision.chosen
        # A robbed kan comes after a later draw, and is no fault of this discard.
        if (
            lost
            and played
            and played.win is not None
            and not any(isinstance(e, MOVES) for e in after)
        ):
            fault = verdicts.graded.get(move_of(decision))
            verdict, message, better = _judged(turn.view, decision, played, fault)
            yield DealIn(**turn.place, verdict=verdict, message=message, better=better)


def _judged(
    view: SeatView, decision: Decision, played: Option, fault: Note | None
) -> tuple[Verdict, Message, int | None]:
    given = {"tile": say(played.tile), "risk": played.risk}
    if decision.forced:
        said = (
            msg("In riichi you had to let {tile} go. Its risk was {risk:.1%}.", **given)
            if view.own.riichi
            else msg("You could only cut {tile}. Its risk was {risk:.1%}.", **given)
        )
        return Verdict.FORCED, said, None
    safer = [option for option in decision.options if option.risk <= _MUCH_SAFER * played.risk]
    better = next((option for option in safer if option.good), None)
    if better and not played.good and (fault or played.risk >= _REMOTE):
        said = msg(
            "Cutting {tile} had a risk of {risk:.1%}. {better} was the better discard, "
            "at {less:.1%}.",
            better=capitalised(say(better.tile)),
            less=better.risk,
            **given,
        )
        return Verdict.AVOIDABLE, said, better.tile
    if fault and not played.good and fault.better not in (None, played.tile):
        said = msg(
            "Cutting {tile} had a risk of {risk:.1%}, and {better} was the better discard anyway.",
            better=say(fault.better or 0),
            **given,
        )
        return Verdict.AVOIDABLE, said, fault.better
    if played.risk < _REMOTE:
        said = msg(
            "Bad luck: there was little to fear, and {tile} had a risk of {risk:.1%}.", **given
        )
    elif not safer:
        said = msg(
            "You had no safe tile: {tile} had a risk of {risk:.1%}, and the safest {least:.1%}.",
            least=min(option.risk for option in decision.options),
            **given,
        )
        return Verdict.FORCED, said, None
    else:
        said = msg(
            "A fair push: {tile} had a risk of {risk:.1%}, for a hand that wins {win:.0%} of the "
            "time and about {points:,.0f} points.",
            win=played.win,
            points=rounded(played.win_points or 0, view.family.usual_win, SAID_DIGITS),
            **given,
        )
    return Verdict.FAIR, said, None
