"""How a hand ended, item by item."""

from analyzer import Replay
from analyzer.engine.family import Family
from analyzer.engine.prose import limit_name, say_value
from analyzer.engine.results import Outcome, WinResult
from analyzer.engine.state import Position
from analyzer.engine.terms import Terms
from analyzer.hands.winning import WinningHand
from dashboards.components.table.labels import DRAWS
from dashboards.components.table.melds import laid_out
from dashboards.components.web import Json
from dashboards.components.web.lessons import lesson
from parsers.model.events import NoWin, Penalty, PenaltyKind, Win
from parsers.model.record import Hand
from parsers.model.tiles import NAMES, format_tiles, sort_tiles


def outcome_of(replay: Replay, hand: int) -> Json | None:
    """None if the record leaves the hand unfinished. `at` is the event from which it is shown."""
    result, terms = replay.hands[hand], replay.family.terms
    if (outcome := result.outcome) is None:
        return None
    return {
        "at": _first_ending(replay.record.hands[hand]),
        "title": _title(outcome, terms),
        "wins": [_win(win, result.start, replay.family) for win in outcome.wins],
        "seats": outcome.offenders or outcome.seats,
        "ready": outcome.ready,
        "riichi": result.riichi_paid,
        "deltas": result.deltas,
        "scores": result.scores,
    }


def _first_ending(hand: Hand) -> int:
    for number, event in enumerate(hand.events if hand.has_moves else ()):
        is_chombo = isinstance(event, Penalty) and event.kind is PenaltyKind.CHOMBO
        if is_chombo or isinstance(event, Win | NoWin):
            return number
    return 0


def _title(outcome: Outcome, terms: Terms) -> str:
    if outcome.wins:
        return terms.labels["tsumo" if outcome.wins[0].self_drawn else "ron"]
    return DRAWS[outcome.reason] if outcome.reason else terms.labels["penalty"]


def _win(win: WinResult, start: Position, family: Family) -> Json:
    value, terms = win.value, family.terms
    return {
        "seat": win.seat,
        "source": None if win.self_drawn else win.source,
        "liable": win.liable,
        "points": win.points,
        "exact": win.exact,
        "tiles": win.hand and _tiles(win.hand, win.seat, start),
        "worth": say_value(value, terms, with_limit=False) if value else "",
        "limit": limit_name(value) if value and not value.yakuman else "",
        "lesson": value and lesson(family, win.hand, value),
    }


def _tiles(hand: WinningHand, seat: int, start: Position) -> Json:
    return {
        "hand": format_tiles(sort_tiles(hand.concealed)),
        "tile": NAMES[hand.tile],
        "melds": [laid_out(meld, seat, start) for meld in hand.melds],
        "bonus": format_tiles(sort_tiles(hand.bonus)),
        "indicators": format_tiles(hand.indicators),
        "ura": format_tiles(hand.ura),
    }
