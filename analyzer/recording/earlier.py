"""Sheets for what Paifu 0.1.0 left in a club: its drafts, and games saved without a receipt."""

import datetime
from typing import Any

from analyzer.engine.replay import Replay
from analyzer.recording.entries import Entry, Winner
from analyzer.recording.sheet import Sheet
from analyzer.riichi.claimed import FU_MATTERS_BELOW
from parsers.model.events import DrawReason, NoWin, Penalty, Win
from parsers.model.record import Hand
from parsers.model.rules.settings import plain_settings


def upgraded(draft: Any) -> Any:
    """A draft of version 1 logged each change with its device."""
    if not isinstance(draft, dict) or draft.get("version") != 1:
        return draft
    return draft | {"version": 2, "made": [change for change, _ in draft.get("log", ())]}


def sheet_of(game: Replay) -> Sheet:
    record = game.record
    hands = {f"savedhand{number}": hand for number, hand in enumerate(record.hands)}
    return Sheet(
        players=record.players,
        settings=plain_settings(game.rules),
        started=record.date or datetime.datetime.now(),
        hands={key: _entry(hand) for key, hand in hands.items()},
        saved_wins={key: wins for key, hand in hands.items() if (wins := _wins(hand))},
        scores=None if hands else record.final_scores,
        ended="saved",
        in_club=True,
    )


def _wins(hand: Hand) -> tuple[Win, ...]:
    return tuple(event for event in hand.events if isinstance(event, Win))


def _entry(hand: Hand) -> Entry:
    riichi, last = hand.riichi or (), hand.events[-1]
    if isinstance(last, Win):
        return Entry("win", riichi, tuple(map(_winner, _wins(hand))), last.source)
    if isinstance(last, NoWin):
        reason, seats = last.reason or DrawReason.EXHAUSTIVE, last.seats or ()
        return Entry("draw", riichi, reason=reason, ready=last.ready or (), seats=seats)
    penalties = [event for event in hand.events if isinstance(event, Penalty)]
    fine = max(penalties[0].deltas) if penalties[0].deltas else None
    return Entry("penalty", seats=tuple(penalty.seat for penalty in penalties), fine=fine)


def _winner(win: Win) -> Winner:
    fu = win.fu if (win.han or 0) < FU_MATTERS_BELOW else None
    robbed = any(pattern == "robbing_kong" for pattern, _ in win.patterns or ())
    return Winner(win.seat, win.han, fu, liable=win.liable, robbed=robbed)
