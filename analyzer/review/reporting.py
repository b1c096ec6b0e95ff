"""From a file to its reviewed games, as the plain data that `paifu review --json` prints."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from analyzer.engine.replay import Replay
from analyzer.engine.state import Position
from analyzer.files.checking import each_game, opening
from analyzer.review.results import (
    LEAST_COSTS,
    CallChance,
    DealIn,
    Decision,
    HandOdds,
    Note,
    Option,
    Review,
)
from analyzer.review.reviewing import review
from analyzer.seat import Wait
from parsers.errors import ReadError
from parsers.model.events import Discard, Draw, Event
from parsers.model.spelling import fold
from parsers.model.tiles import NAMES, format_tiles, sort_tiles
from parsers.options import ReadOptions
from parsers.sources import Source

Report = dict[str, Any]

LESSONS_SHOWN = 5

_NOTHING = Review(players=(), notes=(), decisions=(), seats=())


def report_source(
    source: Source | ReadError, options: ReadOptions, player: str | None, decisions: bool
) -> list[Report]:
    return each_game(source, options, lambda game: report(game, player, decisions))


def report(game: Replay | ReadError, player: str | None, decisions: bool) -> Report:
    """With `player`, only what concerns that player: nothing if they were not at the table."""
    if isinstance(game, ReadError):
        lists = ["players", "hands", "summaries", "notes", "deal_ins"]
        lists += ["decisions", "calls", "declarations"] * decisions
        return opening(game) | {key: [] for key in lists}
    seats = _seats_of(game.record.players, player)
    found = review(game) if seats else _NOTHING
    odds = found.hands or [None] * len(game.hands)
    fields = opening(game) | {
        "date": game.record.date,
        "family": game.rules.family,
        "usual_win": game.family.usual_win,
        "hands": [_hand(hand.start, each) for hand, each in zip(game.hands, odds, strict=True)],
        "summaries": [{"seat": seat, **structs.asdict(found.seats[seat])} for seat in seats],
        "notes": [_note(game, note) for note in found.notes if note.seat in seats],
        "deal_ins": [_note(game, each) for each in found.deal_ins if each.seat in seats],
    }
    if decisions:
        fields["decisions"] = [_decision(d) for d in found.decisions if d.seat in seats]
        for name, calls in (("calls", found.calls), ("declarations", found.declarations)):
            fields[name] = [_call(call) for call in calls if call.seat in seats]
    return fields


def lessons(notes: Iterable[Report], usual_win: int) -> list[list[Report]]:
    """Notes with their repeats, the costliest first: among the lessons, and within each."""

    def gravity(note: Report) -> float:
        """A fact's cost may be unknown, or smaller than its grade says."""
        cost = max((note["cost"] or 0) / usual_win, LEAST_COSTS.get(note["grade"], 0))
        return float(cost + note["weight"] / usual_win / 100)

    found: dict[object, list[Report]] = {}
    for note in sorted(notes, key=gravity, reverse=True):
        first = note["event"] if note["repeats"] is None else note["repeats"]
        found.setdefault((note["hand"], note["seat"], note["code"], first), []).append(note)
    return sorted(found.values(), key=lambda lesson: -sum(map(gravity, lesson)))


def _seats_of(players: tuple[str, ...], player: str | None) -> list[int]:
    exact = [seat for seat, name in enumerate(players) if player in (None, name)]
    return exact or [seat for seat, name in enumerate(players) if fold(name) == fold(player or "")]


def _hand(start: Position, odds: HandOdds | None) -> Report:
    ahead = structs.asdict(odds) if odds else {"odds": None, "needs": ()}
    return {"label": start.label, "honba": start.honba} | ahead


def _note(game: Replay, note: Note | DealIn) -> Report:
    return structs.asdict(note) | {
        "better": None if note.better is None else NAMES[note.better],
        "turn": _turn(game.record.hands[note.hand].events[: note.event], note.seat),
        "tiles": _held(game, note),
    }


def _held(game: Replay, note: Note | DealIn) -> str:
    """As in "234m55p79s [555z] + 8s": what the seat held when it had the choice."""
    table = game.family.new_table(game.hands[note.hand].start)
    for number, event in enumerate(game.record.hands[note.hand].events[: note.event + 1]):
        if number < note.event or isinstance(event, Draw):
            table.apply(event)
    player, (tiles, drawn) = table.players[note.seat], table.hand_and_draw(note.seat)
    melds = (f"[{format_tiles(sort_tiles(meld.tiles))}]" for meld in player.melds)
    return " ".join([format_tiles(tiles), *melds, *(f"+ {NAMES[tile]}" for tile in drawn)])


def _turn(before: tuple[Event, ...], seat: int) -> int:
    """The number of the discard that the seat is making, or will make next."""
    return 1 + sum(isinstance(event, Discard) and event.seat == seat for event in before)


def _decision(decision: Decision) -> Report:
    options = [option_report(option) for option in decision.options]
    return structs.asdict(decision) | {"played": NAMES[decision.played], "options": options}


def option_report(option: Option) -> Report:
    return structs.asdict(option) | {
        "tile": NAMES[option.tile],
        "accepted": {NAMES[kind.tile]: kind.unseen for kind in option.accepted},
        "waits": [wait_report(wait) for wait in option.waits],
    }


def wait_report(wait: Wait) -> Report:
    return structs.asdict(wait) | {"tile": NAMES[wait.tile]}


def _call(call: CallChance) -> Report:
    tile = None if call.tile is None else NAMES[call.tile]
    return structs.asdict(call) | {"tile": tile, "own": format_tiles(call.own)}
