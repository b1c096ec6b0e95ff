"""Games and scored hands as the score pad draws them."""

from collections.abc import Iterator

from analyzer import Replay
from analyzer.calculator import Calculation
from analyzer.club.kinds import game_kind
from analyzer.club.store.listing import Game
from analyzer.engine.prose import honours_named, say_value
from analyzer.engine.results import HandResult, Outcome
from analyzer.engine.state import Position
from analyzer.recording.sheet import Sheet
from analyzer.replaying import family_for
from dashboards.components.scorepad import labels
from dashboards.components.web import Json
from dashboards.components.web.lessons import lesson
from parsers.messages import joined, listed, lowered, msg, msg_in
from parsers.model.events import DrawReason, Points
from parsers.model.rules import RiichiRules
from parsers.model.tiles import WIND_NAMES


def in_the_lobby(sheet: Sheet) -> Json:
    return {
        "players": sheet.by_seat(sheet.players),
        "started": sheet.started,
        "hands": len(sheet.hands),
        "in_club": sheet.in_club,
    }


def game_in_progress(sheet: Sheet, game: Replay) -> Json:
    """Names, entries and typed scores go by player. All that is worked out goes by seat."""
    last = game.hands[-1] if game.hands else None
    scores = last.scores if last else game.family.first_position().scores
    return {
        "revision": len(sheet.made),
        "players": sheet.players,
        "short": labels.short_names(sheet.players),
        "seating": sheet.order,
        "started": sheet.started,
        "ended": sheet.ended,
        "in_club": sheet.in_club,
        "typed": sheet.scores,
        "about": f"{labels.LENGTHS[game.rules.length]} · {game.rules.summary()}",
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
    vocabulary = game.family.terms.labels
    if outcome.wins:
        sizes = [say_value(win.value, game.family.terms) for win in outcome.wins if win.value]
        way = vocabulary["self_drawn" if outcome.wins[0].self_drawn else "discard"]
        return f"{way} · {listed(sizes)}"
    if outcome.offenders:
        off = game.family.chombo(game.family.first_position(), 0).deduction
        return joined(
            (vocabulary["penalty"], (off and msg("{off:,} off the final result", off=off)) or None),
            " · ",
        )
    reason = outcome.reason or DrawReason.EXHAUSTIVE
    why = None if reason is DrawReason.EXHAUSTIVE else lowered(labels.DRAWS[reason])
    return joined((msg_in("a hand's outcome", "Draw"), why), " · ")


def _marks(hand: HandResult, outcome: Outcome, seat: int) -> list[str]:
    riichi = seat in hand.riichi_paid
    marks = {
        msg("riichi"): riichi,
        msg("won"): any(win.seat == seat for win in hand.wins),
        msg("dealt in"): any(win.source == seat != win.seat for win in hand.wins),
        msg("liable"): any(win.liable == seat for win in hand.wins),
        msg("nagashi"): seat in outcome.seats,
        msg("tenpai"): seat in (outcome.ready or ()) and not riichi,
        msg("penalty"): seat in outcome.offenders,
    }
    return [mark for mark, applies in marks.items() if applies]


def standing(game: Replay) -> Json:
    """How a game would be saved."""
    final = game.standing
    assert final and final.scores  # every payment of a recorded game is known
    return {
        "players": game.record.players,
        "scores": final.scores,
        "places": final.places,
        "results": final.results,
        "notes": [*_bust_notes(game), *_leftover_notes(game, final.scores), *_penalty_notes(game)],
    }


def _bust_notes(game: Replay) -> Iterator[str]:
    if game.hands and isinstance(game.rules, RiichiRules) and game.rules.bankruptcy:
        for name, score in zip(game.record.players, game.hands[-1].scores or (), strict=False):
            if score < 0:
                yield msg("{name} is below zero, which ends the game.", name=name)


def _leftover_notes(game: Replay, final: Points) -> Iterator[str]:
    """Why the final scores are not those after the last hand, or do not add up."""
    last = game.hands[-1].scores if game.hands else None
    for name, old, new in zip(game.record.players, last or final, final, strict=True):
        if new != old:
            yield (
                msg(
                    "{name} comes first and takes {new:,} in riichi sticks left on the table. "
                    "That is in the score.",
                    name=name,
                    new=new - old,
                )
            )
    if lost := sum(game.family.first_position().scores) - sum(final):
        yield msg(
            "{lost:,} in riichi sticks stayed on the table. Under these rules nobody gets that.",
            lost=lost,
        )


def _penalty_notes(game: Replay) -> Iterator[str]:
    for hand in game.hands:
        for seat in hand.outcome.offenders if hand.outcome else ():
            name, off = game.record.players[seat], game.family.chombo(hand.start, seat).deduction
            if not game.rules.has_riichi:
                yield msg(
                    "{name}'s false win in {label} is paid, and is in the scores.",
                    name=name,
                    label=hand.label,
                )
            elif off:
                yield (
                    msg(
                        "{name}'s chombo in {label} takes {off:g} off the result. It is not in "
                        "the score.",
                        name=name,
                        label=hand.label,
                        off=off / 1000,
                    )
                )
            else:
                yield msg(
                    "{name}'s chombo in {label} is paid, and is in the scores.",
                    name=name,
                    label=hand.label,
                )


def saved_standing(game: Replay, stored: Game | None) -> Json:
    """The club's own figures, where it has the game under this table's name."""
    shown = standing(game) | {"kind": game_kind(game.rules)}
    if stored is None:
        return shown
    if (stored.scores, stored.results) != (shown["scores"], shown["results"]):
        shown["notes"] = [
            msg("These are the club's figures, after a correction on the Admin page.")
        ]
    return shown | {
        "players": stored.players,
        "scores": stored.scores,
        "places": stored.places,
        "results": stored.results,
        "removed": stored.removed or stored.state == "withdrawn",
        "held": stored.why_not if stored.state in ("held", "clash") else "",
    }


def calculation(scored: Calculation) -> Json:
    value, rules = scored.value, scored.rules
    family = family_for(rules)
    return {
        "refusal": honours_named(scored.refusal),
        "size": value and say_value(value, family.terms),
        "points": scored.points,
        "lesson": value and lesson(family, scored.hand, value, scored.honba),
        "winds": WIND_NAMES[: rules.seats],
        "deltas": scored.deltas,
        "remarks": scored.remarks,
    }
