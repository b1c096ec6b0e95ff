"""From a replay to its rows."""

from collections import Counter
from typing import cast

from msgspec.structs import astuple

from analyzer.club.kinds import game_kind
from analyzer.club.rows.outcomes import hand_rows
from analyzer.club.rows.tables import (
    GameRow,
    GameRows,
    HandRow,
    PatternRow,
    SeatRow,
    SeatTotals,
)
from analyzer.club.rows.tallies import totals
from analyzer.engine.replay import Replay
from analyzer.engine.results import WinResult
from parsers.model.spelling import is_nobody


def game_rows(replay: Replay) -> GameRows:
    record, rules = replay.record, replay.rules
    hands = [row for number in range(len(replay.hands)) for row in hand_rows(replay, number)]
    _add_leftover_sticks(replay, hands[-rules.seats :])
    patterns = [
        row
        for number, hand in enumerate(replay.hands)
        for win in hand.wins
        for row in _pattern_rows(number, win)
    ]
    game = GameRow(
        kind=game_kind(rules).value,
        rules=rules.preset,
        length=str(rules.length),
        depth=record.depth.value,
        finished=replay.finished,
        simulated=record.simulated,
        hands=len(hands) // rules.seats,
        findings=len(replay.findings),
    )
    seats = [_seat_row(replay, seat, hands[seat :: rules.seats]) for seat in range(rules.seats)]
    return GameRows(game, seats, hands, patterns)


def _add_leftover_sticks(replay: Replay, last: list[HandRow]) -> None:
    """They count in the last hand, so that a seat's hands add up to its final score."""
    final = replay.standing and replay.standing.scores
    if final and last and (scores := replay.hands[-1].scores):
        for row in last:
            if row.net is not None:
                row.net += final[row.seat] - scores[row.seat]


def _pattern_rows(hand: int, win: WinResult) -> list[PatternRow]:
    """A pattern that a hand has twice, such as two dragon pungs, is one row."""
    amounts: Counter[str] = Counter()
    for item in win.value.patterns if win.value else ():
        amounts[item.id] += item.amount
    return [PatternRow(hand, win.seat, win.event, key, han) for key, han in amounts.items()]


def _seat_row(replay: Replay, seat: int, hands: list[HandRow]) -> SeatRow:
    players, standing = replay.record.players, replay.standing
    name = players[seat]
    columns = zip(HandRow.__struct_fields__, zip(*map(astuple, hands), strict=True), strict=False)
    row = SeatRow(
        seat=seat,
        name=name,
        anonymous=is_nobody(name) or players.count(name) > 1,
        score=standing.scores[seat] if standing and standing.scores else None,
        place=standing.places[seat] if standing else None,
        result=float(standing.results[seat]) if standing and standing.results else None,
        chombos=sum(seat in hand.outcome.offenders for hand in replay.hands if hand.outcome),
    )
    return cast(SeatRow, SeatTotals(*astuple(row), *totals(dict(columns))))
