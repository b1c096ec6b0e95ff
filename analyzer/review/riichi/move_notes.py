"""Notes on a call, a kan, a North or nine terminals: made, or let go."""

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.engine.prose import say, say_all
from analyzer.review.coach import grading
from analyzer.review.coach.grid import Array
from analyzer.review.coach.stakes import Priced, Stakes
from analyzer.review.coach.wording import figures, main_reason, priced_note
from analyzer.review.moments import Moment, Way, tiles_of
from analyzer.review.results import CallChance, Note, NoteCode
from analyzer.review.riichi import aims
from analyzer.review.riichi.advice import CHANCE_DIGITS, Advice, Weighed
from analyzer.review.riichi.phrases import distance
from parsers.messages import msg
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, Event, MeldKind, NoWin


class _Kind(NamedTuple):
    doubtful: NoteCode
    missed: NoteCode
    making: str  # these two head their figures
    declining: str


_CALL = NoteCode.DOUBTFUL_CALL, NoteCode.MISSED_CALL
_KAN = _Kind(NoteCode.DOUBTFUL_KAN, NoteCode.MISSED_KAN, msg("Kan"), msg("No kan"))
_KINDS = {
    "chow": _Kind(*_CALL, msg("Chii"), msg("Letting it go")),
    "pung": _Kind(*_CALL, msg("Pon"), msg("Letting it go")),
    "kong": _KAN,
    "concealed_kong": _KAN,
    "added_kong": _KAN,
    "north": _Kind(NoteCode.DOUBTFUL_NORTH, NoteCode.MISSED_NORTH, msg("Kita"), msg("No kita")),
    "nine_terminals": _Kind(NoteCode.DOUBTFUL_ABORT, NoteCode.MISSED_ABORT, "", msg("Playing on")),
}
_DECLARATIONS = {
    ConcealedKong: "concealed_kong",
    AddedKong: "added_kong",
    Bonus: "north",
    NoWin: "nine_terminals",
}
_LATE = 6  # draws left
CALLS = ("chow", "pung")


def kind_of(move: Event) -> str:
    return move.kind.value if isinstance(move, Call) else _DECLARATIONS[type(move)]


def chance_of(moment: Moment, weighed: Weighed) -> CallChance:
    at = int(weighed.preferences[1:].argmax()) if moment.made is None else moment.made
    move, view = moment.ways[at].move, moment.view
    return CallChance(
        hand=view.hand,
        event=moment.event,
        seat=view.seat,
        kind=kind_of(move),
        tile=move.tile if isinstance(move, Call) else next(iter(tiles_of(move)), None),
        own=tiles_of(move),
        called=moment.made is not None,
        preference=round(float(1 - weighed.preferences[0]), CHANCE_DIGITS),
    )


def judge(moment: Moment, weighed: Weighed, advice: Advice, stakes: Stakes) -> Note | None:
    made, best = 0 if moment.made is None else moment.made + 1, int(weighed.preferences.argmax())
    rare = float(grading.rarity(weighed.preferences[made], weighed.preferences[best]))
    if not grading.is_rare(rare) or moment.view.own.dead:
        return None
    opponents = advice.opponents(advice.way_rows[weighed.first])

    def price(option: int) -> Priced:
        if option and isinstance(moment.ways[option - 1].move, NoWin):
            return stakes.price_of_abort(moment.view)
        return stakes.price(moment.view, opponents, weighed.ahead.at(option))

    def effect(option: int) -> _Effect:
        at = weighed.first + option - 1
        lacks = advice.described.aims[advice.effects.fastest[at]]
        before, after = advice.effects.shanten[at].tolist()
        more, fewer = advice.effects.acceptance[at].tolist()
        return _Effect(moment.ways[option - 1], before, after, more, fewer, lacks)

    kinds = [_KINDS[kind_of(moment.ways[(one or made or best) - 1].move)] for one in (made, best)]
    labels = [k.making if one else k.declining for k, one in zip(kinds, (made, best), strict=True)]
    if made and best:
        code, sentences = kinds[0].doubtful, [_instead(moment.ways[best - 1].move)]
        labels = [_with(moment.ways[option - 1].move) for option in (made, best)]
    elif made:
        code, sentences = kinds[0].doubtful, list(_against(effect(made)))[:3]
    else:
        code, sentences = kinds[1].missed, list(_in_favour(effect(best)))
    prices = price(made), price(best)
    sentences += [figures(labels[at], prices[at]) for at in (1, 0) if labels[at]]
    reason = main_reason(*prices)
    return priced_note(moment.view, code, reason, sentences, prices, rare, event=moment.event)


class _Effect(NamedTuple):
    way: Way
    before: int  # shanten
    after: int
    useful_before: int
    useful_after: int
    lacks: Array  # of each aim


def _with(move: Event) -> str:
    making = _KINDS[kind_of(move)].making or msg("A new deal")
    tiles = tiles_of(move)
    return msg("{move} with {tiles}", move=making, tiles=say_all(tiles)) if tiles else making


def _instead(move: Event) -> str:
    return msg("There is a better way: {move}.", move=_with(move))


def _in_favour(effect: _Effect) -> Iterator[str]:
    move, view = effect.way
    if isinstance(move, NoWin):
        yield msg("Ask for a new deal: this hand is too far from thirteen orphans.")
    elif isinstance(move, Bonus):
        yield msg("Set the North aside: it is a dora, and brings another draw.")
    elif effect.way.given_up:
        yield msg(
            "Declare the kan of {tile}: it brings a draw and more dora, and leaves you {distance}.",
            tile=say(tiles_of(move)[0]),
            distance=distance(effect.after),
        )
    elif isinstance(move, Call):
        if move.kind is MeldKind.CHOW:
            yield msg("Chii the {tile} with {own}.", tile=say(move.tile), own=say_all(move.own))
        else:
            yield msg("Pon the {tile}.", tile=say(move.tile))
        if effect.after < effect.before:
            yield msg("It makes you {after}.", after=distance(effect.after))
        if aim := aims.first_in_reach(effect.lacks):
            yield msg("Its yaku is {aim}.", aim=aim)
        elif view.draws_left <= _LATE and not effect.after:
            yield msg("Even without a yaku, that is paid at the draw.")


def _against(effect: _Effect) -> Iterator[str]:
    """The advice, and then its reasons, the strongest first."""
    move, view = effect.way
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
        if not aims.any_in_sight(effect.lacks):
            yield msg("It leaves no yaku in sight.")
        if all(meld.kind is MeldKind.CONCEALED_KONG for meld in view.own.melds[:-1]):
            yield msg("It gives up riichi on a hand that was {near}.", near=distance(effect.before))
    if effect.after > effect.before:
        yield msg("It sets the hand back to {distance}.", distance=distance(effect.after))
    elif effect.after == effect.before and effect.useful_after < effect.useful_before:
        yield msg(
            "It leaves {fewer} useful tiles of {more}.",
            fewer=effect.useful_after,
            more=effect.useful_before,
        )
    elif effect.after == effect.before and not effect.way.given_up:
        yield msg("It brings you no nearer to a win.")
    rivals = [view.start.name(seat) for seat in view.opponents if view.players[seat].riichi]
    if rivals and _KINDS[kind_of(move)] is _KAN:
        yield msg("The new dora count for {name}'s riichi too.", name=rivals[0])
    elif rivals:
        yield msg("It leaves fewer tiles to defend with against {name}'s riichi.", name=rivals[0])
    elif effect.after > 1:
        yield msg("You are still {distance}.", distance=distance(effect.after))
