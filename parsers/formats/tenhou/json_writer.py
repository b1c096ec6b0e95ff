"""Write tenhou.net/6 JSON, for Tenhou's viewer and the review tools that read it."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from parsers.errors import ReadError, WriteError
from parsers.formats.shared import exporting, paifu_key
from parsers.formats.shared.exporting import Start, four_seats, needed
from parsers.formats.tenhou import json_moves, json_results, json_turns
from parsers.formats.tenhou.json_moves import Item, code_of
from parsers.formats.tenhou.yaku import YAKU_IDS
from parsers.messages import english, msg
from parsers.model import events
from parsers.model.events import DrawReason, Event, NoWin, Win
from parsers.model.patterns import YAKUMAN
from parsers.model.record import Hand, Record
from parsers.model.rules import Length, RiichiRules

_TARGET = "tenhou.net/6"
_LIMITS = ((8000, "役満"), (6000, "三倍満"), (4000, "倍満"), (3000, "跳満"), (2000, "満貫"))
_UNWRITTEN = events.Indicator | Win | NoWin  # not part of a player's lists


def write(record: Record) -> bytes:
    rules = exporting.riichi_rules(record, _TARGET)
    log = list(exporting.each_hand(record, lambda hand: _hand(hand, rules), _TARGET))
    man, pin, sou = rules.red_fives
    document: dict[str, object] = {
        "ver": 2.3,
        "title": [record.title, f"{record.date:%Y/%m/%d %H:%M}" if record.date else ""],
        "name": four_seats(record.players, ""),
        "rule": {"disp": _label(rules), "aka51": man, "aka52": pin, "aka53": sou},
        "ratingc": f"PF{rules.seats}",
        "log": log,
    }
    if record.finished and record.final_scores and record.final_results:
        pairs = four_seats(
            list(zip(record.final_scores, record.final_results, strict=True)), (0, 0.0)
        )
        document["sc"] = [number for pair in pairs for number in pair]
    # "sc" needs the results as well, which a game of unknown uma does not have.
    document[paifu_key.KEY] = paifu_key.stamp_of(record, with_standings="sc" not in document)
    return msgspec.json.encode(document, enc_hook=english) + b"\n"


def _label(rules: RiichiRules) -> str:
    """Review tools take the number of players and the game's length from these letters."""
    return (
        ("三" if rules.seats == 3 else "")
        + ("東" if rules.length is Length.EAST else "南")
        + ("喰" if rules.open_tanyao else "")
        + ("赤" if any(rules.red_fives) else "")
    )


def _hand(hand: Hand, rules: RiichiRules) -> list[object]:
    start = exporting.start_of(hand)
    moves = list(exporting.moves_of(hand))
    indicators = [needed(start.deal.indicator, msg("the dora indicator"))]
    indicators += [move.tile for move in moves if isinstance(move, events.Indicator)]
    ura = max((move.ura or () for move in moves if isinstance(move, Win)), key=len, default=())
    entry: list[object] = [
        [4 * start.wind + start.dealer, start.honba, start.sticks],
        four_seats(start.scores, 0),
        [code_of(tile) for tile in indicators],
        [code_of(tile) for tile in ura],
    ]
    lists = [_own_lists(seat, moves) for seat in range(rules.seats)]
    for tiles, (takes, gives) in zip(start.deal.hands, lists, strict=True):
        entry += [[code_of(tile) for tile in json_moves.in_tenhou_order(tiles)], takes, gives]
    entry += [[]] * 3 * (4 - rules.seats)
    _require_readable_order(lists, moves, start.dealer)
    return [*entry, _result(moves, start, rules)]


def _own_lists(seat: int, moves: list[Event]) -> tuple[list[Item], list[Item]]:
    takes: list[Item] = []
    gives: list[Item] = []
    for move in moves:
        if isinstance(move, _UNWRITTEN | events.Deal) or move.seat != seat:
            continue
        match move:
            case events.Draw():
                takes.append(code_of(move.tile))
            case events.Call():
                takes.append(json_moves.call_item(move))
                if move.kind is events.MeldKind.KONG:
                    gives.append(json_moves.AFTER_OPEN_KAN)
            case events.Discard():
                code = code_of(move.tile)
                code = json_moves.JUST_DRAWN if move.drawn and takes[-1:] == [code] else code
                gives.append(f"r{code}" if move.riichi else code)
            case events.AddedKong():
                gives.append(json_moves.added_kong_item(move, exporting.pung_under(move, moves)))
            case events.ConcealedKong():
                gives.append(json_moves.concealed_kong_item(move))
            case events.Bonus():
                gives.append(f"f{code_of(move.tile)}")
    return takes, gives[:-1] if gives[-1:] == [json_moves.AFTER_OPEN_KAN] else gives


