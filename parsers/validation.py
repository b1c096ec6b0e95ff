"""The shape that every record has, whoever read it, so that the engine can index without fear.

Whether the game was played by the rules is not asked here.
"""

from collections.abc import Sized

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.limits import MAX_COUNT, MAX_EVENTS, MAX_HANDS, MAX_POINTS, MAX_TEXT, MAX_TILES
from parsers.messages import msg
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    Event,
    Indicator,
    Meld,
    MeldKind,
    NoWin,
    Penalty,
    Win,
)
from parsers.model.patterns import RIICHI_PATTERNS
from parsers.model.record import Hand, Record
from parsers.model.rules import RiichiRules
from parsers.model.spelling import quote
from parsers.model.tiles import HIDDEN, Tile, Tiles
from parsers.text import without_surrogates

_CALLS = (MeldKind.CHOW, MeldKind.PUNG, MeldKind.KONG)
_OUTCOMES = (Win, NoWin, Penalty)
_OF_NO_SEAT = (Deal, Indicator, NoWin)
_LAST_WIND = 15  # an unlimited extension may go round more than once
_TILES = frozenset(range(HIDDEN + 1))


def validated(record: Record, source: str = "") -> Record:
    """The record with its source set and its text made storable, or a `ReadError`."""
    seats = record.rules.seats
    _one_each(record.players, seats, "players")
    _points(record.final_scores, seats, "final_scores")
    _points(record.final_results, seats, "final_results")
    _points(record.places, seats, "places")
    _points(record.deductions, seats, "deductions")
    _between(record.leftover_sticks, 0, MAX_COUNT, "leftover_sticks")
    for place in record.places or ():
        _between(place, 1, seats, "places")
    _check_rules(record)
    if len(record.hands) > MAX_HANDS:
        raise ReadError(
            msg("there are more than {max_hands:,} hands, which is the limit", max_hands=MAX_HANDS),
            "hands",
        )
    for number, hand in enumerate(record.hands):
        try:
            check_hand(hand, seats)
        except ReadError as error:
            raise error.within(f"hands[{number}]") from None
    return replace(
        record,
        source=source,
        players=tuple(_text(name, "players") for name in record.players),
        title=_text(record.title, "title"),
        reviewer=_text(record.reviewer, "reviewer"),
        game_id=_text(record.game_id, "game_id"),
        unstated=tuple(_text(setting, "unstated") for setting in record.unstated),
        remarks=tuple(_text(remark, "remarks") for remark in record.remarks),
    )


def _check_rules(record: Record) -> None:
    seats = record.rules.seats
    for rules in (record.rules, *record.other_rules):
        if type(rules) is not type(record.rules) or rules.seats != seats:
            raise ReadError(
                msg("should be for the same game and seats as the rules"), "other_rules"
            )
        _between(rules.start_points, -MAX_POINTS, MAX_POINTS, "rules.start_points")
        if isinstance(rules, RiichiRules):
            _points(rules.uma, seats, "rules.uma")
            for copies in rules.red_fives:
                _between(copies, 0, 4, "rules.red_fives")


def check_hand(hand: Hand, seats: int) -> None:
    _between(hand.wind, 0, _LAST_WIND, "wind")
    _seat(hand.dealer, seats, "dealer")
    _between(hand.honba, 0, MAX_COUNT, "honba")
    _between(hand.sticks, 0, MAX_COUNT, "sticks")
    _points(hand.scores, seats, "scores")
    _distinct_seats(hand.riichi, seats, "riichi")
    _tiles(hand.wall, "wall")
    for opinion in hand.opinions:
        _seat(opinion.seat, seats, "opinions")
        for rated in opinion.moves:
            _plain_text(rated.move, "opinions")
            _between(rated.share, 0, 1, "opinions")
    for die in hand.dice or ():
        _between(die, 1, 6, "dice")
    if len(hand.events) > MAX_EVENTS:
        raise ReadError(
            msg(
                "there are more than {max_events:,} events, which is the limit",
                max_events=MAX_EVENTS,
            ),
            "events",
        )
    dealt = hand.has_moves
    for number, event in enumerate(hand.events):
        # Nine events in ten are sound draws and discards, and take only this test.
        if (
            (type(event) is Draw or type(event) is Discard)
            and 0 <= event.seat < seats
            and 0 <= event.tile <= HIDDEN
            and dealt
        ):
            continue
        try:
            if number and isinstance(event, Deal):
                raise ReadError(msg("a hand has one deal, and it comes first"))
            if not dealt and not isinstance(event, _OUTCOMES):
                raise ReadError(msg("a hand with moves has to start with its deal"))
            _check_event(event, seats)
        except ReadError as error:
            raise error.within(f"events[{number}]") from None


