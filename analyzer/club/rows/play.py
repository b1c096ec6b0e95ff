"""What only the moves of a hand can tell: calls, turns, waits, and the tile that dealt in."""

from itertools import chain, islice

from analyzer.club.rows.tables import HandRow
from analyzer.engine.replay import Replay
from analyzer.engine.state import HAND_SIZE, Player
from analyzer.engine.table import Table
from analyzer.hands.sets import suji_of
from analyzer.hands.shanten import shanten
from analyzer.hands.shapes import count_kinds
from analyzer.hands.tables import COPIES
from analyzer.seat import SeatView, view_of
from parsers.model.events import Call, Deal, Discard, Draw, Event
from parsers.model.tiles import FLOWERS, HIDDEN, HONOURS, KIND, KINDS, Kind, Tile

_GOOD_SHAPE = 6  # winning tiles that the player cannot see
_NUMBER_CLASSES = ("1-9", "2-8", "3-7", "4-5-6", "4-5-6", "4-5-6", "3-7", "2-8", "1-9")


def add_play(replay: Replay, number: int, rows: list[HandRow]) -> None:
    """Fill in these columns of a hand's rows, which are in seat order."""
    events, family = replay.record.hands[number].events, replay.family
    for event, table in replay.walk(number):
        if type(event) is Discard:
            if event.riichi and not table.players[event.seat].riichi:
                _add_waits(rows[event.seat], view_of(family, table, event.seat), event.tile)
        elif type(event) is Call and rows[event.seat].call_event is None:
            rows[event.seat].call_event = table.event + 1
    declared = [player.riichi.event for player in table.players if player.riichi]
    for row, player in zip(rows, table.players, strict=True):
        row.start_shanten = _start_shanten(replay, events, row.seat)
        row.called = player.is_open
        row.turn = len(player.river) + row.won  # a winner is in the turn after its last discard
        row.state = "open" if row.called else "closed"
        if replay.rules.has_riichi:
            _add_riichi(row, player, declared)
        if row.dealt_in:
            _add_deal_in(row, replay, table, number)


def _start_shanten(replay: Replay, events: tuple[Event, ...], seat: int) -> int | None:
    """On thirteen tiles for every seat, with dealt flowers replaced."""
    deal = events[0]
    assert isinstance(deal, Deal)
    draws = (event.tile for event in events if type(event) is Draw and event.seat == seat)
    playing = (tile for tile in chain(deal.hands[seat], draws) if tile not in FLOWERS)
    tiles = list(islice(playing, HAND_SIZE))
    if len(tiles) < HAND_SIZE or HIDDEN in tiles:
        return None
    counts = count_kinds(tiles)
    return shanten(counts, replay.family.shapes) if max(counts) <= COPIES else None


def _add_riichi(row: HandRow, player: Player, declared: list[int]) -> None:
    row.riichi = player.riichi is not None
    row.dama = not (row.riichi or row.called)
    if player.riichi:
        event = player.riichi.event
        row.state, row.riichi_event = "riichi", event
        row.riichi_turn = sum(discard.event <= event for discard in player.river)
        row.first_riichi, row.chased = event == min(declared), event < max(declared)


def _add_waits(row: HandRow, view: SeatView, tile: Tile) -> None:
    """The view is from just before the declaring discard."""
    if view.has_extra_tile and tile in view.own.tiles:
        waits = view.waits(tile)
        row.furiten_riichi = bool(view.furiten(waits, tile))
        row.multi_sided, row.good_shape = len(waits) > 1, view.live(waits) >= _GOOD_SHAPE


def _add_deal_in(row: HandRow, replay: Replay, table: Table, number: int) -> None:
    view = view_of(replay.family, table, row.seat)
    if distance := view.distance:
        row.shanten = max(distance.shanten, 0)
    if not table.offers or (offer := table.offers[-1]).seat != row.seat:
        return
    row.event, kind = offer.event, KIND[offer.tile]
    if kind >= KINDS:
        return
    row.tile_class = "honour" if kind >= HONOURS else _NUMBER_CLASSES[kind % 9]
    if replay.rules.has_furiten:
        winners = (win.seat for win in replay.hands[number].wins)
        nearest = min(winners, key=lambda seat: table.distance(row.seat, seat))
        row.suji = _suji(kind, view.discarded[nearest])


def _suji(kind: Kind, river: int) -> str:
    """How far the winner's own discards ruled out two-sided waits on the tile."""
    if kind >= HONOURS:
        return "honour"
    partners = [river >> other & 1 for other in suji_of(kind)]
    if all(partners):
        return "suji"
    return "half-suji" if any(partners) else "no-suji"
