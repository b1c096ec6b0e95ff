"""The Hong Kong coach, with its case for and against a chow or a pung."""

from collections.abc import Iterator
from typing import cast

from analyzer.engine.prose import say, say_all
from analyzer.review.coach import move_notes
from analyzer.review.coach.advice import Advice, Weighed
from analyzer.review.coach.judging import Coach
from analyzer.review.coach.move_notes import CALLS, Effect, against_any, kind_of
from analyzer.review.coach.phrases import distance
from analyzer.review.coach.stakes import Stakes
from analyzer.review.hong_kong import discard_notes
from analyzer.review.hong_kong.distance import OUT_OF_REACH
from analyzer.review.hong_kong.reach import Prospect, prospects_of
from analyzer.review.hong_kong.school import HONG_KONG
from analyzer.review.moments import Moment
from analyzer.review.results import Note
from parsers.messages import msg
from parsers.model.events import Call, MeldKind


def _on_moment(moment: Moment, weighed: Weighed, advice: Advice, stakes: Stakes) -> Note | None:
    """The bots make nearly every kong that they can, so their games cannot judge one."""
    if any(kind_of(way.move) not in CALLS for way in moment.ways):
        return None
    return move_notes.judge(moment, weighed, advice, stakes, _in_favour, _against)


def _aim(effect: Effect) -> Prospect:
    found = prospects_of(effect.advice.table, effect.fastest)
    return min(found, key=lambda each: (each.lacking, -each.promise))


def _in_favour(effect: Effect) -> Iterator[str]:
    call = cast(Call, effect.way.move)
    if call.kind is MeldKind.CHOW:
        yield msg("Chow the {tile} with {own}.", tile=say(call.tile), own=say_all(call.own))
    else:
        yield msg("Pung the {tile}.", tile=say(call.tile))
    if effect.after < effect.before:
        yield msg("It makes you {after}.", after=distance(effect.way.view, effect.after))
    if (aim := _aim(effect)).lacking < OUT_OF_REACH and (goal := aim.target.describe()):
        yield msg("It plays for {goal}.", goal=goal)


def _against(effect: Effect) -> Iterator[str]:
    yield msg("Let the {tile} go.", tile=say(cast(Call, effect.way.move).tile))
    if (aim := _aim(effect)).lacking >= OUT_OF_REACH:
        yield msg("{move} leaves no hand in reach that makes the minimum.", move=effect.name)
        return
    yield from against_any(effect)
    if goal := aim.target.describe():
        yield msg("After the call, the nearest hand is {goal}.", goal=goal)


COACH = Coach(HONG_KONG, lambda choice: [discard_notes.judge(choice)], _on_moment)
