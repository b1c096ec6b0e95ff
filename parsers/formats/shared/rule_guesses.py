"""Rules for a file that does not state them: what it shows, and what else it could mean.

Only settings that change the worth of a hand or the course of a game are left in doubt, and only
where the game has a situation that they touch. What every room forbids stays a foul.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from parsers.messages import msg
from parsers.model.events import (
    AddedKong,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    DrawReason,
    Event,
    Indicator,
    MeldKind,
    NoWin,
    Win,
)
from parsers.model.record import Record
from parsers.model.rules import Length, RiichiRules
from parsers.model.tiles import RED_FIVES, Tile

Changes = Mapping[str, Any]

# What the file decides, and so is the same in every alternative.
_SHOWN = ("length", "start_points", "return_points", "target_points", "uma", "red_fives")

_UMA_TAKEN = msg(
    "The file does not give the uma, so it was taken from the final results, unchecked."
)

# Online contests copy a tournament's rule book, which changes these together.
TOURNAMENT: Changes = {
    "nine_terminals": False,
    "four_winds": False,
    "four_riichi": False,
    "four_kans": False,
    "nagashi_mangan": False,
    "counted_yakuman": False,
    "double_yakuman": False,
}


def for_seats(rules: RiichiRules, seats: int) -> RiichiRules:
    return rules.for_three() if seats == 3 else rules


def red_fives_shown(record: Record) -> tuple[int, int, int]:
    """One red five a suit if the game has any, otherwise none."""
    if not any(tile in RED_FIVES for tile in _tiles_from_the_wall(record)):
        return (0, 0, 0)
    return (1, 1, 1) if len(record.players) == 4 else (0, 1, 1)


def length_shown(record: Record) -> Length:
    """The likelier length. A game that runs into the South round may still be an East game."""
    past_east = any(hand.wind for hand in record.hands)
    ended = record.finished or record.final_scores
    return Length.EAST if ended and not past_east else Length.EAST_SOUTH


def with_open_settings(record: Record, rules: RiichiRules, unstated: Sequence[str]) -> Record:
    """Take the `unstated` settings from the game itself. Those it cannot prove stay unstated."""
    still_open = list(unstated)
    if "length" in unstated:
        rules = replace(rules, length=length_shown(record))
    if "start_points" in unstated and (start := _start_points(record)) is not None:
        oka = rules.return_points - rules.start_points
        rules = replace(rules, start_points=start, return_points=start + oka)
        still_open.remove("start_points")
    if "uma" in unstated and (uma := _uma(record, rules)) is not None:
        rules = replace(rules, uma=uma, return_points=rules.start_points)
        still_open.remove("uma")
        record = replace(record, remarks=(*record.remarks, _UMA_TAKEN))
    return replace(record, rules=rules, unstated=tuple(still_open))


def with_alternatives(
    record: Record, doubts: Sequence[Changes], others: Sequence[RiichiRules] = ()
) -> Record:
    """Allow the record's rules with any mix of `doubts`, or one of the `others`."""
    rules = record.rules
    assert isinstance(rules, RiichiRules)
    allowed = [rules]
    for doubt in (*doubts, *_triple_rons_shown(record)):
        allowed += [replace(one, **doubt) for one in allowed]
    # Hiding a ready hand is so rare that allowing it would only excuse wrong noten payments.
    shown = {name: getattr(rules, name) for name in (*_SHOWN, "may_hide_tenpai")}
    allowed += [replace(for_seats(other, rules.seats), **shown) for other in others]
    return replace(record, rules=rules, other_rules=tuple(dict.fromkeys(allowed))[1:])


def common_doubts(record: Record) -> list[Changes]:
    """The settings in which online rooms and bot servers differ from one another."""
    doubts: list[Changes] = [{"kiriage": True}]
    if any(is_open_kan(event) for event in _events(record)):
        doubts.append({"open_kan_dora": "at-once"})
    if len(record.players) == 3:
        doubts.append({"tsumo_loss": False})
    return doubts


def room_doubts(record: Record) -> list[Changes]:
    """What the host of a private room or contest can also switch."""
    doubts = [*common_doubts(record), {"open_tanyao": False}, {"double_wind_pair_fu": 2}]
    doubts.append(TOURNAMENT)
    if any(score < 1000 for hand in record.hands for score in hand.scores or ()):
        doubts.append({"bankruptcy": False, "riichi_needs_points": False})
    return doubts


def is_open_kan(event: Event) -> bool:
    return isinstance(event, AddedKong) or (isinstance(event, Call) and event.kind is MeldKind.KONG)


def _events(record: Record) -> Iterator[Event]:
    return (event for hand in record.hands for event in hand.events)


def _tiles_from_the_wall(record: Record) -> Iterator[Tile | None]:
    for event in _events(record):
        if isinstance(event, Deal):
            yield event.indicator
            yield from (tile for hand in event.hands for tile in hand)
        elif isinstance(event, Call):  # the caller's tiles may have been hidden until now
            yield from event.own
        elif isinstance(event, ConcealedKong):
            yield from event.tiles
        elif isinstance(event, Win):
            yield from (event.tile, *(event.ura or ()), *(event.concealed or ()))
        elif isinstance(event, NoWin):
            yield from (tile for tiles in event.shown or () for tile in tiles or ())
        elif isinstance(event, Draw | Discard | AddedKong | Indicator):
            yield event.tile


def _start_points(record: Record) -> int | None:
    if not record.hands:
        return None
    first = record.hands[0]
    if first.wind or first.dealer or first.honba or not first.scores:
        return None
    return first.scores[0] if len(set(first.scores)) == 1 and first.scores[0] >= 0 else None


def _uma(record: Record, rules: RiichiRules) -> tuple[float, ...] | None:
    """What each place got on top of its points, oka included."""
    if record.final_scores is None or record.final_results is None:
        return None
    if sum(record.final_scores) != rules.start_points * rules.seats:
        return None
    places = sorted(zip(record.final_scores, record.final_results, strict=True), reverse=True)
    uma = tuple(round(result - (score - rules.start_points) / 1000, 1) for score, result in places)
    falls = all(higher >= lower for higher, lower in pairwise(uma))
    return uma if falls and abs(sum(uma)) < 0.05 and max(map(abs, uma)) < 1000 else None


def _triple_rons_shown(record: Record) -> list[Changes]:
    for hand in record.hands:
        last = hand.events[-1]
        if isinstance(last, NoWin) and last.reason is DrawReason.TRIPLE_RON:
            return [{"multiple_ron": "double"}]
        if sum(isinstance(event, Win) for event in hand.events) == 3:
            return [{"multiple_ron": "triple"}]
    return []
