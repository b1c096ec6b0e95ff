"""House rules: a preset, and the settings that a club changes in a short TOML file."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from parsers.errors import ReadError, RulesError
from parsers.limits import MEGABYTE
from parsers.messages import joined, msg
from parsers.model.record import ASSUMED, ROOM, SWITCHES, Record
from parsers.model.rules import Length, RiichiRules, Rules
from parsers.model.rules.presets import preset
from parsers.model.rules.settings import (
    Changes,
    SettingError,
    plain_settings,
    read_changes,
    value_of,
    with_changes,
)
from parsers.model.spelling import fold, narrow
from parsers.text import decode


class RuleChoice(Struct, frozen=True):
    """The rules that a user asked for: a preset's name, and only what they changed in it."""

    preset: str
    changes: tuple[tuple[str, object], ...] = ()

    @property
    def rules(self) -> Rules:
        return with_changes(preset(self.preset), dict(self.changes))

    def for_seats(self, seats: int) -> Rules:
        """These rules at a table of that many players."""
        rules = self.rules
        if rules.seats == seats:
            return rules
        base = preset(self.preset)
        if (three := (rules if seats == 3 else base).for_three()) is None:
            raise RulesError(
                msg(
                    "{preset} is for {seats} players, not {other_seats}",
                    preset=self.preset,
                    seats=rules.seats,
                    other_seats=seats,
                )
            )
        if seats == 3:
            return three
        # Points and uma meant for three say nothing about a table of four.
        for_three = plain_settings(three, base)
        return with_changes(base, {k: v for k, v in self.changes if k not in for_three})

    def apply(self, record: Record) -> Record:
        """The record under these rules. It keeps its seats and, unless that is set, its length."""
        _check_family(self.rules, record)
        rules = self.for_seats(record.rules.seats)
        changes = {setting: value_of(rules, setting) for setting, _ in self.changes}
        if self.preset == record.rules.preset:
            return _amend(record, changes)
        if "length" in changes:
            return replace(record, rules=rules, other_rules=(), unstated=())
        # The length is still the record's, so it is still in doubt if it was before.
        return replace(
            record,
            rules=replace(rules, length=record.rules.length),
            other_rules=(),
            unstated=tuple(setting for setting in record.unstated if setting == "length"),
        )


def sheet_under(record: Record, rules: Rules) -> Record:
    """A game without moves, as if its sheet had been read under these rules for its seats.

    Each player's gain at the table stays, and so do stated results, places and penalties.
    """
    _check_family(rules, record)
    shift = rules.start_points - record.rules.start_points
    changed = replace(
        record,
        rules=rules,
        other_rules=(),
        final_scores=record.final_scores and tuple(s + shift for s in record.final_scores),
        final_results=record.stated_results,
        unstated=tuple(setting for setting in record.unstated if setting not in (ASSUMED, "uma")),
        remarks=tuple(remark for remark in record.remarks if remark != assumed(record.rules)),
    )
    return ended_on_time(changed) if record.rules.length is Length.TIMED else changed


def assumed(rules: Rules) -> str:
    return msg(
        "The sheet does not say its rules, so {preset} rules were assumed.", preset=rules.preset
    )


def ended_on_time(record: Record) -> Record:
    """At a table the clock ends a game, so one that stops early is still finished."""
    rules = record.rules
    open_ended = 4 in (rules.usual_rounds, rules.rounds(rules.length))
    unstated = dict.fromkeys((*record.unstated, *(["length"] if open_ended else [])))
    return replace(record, rules=replace(rules, length=Length.TIMED), unstated=tuple(unstated))


def _amend(record: Record, changes: Changes) -> Record:
    """Keep what the record knows of its era and lobby, but not what was only guessed."""
    # A file that does not even give its length has told nothing, and its other rules are guesses.
    eras = () if "length" in record.unstated else record.other_rules
    candidates = (with_changes(rules, changes) for rules in (record.rules, *eras))
    rules, *others = dict.fromkeys(candidates)
    unstated = tuple(
        setting for setting in record.unstated if setting not in (*changes, ROOM, SWITCHES)
    )
    return replace(record, rules=rules, other_rules=tuple(others), unstated=unstated)


def _check_family(rules: Rules, record: Record) -> None:
    if rules.family != record.rules.family:
        raise RulesError(
            msg(
                "{preset} is a {family_name} rule set, but this is a {other_family_name} game",
                preset=rules.preset,
                family_name=rules.family_name,
                other_family_name=record.rules.family_name,
            )
        )


def choose_rules(typed: Mapping[str, object]) -> RuleChoice:
    """The choice that a table of `preset` and settings makes."""
    name = next((value for key, value in typed.items() if fold(key) == "preset"), None)
    if not isinstance(name, str):
        raise SettingError(msg('should name the rule set to start from, such as "ema"'), "preset")
    base = preset(narrow(name))
    changes = read_changes(type(base), typed)
    del changes["preset"]
    if base.seats != preset(base.preset).seats:
        changes.setdefault("seats", base.seats)
    return RuleChoice(base.preset, tuple(sorted(changes.items())))


def load_rules(name_or_path: str | os.PathLike[str]) -> RuleChoice:
    """The preset of that name, or the house rules in that TOML file."""
    given = os.fspath(name_or_path)
    try:
        return choose_rules({"preset": given})
    except RulesError:
        if not (os.path.lexists(given) or Path(given).suffix or os.sep in given):
            raise
    try:
        with Path(given).open("rb") as file:
            data = file.read(MEGABYTE + 1)
        if len(data) > MEGABYTE:
            raise ReadError(msg("is too large to be house rules"))
        return rules_from_toml(decode(data), given)
    except OSError as error:
        raise RulesError(
            msg("{given}: cannot be read: {strerror}", given=given, strerror=error.strerror)
        ) from None
    except ReadError as error:
        raise RulesError(joined((given, error.message), ": ")) from None


def rules_from_toml(text: str, name: str = msg("house rules")) -> RuleChoice:
    """House rules from the text of a TOML file. Errors start with `name`."""
    import tomllib

    try:
        choice = choose_rules(tomllib.loads(text))
        rules = choice.rules
        if isinstance(rules, RiichiRules) and rules.return_points < rules.start_points:
            raise SettingError(
                msg(
                    "is {return_points:,}, below start_points ({start_points:,}). Set it to the "
                    "same for no oka, or higher",
                    return_points=rules.return_points,
                    start_points=rules.start_points,
                ),
                "return_points",
            )
    except RulesError as error:
        raise RulesError(joined((name, error.message), ": ")) from None
    except (ValueError, RecursionError) as error:
        raise RulesError(
            msg("{name}: is not valid TOML: {error}", name=name, error=error)
        ) from None
    return choice


def to_toml(rules: Rules) -> str:
    """Every setting, as a house-rules file that loads back to the same rules."""
    return "".join(f"{line}\n" for line in _toml_lines(plain_settings(rules), ""))


def _toml_lines(settings: Mapping[str, object], prefix: str) -> Iterator[str]:
    tables = {name: value for name, value in settings.items() if isinstance(value, dict)}
    for name, value in settings.items():
        if name not in tables:
            yield f"{name} = {json.dumps(value)}"
    for name, table in tables.items():
        yield f"\n[{prefix}{name}]"
        yield from _toml_lines(table, f"{prefix}{name}.")
