"""From a file to its reviewed games, as the plain data that `paifu review --json` prints."""

from typing import Any

from msgspec import structs

from analyzer.engine.replay import Replay
from analyzer.engine.state import Position
from analyzer.files.checking import each_game, opening
from analyzer.review.results import CallChance, Decision, Note, Option, Review
from analyzer.review.reviewing import review
from parsers.errors import ReadError
from parsers.model.events import Discard, Event
from parsers.model.spelling import fold
from parsers.model.tiles import NAMES, format_tiles
from parsers.options import ReadOptions
from parsers.sources import Source

Report = dict[str, Any]

_NOTHING = Review(players=(), notes=(), decisions=(), seats=())


def report_source(
    source: Source | ReadError, options: ReadOptions, player: str | None, decisions: bool
) -> list[Report]:
    return each_game(source, options, lambda game: report(game, player, decisions))


def report(game: Replay | ReadError, player: str | None, decisions: bool) -> Report:
    """With `player`, only what concerns that player: nothing if they were not at the table."""
    if isinstance(game, ReadError):
        lists = ["players", "hands", "summaries", "notes"] + ["decisions", "calls"] * decisions
        return opening(game) | {key: [] for key in lists}
    seats = _seats_of(game.record.players, player)
    found = review(game) if seats else _NOTHING
    details = {
        "decisions": [_decision(d) for d in found.decisions if decisions and d.seat in seats],
        "calls": [_call(call) for call in found.calls if decisions and call.seat in seats],
    }
    return {
        **opening(game),
        "hands": [_hand(hand.start) for hand in game.hands],
        "summaries": [{"seat": seat, **structs.asdict(found.seats[seat])} for seat in seats],
        "notes": [_note(game, note) for note in found.notes if note.seat in seats],
        **(details if decisions else {}),
    }


def _seats_of(players: tuple[str, ...], player: str | None) -> list[int]:
    exact = [seat for seat, name in enumerate(players) if player in (None, name)]
    return exact or [seat for seat, name in enumerate(players) if fold(name) == fold(player or "")]


def _hand(start: Position) -> Report:
    return {"label": start.label, "honba": start.honba}


def _note(game: Replay, note: Note) -> Report:
    return structs.asdict(note) | {
        "better": None if note.better is None else NAMES[note.better],
        "turn": _turn(game.record.hands[note.hand].events[: note.event], note.seat),
    }


def _turn(before: tuple[Event, ...], seat: int) -> int:
    """The number of the discard that the seat is making, or will make next."""
    return 1 + sum(isinstance(event, Discard) and event.seat == seat for event in before)


def _decision(decision: Decision) -> Report:
    options = [_option(option) for option in decision.options]
    return structs.asdict(decision) | {"played": NAMES[decision.played], "options": options}


def _option(option: Option) -> Report:
    return structs.asdict(option) | {
        "tile": NAMES[option.tile],
        "accepted": {NAMES[kind.tile]: kind.unseen for kind in option.accepted},
        "waits": [structs.asdict(wait) | {"tile": NAMES[wait.tile]} for wait in option.waits],
    }


def _call(call: CallChance) -> Report:
    return structs.asdict(call) | {"tile": NAMES[call.tile], "own": format_tiles(call.own)}
