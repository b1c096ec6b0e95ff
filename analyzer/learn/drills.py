"""Endless puzzles in three levels, answered by the engine. A seed always gives the same one."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.prose import say_all, say_size
from analyzer.engine.state import Position
from analyzer.engine.table import Table
from analyzer.engine.wins import judge_win
from analyzer.hands.shapes import count_kinds, waits
from analyzer.hands.tables import COPIES, MOST_SETS, SUIT_SIZE
from analyzer.hands.winning import Value
from analyzer.learn.puzzle import Answer, How, Puzzle
from analyzer.learn.study import advised, as_it_is
from analyzer.review.coach.phrases import distance, threat, with_reason
from analyzer.review.coach.wording import percent
from analyzer.review.results import Option
from analyzer.seat import SeatView, view_of
from analyzer.seat.typed import OnShow, typed_view
from analyzer.simulate.bot import Bot
from analyzer.simulate.hand import play_hand
from analyzer.simulate.randomness import Randomness
from analyzer.simulate.styles import STYLES
from parsers.errors import PaifuError
from parsers.messages import capitalised, msg, msg_in, msg_n, numeral
from parsers.model.events import Discard, Event, Win
from parsers.model.tiles import HONOURS, KIND, KINDS, NAMES, Kind, Tile, Tiles, sort_tiles

LEVELS = 3
_TRIES = 400  # house rules can make a kind of puzzle impossible
_CHOICES, _RIVER = 4, 7
_WAITS = (range(1, 3), range(3, 10), range(3, 10))
_SAFER_BY = (4, 3, 2)  # times, where no tile is certain


class Drill(NamedTuple):
    title: str
    make: Callable[[Family, int, Randomness], Puzzle | None]  # levels count from 0 here
    needs_furiten: bool = False


def drills_for(family: Family) -> dict[str, Drill]:
    return {key: d for key, d in _DRILLS.items() if family.rules.has_furiten or not d.needs_furiten}


def drill(family: Family, kind: str, level: int, seed: int | str) -> Puzzle:
    """`level` counts from 1."""
    chance = Randomness(seed, kind, level)
    if make := drills_for(family).get(kind):
        for _ in range(_TRIES):
            if puzzle := make.make(family, level - 1, chance):
                return puzzle
    raise PaifuError(msg("these rules give no such puzzle"))


def _ready_hand(family: Family, level: int, chance: Randomness) -> tuple[Tiles, tuple[Kind, ...]]:
    """With its waits, or none if they do not suit the level. Fewer suits make it harder."""
    suits = [first for first in range(0, HONOURS, SUIT_SIZE) if family.supply[first + 1]]
    kinds = [k for s in chance.shuffled(suits)[: LEVELS - level] for k in range(s, s + SUIT_SIZE)]
    kinds += [] if level else chance.shuffled(range(HONOURS, KINDS))[:3]
    tiles = [chance.pick(kinds)] * 2
    for first in (chance.pick(kinds) for _ in range(MOST_SETS)):
        is_run = first < HONOURS and first % SUIT_SIZE < 7 and chance.happens(85)
        tiles += range(first, first + 3) if is_run else [first] * 3
    held = sort_tiles(chance.shuffled(tiles)[1:])
    found = waits(count_kinds(held), family.shapes) if max(count_kinds(tiles)) <= COPIES else ()
    return held, found if len(found) in _WAITS[level] else ()


def _waits(family: Family, level: int, chance: Randomness) -> Puzzle | None:
    held, found = _ready_hand(family, level, chance)
    if not found:
        return None
    view = typed_view(family, held)
    return Puzzle(
        msg("Which tiles complete this hand? Choose them all."),
        How.TILES,
        [Answer(NAMES[kind]) for kind in range(KINDS) if family.supply[kind]],
        [NAMES[kind] for kind in found],
        [msg("It waits on {tiles}.", tiles=say_all(found, either=True))],
        view,
        splits=as_it_is(view).waits,
    )


def _furiten(family: Family, level: int, chance: Randomness) -> Puzzle | None:
    held, found = _ready_hand(family, level, chance)
    if len(found) < 2:
        return None
    others = [k for k in range(KINDS) if k not in found and family.supply[k] > held.count(k)]
    near = [k for k in others if k // SUIT_SIZE == found[0] // SUIT_SIZE]
    river = [*chance.shuffled(near)[: level + 1], *chance.shuffled(set(others) - set(near))]
    river = river[: _RIVER - 1] + ([chance.pick(found)] if chance.happens(50) else river[-1:])
    view = typed_view(family, held, {0: OnShow(tuple(chance.shuffled(river)))})
    hand = as_it_is(view)
    clear = msg(
        "It waits on {tiles}, and you have discarded none.", tiles=say_all(found, either=True)
    )
    return Puzzle(
        msg("Are you furiten?"),
        How.BUTTONS,
        [Answer("yes", msg("Furiten")), Answer("no", msg("Not furiten"))],
        ["yes" if hand.furiten else "no"],
        [hand.furiten or clear],
        view,
        splits=hand.waits,
    )


def _played(family: Family, chance: Randomness) -> Iterator[tuple[Event, Table]]:
    """A hand between bots: each event, and the table before it."""
    seats, first = family.rules.seats, family.first_position()
    start = Position(chance.below(2), chance.below(seats), 0, 0, first.scores)
    bots = [Bot(STYLES[chance.pick(("fast", "closed"))], chance) for _ in range(seats)]
    table = family.new_table(start)
    for event in play_hand(family, start, bots, chance).events:
        yield event, table
        table.apply(event)


def _turns(family: Family, chance: Randomness) -> list[SeatView]:
    turns = ((e.seat, table) for e, table in _played(family, chance) if isinstance(e, Discard))
    views = (view_of(family, table, seat) for seat, table in turns)
    return chance.shuffled([view for view in views if len(view.legal) > _CHOICES])


def _discard(family: Family, level: int, chance: Randomness) -> Puzzle | None:
    def alone(view: SeatView) -> SeatView:
        own = {view.seat: OnShow(melds=view.own.melds, bonus=view.own.bonus)}
        plain = tuple(KIND[tile] for tile in view.own.tiles)
        return typed_view(family, plain, own, seat=view.seat, start=view.start)

    views = [alone(view) for view in _turns(family, chance) if not view.own.melds[1:]]
    for view, decision in zip(views, advised(views)[0] if views else (), strict=True):
        ranked = sorted(decision.options, key=lambda option: (option.shanten, -option.acceptance))
        near = [option for option in ranked if option.shanten == ranked[0].shanten]
        best = [option for option in near if option.acceptance == near[0].acceptance]
        if near[0].shanten != level or len(best) > 2 or len(near) <= len(best) + level:
            continue
        each = {option.tile: _speed(view, [option]) for option in ranked}
        question = (
            msg("Which discard is the fastest, toward {fan} fan or more?", fan=family.minimum)
            if family.minimum and not family.rules.has_riichi
            else msg("Which discard leaves the hand nearest, with the most useful tiles?")
        )
        why = [_speed(view, best)]
        return _of_the_hand(question, view, best, why, each)._replace(options=ranked)
    return None


def _speed(view: SeatView, equals: list[Option]) -> str:
    return msg_n(
        "Cutting {tiles} leaves you {distance}, with {n:,} useful tile.",
        "Cutting {tiles} leaves you {distance}, with {n:,} useful tiles.",
        equals[0].acceptance,
        tiles=say_all((option.tile for option in equals), either=True),
        distance=distance(view, equals[0].shanten),
    )


def _of_the_hand(
    question: str, view: SeatView, right: list[Option], why: list[str], each: dict[Tile, str]
) -> Puzzle:
    answers = [Answer(NAMES[tile], why=each[tile]) for tile in view.legal]
    return Puzzle(question, How.HAND, answers, [NAMES[o.tile] for o in right], why, view)


def _safe(family: Family, level: int, chance: Randomness) -> Puzzle | None:
    def threats(view: SeatView) -> list[int]:
        shown = ((seat, view.players[seat]) for seat in view.opponents)
        if family.rules.has_riichi:
            return [seat for seat, player in shown if player.riichi]
        return [seat for seat, player in shown if len(player.melds) >= 3]

    views = [view for view in _turns(family, chance) if len(threats(view)) == 1]
    for view, decision in zip(views, advised(views)[0] if views else (), strict=True):
        (seat,) = threats(view)
        risks = {option.tile: option.danger[seat] or 0 for option in decision.options}
        ranked, least = sorted(decision.options, key=lambda o: risks[o.tile]), min(risks.values())
        right = [option for option in ranked if risks[option.tile] <= 1.5 * least]
        if len(right) > 2:
            continue
        given = {"rival": threat(view, seat, decision.tenpai[seat] or 0)}
        if family.rules.has_furiten and level < LEVELS - 1:
            in_river = any(view.discarded[seat] >> KIND[option.tile] & 1 for option in right)
            suits = not least and in_river == (level == 0)
            question = msg("Which tile is certain to be safe against {rival}?", **given)
        else:
            suits = 0 < least * _SAFER_BY[level] <= risks[ranked[len(right)].tile]
            question = msg("No tile is certain. Which is the safest against {rival}?", **given)
        if suits:
            each = {option.tile: _risk(option, seat) for option in ranked}
            why = [*each.values()][: len(right) + 2]
            return _of_the_hand(question, view, right, why, each)._replace(whole_table=True)
    return None


def _risk(option: Option, seat: int) -> str:
    tile = with_reason(option, seat)
    if chance := option.danger[seat]:
        return capitalised(
            msg("{tile} deals in {chance} of the time.", tile=tile, chance=percent(chance))
        )
    return capitalised(msg("{tile} cannot deal in.", tile=tile))


def _worth(family: Family, level: int, chance: Randomness) -> Puzzle | None:
    """First the han or fan; then the points of a win on a discard; then of any."""
    wins = ((e, table) for e, table in _played(family, chance) if isinstance(e, Win))
    win = next((judge_win(family, table, e, table.event + 1)[0] for e, table in wins), None)
    if win is None or not (hand := win.hand) or not (value := win.value) or value.yakuman:
        return None
    is_plain = not hand.self_drawn and (value.limit or value.fu in (None, 30, 40))
    if not family.score(hand) or (level and bool(is_plain) != (level == 1)):
        return None
    terms, deals = family.terms, hand.seat_wind == 0

    def figure(each: Value) -> int:
        return family.points(each, deals, hand.self_drawn) if level else each.han

    def label(number: int) -> str:
        return numeral(number) if level else say_size(number, None, terms)

    every = sorted({figure(value), *map(figure, family.scorer.sizes(hand.self_drawn).values())})
    first = min(every.index(figure(value)) - chance.below(_CHOICES), len(every) - _CHOICES)
    return Puzzle(
        msg("How many points does the winner collect?")
        if level
        else msg("How many {han} is this hand worth?", han=terms.han),
        How.BUTTONS,
        [Answer(str(number), label(number)) for number in every[max(first, 0) :][:_CHOICES]],
        [str(figure(value))],
        [],
        won=replace(hand, concealed=sort_tiles(hand.concealed)),
    )


_DRILLS = {
    "waits": Drill(msg("Waits"), _waits),
    "furiten": Drill(msg("Furiten"), _furiten, needs_furiten=True),
    "discard": Drill(msg_in("a drill", "Discards"), _discard),
    "safe": Drill(msg("Safe tiles"), _safe),
    "worth": Drill(msg("Scoring"), _worth),
}
