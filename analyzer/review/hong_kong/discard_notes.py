"""The point of a better Hong Kong discard: the hand that it plays for, or a liability."""

from collections.abc import Iterator, Sequence

from analyzer.engine.prose import say, say_all
from analyzer.hands.shanten import kinds_of
from analyzer.review.coach import discard_notes
from analyzer.review.coach.choice import Choice
from analyzer.review.coach.discard_notes import Case, Point
from analyzer.review.coach.phrases import distance
from analyzer.review.hong_kong.distance import OUT_OF_REACH
from analyzer.review.hong_kong.liability import Risk, risks, warning
from analyzer.review.hong_kong.reach import Prospect, prospects_of
from analyzer.review.results import COST_DIGITS, Grade, Note, NoteCode, Option, Reason, rounded
from parsers.messages import joined, msg, msg_in, msg_n

_NAMED = 5  # more lost kinds than this are not listed
_LARGE = 1.5  # usual wins
_IN_SIGHT = 5  # tiles lacking
_GRAVE = ("nine-tiles", "big-dragons")


def judge(choice: Choice) -> Note | None:
    """A liability is too rare for the forecasts to know its price. So risking one is faulted
    only where it gains nothing, and avoiding one never."""
    found = risks(choice.view)
    if risk := _risk_of(choice.played, found):
        return _liability(choice, risk, found) or discard_notes.judge(choice, _case_for)
    avoids = _risk_of(choice.decision.options[0], found)
    return None if avoids else discard_notes.judge(choice, _case_for)


def _risk_of(option: Option, found: Sequence[Risk]) -> Risk | None:
    return next((risk for risk in found if risk.kinds >> option.tile & 1), None)


def _liability(choice: Choice, risk: Risk, found: Sequence[Risk]) -> Note | None:
    view, played = choice.view, choice.played
    can_win = played.shanten == 0 and played.acceptance and view.draws_left
    has_little_to_lose = not can_win and risk.rule != "twelve-tiles"
    as_near = (played.shanten, -played.acceptance)
    others = (
        option
        for option in choice.decision.options
        if not _risk_of(option, found)
        and (option.good or has_little_to_lose or (option.shanten, -option.acceptance) <= as_near)
    )
    if not (better := next(others, None)):
        return None
    why = warning(risk.rule, "" if risk.seat is None else view.start.name(risk.seat))
    sentences = (
        msg("Cutting {tile} risked a liability: {why}", tile=say(played.tile), why=why),
        msg(
            "Cutting {tile} leaves you {distance} without that risk.",
            tile=say(better.tile),
            distance=distance(view, better.shanten),
        ),
    )
    gain = choice.price(better).worth - choice.price(played).worth
    return Note(
        code=NoteCode.RISKY_DISCARD,
        hand=view.hand,
        event=choice.decision.event,
        seat=view.seat,
        grade=Grade.MISTAKE if risk.rule in _GRAVE and better.good else Grade.INACCURACY,
        message=joined(sentences),
        weight=0.7,
        better=better.tile,
        cost=rounded(max(gain, 0), view.family.usual_win, COST_DIGITS) or None,
        reason=Reason.SAFETY,
    )


def _case_for(choice: Choice, better: Option) -> Case:
    played, table = choice.played, choice.advice.table
    ours, theirs = (prospects_of(table, choice.at(option)) for option in (played, better))
    pairs = sorted(zip(theirs, ours, strict=True), key=lambda p: p[1].promise - p[0].promise)
    _, own = pairs[-1]
    aim = own.target.describe() if own.lacking < min(pairs[-1][0].lacking, _IN_SIGHT) else ""
    return Case(
        [*_points(choice, better, [pair for pair in pairs if pair[0].is_nearer_than(pair[1])])],
        discard_notes.a_little_safer(choice, better) or discard_notes.better_shape(choice, better),
        discard_notes.purpose(choice, better, aim),
        bool(aim) and own.worth > _LARGE,
    )


def _points(
    choice: Choice, better: Option, pairs: list[tuple[Prospect, Prospect]]
) -> Iterator[Point]:
    """`pairs` are the targets that the better discard serves better, the most telling first."""
    played = choice.played
    nearest = [pair for pair in pairs if pair[0].lacking == better.shanten + 1]
    if nearest and (better.shanten, -better.acceptance) < (played.shanten, -played.acceptance):
        yield Point(Reason.SPEED, _compared(choice, better, *nearest[0]))
    if pairs and pairs[0][0].lacking <= _IN_SIGHT and pairs[0][0].target.describe():
        yield Point(Reason.VALUE, _compared(choice, better, *pairs[0]))


def _compared(choice: Choice, better: Option, theirs: Prospect, ours: Prospect) -> str:
    view, cut = choice.view, say(choice.played.tile)
    given = {
        "better": say(better.tile),
        "away": distance(view, theirs.lacking - 1),
        "tiles": msg_n("{n:,} winning tile", "{n:,} winning tiles", theirs.copies)
        if theirs.lacking == 1
        else msg_n("{n:,} useful tile", "{n:,} useful tiles", theirs.copies),
    }
    opening = (
        msg(
            "Playing for {goal}, cutting {better} leaves you {away} with {tiles}.",
            goal=goal,
            **given,
        )
        if (goal := theirs.target.describe())
        else msg("Cutting {better} leaves you {away} with {tiles}.", **given)
    )
    lost = [kind for kind in kinds_of(theirs.useful & ~ours.useful) if view.unseen[kind]]
    kept = ours.copies or msg_in("of the useful tiles", "none")
    if ours.lacking >= OUT_OF_REACH:
        yours = msg("After {cut} that hand is out of reach.", cut=cut)
    elif ours.lacking > theirs.lacking:
        yours = msg(
            "Cutting {cut} leaves you {away}.", cut=cut, away=distance(view, ours.lacking - 1)
        )
    elif 0 < len(lost) <= _NAMED:
        yours = msg(
            "Cutting {cut} keeps {kept}: you lose {tiles}.", cut=cut, kept=kept, tiles=say_all(lost)
        )
    else:
        yours = msg("Cutting {cut} keeps {kept}.", cut=cut, kept=kept)
    return joined((opening, yours))
