"""Tenpai that was given up just before an exhaustive draw."""

from collections.abc import Iterator

from analyzer.engine.results import Outcome
from analyzer.engine.words import counted, say
from analyzer.hands.shapes import count_kinds
from analyzer.review.facts.story import Story
from analyzer.review.facts.turns import Turn, is_safe
from analyzer.review.facts.words import say_threat
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.riichi.payments import noten_payment
from analyzer.riichi.tenpai import is_tenpai
from parsers.model.events import DrawReason
from parsers.model.rules import RiichiRules
from parsers.model.tiles import Tile


def missed_tenpai_notes(story: Story) -> Iterator[Note]:
    """At the last of the closing turns at which the seat could have been tenpai."""
    rules, outcome = story.family.rules, story.result.outcome
    if not isinstance(rules, RiichiRules) or outcome is None or outcome.ready is None:
        return
    if outcome.reason is not DrawReason.EXHAUSTIVE or story.seat in outcome.ready:
        return
    for event in reversed(story.discards):
        turn = story.turns.get(event)
        if turn is None or (turn.waits and _keeps_tenpai(rules, turn, turn.discard.tile)):
            return
        if tiles := [c.tile for c in turn.choices if _keeps_tenpai(rules, turn, c.tile)]:
            yield _note(story, rules, outcome, turn, tiles)
            return


def _keeps_tenpai(rules: RiichiRules, turn: Turn, tile: Tile) -> bool:
    return is_tenpai(rules, count_kinds(turn.sight.without(tile)), turn.sight.melds)


def _note(
    story: Story, rules: RiichiRules, outcome: Outcome, turn: Turn, tiles: list[Tile]
) -> Note:
    seat, ready = story.seat, outcome.ready or ()
    tile = min(tiles, key=lambda tile: (turn.threat_from(tile) is not None, _exposure(turn, tile)))
    cost = noten_payment(rules, (*ready, seat))[seat] - noten_payment(rules, ready)[seat]
    deal = " and the deal" if seat == turn.table.start.dealer else ""
    grade, reason = _judge(story, turn, tile)
    return story.note(
        NoteCode.MISSED_TENPAI,
        turn.event,
        grade,
        f"Cutting {say(tile)} instead of {say(turn.discard.tile)} would have left you tenpai.",
        f"Being noten at the draw cost you {counted(cost, 'point')}{deal}.",
        reason,
        weight=0.3,
        better=None if grade is Grade.INFO else tile,
    )


def _exposure(turn: Turn, tile: Tile) -> int:
    """How many opponents have not shown the tile to be safe."""
    others = set(range(turn.table.seats)) - {turn.discard.seat}
    return sum(not is_safe(turn.table, seat, tile) for seat in others)


def _judge(story: Story, turn: Turn, tile: Tile) -> tuple[Grade, str]:
    standing = story.replay.standing
    last = standing is not None and story.hand == len(story.replay.hands) - 1
    if standing and last and standing.places[story.seat] == 1:
        return Grade.INFO, "You finished first all the same, so there was no need to take a risk."
    exposure, played = _exposure(turn, tile), _exposure(turn, turn.discard.tile)
    if not exposure:
        return Grade.MISTAKE, f"The {say(tile)} was safe against everyone."
    threat = turn.threat_from(tile)
    if threat is not None:
        against = say_threat(turn.table, threat)
        return Grade.INFO, f"The {say(tile)} was not safe against {against}, so folding is fair."
    calm = f"No riichi or open hand threatened the {say(tile)}"
    if played < turn.table.seats - 1:
        return Grade.INACCURACY, f"{calm}, so it was worth the small risk."
    return Grade.MISTAKE, f"{calm}, and your tile was not known to be safe either."
