"""A game under the organiser's corrections and rescores. Its record stays as it was."""

import dataclasses
import datetime
from collections.abc import Iterable, Sequence

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from analyzer.club.store.database import ClubError
from analyzer.club.store.decisions import Correct, Seat, TypedRules
from analyzer.engine.findings import Code
from analyzer.engine.game import deductions_of
from analyzer.engine.replay import Replay
from analyzer.replaying import replay
from parsers.house_rules import RuleChoice, choose_rules, sheet_under
from parsers.messages import msg
from parsers.model.events import Points
from parsers.model.record import Depth, Record
from parsers.model.rules import RiichiRules
from parsers.validation import validated


class Correction(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All of a game's corrections together. None leaves that part as it was recorded."""

    date: datetime.datetime | None = None
    players: tuple[str, ...] | None = None
    scores: Points | None = None  # without uma
    rules: TypedRules | None = None
    reason: str = ""


def typed_rules(choice: RuleChoice) -> TypedRules:
    typed: TypedRules = {"preset": choice.preset}
    for setting, value in choice.changes:
        table, _, name = setting.rpartition(".")
        plain = to_builtins(list(value) if isinstance(value, tuple) else value)
        (typed.setdefault(table, {}) if table else typed)[name] = plain
    return typed


def seats_now(then: Sequence[Seat], now: Sequence[Seat], meant: Sequence[Seat] = ()) -> list[int]:
    """Where each seat went. Another copy of a game may have another order, name or score.

    `meant` is what a correction made of the seats, as the sheet may have been mended to match.
    """
    found: dict[int, int] = {}
    for key in (lambda seat: seat, lambda seat: seat.name, lambda seat: seat.net, lambda _: None):
        for old, seat in (*enumerate(then), *enumerate(meant)):
            free = (new for new in range(len(now)) if new not in found.values())
            new = next((new for new in free if key(now[new]) == key(seat)), None)
            if old not in found and new is not None:
                found[old] = new
    return [found[old] for old in range(len(then))]


def _meant(decision: Correct) -> list[Seat]:
    names = decision.players or [None] * len(decision.seats)
    nets = [score - decision.start for score in decision.scores or ()]
    return [
        Seat(seat.name if name is None else name, nets[number] if nets else seat.net)
        for number, (seat, name) in enumerate(zip(decision.seats, names, strict=True))
    ]


def combined(record: Record, seats: Sequence[Seat], decisions: Iterable[Correct]) -> Correction:
    """Each part as the last decision about it has it."""
    whole, players, nets = Correction(), list(record.players), None
    for decision in decisions:
        fits = decision.rules and suits(choose_rules(decision.rules), record)
        whole = Correction(
            date=decision.date or whole.date,
            rules=decision.rules if fits else whole.rules,
            reason=whole.reason if decision.reason is None else decision.reason,
        )
        if len(decision.seats) != len(seats):
            continue
        places = seats_now(decision.seats, seats, _meant(decision))
        for place, name in zip(places, decision.players or (), strict=False):
            players[place] = players[place] if name is None else name
        if decision.scores:
            by_place = sorted(zip(places, decision.scores, strict=True))
            nets = [score - decision.start for _, score in by_place]
    rules = choose_rules(whole.rules).for_seats(len(seats)) if whole.rules else record.rules
    return replace(
        whole,
        players=None if tuple(players) == record.players else tuple(players),
        scores=None if nets is None else tuple(net + rules.start_points for net in nets),
    )


def corrected(record: Record, correction: Correction) -> Replay:
    record = replace(
        record, date=correction.date or record.date, players=correction.players or record.players
    )
    if correction.rules:
        record = under(choose_rules(correction.rules), record)
    if not correction.scores:
        return replay(validated(record, record.source))
    totals = replace(
        record,
        hands=(),
        final_scores=correction.scores,
        final_results=None,
        results_stand=False,
        places=None,
        leftover_sticks=0,
    )
    by_totals = replay(validated(totals, record.source))
    return _with_scores(replay(record), correction.scores) if record.hands else by_totals


def check_scores(game: Replay, scores: Points) -> None:
    if not game.family.scores_add_up(scores):
        due = sum(game.family.first_position().scores)
        raise ClubError(
            msg("the scores add up to {total:,}, not {due:,}", total=sum(scores), due=due)
        )


def suits(choice: RuleChoice, record: Record) -> bool:
    return type(choice.rules) is type(record.rules)


def under(choice: RuleChoice, record: Record) -> Record:
    applied = choice.apply(record)  # refuses the rules of the other family
    if record.depth is Depth.MOVES:
        return with_uma(replace(applied, final_results=None), choice)
    return sheet_under(record, choice.for_seats(record.rules.seats))


def with_uma(record: Record, choice: RuleChoice) -> Record:
    """A log that gives no uma takes that of the rules named for it, and so gets its results."""
    chosen = choice.for_seats(record.rules.seats)
    if "uma" not in record.unstated or not isinstance(chosen, RiichiRules):
        return record
    rules, *others = (replace(one, uma=chosen.uma) for one in (record.rules, *record.other_rules))
    unstated = tuple(setting for setting in record.unstated if setting != "uma")
    return replace(
        record, rules=rules, other_rules=tuple(others), unstated=unstated, final_results=None
    )


def _with_scores(game: Replay, scores: Points) -> Replay:
    """The hands stay as they were played; only the standing follows the organiser."""
    deductions = deductions_of(game.penalties, game.record, game.rules.seats)
    last = replace(game.family.first_position(), scores=scores)
    standing = game.family.standing(last, deductions)
    if "uma" in game.record.unstated:
        standing = replace(standing, results=None)
    return dataclasses.replace(
        game,
        standing=standing,
        finished=True,
        findings=tuple(found for found in game.findings if found.code is not Code.WRONG_RESULT),
        unchecked=(*game.unchecked, msg("The final scores were set by the organiser.")),
    )
