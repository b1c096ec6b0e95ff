"""The extra key in our exports. It carries what the format has no place for."""

import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from parsers.errors import ReadError, RulesError
from parsers.formats.exchange.fields import Result, Score, Text, checked, per_seat
from parsers.model.record import Record
from parsers.model.rules import RiichiRules, Rules
from parsers.model.rules.presets import PRESETS

KEY = "paifu"
_MAX_LISTED = 256

Settings = dict[str, Any]  # a preset's name, and each setting that differs from it


class _Stamp(Struct, omit_defaults=True):
    rules: Settings
    other_rules: Annotated[list[Settings], Meta(max_length=_MAX_LISTED)] = []
    unstated: Annotated[tuple[Text, ...], Meta(max_length=_MAX_LISTED)] = ()
    date: Annotated[datetime.datetime, Meta(tz=False)] | None = None
    title: Text = ""
    game_id: Text = ""
    simulated: bool = False
    final_scores: tuple[Score, ...] | None = None
    final_results: tuple[Result, ...] | None = None


def stamp_of(record: Record, *, with_standings: bool = False) -> object:
    stamp = _Stamp(
        rules=_settings(record.rules),
        other_rules=[_settings(rules) for rules in record.other_rules],
        unstated=record.unstated,
        date=record.date,
        title=record.title,
        game_id=record.game_id,
        simulated=record.simulated,
        final_scores=record.final_scores if with_standings else None,
        final_results=record.final_results if with_standings else None,
    )
    return msgspec.to_builtins(stamp)


def rules_in(stamp: object) -> RiichiRules:
    return _rules(_decoded(stamp).rules)


def stamped(record: Record, stamp: object) -> Record:
    """The record with the rules, date and title that we wrote into its file."""
    ours = _decoded(stamp)
    seats = len(record.players)
    rules, *others = (_rules(settings) for settings in (ours.rules, *ours.other_rules))
    if any(one.seats != seats or len(one.uma) != seats for one in (rules, *others)):
        raise ReadError(f"the rules under {KEY!r} are not for {seats} players")
    record = replace(
        record,
        rules=rules,
        other_rules=tuple(others),
        unstated=ours.unstated,
        date=ours.date,
        title=ours.title,
        game_id=ours.game_id,
        simulated=ours.simulated,
    )
    if record.finished and record.final_scores is None and ours.final_scores:
        record = replace(record, final_scores=per_seat(ours.final_scores, seats))
    if record.finished and ours.final_results and len(ours.final_results) == seats:
        record = replace(record, final_results=ours.final_results)
    return record


def _decoded(stamp: object) -> _Stamp:
    return checked(stamp, _Stamp, f"the {KEY!r} key")


def _base(name: object) -> Settings:
    rules = PRESETS.get(name) if isinstance(name, str) else None
    settings: Settings = msgspec.to_builtins(
        rules if isinstance(rules, RiichiRules) else RiichiRules()
    )
    return settings


def _settings(rules: Rules) -> Settings:
    base = _base(rules.preset)
    changed = {k: v for k, v in msgspec.to_builtins(rules).items() if v != base.get(k)}
    return {"preset": rules.preset} | changed


def _rules(settings: Settings) -> RiichiRules:
    try:
        rules = checked(_base(settings.get("preset")) | settings, RiichiRules, f"the {KEY!r} key")
    except RulesError as error:
        raise ReadError(f"the rules under {KEY!r} make no sense: {error}") from None
    checked(rules.uma, tuple[Result, ...], f"the uma under {KEY!r}")
    return rules
