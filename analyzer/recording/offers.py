"""The words that could be tapped next, each put to the referee."""

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.engine.legal import calls_with, kongs_with, move_faults
from analyzer.engine.table import Table
from analyzer.recording.taps import CALLS, PENALTIES, Ask, Tap, Word, Writing, move_of
from analyzer.seat import view_of
from parsers.model.events import Win
from parsers.model.tiles import HIDDEN, KIND, KINDS, NORTH, RED_FIVES, Tile, Tiles


class Offered(NamedTuple):
    tap: Tap
    legal: bool  # as far as the known tiles tell


def offers(writing: Writing) -> Iterator[Offered]:
    family, words, ahead = writing.family, writing.words, writing.ahead
    table, turn = writing.last, ahead.turn

    def judged(tap: Tap, at: Table) -> Offered:
        faults = move_faults(family, at, move := move_of(tap, at))
        return Offered(tap, not any(fault.foul or not isinstance(move, Win) for fault in faults))

    won = {event.seat for event in writing.events if isinstance(event, Win)}
    for seat in (seat for seat in range(table.seats) if seat != table.turn):
        if words.issuperset(CALLS):
            calls = calls_with(table, seat, _may_hold(writing, table, seat), any_seat=True)
            yield from (judged(Tap(Word(c.kind), seat, c.own), table) for c in calls)
        if Word.RON in words and seat not in won:
            tap, legal = judged(Tap(Word.RON, seat), table)
            yield Offered(tap, legal and len(won) < family.max_winners)
    if Word.TSUMO in words:
        yield judged(Tap(Word.TSUMO, turn), ahead)
        held = _may_hold(writing, ahead, turn)
        for tiles in kongs_with(ahead.players[turn], held):
            yield judged(Tap(Word.OWN_KONG, turn, tiles), ahead)
        if table.seats == 3 and NORTH in held:
            yield judged(Tap(Word.NORTH, turn), ahead)
        if family.rules.has_riichi:
            yield Offered(Tap(Word.RIICHI, turn), _may_declare(writing, ahead))
            if ahead.is_first_turn(turn):
                yield judged(Tap(Word.NINE, turn), ahead)
    if Word.NO_WIN in words:
        yield Offered(Tap(Word.NO_WIN), writing.is_exhausted)
    if Word.UNKNOWN in words:
        yield Offered(Tap(Word.UNKNOWN), True)
    for word in (word for word in (Word.READY, *PENALTIES) if word in words):
        yield from (Offered(Tap(word, seat), True) for seat in range(table.seats))


def expected_tiles(writing: Writing) -> Tiles:
    """Those that the next tap could be without a foul."""
    if writing.ask is Ask.NOTHING:
        return ()
    table = writing.ahead
    if writing.ask is Ask.DISCARD and HIDDEN not in table.players[table.turn].tiles:
        view = view_of(writing.family, table, table.turn)
        return view.riichi_tiles if writing.declaring else view.legal
    dealt = [] if writing.events else [tile for p in table.players for tile in p.tiles]
    left = _unmet(writing, table, [*dealt, *writing.gathered])
    own = table.players[writing.seat].tiles if writing.ask in (Ask.DISCARD, Ask.SHOWN) else []
    return tuple(sorted({*left, *own} - {HIDDEN}))


def _may_declare(writing: Writing, table: Table) -> bool:
    player = table.players[table.turn]
    if HIDDEN in player.tiles:
        return not (player.riichi or player.is_open)
    return bool(view_of(writing.family, table, table.turn).riichi_tiles)


def _may_hold(writing: Writing, table: Table, seat: int) -> list[Tile]:
    tiles = table.players[seat].tiles
    unmet = [tile for tile in _unmet(writing, table, []) if KIND[tile] < KINDS]
    return [tile for tile in tiles if tile != HIDDEN] + unmet * (HIDDEN in tiles)


def _unmet(writing: Writing, table: Table, also: list[Tile]) -> list[Tile]:
    """Every copy that has not come to light."""
    table = table.copy()
    table.meet_all(also)
    reds = [r for r in RED_FIVES if r in writing.family.tiles for _ in range(table.stock[r])]
    plain = ((k, table.stock[k] - sum(KIND[r] == k for r in reds)) for k in range(RED_FIVES.start))
    left = [red for red in reds if table.stock[KIND[red]] > 0]
    return left + [kind for kind, copies in plain for _ in range(copies)]
