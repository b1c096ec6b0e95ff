"""In the last hand: the smallest win that lifts each seat to each better place."""

from collections.abc import Iterator

from analyzer.engine.family import Family
from analyzer.engine.state import Position
from analyzer.review.coach.stakes import position_after, table_between_hands, won
from analyzer.review.results import Need


def needs_at(family: Family, start: Position) -> Iterator[Need]:
    """With the honba and the sticks on the table at the deal. Nothing before the last hand."""
    rules, table = family.rules, table_between_hands(family, start)
    if start.deal_number + 1 < rules.rounds(rules.length) * rules.seats:
        return
    none = (0,) * rules.seats
    for seat, now in enumerate(family.standing(start, none).places):
        for source in range(rules.seats):
            sizes, reached, tried = family.scorer.sizes(source == seat), now, None
            # Of two ways to one payment, the one with fewer fu is the likelier hand.
            for size in sorted(sizes, key=lambda size: (sizes[size].unit, size.fu or 0, size.han)):
                if reached == 1:
                    break
                if sizes[size].unit == tried or not family.may_win(sizes[size], start.honba):
                    continue
                tried = sizes[size].unit
                outcome = won(family, table, seat, source, sizes[size])
                after, ends = position_after(family, table, outcome)
                if (place := family.standing(after, none).places[seat]) < reached:
                    reached, points = place, outcome.wins[0].points or 0
                    yield Need(seat, place, source, points, *size, ends)
