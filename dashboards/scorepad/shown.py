"""Games and scored hands as the score pad draws them."""

from analyzer import Replay
from analyzer.calculator import Calculation
from analyzer.club.store.games import Game
from analyzer.engine.results import HandResult, Outcome
from analyzer.engine.state import Position
from analyzer.recording.sheet import Sheet
from dashboards.scorepad import words
from dashboards.web import Json
from parsers.model.events import DrawReason
from parsers.model.tiles import WIND_NAMES


def game_in_progress(sheet: Sheet, game: Replay) -> Json:
    last = game.hands[-1] if game.hands else None
    scores = last.scores if last else game.family.first_position().scores
    return {
        "revision": len(sheet.log),
        "players": sheet.players,
        "about": f"{words.LENGTHS[game.rules.length]} · {words.summary(game.rules)}",
        "next": game.next_position and _position(game.next_position),
        "scores": scores,
        "net": [score - game.rules.start_points for score in scores or ()],
        "hands": [
            {"id": key, "entry": entry} | _hand(hand, game)
            for (key, entry), hand in zip(sheet.hands.items(), game.hands, strict=True)
        ],
    }


def _position(position: Position) -> Json:
    return {
        "label": position.label,
        "dealer": position.dealer,
        "honba": position.honba,
        "sticks": position.sticks,
        "winds": [position.name(seat) for seat in range(len(position.scores))],
    }


def _hand(hand: HandResult, game: Replay) -> Json:
    outcome, before = hand.outcome or Outcome(), hand.start.scores
    return {
        "start": _position(hand.start),
        "title": _title(outcome, game),
        "patterns": [item.name for win in hand.wins if win.value for item in win.value.patterns],
        "deltas": [new - old for new, old in zip(hand.scores or before, before, strict=True)],
        "marks": [_marks(hand, outcome, seat) for seat in range(len(before))],
    }


def _title(outcome: Outcome, game: Replay) -> str:
    vocabulary = words.vocabulary(game.rules)
    if outcome.wins:
        sizes = [words.size(win.value, game.rules) for win in outcome.wins if win.value]
        way = vocabulary["self_drawn" if outcome.wins[0].self_drawn else "discard"]
        return f"{way} · {' and '.join(sizes)}"
    if outcome.offenders:
        off = game.family.chombo(game.family.first_position(), 0).deduction
        return vocabulary["penalty"] + (f" · {off:,} off the final result" if off else "")
    reason = outcome.reason or DrawReason.EXHAUSTIVE
    return "Draw" if reason is DrawReason.EXHAUSTIVE else f"Draw · {words.DRAWS[reason].lower()}"


def _marks(hand: HandResult, outcome: Outcome, seat: int) -> list[str]:
    riichi = seat in hand.riichi_paid
    marks = {
        "riichi": riichi,
        "won": any(win.seat == seat for win in hand.wins),
        "dealt in": any(win.source == seat != win.seat for win in hand.wins),
        "liable": any(win.liable == seat for win in hand.wins),
        "nagashi": seat in outcome.seats,
        "tenpai": seat in (outcome.ready or ()) and not riichi,
        "penalty": seat in outcome.offenders,
    }
    return [mark for mark, applies in marks.items() if applies]


def standing(game: Replay) -> Json:
    """How a game would be saved."""
    final = game.standing
    assert final is not None  # every payment of a recorded game is known
    return {
        "players": game.record.players,
        "scores": final.scores,
        "places": final.places,
        "results": final.results,
    }


def saved_standing(game: Game) -> Json:
    return {
        "players": game.players,
        "scores": game.scores,
        "places": game.places,
        "results": game.results,
        "removed": game.removed,
    }


def calculation(scored: Calculation) -> Json:
    value, rules = scored.value, scored.rules
    fu = value.fu_items if value and value.legal and not value.yakuman else ()
    return {
        "refusal": words.honours_named(scored.refusal),
        "size": value and words.size(value, rules),
        "points": scored.points,
        "items": [(item.name, item.amount) for item in value.patterns] if value else [],
        "fu": [(words.honours_named(item.name), item.amount) for item in fu],
        "winds": WIND_NAMES[: rules.seats],
        "deltas": scored.deltas,
        "remarks": scored.remarks,
    }
