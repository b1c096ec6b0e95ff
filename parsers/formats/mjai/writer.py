"""Write mjai as Mortal reads it, with the original server's details of each result added."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from parsers.errors import WriteError
from parsers.formats.mjai import spellings
from parsers.formats.shared import exporting, paifu_key
from parsers.messages import english, msg
from parsers.model import events
from parsers.model.patterns import BROADER, YAKUMAN_HAN
from parsers.model.record import Hand, Record
from parsers.model.rules import Length
from parsers.model.tiles import HIDDEN, Tile, sort_tiles

Message = dict[str, Any]

_TARGET = "mjai"
_HIDDEN_HAND = ["?"] * 13
_PADDING = {"names": "", "scores": 0, "deltas": 0, "tenpais": False, "tehais": _HIDDEN_HAND}


def write(record: Record) -> bytes:
    return _lines(_stream(record))


def write_padded(record: Record) -> bytes:
    """Mortal's three-player forks keep an empty fourth seat, and call a North otherwise."""
    stream = _stream(record)
    for message in stream:
        for key in message.keys() & _PADDING:
            message[key] = exporting.four_seats(message[key], _PADDING[key])
        if message["type"] == "kita":
            message["type"] = "nukidora"
    return _lines(stream)


def _lines(stream: list[Message]) -> bytes:
    return b"".join(msgspec.json.encode(message, enc_hook=english) + b"\n" for message in stream)


def _stream(record: Record) -> list[Message]:
    rules = exporting.riichi_rules(record, _TARGET)
    stream: list[Message] = [
        {
            "type": "start_game",
            "names": record.players,
            "kyoku_first": 4 if rules.length is Length.EAST else 0,
            "aka_flag": any(rules.red_fives),
            paifu_key.KEY: paifu_key.stamp_of(record, with_standings=True),
        }
    ]
    for messages in exporting.each_hand(record, lambda hand: list(_hand(hand)), _TARGET):
        stream += messages
    if record.finished:
        stream.append(_message("end_game", scores=record.final_scores))
    return stream


def _hand(hand: Hand) -> Iterator[Message]:
    start = exporting.start_of(hand)
    yield _message(
        "start_kyoku",
        bakaze=spellings.WINDS[start.wind % 4],
        dora_marker=_name(HIDDEN if start.deal.indicator is None else start.deal.indicator),
        kyoku=start.dealer + 1,
        honba=start.honba,
        kyotaku=start.sticks,
        oya=start.dealer,
        scores=start.scores,
        tehais=[_names(sort_tiles(tiles)) for tiles in start.deal.hands],
    )
    moves = list(exporting.moves_of(hand))
    declarer = None  # whose riichi discard has yet to pass
    for move in moves:
        if declarer is not None and not isinstance(move, events.Indicator):
            if not _takes_the_discard(move):
                yield _message("reach_accepted", actor=declarer)
            declarer = None
        if isinstance(move, events.Discard) and move.riichi:
            yield _message("reach", actor=move.seat)
            declarer = move.seat
        yield _move(move, moves, len(start.scores))
    if isinstance(hand.events[-1], events.Win | events.NoWin):
        yield _message("end_kyoku")


def _takes_the_discard(move: events.Event) -> bool:
    if isinstance(move, events.NoWin):
        return move.reason is events.DrawReason.TRIPLE_RON
    return isinstance(move, events.Win)


def _move(move: events.Event, moves: list[events.Event], seats: int) -> Message:
    match move:
        case events.Draw(seat, tile):
            return _message("tsumo", actor=seat, pai=_name(tile))
        case events.Discard(seat, tile, drawn):
            return _message("dahai", actor=seat, pai=_name(tile), tsumogiri=drawn)
        case events.Call(seat, kind, tile, own, source) if kind in spellings.CALL_NAMES:
            name = spellings.CALL_NAMES[kind]
            return _message(name, actor=seat, target=source, pai=_name(tile), consumed=_names(own))
        case events.AddedKong(seat, tile):
            pung = exporting.pung_under(move, moves)
            consumed = _names((pung.tile, *pung.own))
            return _message("kakan", actor=seat, pai=_name(tile), consumed=consumed)
        case events.ConcealedKong(seat, tiles):
            return _message("ankan", actor=seat, consumed=_names(tiles))
        case events.Bonus(seat, tile):
            return _message("kita", actor=seat, pai=_name(tile))
        case events.Indicator(tile):
            return _message("dora", dora_marker=_name(tile))
        case events.Win():
            return _hora(move)
        case events.NoWin():
            return _ryukyoku(move, seats)
    raise WriteError(msg("it has a second deal, or a call that is no chi, pon or kan"))


def _hora(win: events.Win) -> Message:
    held = win.concealed
    if held is not None and win.source == win.seat:
        held = None if win.tile is None else (*held, win.tile)
    return _message(
        "hora",
        actor=win.seat,
        target=win.source,
        deltas=win.deltas,
        ura_markers=_names(win.ura or ()),
        pai=None if win.tile is None else _name(win.tile),
        hora_tehais=None if held is None else _names(held),
        yakus=None if win.patterns is None else _yakus(win.patterns),
        fu=win.fu,
        fan=win.han,
        hora_points=win.points,
        pao=win.liable,
        scores=win.scores,
    )


def _yakus(patterns: Iterable[tuple[str, int | None]]) -> list[tuple[str, int]]:
    totals: Counter[str] = Counter()
    for pattern, han in patterns:
        name = spellings.YAKU_NAMES.get(BROADER.get(pattern, pattern), pattern)
        totals[name] += YAKUMAN_HAN if han is None else han
    return list(totals.items())


def _ryukyoku(draw: events.NoWin, seats: int) -> Message:
    declared = draw.reason is events.DrawReason.NINE_TERMINALS
    tenpais = tehais = None
    if draw.ready is not None:
        tenpais = [seat in draw.ready for seat in range(seats)]
    if draw.shown is not None:
        tehais = [_names(tiles) if tiles else _HIDDEN_HAND for tiles in draw.shown]
    return _message(
        "ryukyoku",
        deltas=draw.deltas,
        reason=draw.reason and spellings.REASON_NAMES.get(draw.reason),
        actor=draw.seats[0] if declared and draw.seats else None,
        tenpais=tenpais,
        tehais=tehais,
        scores=draw.scores,
    )


def _message(kind: str, **fields: object) -> Message:
    return {"type": kind} | {key: value for key, value in fields.items() if value is not None}


def _name(tile: Tile) -> str:
    if tile not in spellings.TILE_NAMES:
        raise exporting.no_name_for(tile)
    return spellings.TILE_NAMES[tile]


def _names(tiles: Iterable[Tile]) -> list[str]:
    return [_name(tile) for tile in tiles]
