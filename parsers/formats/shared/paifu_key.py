"""The extra key in our exports. It carries what the format has no place for."""

import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from parsers.errors import ReadError, RulesError
from parsers.formats.shared.checks import Result, Score, Text, checked, per_seat
from parsers.house_rules import choose_rules
from parsers.limits import MAX_OTHER_RULES
from parsers.messages import english, msg
from parsers.model.record import Record
from parsers.model.rules import RiichiRules
from parsers.model.rules.settings import plain_settings, read_changes, with_changes

KEY = "paifu"
_MAX_LISTED = 256

Settings = dict[str, Any]


class _Stamp(Struct, omit_defaults=True):
    rules: Settings
    other_rules: Annotated[list[Settings], Meta(max_length=MAX_OTHER_RULES)] = []  # as differences
    unstated: Annotated[tuple[Text, ...], Meta(max_length=_MAX_LISTED)] = ()
    remarks: Annotated[tuple[Text, ...], Meta(max_length=_MAX_LISTED)] = ()
    date: Annotated[datetime.datetime, Meta(tz=False)] | None = None
    title: Text = ""
    game_id: Text = ""
    simulated: bool = False
    final_scores: tuple[Score, ...] | None = None
    final_results: tuple[Result, ...] | None = None


def stamp_of(record: Record, *, with_standings: bool) -> object:
    stamp = _Stamp(
        rules=plain_settings(record.rules),
        other_rules=[plain_settings(rules, record.rules) for rules in record.other_rules],
        unstated=record.unstated,
        remarks=record.remarks[:_MAX_LISTED],
        date=record.date,
        title=record.title,
        game_id=record.game_id,
        simulated=record.simulated,
        final_scores=record.final_scores if with_standings else None,
        final_results=record.final_results if with_standings else None,
    )
    return msgspec.to_builtins(stamp, enc_hook=english)


def rules_in(stamp: object) -> RiichiRules:
    return _all_rules(_decoded(stamp))[0]


def has_standings(stamp: object) -> bool:
    return _decoded(stamp).final_scores is not None


def stamped(record: Record, stamp: object) -> Record:
    """The record with the rules, date and title that we wrote into its file."""
    ours = _decoded(stamp)
    seats = len(record.players)
    rules, *others = _all_rules(ours)
    if any(one.seats != seats for one in (rules, *others)):
        raise ReadError(
            msg("the rules under {key!r} are not for {seats} players", key=KEY, seats=seats)
        )
    record = replace(
        record,
        rules=rules,
        other_rules=tuple(others),
        unstated=ours.unstated,
        remarks=tuple(dict.fromkeys(ours.remarks + record.remarks)),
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
    return checked(stamp, _Stamp, msg("the {key!r} key", key=KEY))


def _all_rules(stamp: _Stamp) -> list[RiichiRules]:
    try:
        rules = choose_rules(stamp.rules).rules
        others = [with_changes(rules, read_changes(type(rules), one)) for one in stamp.other_rules]
    except RulesError as error:
        raise ReadError(error.message, msg("the rules under {key!r}", key=KEY)) from None
    if not isinstance(rules, RiichiRules):
        raise ReadError(
            msg("this format holds riichi games only"), msg("the rules under {key!r}", key=KEY)
        )
    return [one for one in (rules, *others) if isinstance(one, RiichiRules)]
