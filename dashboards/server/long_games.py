"""A game far longer than a real one is reviewed and sent to the board a part at a time."""

from dataclasses import replace as replace_field

from msgspec.structs import replace

from analyzer import Replay
from parsers import Record

_MOST_EVENTS = 6_000  # in a part; four rounds of Hong Kong have about 2,000
_USUAL_HAND = 200  # events. Past that, a hand's frames grow with the square of its length.


def parts_of(record: Record) -> list[range]:
    """The numbers of each part's hands."""
    starts, load = [0], 0.0
    for number, hand in enumerate(record.hands):
        weight = len(hand.events) * max(1, len(hand.events) / _USUAL_HAND)
        load += weight
        if load > _MOST_EVENTS:
            starts.append(number)
            load = weight
    return list(map(range, starts, [*starts[1:], len(record.hands)]))


def excerpt(replay: Replay, part: range) -> Replay:
    """Its hands count from 0."""
    if len(part) == len(replay.hands):
        return replay
    first, hands = part.start, slice(part.start, part.stop)
    return replace_field(
        replay,
        record=replace(replay.record, hands=replay.record.hands[hands]),
        hands=replay.hands[hands],
        findings=tuple(
            replace(found, hand=(found.hand or 0) - first)
            for found in replay.findings
            if (found.hand or 0) in part
        ),
        penalties=tuple(
            replace(foul, hand=foul.hand - first) for foul in replay.penalties if foul.hand in part
        ),
        standing=replay.standing if part.stop == len(replay.hands) else None,
    )
