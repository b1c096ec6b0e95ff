"""The JSON Schema of our format.

Renew it with `python -m parsers.formats.paifu.schema > docs/paifu.schema.json`.
"""

# All English: the schema is for programs.

import json
import sys

import msgspec

from parsers.formats.paifu import VERSION
from parsers.formats.paifu.game import GAME
from parsers.model.rules import HongKongRules, RiichiRules


def schema_text() -> str:
    families, definitions = msgspec.json.schema_components((RiichiRules, HongKongRules))
    for definition in definitions.values():
        for setting in definition.get("properties", {}).values():
            setting.pop("default", None)  # it is the preset's value, whichever that is
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Paifu game record",
        "description": "The form that Paifu writes. It also reads looser spellings of it.",
        **GAME.schema,
        "$defs": {
            "version": {"const": VERSION},
            "rules": {"anyOf": [{"type": "string"}, {"anyOf": families, "required": ["preset"]}]},
            "changes": {"anyOf": families},
            **definitions,
        },
    }
    return json.dumps(schema, indent=2) + "\n"


if __name__ == "__main__":
    sys.stdout.write(schema_text())
