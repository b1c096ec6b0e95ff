"""The case for and against a call, a kan, a North or nine terminals."""

from collections.abc import Iterator

import numpy as np

from analyzer.engine.prose import say, say_all
from analyzer.review.coach.grid import Array
from analyzer.review.coach.move_notes import Effect, against_any
from analyzer.review.coach.phrases import distance
from analyzer.review.moments import tiles_of
from analyzer.review.riichi import aims
from parsers.messages import msg
from parsers.model.events import Bonus, Call, MeldKind, NoWin

_LATE = 6  # draws left


def _lacks(effect: Effect) -> Array:
    return np.asarray(effect.advice.described.aims[effect.fastest])


def in_favour(effect: Effect) -> Iterator[str]:
    move, view = effect.way.move, effect.way.view
    if isinstance(move, NoWin):
        yield msg("Ask for a new deal: this hand is too far from thirteen orphans.")
    elif isinstance(move, Bonus):
        yield msg("Set the North aside: it is a dora, and brings another draw.")
    elif effect.way.given_up:
        yield msg(
            "Declare the kan of {tile}: it brings a draw and more dora, and leaves you {distance}.",
            tile=say(tiles_of(move)[0]),
            distance=distance(view, effect.after),
        )
    elif isinstance(move, Call):
        if move.kind is MeldKind.CHOW:
            yield msg("Chii the {tile} with {own}.", tile=say(move.tile), own=say_all(move.own))
        else:
            yield msg("Pon the {tile}.", tile=say(move.tile))
        if effect.after < effect.before:
            yield msg("It makes you {after}.", after=distance(view, effect.after))
        if aim := aims.first_in_reach(_lacks(effect)):
            yield msg("Its yaku is {aim}.", aim=aim)
        elif view.draws_left <= _LATE and not effect.after:
            yield msg("Even without a yaku, that is paid at the draw.")


def against(effect: Effect) -> Iterator[str]:
    move, view = effect.way.move, effect.way.view
    if isinstance(move, NoWin):
        yield msg("Play on: this hand is near enough to thirteen orphans.")
        return
    if isinstance(move, Bonus):
        yield msg("Keep the North in the hand.")
    elif effect.way.given_up:
        yield msg("Do without this kan.")
    elif isinstance(move, Call):
        yield msg("Let the {tile} go.", tile=say(move.tile))
    if isinstance(move, Call):
        if not aims.any_in_sight(_lacks(effect)):
            yield msg("{move} leaves no yaku in sight.", move=effect.name)
        if all(meld.kind is MeldKind.CONCEALED_KONG for meld in view.own.melds[:-1]):
            yield msg(
                "{move} gives up riichi on a hand that was {near}.",
                move=effect.name,
                near=distance(view, effect.before),
            )
    yield from against_any(effect)
    rivals = [view.start.name(seat) for seat in view.in_riichi]
    if rivals and effect.way.given_up and not isinstance(move, Bonus):
        yield msg("The new dora count for {name}'s riichi too.", name=rivals[0])
    elif rivals:
        yield msg(
            "{move} leaves fewer tiles to defend with against {name}'s riichi.",
            move=effect.name,
            name=rivals[0],
        )
    elif effect.after > 1:
        yield msg(
            "{move} still leaves you {distance}.",
            move=effect.name,
            distance=distance(view, effect.after),
        )
