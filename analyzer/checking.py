"""From a file to its refereed games, and a game's verdict as plain data."""

from typing import Any

from msgspec import to_builtins

from analyzer.engine.replay import Replay
from analyzer.engine.results import HandResult, WinResult
from analyzer.replaying import replay
from parsers.errors import ReadError, RulesError
from parsers.model.record import Record
from parsers.model.rules import HongKongRules
from parsers.model.rules.house import RuleChoice
from parsers.reading import read_source
from parsers.sources import Source

Verdict = dict[str, Any]
"""One line of `paifu check --json`."""


def replay_source(
    source: Source | ReadError, rules: RuleChoice | None = None
) -> list[Replay | ReadError]:
    """Each game in a file, refereed under its own rules or the chosen ones."""
    if isinstance(source, ReadError):
        return [source]
    games = read_source(source)
    return [game if isinstance(game, ReadError) else _replay(game, rules) for game in games]


def _replay(record: Record, rules: RuleChoice | None) -> Replay | ReadError:
    try:
        return replay(rules.apply(record) if rules else record)
    except RulesError as error:
        return ReadError(str(error), source=record.source)


def check_source(source: Source | ReadError, rules: RuleChoice | None = None) -> list[Verdict]:
    return [verdict(game) for game in replay_source(source, rules)]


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
