"""Games with a foul in them, which bots would never commit."""

# All English: the samples' own text.

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.findings import Code
from analyzer.engine.legal import move_faults
from analyzer.engine.state import Position
from analyzer.engine.wall import Wall
from analyzer.replaying import family_for
from analyzer.simulate.game import play_game, seating
from parsers.model.events import Discard, Event, Penalty, PenaltyKind, Win
from parsers.model.record import Hand, Record
from parsers.model.rules import RiichiRules


def with_furiten_ron(rules: RiichiRules, seed: int, *, noticed: bool) -> Record:
    """The first player who could ron but for furiten does so. If noticed, it is a chombo."""
    family, done = family_for(rules), False

    def rewrite(start: Position, hand: Hand) -> Hand:
        nonlocal done
        found = None if done else _furiten_ron(family, start, hand)
        if found is None:
            return hand
        done, (number, win) = True, found
        ending: list[Event] = [win]
        if noticed:
            cost = family.chombo(start, win.seat)
            reason = "Called ron while furiten"
            ending += [Penalty(win.seat, PenaltyKind.CHOMBO, reason, cost.deltas, cost.deduction)]
        return replace(hand, events=(*hand.events[:number], *ending))

    return play_game(rules, seed, *seating(rules.seats, None, None), rewrite)


def _furiten_ron(family: Family, start: Position, hand: Hand) -> tuple[int, Win] | None:
    """The first such win, and the number of the event that it would be."""
    table = family.new_table(start)
    wall = Wall(hand.wall or (), hand.dice, table.seats)
    for event in hand.events:
        table.apply(event)
        if not isinstance(event, Discard):
            continue
        for seat, player in enumerate(table.players):
            ura = tuple(under for _, under in family.dora_stacks(table, wall))
            win = Win(seat, event.seat, event.tile, ura if player.riichi else None)
            faults = move_faults(family, table, win) if seat != event.seat else []
            if [fault.code for fault in faults] == [Code.FURITEN_RON]:
                return table.event + 1, win
    return None
