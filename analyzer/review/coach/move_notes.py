"""Notes on a call, a kan, a North or nine terminals: made, or let go."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from analyzer.engine.prose import say_all
from analyzer.review.coach import grading
from analyzer.review.coach.advice import CHANCE_DIGITS, Advice, Weighed
from analyzer.review.coach.phrases import distance
from analyzer.review.coach.stakes import Priced, Stakes
from analyzer.review.coach.wording import figures, main_reason, priced_note
from analyzer.review.moments import Moment, Way, tiles_of
from analyzer.review.results import CallChance, Note, NoteCode
from parsers.messages import msg
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, Event, NoWin
from parsers.model.tiles import Tiles


class _Kind(NamedTuple):
    doubtful: NoteCode
    missed: NoteCode
    declining: str  # heads its figures


_CALL = NoteCode.DOUBTFUL_CALL, NoteCode.MISSED_CALL
_KAN = _Kind(NoteCode.DOUBTFUL_KAN, NoteCode.MISSED_KAN, msg("No kan"))
_KINDS = {
    "chow": _Kind(*_CALL, msg("Letting it go")),
    "pung": _Kind(*_CALL, msg("Letting it go")),
    "kong": _KAN,
    "concealed_kong": _KAN,
    "added_kong": _KAN,
    "north": _Kind(NoteCode.DOUBTFUL_NORTH, NoteCode.MISSED_NORTH, msg("No kita")),
    "nine_terminals": _Kind(NoteCode.DOUBTFUL_ABORT, NoteCode.MISSED_ABORT, msg("Playing on")),
}
_DECLARATIONS = {
    ConcealedKong: "concealed_kong",
    AddedKong: "added_kong",
    Bonus: "north",
    NoWin: "nine_terminals",
}
CALLS = ("chow", "pung")


class Effect(NamedTuple):
    way: Way
    before: int  # shanten
    after: int
    useful_before: int
    useful_after: int
    advice: Advice
    fastest: int  # the candidate that leaves the hand nearest after it

    @property
    def name(self) -> str:
        """To begin a sentence against the move. After advice to do without, "it" would mislead."""
        return _name(self.way)


Argument = Callable[[Effect], Iterator[str]]
"""The advice, and then its reasons, the strongest first."""


def kind_of(move: Event) -> str:
    return move.kind.value if isinstance(move, Call) else _DECLARATIONS[type(move)]


def note_codes() -> set[NoteCode]:
    return {code for kind in _KINDS.values() for code in (kind.doubtful, kind.missed)}


def choices_at(moment: Moment) -> list[tuple[str, Tiles]]:
    """A label and the tiles used: for doing nothing, and then for each way."""
    ways = [(_name(way) or msg("A new deal"), tiles_of(way.move)) for way in moment.ways]
    return [(_KINDS[kind_of(moment.ways[0].move)].declining, ()), *ways]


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


def judge(
    moment: Moment,
    weighed: Weighed,
    advice: Advice,
    stakes: Stakes,
    in_favour: Argument,
    against: Argument,
) -> Note | None:
    made, best = 0 if moment.made is None else moment.made + 1, int(weighed.preferences.argmax())
    rare = float(grading.rarity(weighed.preferences[made], weighed.preferences[best]))
    if not grading.is_rare(rare) or moment.view.own.dead:
        return None
    opponents = advice.opponents(advice.way_rows[weighed.first])

    def price(option: int) -> Priced:
        if option and isinstance(moment.ways[option - 1].move, NoWin):
            return stakes.price_of_abort(moment.view)
        return stakes.price(moment.view, opponents, weighed.ahead.at(option))

    def effect(option: int) -> Effect:
        at = weighed.first + option - 1
        fastest = int(advice.effects.fastest[at])
        before, after = advice.effects.shanten[at].tolist()
        more, fewer = advice.effects.acceptance[at].tolist()
        return Effect(moment.ways[option - 1], before, after, more, fewer, advice, fastest)

    ways = [moment.ways[(one or made or best) - 1] for one in (made, best)]
    kinds = [_KINDS[kind_of(way.move)] for way in ways]
    labels = [
        _name(ways[at]) if one else kinds[at].declining for at, one in enumerate((made, best))
    ]
    sentences: list[str]
    if made and best and all(labels):
        code, sentences = (
            kinds[0].doubtful,
            [msg("There is a better way: {move}.", move=_with(ways[1]))],
        )
        labels = [_with(way) for way in ways]
    elif made and labels[1]:
        code, sentences = kinds[0].doubtful, list(against(effect(made)))[:3]
    else:
        code, sentences = kinds[1].missed, list(in_favour(effect(best)))
    prices = price(made), price(best)
    sentences += [figures(moment.view, labels[at], prices[at]) for at in (1, 0) if labels[at]]
    reason = main_reason(*prices)
    return priced_note(moment.view, code, reason, sentences, prices, rare, event=moment.event)


def against_any(effect: Effect) -> Iterator[str]:
    """What a move may do to the distance, in any family."""
    if effect.after > effect.before:
        after = distance(effect.way.view, effect.after)
        yield msg("{move} sets the hand back to {distance}.", move=effect.name, distance=after)
    elif effect.after == effect.before and effect.useful_after < effect.useful_before:
        yield msg(
            "{move} leaves {fewer} useful tiles of {more}.",
            move=effect.name,
            fewer=effect.useful_after,
            more=effect.useful_before,
        )
    elif effect.after == effect.before and not effect.way.given_up:
        yield msg("{move} brings you no nearer to a win.", move=effect.name)


def _name(way: Way) -> str:
    labels, move = way.view.family.terms.labels, way.move
    if isinstance(move, Call):
        return labels[move.kind]
    return "" if isinstance(move, NoWin) else labels["bonus" if isinstance(move, Bonus) else "kong"]


def _with(way: Way) -> str:
    return msg("{move} with {tiles}", move=_name(way), tiles=say_all(tiles_of(way.move)))
