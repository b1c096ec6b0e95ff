"""From a file to its refereed games, and a game's verdict as plain data."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from msgspec import structs

from analyzer.engine.replay import Replay
from analyzer.engine.results import HandResult, WinResult
from analyzer.replaying import replay
from parsers.errors import ReadError
from parsers.messages import msg
from parsers.model.record import Record
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.reading import read_source
from parsers.sources import Source

T = TypeVar("T")
R = TypeVar("R")

Verdict = dict[str, Any]
"""One line of `paifu check --json`."""


def replay_source(
    source: Source | ReadError, options: ReadOptions = AS_WRITTEN
) -> list[Replay | ReadError]:
    """Each game in a file, refereed under its own rules or the chosen ones."""
    if isinstance(source, ReadError):
        return [source]
    return list(map(refereed, read_source(source, options)))


def each_game(
    source: Source | ReadError, options: ReadOptions, use: Callable[[Replay | ReadError], R]
) -> list[R]:
    """`use` of each game in a file. A game that it fails on is given to it again as unreadable."""
    results = []
    for game in replay_source(source, options):
        try:
            results.append(use(game))
        except Exception as error:
            if isinstance(game, ReadError):
                raise
            results.append(use(unexpected(error, game.record.source)))
    return results


def unexpected(error: Exception, source: str) -> ReadError:
    """A fault of our own in one strange game must not cost the user the rest of an archive."""
    return ReadError(
        msg("holds something that Paifu did not expect ({error:.100})", error=repr(error)),
        source=source,
    )


def lost(work: Callable[[T | ReadError], R]) -> Callable[[T], R]:
    """What stands in for the work on a file that keeps ending its worker."""
    cause = msg("ended its worker process again and again, perhaps for lack of memory")
    return lambda file: work(ReadError(cause, "", file.name) if isinstance(file, Source) else file)


def refereed(record: Record | ReadError) -> Replay | ReadError:
    if isinstance(record, ReadError):
        return record
    try:
        return _with_rows(replay(record))
    except Exception as error:
        return unexpected(error, record.source)


def _with_rows(game: Replay) -> Replay:
    """Whoever mends a score sheet looks for a row, not for a hand."""
    if not (rows := game.record.rows):
        return game
    findings = (
        structs.replace(
            found,
            message=msg("Row {rows}: {found}", rows=rows[found.hand or 0], found=found.message),
        )
        for found in game.findings
    )
    return replace(game, findings=tuple(findings))


def check_source(source: Source | ReadError, options: ReadOptions = AS_WRITTEN) -> list[Verdict]:
    return each_game(source, options, verdict)


def opening(game: Replay | ReadError) -> Verdict:
    """The keys with which a game's line starts, for `check` and `review` alike."""
    if isinstance(game, ReadError):
        return {"source": game.source, "status": "unreadable", "error": game.message, "rules": None}
    return {
        "source": game.record.source,
        "status": "valid" if game.valid else "invalid",
        "error": None,
        "rules": game.rules.preset,
        "players": game.record.players,
    }


def verdict(game: Replay | ReadError) -> Verdict:
    if isinstance(game, ReadError):
        return {
            **opening(game),
            **dict.fromkeys(("final_scores", "results", "places")),
            "finished": False,
            **{key: [] for key in ("players", "hands", "findings", "penalties", "unchecked")},
            "notes": [],
        }
    standing = game.standing
    return {
        **opening(game),
        "finished": game.finished,
        "final_scores": standing and standing.scores,
        "results": standing and standing.results,
        "places": standing and standing.places,
        "hands": [_hand(hand, game.rules.unit) for hand in game.hands],
        "findings": [*map(structs.asdict, game.findings)],
        "penalties": [*map(structs.asdict, game.penalties)],
        "unchecked": game.unchecked,
        "notes": game.record.notes,
    }


def _hand(hand: HandResult, unit: str) -> Verdict:
    reason = hand.outcome.reason if hand.outcome else None
    return {
        "label": hand.label,
        "honba": hand.start.honba,
        "deltas": hand.deltas,
        "wins": [_win(win, unit) for win in hand.wins],
        "draw": reason and reason.value,
    }


def _win(win: WinResult, unit: str) -> Verdict:
    value = win.value
    han = value.han if value else None
    items = value.patterns if value else ()
    return {
        "seat": win.seat,
        "from": None if win.self_drawn else win.source,
        unit: han,
        "han": han,
        "fu": value.fu if value else None,
        "points": win.points,
        "patterns": [item.id for item in items],
        "amounts": [item.amount for item in items],
        "liable": win.liable,
    }
