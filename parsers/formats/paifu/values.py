"""The kinds of value in our JSON. Each knows how it is read, written and described in a schema."""

import datetime
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from parsers.dates import DateError, parse_date
from parsers.errors import ReadError, TileError
from parsers.formats.paifu.context import WINDS, Context
from parsers.limits import MAX_COUNT, MAX_TEXT
from parsers.messages import english, msg
from parsers.model.spelling import match, narrow, quote, suggest
from parsers.model.tiles import NAMES, WIND_NAMES, format_tiles, parse_tile, parse_tiles

Schema = dict[str, Any]


class Kind(NamedTuple):
    read: Callable[[object, Context], Any]
    schema: Schema
    write: Callable[[Any], object] = lambda value: value


def read_at(place: str, kind: Kind, value: object, context: Context) -> Any:
    """Read a part of something, naming the part if it is wrong."""
    try:
        return kind.read(value, context)
    except ReadError as error:
        raise error.within(place) from None
    except (TileError, DateError) as error:
        raise ReadError(error.message, place) from None


def wrong(wanted: str, value: object) -> ReadError:
    return ReadError(msg("should be {wanted}, not {value}", wanted=wanted, value=quote(value)))


def _text(value: object, wanted: str = msg("text in double quotes")) -> str:
    if not isinstance(value, str):
        raise wrong(wanted, value)
    if len(value) > MAX_TEXT:
        raise ReadError(
            msg("is longer than {max_text:,} characters, which is the limit", max_text=MAX_TEXT)
        )
    return value


def _name(value: object, _: Context) -> str:
    return str(value) if type(value) is int else _text(value)


def _whole(value: object, _: Context) -> int:
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if isinstance(value, str):
        digits = narrow(value).strip().replace("−", "-")
        if re.fullmatch(r"[+-]?(\d{1,12}|\d{1,3}([, ]\d{3}){1,3})", digits):
            return int(re.sub("[, ]", "", digits))
    raise wrong(msg("a whole number"), value)


def _decimal(value: object, _: Context) -> float:
    if isinstance(value, str) and re.fullmatch(r"[+−-]?\d{1,12}(\.\d+)?", value.strip()):
        return float(value.replace("−", "-"))
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e15:
        return float(value)
    raise wrong(msg("a number"), value)


def _flag(value: object, _: Context) -> bool:
    word = str(value).strip().lower() if isinstance(value, int | str) else ""
    if word not in ("true", "yes", "1", "false", "no", "0"):
        raise wrong(msg("true or false"), value)
    return word in ("true", "yes", "1")


def _wind(value: object, context: Context) -> int:
    word = narrow(value).strip().lower() if isinstance(value, str) else ""
    if word in WINDS:
        return WINDS[word]
    if type(value) is not int:
        raise wrong(msg("East, South, West or North"), value)
    if value < len(WIND_NAMES):  # people count winds from 0 or from 1
        raise wrong(msg('a name such as "East"'), value)
    return value


def _tiles(value: object, _: Context) -> tuple[int, ...]:
    wanted = msg('tiles, such as "123m406p11z"')
    groups = value if isinstance(value, list) else [value]
    return tuple(tile for group in groups for tile in parse_tiles(narrow(_text(group, wanted))))


def _date(value: object, _: Context) -> datetime.datetime:
    return parse_date(
        str(value) if type(value) is int else _text(value, msg('a date like "2024-03-25"'))
    )


def _write_date(date: datetime.datetime) -> str:
    return date.date().isoformat() if date.time() == datetime.time() else date.isoformat()


TEXT = Kind(_name, {"type": "string", "maxLength": MAX_TEXT})
FLAG = Kind(_flag, {"type": "boolean"})
WHOLE = Kind(_whole, {"type": "integer"})
COUNT = Kind(_whole, {"type": "integer", "minimum": 0, "maximum": MAX_COUNT})
DECIMAL = Kind(_decimal, {"type": "number"}, lambda value: float(value) + 0.0)  # never -0.0
DATE = Kind(_date, {"type": "string"}, _write_date)
SEAT = Kind(lambda value, context: context.seat(value), {"enum": [0, 1, 2, 3, *"ESWN"]})
WIND = Kind(
    _wind,
    {
        "anyOf": [
            {"enum": list(map(english, WIND_NAMES))},
            {"type": "integer", "minimum": len(WIND_NAMES)},
        ]
    },
    lambda wind: english(WIND_NAMES[wind]) if wind < len(WIND_NAMES) else wind,
)
TILE = Kind(
    lambda value, _: parse_tile(narrow(_text(value, msg('a tile, such as "5p"')))),
    {"type": "string", "pattern": "^([0-9][mps]|[1-7]z|[1-8]f|[?])$"},
    NAMES.__getitem__,
)
TILES = Kind(_tiles, {"type": "string", "pattern": "^[0-9mpszf? ]*$"}, format_tiles)


def one_of(choices: Mapping[str, Any]) -> Kind:
    """A word for a member of a string enum. Several words may mean the same one."""

    def read(value: object, _: Context) -> Any:
        word = _text(value)
        if found := match(word, choices):
            return choices[found]
        raise ReadError(
            msg("cannot be {word}. {hint}", word=quote(word), hint=suggest(word, choices))
        )

    return Kind(read, {"enum": list(choices)}, str)


def optional(kind: Kind) -> Kind:
    return Kind(
        lambda value, context: None if value is None else kind.read(value, context),
        {"anyOf": [kind.schema, {"type": "null"}]},
        lambda value: None if value is None else kind.write(value),
    )


def list_of(kind: Kind, most: int = MAX_COUNT) -> Kind:
    def read(value: object, context: Context) -> tuple[Any, ...]:
        if not isinstance(value, list):
            raise wrong(msg("a list in [square brackets]"), value)
        if len(value) > most:
            raise ReadError(msg("has more than {most:,} entries, which is the limit", most=most))
        return tuple(read_at(f"[{n}]", kind, item, context) for n, item in enumerate(value))

    schema = {"type": "array", "items": kind.schema, "maxItems": most}
    return Kind(read, schema, lambda values: [kind.write(value) for value in values])


def per_seat(kind: Kind) -> Kind:
    """A list in seat order. It may also be typed as an object whose keys are seats."""
    in_order = list_of(kind)

    def read(value: object, context: Context) -> tuple[Any, ...]:
        if isinstance(value, dict):
            keys = {context.seat(key): key for key in value}
            if not len(keys) == len(value) == context.seats:
                raise ReadError(
                    msg("should name each of the {seats} seats once", seats=context.seats)
                )
            return tuple(read_at(key, kind, value[key], context) for _, key in sorted(keys.items()))
        values: tuple[Any, ...] = in_order.read(value, context)
        if len(values) != context.seats:
            raise ReadError(
                msg(
                    "has {count} entries, but {seats} seats need one each",
                    count=len(values),
                    seats=context.seats,
                )
            )
        return values

    return Kind(read, in_order.schema | {"minItems": 3, "maxItems": 4}, in_order.write)
