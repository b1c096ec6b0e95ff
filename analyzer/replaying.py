"""Replay a record under the right rule family."""

from collections.abc import Callable
from dataclasses import replace as replace_field
from functools import lru_cache
from itertools import islice
from typing import Any

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.findings import Code
from analyzer.engine.game import referee_game
from analyzer.engine.replay import Replay
from analyzer.engine.results import HandResult, WinResult
from analyzer.hong_kong.family import HongKongFamily
from analyzer.riichi.family import RiichiFamily
from analyzer.riichi.rooms import neighbours
from parsers.messages import msg
from parsers.model.events import Event, NoWin, Win
from parsers.model.record import ROOM, SWITCHES, Hand, Record
from parsers.model.rules import Rules

_FAMILIES: dict[str, Callable[[Any], Family]] = {
    "riichi": RiichiFamily,
    "hong-kong": HongKongFamily,
}
_MOST_STEPS = 400_000  # under all of a game's other rules together; a real game has about 1,500
_ENDING_STEPS = 30
_UP_TO_THE_ROOM = (Code.WRONG_VALUE, Code.WRONG_PAYMENT, Code.WRONG_PROGRESSION, Code.WRONG_RESULT)


@lru_cache(maxsize=128)
def family_for(rules: Rules) -> Family:
    return _FAMILIES[rules.family](rules)


def replay(record: Record) -> Replay:
    """Referee a game. A broken rule is a finding in the result, never an exception."""
    best = referee_game(family_for(record.rules), record)
    tried = record.other_rules[: _MOST_STEPS // _steps(record)] if best.findings else ()
    for rules in tried:
        other = referee_game(family_for(rules), record)
        if len(other.findings) < len(best.findings):
            best = other
        if best.valid:
            break
    notes = []
    if best.rules != record.rules:
        changes = _differences(record.rules, best.rules)
        notes.append(
            msg("The file leaves its rules open; it was checked with {changes}.", changes=changes)
        )
    if best.findings and {ROOM, SWITCHES} & {*record.unstated}:
        best = _under_house_rules(best)
    if best.findings and len(tried) < len(record.other_rules):
        notes.append(
            msg(
                "The game is so long that only {count} of its {other_count} alternative rule sets "
                "were tried.",
                count=len(tried),
                other_count=len(record.other_rules),
            )
        )
    return replace_field(best, unchecked=(*notes, *best.unchecked)) if notes else best


def _under_house_rules(game: Replay) -> Replay:
    """Change one setting at a time, for as long as that explains findings."""
    record, stated, tries = game.record, game.rules, _MOST_STEPS // _steps(game.record)
    while game.findings and tries > 0:
        others = [*islice(neighbours(game), tries)]
        tries -= len(others)
        games = (referee_game(family_for(rules), record) for rules in others)
        best = min(games, key=lambda other: len(other.findings), default=game)
        if len(best.findings) >= len(game.findings):
            break
        game = best
    notes = []
    if game.rules != stated:
        changes = _differences(stated, game.rules)
        notes.append(msg("These settings were inferred from the play: {changes}.", changes=changes))
    excused = [f for f in game.findings if ROOM in record.unstated and f.code in _UP_TO_THE_ROOM]
    notes += (
        msg(
            "{label} (hand {number}): the server's figures stand, though no known setting gives "
            "them. {message}",
            label=game.hands[found.hand].label,
            number=found.hand,
            message=found.message,
        )
        for found in excused
        if found.hand is not None
    )
    findings = tuple(found for found in game.findings if found not in excused)
    return replace_field(game, findings=findings, unchecked=(*notes, *game.unchecked))


def _steps(record: Record) -> int:
    """The work of refereeing it once, in moves."""
    events = (event for hand in record.hands for event in hand.events)
    return 1 + sum(_ENDING_STEPS if isinstance(event, Win | NoWin) else 1 for event in events)


def _differences(usual: Rules, used: Rules) -> str:
    if used.preset != usual.preset:
        return msg("the {preset} rules", preset=used.preset)
    settings = ((name, getattr(used, name)) for name in used.__struct_fields__)
    changed = ((name, value) for name, value in settings if value != getattr(usual, name, None))
    return ", ".join(f"{name} = {str(value).lower()}" for name, value in changed)


def completed(game: Replay) -> Record:
    """The record with what it left out filled in by the engine, for formats that need it all.

    What the record does say stays as it is, right or wrong.
    """
    record, standing = game.record, game.standing
    return replace(
        record,
        rules=game.rules,
        other_rules=(),
        hands=tuple(map(_completed_hand, record.hands, game.hands)),
        finished=game.finished,
        final_scores=record.final_scores or (standing.scores if standing and game.hands else None),
        final_results=record.final_results or (standing.results if standing else None),
    )


def _completed_hand(hand: Hand, result: HandResult) -> Hand:
    events: list[Event] = list(hand.events)
    for win in result.wins:
        claimed = events[win.event]
        if isinstance(claimed, Win):
            events[win.event] = _completed_win(claimed, win, several=len(result.wins) > 1)
    if (outcome := result.outcome) and isinstance(last := events[-1], NoWin) and outcome.reason:
        events[-1] = replace(
            last,
            reason=outcome.reason,
            seats=last.seats or outcome.seats or None,
            ready=outcome.ready if last.ready is None else last.ready,
            deltas=last.deltas or outcome.deltas,
        )
    start = result.start
    return replace(
        hand,
        events=tuple(events),
        wind=start.wind,
        dealer=start.dealer,
        honba=start.honba,
        sticks=start.sticks,
        scores=start.scores,
    )


def _completed_win(claimed: Win, win: WinResult, several: bool) -> Win:
    known: dict[str, object] = {"points": win.points, "deltas": win.deltas, "liable": win.liable}
    if hand := win.hand:
        known |= {"tile": hand.tile, "concealed": hand.concealed, "melds": hand.melds}
        known |= {"indicators": hand.indicators or None}
    if value := win.value:
        patterns = tuple((item.id, item.amount) for item in value.patterns)
        known |= {"han": value.han, "fu": value.fu, "patterns": patterns if win.hand else None}
    if not win.exact:
        known = {key: known.get(key) for key in ("tile", "concealed", "melds", "liable")}
    filled = {key: value for key, value in known.items() if getattr(claimed, key) is None}
    if several and win.exact and win.deltas:
        # One payment may stand for all the winners, and other formats want one for each.
        filled["deltas"] = win.deltas
    return replace(claimed, **filled)
