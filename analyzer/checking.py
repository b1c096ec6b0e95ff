"""From a file to its refereed games, and a game's verdict as plain data."""

from dataclasses import replace
from typing import Any

from msgspec import structs, to_builtins

from analyzer.engine.replay import Replay
from analyzer.engine.results import HandResult, WinResult
from analyzer.replaying import replay
from parsers.errors import ReadError
from parsers.model.rules import HongKongRules
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.reading import read_source
from parsers.sources import Source

Verdict = dict[str, Any]
"""One line of `paifu check --json`."""


def replay_source(
    source: Source | ReadError, options: ReadOptions = AS_WRITTEN
) -> list[Replay | ReadError]:
    """Each game in a file, refereed under its own rules or the chosen ones."""
    if isinstance(source, ReadError):
        return [source]
    games = read_source(source, options)
    return [game if isinstance(game, ReadError) else _with_rows(replay(game)) for game in games]


def _with_rows(game: Replay) -> Replay:
    """Whoever mends a score sheet looks for a row, not for a hand."""
    if not (rows := game.record.rows):
        return game
    findings = (
        structs.replace(found, message=f"Row {rows[found.hand or 0]}: {found.message}")
        for found in game.findings
    )
    return replace(game, findings=tuple(findings))


def check_source(source: Source | ReadError, options: ReadOptions = AS_WRITTEN) -> list[Verdict]:
    return [verdict(game) for game in replay_source(source, options)]


def verdict(game: Replay | ReadError) -> Verdict:
    if isinstance(game, ReadError):
        return {
            "source": game.source,
            "status": "unreadable",
            "error": str(game),
            **dict.fromkeys(("rules", "final_scores", "results", "places")),
            "finished": False,
            **{key: [] for key in ("players", "hands", "findings", "penalties", "unchecked")},
        }
    standing, hong_kong = game.standing, isinstance(game.rules, HongKongRules)
    return {
        "source": game.record.source,
        "status": "valid" if game.valid else "invalid",
        "error": None,
        "rules": game.rules.preset,
        "players": game.record.players,
        "finished": game.finished,
        "final_scores": standing and standing.scores,
        "results": standing and standing.results,
        "places": standing and standing.places,
        "hands": [_hand(hand, hong_kong) for hand in game.hands],
        "findings": to_builtins(game.findings),
        "penalties": to_builtins(game.penalties),
        "unchecked": game.unchecked,
    }


def _hand(hand: HandResult, hong_kong: bool) -> Verdict:
    reason = hand.outcome.reason if hand.outcome else None
    return {
        "label": hand.label,
        "honba": hand.start.honba,
        "deltas": hand.deltas,
        "wins": [_win(win, hong_kong) for win in hand.wins],
        "draw": reason and reason.value,
    }


def _win(win: WinResult, hong_kong: bool) -> Verdict:
    value = win.value
    han = value.han if value else None
    items = value.patterns if value else ()
    return {
        "seat": win.seat,
        "from": None if win.self_drawn else win.source,
        **({"fan": han} if hong_kong else {}),
        "han": han,
        "fu": value.fu if value else None,
        "points": win.points,
        "patterns": [item.id for item in items],
        "amounts": [item.amount for item in items],
        "liable": win.liable,
    }
