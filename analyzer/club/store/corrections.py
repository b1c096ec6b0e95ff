"""What an organiser puts right in a game. The original stays, so a correction can be undone."""

import dataclasses
import datetime
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from analyzer.club.store.database import ClubError
from analyzer.engine.findings import Code
from analyzer.engine.replay import Replay
from analyzer.replaying import replay
from parsers.model.events import Points
from parsers.model.record import Depth, Record
from parsers.model.rules import RiichiRules
from parsers.model.rules.house import RuleChoice, choose_rules, sheet_under
from parsers.validation import validated


class Correction(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """None leaves that part as it was recorded. `scores` are final scores, without uma."""

    date: datetime.datetime | None = None
    players: tuple[str, ...] | None = None
    scores: Points | None = None
    rules: dict[str, Any] | None = None  # as `typed_rules` gives them
    reason: str = ""

    def reseated(self, before: tuple[str, ...], after: tuple[str, ...]) -> "Correction":
        """The same correction for a copy of the game that lists its players in another order."""
        if before == after or sorted(before) != sorted(after):
            return self
        order = [before.index(name) for name in after]
        return replace(
            self,
            players=self.players and tuple(self.players[seat] for seat in order),
            scores=self.scores and tuple(self.scores[seat] for seat in order),
        )


def typed_rules(choice: RuleChoice) -> dict[str, Any]:
    """The table of settings that `choose_rules` reads back."""
    typed: dict[str, Any] = {"preset": choice.preset}
    for setting, value in choice.changes:
        table, _, name = setting.rpartition(".")
        plain = to_builtins(list(value) if isinstance(value, tuple) else value)
        (typed.setdefault(table, {}) if table else typed)[name] = plain
    return typed


def corrected(record: Record, correction: Correction) -> Replay:
    record = replace(
        record, date=correction.date or record.date, players=correction.players or record.players
    )
    if correction.rules:
        record = _under(choose_rules(correction.rules), record)
    if not correction.scores:
        return replay(validated(record, record.source))
    totals = replace(record, hands=(), final_scores=correction.scores, final_results=None)
    by_totals = replay(validated(totals, record.source))
    return _with_scores(replay(record), correction.scores) if record.hands else by_totals


def check_scores(game: Replay, scores: Points) -> None:
    if not game.family.scores_add_up(scores):
        due = sum(game.family.first_position().scores)
        raise ClubError(f"the scores add up to {sum(scores):,}, not {due:,}")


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


def _under(choice: RuleChoice, record: Record) -> Record:
    applied = choice.apply(record)  # refuses the rules of the other family
    if record.depth is Depth.MOVES:
        return with_uma(replace(applied, final_results=None), choice)
    return sheet_under(record, choice.for_seats(record.rules.seats))


def _with_scores(game: Replay, scores: Points) -> Replay:
    """The hands stay as they were played; only the standing follows the organiser."""
    deductions = tuple(
        sum(penalty.deduction for penalty in game.penalties if penalty.seat == seat)
        for seat in range(game.rules.seats)
    )
    last = replace(game.family.first_position(), scores=scores)
    standing = game.family.standing(last, deductions)
    if "uma" in game.record.unstated:
        standing = replace(standing, results=None)
    return dataclasses.replace(
        game,
        standing=standing,
        finished=True,
        findings=tuple(found for found in game.findings if found.code is not Code.WRONG_RESULT),
        unchecked=(*game.unchecked, "The final scores were set by the organiser."),
    )
