"""The JSON values in a text: one, one a line, run together, in an array, or in pasted links."""

import json
import re
from contextlib import suppress
from typing import NamedTuple, NoReturn
from urllib.parse import unquote

import msgspec

from parsers.errors import ReadError
from parsers.limits import MAX_JSON_CONTAINERS, MEGABYTE
from parsers.messages import msg
from parsers.model.spelling import quote

LINK_MARK = "#json="
_BETWEEN = re.compile(r"[\s,\ufeff\x1e\x1a\0]*")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_LONGEST_TYPED = MEGABYTE  # a larger file is a program's work, and is held to strict JSON
_TOO_DEEP = msg("is JSON nested too deeply to be a game")


class Documents(NamedTuple):
    """`cut_line` is the number of a last line that stops short and is left out."""

    values: list[object]
    cut_line: int | None = None


def json_documents(text: str, *, unique_keys: bool = False) -> Documents:
    """`unique_keys` refuses a key typed twice, of which JSON would silently keep the last."""
    _check_size(text)
    if not unique_keys:
        for decode in (_one_value, msgspec.json.Decoder().decode_lines):
            try:
                return Documents(_spread(decode(text)))
            except (ValueError, RecursionError):
                continue  # the slower reading below says what is wrong, and where
    decoder = json.JSONDecoder(object_pairs_hook=_unique if unique_keys else None)
    with suppress(ValueError, RecursionError):
        return Documents(_spread([decoder.decode(text)]))
    if len(text) <= _LONGEST_TYPED:
        text = _without_liberties(text)
    values: list[object] = []
    position = _skip(text, 0)
    while position < len(text):
        try:
            value, end = _decode_at(decoder, text, position)
        except ReadError:
            if values and _is_cut_line(text[position:]):
                return Documents(_spread(values), text.count("\n", 0, position) + 1)
            raise
        if not isinstance(value, dict | list):
            line = text.count("\n", 0, position) + 1
            raise ReadError(
                msg("{value} stands outside any brackets", value=quote(value)),
                msg("line {line}", line=line),
            )
        values.append(value)
        position = _skip(text, end)
    return Documents(_spread(values))


def link_documents(text: str) -> list[object]:
    """The games in tenhou.net/6 links, whether their JSON is raw or percent-encoded."""
    values = []
    links = text.split(LINK_MARK)[1:]
    _check_size(unquote(text))
    for number, link in enumerate(links, 1):
        encoded = re.match(r"\s*(%|\{\s*%)", link)
        payload = unquote(link) if encoded or _is_escaped(link) else link
        try:
            values.append(_decode_at(json.JSONDecoder(), payload.lstrip(), 0)[0])
        except ReadError as error:
            raise ReadError(error.cause, msg("link {number}", number=number)) from None
    return _spread(values)


def _is_escaped(link: str) -> bool:
    """Some browsers leave the punctuation alone and encode only what is beyond ASCII."""
    return link.partition("\n")[0].isascii() and "%" in link


def _check_size(text: str) -> None:
    if len(text) > MAX_JSON_CONTAINERS < text.count("[") + text.count("{"):
        raise ReadError(
            msg(
                "holds more than {max_json_containers:,} JSON lists and objects, which is the "
                "limit",
                max_json_containers=MAX_JSON_CONTAINERS,
            )
        )


def _without_liberties(text: str) -> str:
    """Blank out comments and trailing commas. Every line and column stays where it was."""

    def blank(found: re.Match[str]) -> str:
        return found[1] or re.sub(r"[^\n]", " ", found[0])

    for liberty in (r"(?://|#).*|/\*(?s:.*?)(?:\*/|\Z)", r",(?=\s*+[]}])"):
        # Taking a long stretch of sound text at a time keeps this quick.
        sound = rf'(?:{_STRING}|[^"/#,]++|,(?!\s*+[]}}]))++'
        text = re.sub(f"({sound})|{liberty}", blank, text)
    return text


def _one_value(text: str) -> list[object]:
    return [msgspec.json.decode(text)]


def _spread(values: list[object]) -> list[object]:
    return [item for value in values for item in (value if isinstance(value, list) else [value])]


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    return between.end() if between else position


def _is_cut_line(rest: str) -> bool:
    return rest.startswith(("{", "[")) and "\n" not in rest.rstrip() and _stops_short(rest)


def _stops_short(text: str) -> bool:
    """Whether a string or a bracket is still open at the end."""
    bare = re.sub(_STRING, "", text)
    return bare.count("{") + bare.count("[") > bare.count("}") + bare.count("]")


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in pairs:
        if key in values:
            raise ReadError(msg("the key {key} is given twice in one object", key=quote(key)))
        values[key] = value
    return values


def _decode_at(decoder: json.JSONDecoder, text: str, position: int) -> tuple[object, int]:
    try:
        return decoder.raw_decode(text, position)
    except json.JSONDecodeError as error:
        _explain(error)
    except RecursionError:
        raise ReadError(_TOO_DEEP) from None
    except ValueError:
        raise ReadError(msg("holds a number with thousands of digits")) from None


def _explain(error: json.JSONDecodeError) -> NoReturn:
    after = error.doc[error.pos :].strip()
    if re.fullmatch(r'"[^"\n]*|[\w.+\\-]*', after) and _stops_short(error.doc):
        cause = msg("the JSON is cut off, or a closing bracket is missing")
    elif after.startswith(("'", "“", "”", "‘")):
        cause = msg('JSON needs straight double quotes (")')
    elif after.lower().startswith(("true", "false", "null", "none")):
        cause = msg("JSON spells true, false and null in lower case")
    else:
        cause = msg(
            "is not valid JSON: {removesuffix}", removesuffix=error.msg.removesuffix(" at").lower()
        )
    raise ReadError(
        cause, msg("line {lineno}, column {colno}", lineno=error.lineno, colno=error.colno)
    ) from None
