"""An object in our JSON, as one table of fields that reads it, writes it and gives its schema."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from parsers.errors import ReadError
from parsers.formats.paifu.context import Context
from parsers.formats.paifu.values import Kind, Schema, read_at, wrong
from parsers.messages import msg
from parsers.model.spelling import match, suggest

NOTE = "note"


class Field(NamedTuple):
    """`attribute` is the model's name for it, where that differs from the key."""

    key: str
    kind: Kind
    meaning: str
    attribute: str = ""
    required: bool = False
    default: object = None  # left out when written
    also: tuple[str, ...] = ()  # other keys that are understood

    @property
    def name(self) -> str:
        return self.attribute or self.key


class Shape:
    def __init__(self, *fields: Field) -> None:
        self._fields = {field.key: field for field in fields}
        self._keys = {key: field.key for field in fields for key in (field.key, *field.also)}
        self._keys |= {NOTE: NOTE, "comment": NOTE}

    def entries(self, value: object) -> dict[str, object]:
        """What was typed, under the proper keys."""
        if not isinstance(value, dict):
            raise wrong(msg("an object in {{curly brackets}}"), value)
        entries: dict[str, object] = {}
        for typed, item in value.items():
            key = match(typed, self._keys)
            if key is None:
                hint = suggest(typed, self._fields)
                raise ReadError(msg("there is no such key. {hint}", hint=hint), typed[:60])
            if self._keys[key] in entries:
                raise ReadError(msg("is given twice"), typed)
            entries[self._keys[key]] = item
        return entries

    def read(self, entries: Mapping[str, object], context: Context) -> dict[str, Any]:
        """The model's attributes, read in the order of the fields. Null is as good as absent."""
        values = {}
        for key, field in self._fields.items():
            if entries.get(key) is not None:
                values[field.name] = read_at(key, field.kind, entries[key], context)
            elif field.required:
                raise ReadError(msg("is missing. {meaning}", meaning=field.meaning), key)
        return values

    def write(self, struct: object, **given: object) -> dict[str, object]:
        """`given` holds values that are not, or not simply, attributes of the struct."""
        entries = {}
        for key, field in self._fields.items():
            value = given.get(key, getattr(struct, field.name, field.default))
            if field.required or value != field.default:
                entries[key] = field.kind.write(value)
        return entries

    @property
    def schema(self) -> Schema:
        properties = {
            key: {"description": field.meaning, **field.kind.schema}
            for key, field in self._fields.items()
        }
        return {
            "type": "object",
            "properties": properties | {NOTE: {"description": msg("A comment. It is not kept.")}},
            "required": [key for key, field in self._fields.items() if field.required],
            "additionalProperties": False,
        }
