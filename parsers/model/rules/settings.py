"""Rule settings as people write them, in a house-rules file or in a game's JSON."""

import math
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import Struct, inspect
from msgspec.structs import replace

from parsers.errors import RulesError
from parsers.limits import MAX_COUNT, MAX_POINTS
from parsers.messages import cause_of, joined, msg
from parsers.model.rules import Rules
from parsers.model.spelling import match, quote, suggest

Changes: TypeAlias = dict[str, Any]
"""Checked values by setting. A setting inside a table has a dotted name, as `fan.all_pungs`."""

_S = TypeVar("_S", bound=Struct)
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class SettingError(RulesError):
    """A setting that does not exist or cannot have that value."""

    def __init__(self, cause: str, setting: str) -> None:
        super().__init__(cause, setting)
        self.cause = cause
        self.setting = setting

    @property
    def message(self) -> str:
        return joined((self.setting, self.cause), ": ")


def read_changes(family: type[Struct], typed: Mapping[str, object], prefix: str = "") -> Changes:
    """Check settings written in any letter case against what the family allows."""
    kinds = _kinds(family)
    changes: Changes = {}
    seen = set()
    for key, value in typed.items():
        name = match(key, kinds)
        if name is None:
            cause = msg("there is no such setting. {hint}", hint=suggest(key, kinds))
            raise SettingError(cause, prefix + key[:60])
        kind, setting = kinds[name], prefix + name
        if name in seen:
            raise SettingError(msg("is given twice"), setting)
        seen.add(name)
        if not isinstance(kind, inspect.StructType):
            changes[setting] = _read_value(kind, value, setting)
        elif isinstance(value, dict):
            changes |= read_changes(kind.cls, value, f"{setting}.")
        else:
            raise SettingError(
                msg("should be a table of settings, not {value}", value=quote(value)), setting
            )
    return changes


def with_changes(base: Rules, changes: Changes) -> Rules:
    """`base` with the changes laid over it. `seats = 3` starts from its three-player form."""
    rules = _overlay((changes.get("seats") == 3 and base.for_three()) or base, changes)
    if found := rules.contradiction():
        raise SettingError(*found)
    return rules


def value_of(rules: Rules, setting: str) -> object:
    return reduce(getattr, setting.split("."), rules)


def plain_settings(rules: Struct, base: Struct | None = None) -> dict[str, object]:
    """Every setting, or those that differ from `base`, as values that JSON can hold."""
    return dict(_plain_items(rules, base))


def _plain_items(rules: Struct, base: Struct | None) -> Iterator[tuple[str, object]]:
    for name in rules.__struct_fields__:
        value, usual = getattr(rules, name), getattr(base, name, None)
        if base is None or value != usual:
            yield name, plain_settings(value, usual) if isinstance(value, Struct) else _plain(value)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)  # equal rules are written alike
    return msgspec.to_builtins(value)


def _overlay(base: _S, changes: Changes) -> _S:
    values: Changes = {}
    for setting, value in changes.items():
        name, _, inner = setting.partition(".")
        if inner:
            value = _overlay(values.get(name, getattr(base, name)), {inner: value})
        values[name] = value
    try:
        return replace(base, **values)
    except ValueError as error:
        raise RulesError(cause_of(error)) from None


@cache
def _kinds(family: type[Struct]) -> dict[str, inspect.Type]:
    described = inspect.type_info(family)
    assert isinstance(described, inspect.StructType)
    return {field.name: field.type for field in described.fields}


def _read_value(kind: inspect.Type, value: object, setting: str) -> object:
    if isinstance(kind, inspect.Metadata):
        return _read_value(kind.type, value, setting)
    if isinstance(kind, inspect.UnionType):
        return _read_value(_meant(kind, value), value, setting)
    if isinstance(kind, inspect.LiteralType):
        return _choose({str(choice): choice for choice in kind.values}, value, setting)
    if isinstance(kind, inspect.EnumType):
        return _choose({choice.value: choice for choice in kind.cls}, value, setting)
    if isinstance(kind, inspect.BoolType):
        if truth := match(str(value), _TRUTH):
            return _TRUTH[truth]
        raise SettingError(msg("should be true or false, not {value}", value=quote(value)), setting)
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        return _read_number(kind, value, setting)
    if isinstance(kind, inspect.TupleType | inspect.VarTupleType):
        return _read_list(kind, value, setting)
    if not isinstance(value, str):
        raise SettingError(msg("should be text, not {value}", value=quote(value)), setting)
    return value


def _meant(union: inspect.UnionType, value: object) -> inspect.Type:
    """Of a setting that is a word or else numbers, the kind that the value looks like."""
    is_word = isinstance(value, str) and not value.strip().isdigit()
    return min(union.types, key=lambda kind: isinstance(kind, inspect.LiteralType) != is_word)


def _choose(choices: Mapping[str, object], value: object, setting: str) -> object:
    name = match(str(_plain(value) if isinstance(value, float) else value), choices)
    if name is None:
        raise SettingError(
            msg("cannot be {value}. {hint}", value=quote(value), hint=suggest(str(value), choices)),
            setting,
        )
    return choices[name]


def _read_number(kind: inspect.IntType | inspect.FloatType, value: object, setting: str) -> float:
    whole = isinstance(kind, inspect.IntType)
    try:
        number: float = msgspec.convert(value, int if whole else float, strict=False)
        finite = math.isfinite(number)
    except (ValueError, OverflowError):
        finite = False
    if not finite:
        raise SettingError(
            (
                msg("should be a whole number, not {value}", value=quote(value))
                if whole
                else msg("should be a number, not {value}", value=quote(value))
            ),
            setting,
        )
    low = -MAX_POINTS if kind.ge is None else kind.ge
    high = MAX_POINTS if kind.le is None else kind.le
    if not low <= number <= high:
        raise SettingError(
            msg(
                "should be from {low:,} to {high:,}, not {value}",
                low=low,
                high=high,
                value=quote(value),
            ),
            setting,
        )
    return number


def _read_list(
    kind: inspect.TupleType | inspect.VarTupleType, value: object, setting: str
) -> tuple[object, ...]:
    if not isinstance(value, list | tuple):
        raise SettingError(
            msg("should be a list in [square brackets], not {value}", value=quote(value)), setting
        )
    if isinstance(kind, inspect.TupleType):
        kinds, shortest, longest = kind.item_types, len(kind.item_types), len(kind.item_types)
    else:
        kinds = (kind.item_type,) * len(value)
        shortest, longest = kind.min_length or 0, kind.max_length or MAX_COUNT
    if not shortest <= len(value) <= longest:
        if shortest == longest:
            raise SettingError(
                msg(
                    "should have {shortest} entries, not {count}",
                    shortest=shortest,
                    count=len(value),
                ),
                setting,
            )
        raise SettingError(
            msg(
                "should have {shortest} to {longest:,} entries, not {count}",
                shortest=shortest,
                longest=longest,
                count=len(value),
            ),
            setting,
        )
    return tuple(_read_value(one, item, setting) for one, item in zip(kinds, value, strict=True))
