"""The manual's tables say what the presets hold."""

import re

from msgspec.structs import asdict

from parsers.model.rules.hong_kong import HONG_KONG_PRESETS
from tests.conftest import ROOT

PAGE = (ROOT / "docs" / "hong-kong-rules.md").read_text(encoding="utf-8")
WORDS = {"yes": "True", "no": "False", "L": "limit", "-": "off"}


def test_every_setting_is_listed_with_its_values():
    rows = [line.strip("| ").split(" | ") for line in PAGE.splitlines() if line.startswith("| `")]
    listed = {
        name: [WORDS.get(cell, cell).replace(",", "") for cell in row[-3:]]
        for row in rows
        for name in re.findall(r"`(\w+)`", row[0])
    }
    presets = [asdict(rules) | asdict(rules.fan) for rules in HONG_KONG_PRESETS.values()]
    for name in presets[0].keys() - {"preset", "seats", "fan", "liability"}:
        assert listed[name] == [str(preset[name]) for preset in presets], name