def _require_readable_order(
    lists: list[tuple[list[Item], list[Item]]], moves: list[Event], dealer: int
) -> None:
    """The format leaves the order of turns to the rules, so a turn out of order would be lost."""
    reader = json_moves.MoveReader((1, 1, 1))
    try:
        turns = [json_turns.own_turns(seat, *own, reader) for seat, own in enumerate(lists)]
        kept = _movers(json_turns.moves_in_order(turns, dealer)) == _movers(moves)
    except (ReadError, json_turns.DisorderError):
        kept = False
    if not kept:
        raise WriteError(
            msg("a move is out of turn, and the format leaves the order of turns implied")
        )


def _movers(moves: list[Event]) -> list[tuple[type, int]]:
    return [(type(one), one.seat) for one in moves if not isinstance(one, _UNWRITTEN | events.Deal)]


def _result(moves: list[Event], start: Start, rules: RiichiRules) -> list[object]:
    wins = [move for move in moves if isinstance(move, Win)]
    if wins:
        result: list[object] = [json_results.WIN]
        for win in wins:
            result += [_deltas(win), _details(win, start, rules)]
        return result
    draw = moves[-1] if moves else None
    if not isinstance(draw, NoWin):
        return [json_results.UNFINISHED]
    if draw.reason is None or draw.reason not in json_results.DRAW_NAMES:
        raise WriteError(msg("the record does not give the reason for the draw"))
    word = json_results.DRAW_NAMES[draw.reason][0]
    if draw.reason not in (DrawReason.EXHAUSTIVE, DrawReason.NAGASHI_MANGAN):
        return [word]
    if draw.reason is DrawReason.EXHAUSTIVE and not any(draw.deltas or ()):
        if draw.ready == ():
            return [json_results.NONE_READY]
        if len(draw.ready or ()) == rules.seats:
            return [json_results.ALL_READY]
    return [word, _deltas(draw)]


def _deltas(ending: Win | NoWin) -> list[int]:
    return four_seats(needed(ending.deltas, msg("the payments")), 0)


def _details(win: Win, start: Start, rules: RiichiRules) -> list[object]:
    who = [win.seat, win.source, win.seat if win.liable is None else win.liable]
    if win.points is None:
        return [*who]
    return [*who, _value(win, win.points, start, rules), *_yaku(win, start)]


def _value(win: Win, points: int, start: Start, rules: RiichiRules) -> str:
    is_dealer, self_drawn = win.seat == start.dealer, win.seat == win.source
    shares = 6 if is_dealer else 4  # of the base points
    if self_drawn and rules.seats == 3 and rules.tsumo_loss:
        shares = 4 if is_dealer else 3
    counted = f"{win.fu}符{win.han}飜" if win.fu and win.han else ""
    size = next((name for base, name in _LIMITS if points >= base * shares), counted)
    if not self_drawn:
        return f"{size}{points}点"
    if is_dealer:
        return f"{size}{points // (rules.seats - 1)}点∀"
    small = -(-points // (100 * shares)) * 100
    if rules.seats == 3 and not rules.tsumo_loss and win.deltas and win.liable is None:
        # The empty seat's share is split, so the dealer no longer pays double.
        other = 3 - win.seat - start.dealer
        small = (points - win.deltas[other] + win.deltas[start.dealer]) // 2
    return f"{size}{small}-{points - small * (rules.seats - 2)}点"


def _yaku(win: Win, start: Start) -> Iterator[str]:
    """The viewer needs each line to end in "飜)" or "役満)"."""
    winds = {"seat_wind": (win.seat - start.dealer) % len(start.scores), "round_wind": start.wind}
    totals: Counter[str] = Counter()
    for pattern, han in win.patterns or ():
        totals["dora" if pattern == "nukidora" else pattern] += han or 0
    for pattern, han in totals.items():
        if pattern in YAKU_IDS:
            name = json_results.YAKU_NAMES[YAKU_IDS.index(pattern) + winds.get(pattern, 0) % 4]
        else:
            name = json_results.OTHER_NAMES.get(pattern, pattern)
        yield f"{name}(役満)" if pattern in YAKUMAN or not han else f"{name}({han}飜)"
