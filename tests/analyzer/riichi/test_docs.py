import re

from analyzer.engine.findings import Code
from parsers import preset
from parsers.model.rules import RiichiRules
from tests.conftest import ROOT


def rows(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    lines = [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("| ")]
    return {
        cells[0].strip("`"): [re.sub("[`†]", "", cell) for cell in cells[1:]] for cells in lines
    }


def shown(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def test_the_settings_table_is_the_presets():
    table = rows("riichi-rules.md")
    presets = [preset(name) for name in table["Setting"][:-1]]
    for setting in set(RiichiRules.__struct_fields__) - {"preset", "seats"}:
        assert table[setting][:-1] == [shown(getattr(rules, setting)) for rules in presets]


def test_every_finding_code_is_explained():
    assert set(Code) <= set(rows("findings.md"))
