"""Read the reports of mjai-reviewer: the whole game, and Mortal's opinion of one seat's moves."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.mjai import reader, spellings
from parsers.formats.shared.checks import Seat, Text, checked, each_game, seat_of
from parsers.formats.tenhou import json_reader
from parsers.limits import MAX_EVENTS, MAX_MOVES_RATED
from parsers.messages import msg
from parsers.model.events import AddedKong, Bonus, Call, Discard, Draw, Event
from parsers.model.record import Games, Hand, Opinion, Rated, Record
from parsers.model.tiles import NAMES, format_tiles

_MOVES = {
    "reach": "riichi",
    "hora": "win",
    "none": "pass",
    "pon": "pon",
    "ryukyoku": "abort",
    **dict.fromkeys(("ankan", "kakan", "daiminkan"), "kan"),
    **dict.fromkeys(("nukidora", "kita"), "north"),
}
_LIVE_TILES = {3: 55, 4: 70}


class _Report(Struct):
    mjai_log: list[object]
    engine: Text = ""
    player_id: Seat = 0
    split_logs: list[object] | None = None
    review: object = None


class _Action(Struct):
    type: Text
    pai: Text = ""
    consumed: Annotated[list[Text], Meta(max_length=4)] = []


class _Rated(Struct):
    action: _Action
    prob: Annotated[float, Meta(ge=0, le=1.0001)]


class _Entry(Struct):
    tiles_left: int
    last_actor: Seat
    tile: Text
    details: list[_Rated]


class _Hand(Struct):
    entries: Annotated[list[_Entry], Meta(max_length=MAX_EVENTS)]


class _Review(Struct):
    kyokus: list[_Hand]


def read_games(documents: list[object], name: str) -> Games:
    return each_game(documents, _record, name)


_REVIEWER = "Mortal"  # English: a name


def _record(document: object, _name: str) -> Record:
    report = checked(document, _Report, msg("this report"))
    record, *more = reader.read_games(report.mjai_log, "")
    if more or not isinstance(record, Record):
        raise ReadError(msg("a report holds one game"))
    record, seats = _with_room(record, report), len(record.players)
    try:
        reviewed = checked(report.review, _Review, '"review"').kyokus
    except ReadError:  # akochan's, for one
        reviewed = []
    if len(reviewed) != len(record.hands):
        remark = msg("The report's review does not fit its game, so only the game was read.")
        return replace(record, remarks=(*record.remarks, remark))
    seat = seat_of(report.player_id, seats)
    hands = (
        replace(hand, opinions=tuple(_opinions(hand, theirs.entries, seat, seats)))
        for hand, theirs in zip(record.hands, reviewed, strict=True)
    )
    return replace(record, hands=tuple(hands), reviewer=report.engine or _REVIEWER)


def _with_room(record: Record, report: _Report) -> Record:
    """Only the copy for Tenhou's viewer names the room. A report may cover part of a game."""
    with suppress(ReadError):
        for twin in json_reader.read_games(report.split_logs or [], "")[:1]:
            if isinstance(twin, Record) and len(twin.hands) == len(record.hands):
                hands = replace(twin, hands=record.hands, players=record.players)
                return hands if twin.rules.seats == record.rules.seats else record
    return record


def _opinions(hand: Hand, entries: list[_Entry], seat: int, seats: int) -> Iterator[Opinion]:
    """An entry has no event's number, but it gives the wall, and who last moved with what."""
    moments, left = [], _LIVE_TILES[seats]
    for event in hand.events:
        left -= isinstance(event, Draw)
        moments.append((left, _offered(event, seat)))
    at = 0
    for entry in entries:
        moment = entry.tiles_left, (entry.last_actor, spellings.TILES.get(entry.tile, -1))
        with suppress(ValueError):
            at = moments.index(moment, at)
            rated = entry.details[:MAX_MOVES_RATED]
            yield Opinion(at, seat, tuple(Rated(_move(r.action), round(r.prob, 3)) for r in rated))


def _offered(event: Event, seat: int) -> tuple[int, int] | None:
    if not isinstance(event, Draw | Call | Discard | AddedKong | Bonus):
        return None
    has_a_choice = isinstance(event, Draw | Call) == (event.seat == seat)
    return (event.seat, event.tile) if has_a_choice else None


def _move(action: _Action) -> str:  # English: our JSON's keywords
    if action.type == "dahai" and action.pai in spellings.TILES:
        return NAMES[spellings.TILES[action.pai]]
    if action.type == "chi" and all(map(spellings.TILES.__contains__, action.consumed)):
        return f"chii {format_tiles(spellings.TILES[name] for name in action.consumed)}"
    return _MOVES.get(action.type, "other")