def _check_event(event: Event, seats: int) -> None:
    if not isinstance(event, _OF_NO_SEAT):
        _seat(event.seat, seats, "")
    if type(event) is Call:
        _seat(event.source, seats, "")
        _set((event.tile, *event.own), "")
        if event.kind not in _CALLS:
            raise ReadError(msg("only a chow, pung or kong can be called"))
    elif type(event) is Deal:
        _one_each(event.hands, seats, "deal")
        _tile(event.indicator, "indicator")
        for tiles in event.hands:
            _tiles(tiles, "deal")
    elif type(event) is Win:
        _check_win(event, seats)
    elif isinstance(event, (Discard, Draw, AddedKong, Bonus, Indicator)):
        _tile(event.tile, "")
    elif type(event) is ConcealedKong:
        _set(event.tiles, "")
    elif type(event) is NoWin:
        _check_no_win(event, seats)
    elif type(event) is Penalty:
        _points(event.deltas, seats, "deltas")
        _between(event.deduction, -MAX_POINTS, MAX_POINTS, "deduction")
        _plain_text(event.reason, "reason")


def _check_win(win: Win, seats: int) -> None:
    _seat(win.source, seats, "from")
    _seat(win.liable, seats, "liable")
    _tile(win.tile, "tile")
    _tiles(win.ura, "ura")
    _tiles(win.indicators, "indicators")
    _tiles(win.concealed, "concealed")
    _between(win.han, 0, MAX_COUNT, "han")
    _between(win.fu, 0, MAX_COUNT, "fu")
    _between(win.points, 0, MAX_POINTS, "points")
    _points(win.deltas, seats, "deltas")
    _points(win.scores, seats, "scores")
    for meld in win.melds or ():
        _check_meld(meld, seats)
    for pattern, han in win.patterns or ():
        if pattern not in RIICHI_PATTERNS:
            _plain_text(pattern, "patterns")
        _between(han, 0, MAX_COUNT, "patterns")


def _check_meld(meld: Meld, seats: int) -> None:
    _set(meld.tiles, "melds")
    _tile(meld.called, "melds")
    _tile(meld.added, "melds")
    _seat(meld.source, seats, "melds")


def _check_no_win(draw: NoWin, seats: int) -> None:
    _distinct_seats(draw.seats, seats, "seats")
    _distinct_seats(draw.ready, seats, "ready")
    _points(draw.deltas, seats, "deltas")
    _points(draw.scores, seats, "scores")
    if draw.shown is not None:
        _one_each(draw.shown, seats, "shown")
        for tiles in draw.shown:
            _tiles(tiles, "shown")


def _between(number: float | None, low: int, high: int, place: str) -> None:
    if number is not None and not low <= number <= high:
        raise ReadError(
            msg(
                "should be from {low:,} to {high:,}, not {number}",
                low=low,
                high=high,
                number=quote(number),
            ),
            place,
        )


def _one_each(values: Sized, seats: int, place: str) -> None:
    if len(values) != seats:
        raise ReadError(
            msg(
                "has {count} entries, but {seats} seats need one each",
                count=len(values),
                seats=seats,
            ),
            place,
        )


def _points(values: tuple[float, ...] | None, seats: int, place: str) -> None:
    if values is not None:
        _one_each(values, seats, place)
        for value in values:
            if not -MAX_POINTS <= value <= MAX_POINTS:
                _between(value, -MAX_POINTS, MAX_POINTS, place)


def _seat(seat: int | None, seats: int, place: str) -> None:
    if seat is not None and not 0 <= seat < seats:
        raise ReadError(
            msg(
                "there is no seat {seat}: they are 0 to {seats}", seat=quote(seat), seats=seats - 1
            ),
            place,
        )


def _distinct_seats(values: tuple[int, ...] | None, seats: int, place: str) -> None:
    if values:
        for seat in values:
            _seat(seat, seats, place)
        if len(set(values)) < len(values):
            raise ReadError(msg("names a seat twice"), place)


def _tile(tile: Tile | None, place: str) -> None:
    if tile is not None and not 0 <= tile <= HIDDEN:
        raise ReadError(msg("names a tile that does not exist"), place)


def _tiles(tiles: Tiles | None, place: str) -> None:
    if tiles:
        if len(tiles) > MAX_TILES:
            raise ReadError(
                msg("has more than the {max_tiles} tiles of a whole set", max_tiles=MAX_TILES),
                place,
            )
        if not _TILES.issuperset(tiles):
            raise ReadError(msg("names a tile that does not exist"), place)


def _set(tiles: Tiles, place: str) -> None:
    if not 3 <= len(tiles) <= 4:
        raise ReadError(msg("a set has three or four tiles, not {count}", count=len(tiles)), place)
    _tiles(tiles, place)


def _text(text: str, place: str) -> str:
    if len(text) > MAX_TEXT:
        raise ReadError(
            msg("is longer than {max_text:,} characters, which is the limit", max_text=MAX_TEXT),
            place,
        )
    return without_surrogates(text)


def _plain_text(text: str, place: str) -> None:
    if _text(text, place) != text:
        raise ReadError(msg("holds half of a Unicode character"), place)
