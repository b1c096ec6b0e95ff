"""Writing our JSON. The same game always gives the same bytes."""

import json
from collections.abc import Iterator

from parsers.formats.paifu import VERSION
from parsers.formats.paifu.game import GAME
from parsers.model.record import Record
from parsers.model.rules.settings import plain_settings

_WIDTH = 100
_INDENT = "  "
_inline = json.JSONEncoder(ensure_ascii=False).encode


def write(record: Record) -> bytes:
    document = GAME.write(
        record,
        paifu=VERSION,
        # Every setting is stored, so that correcting a preset never changes an old game.
        rules=plain_settings(record.rules),
        other_rules=tuple(plain_settings(other, record.rules) for other in record.other_rules),
    )
    fields = (f"{_inline(key)}: {_lay_out(value, _INDENT)}" for key, value in document.items())
    return ("{\n" + ",\n".join(_INDENT + field for field in fields) + "\n}\n").encode()


def _lay_out(value: object, margin: str) -> str:
    """On one line if it is short. Otherwise its parts fill lines, a new one for each turn."""
    if not isinstance(value, dict | list):
        return _inline(value)
    if len(value) <= 12 and not _holds_events(value):
        text = _inline(value)
        if len(margin) + len(text) <= _WIDTH - 12:
            return text
    inner = margin + _INDENT
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    body = f",\n{inner}".join(_lines(value, inner))
    return f"{opening}\n{inner}{body}\n{margin}{closing}"


def _holds_events(value: dict[str, object] | list[object]) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return isinstance(first, dict) and "events" in first and len(first["events"]) > 1


def _lines(value: dict[str, object] | list[object], margin: str) -> Iterator[str]:
    line = ""
    for text, starts_line in _parts(value, margin):
        if line and (starts_line or len(margin) + len(line) + len(text) + 3 > _WIDTH):
            yield line
            line = ""
        line = f"{line}, {text}" if line else text
    yield line


def _parts(value: dict[str, object] | list[object], margin: str) -> Iterator[tuple[str, bool]]:
    if isinstance(value, dict):
        after_block = False
        for key, item in value.items():
            text = f"{_inline(key)}: {_lay_out(item, margin)}"
            yield text, after_block or "\n" in text
            after_block = "\n" in text
        return
    speaker = None
    for item in value:
        if isinstance(item, str):
            seat = item[0] if item[1:2] == " " else speaker or "-"
            yield _inline(item), seat != speaker
            speaker = seat
        else:
            yield _lay_out(item, margin), isinstance(item, dict | list)
            speaker = None
