"""Writes the parts of the manual that the code knows: `python -m docs.generate`.

A page asks for one with the two lines `<!-- generated: NAME -->` and `<!-- end -->`. What the
code has no words for is explained in `meanings.toml`.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import groupby
from pathlib import Path
from typing import Any, get_args, get_type_hints

import typer
from msgspec.structs import asdict

from analyzer.cli.app import app
from analyzer.club.statistics.breakdowns import AMONG, BREAKDOWNS
from analyzer.club.statistics.catalogue import FIGURES
from analyzer.club.statistics.figure import written
from analyzer.engine.findings import Code
from analyzer.hong_kong.scoring import unit_for
from analyzer.review.names import SITUATION_NAMES
from analyzer.review.results import NoteCode
from analyzer.riichi.penalties import PENALTIES
from parsers.model.patterns import DORA, YAKU, YAKUMAN
from parsers.model.rules import HongKongRules, RiichiRules
from parsers.model.rules.hong_kong import HONG_KONG_PRESETS
from parsers.model.rules.presets import PRESETS, TITLES
from sample_logs import SAMPLES, SEASON

DOCS = Path(__file__).parent
MEANINGS = tomllib.loads((DOCS / "meanings.toml").read_text(encoding="utf-8"))
_BLOCK = re.compile(r"(<!-- generated: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)
_RIICHI_PRESETS = {name: rules for name, rules in PRESETS.items() if isinstance(rules, RiichiRules)}
_COMMON_FROM = 4  # commands: an option that so many have is explained once


def table(header: Sequence[object], rows: Iterable[Iterable[object]]) -> str:
    lines = [" | ".join(str(cell).replace("|", r"\|") for cell in row) for row in (header, *rows)]
    lines.insert(1, " | ".join(["---"] * len(header)))
    return "".join(f"| {line} |\n" for line in lines)


def code(*names: object) -> str:
    return ", ".join(f"`{name}`" for name in names)


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def meanings(topic: str, names: Iterable[str]) -> dict[str, str]:
    """In the order of the code, which has to have just the names that are explained."""
    names = list(map(str, names))
    if odd := set(names) ^ set(MEANINGS[topic]):
        raise ValueError(f"[{topic}] in docs/meanings.toml and the code differ in {sorted(odd)}")
    return {name: MEANINGS[topic][name] for name in names}


def codes(topic: str, members: Iterable[str]) -> str:
    rows = meanings(topic, members).items()
    return table(["Code", "Meaning"], ((code(name), meaning) for name, meaning in rows))


def settings(topic: str, presets: Mapping[str, Any]) -> str:
    values = {preset: asdict(rules) for preset, rules in presets.items()}
    names = [name for name in next(iter(values.values())) if name not in ("preset", "seats", "fan")]

    def cell(preset: str, name: str) -> str:
        return shown(values[preset][name]) + "†" * (name in MEANINGS["assumed"].get(preset, ()))

    rows = (
        (code(name), meaning, *(cell(preset, name) for preset in presets))
        for name, meaning in meanings(topic, names).items()
    )
    return table(["Setting", "Meaning", *map(code, presets)], rows)


def fouls() -> str:
    rows = (
        (
            foul.capitalize(),
            *(", or ".join(costs[foul]).replace("-", " ") for costs in PENALTIES.values()),
        )
        for foul in PENALTIES["classic"]
    )
    return table(["Foul", *map(code, PENALTIES)], rows)


def points() -> str:
    fans = range(14)
    names = get_args(get_args(get_type_hints(HongKongRules)["points_table"])[0])
    rows = (
        (code(name), *(unit_for(fan, HongKongRules(points_table=name, limit=13)) for fan in fans))
        for name in names
    )
    return table(["Fan", *fans], rows)


def figures() -> str:
    parts = []
    for group, members in groupby(FIGURES.values(), lambda figure: figure.group):
        rows = (
            (f.name, code(f.key), f.definition, written(f.houou, f.unit) if f.houou else "")
            for f in members
        )
        title = group.replace("-", " ").capitalize()
        parts.append(f"### {title}\n\n{table(['Figure', 'Key', 'Definition', 'Houou'], rows)}")
    return "\n".join(parts)


def breakdowns() -> str:
    rows = ((AMONG[split.among][0], split.name, split.definition) for split in BREAKDOWNS.values())
    return table(["Of", "By", "Meaning"], rows)


# Typer's classes differ between the versions that we admit, so its commands are `Any` here.
def _commands(group: Any, name: str) -> Iterator[tuple[str, Any]]:
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def _parameter(command: Any, given: Any) -> tuple[str, str]:
    """How it is typed, and what it means."""
    if given.param_type_name == "argument":
        return code(given.metavar.strip("[]")), given.help or ""
    hint = get_type_hints(command.callback)[given.name]
    enums = [t for t in (hint, *get_args(hint)) if isinstance(t, type) and issubclass(t, Enum)]
    value = given.metavar or "|".join(choice.value for enum in enums for choice in enum)
    typed = code(*(f"{flag} {value}".strip() for flag in (*given.opts, *given.secondary_opts)))
    remarks = (
        given.help,
        given.required and "Required.",
        given.multiple and "May be repeated.",
        given.default and f"Default: {code(given.default)}.",
    )
    return typed, " ".join(filter(None, remarks))


def commands() -> str:
    root = typer.main.get_command(app)
    found = dict(_commands(root, "paifu"))
    rows = {name: {p: _parameter(each, p) for p in each.params} for name, each in found.items()}
    uses = Counter(row for own in rows.values() for row in own.values() if row[0][1] == "-")
    common = [row for row, count in uses.items() if count >= _COMMON_FROM]
    header = ["Option", "Meaning"]
    general = [_parameter(root, given) for given in root.params]
    parts = [f"## Common options\n\n{table(header, common + general)}"]
    for name, command in found.items():
        arguments = [p.metavar for p in command.params if p.param_type_name == "argument"]
        usage = code(" ".join([name, *arguments]))
        parts.append(f"## {name}\n\n{usage}: {command.help}\n")
        if own := [row for row in rows[name].values() if row[1] and row not in common]:
            parts.append(table(header, own))
        if shared := [p.opts[0] for p, row in rows[name].items() if row in common]:
            parts.append(f"Common options: {code(*shared)}.\n")
    return "\n".join(parts)


BLOCKS: dict[str, Callable[[], str]] = {
    "commands": commands,
    "findings": lambda: codes("findings", Code),
    "notes": lambda: codes("notes", NoteCode),
    "situations": lambda: table(
        ["Situation", "Name"], ((code(key), name) for key, name in SITUATION_NAMES.items())
    ),
    "riichi presets": lambda: table(
        ["Preset", "Follows"], ((code(name), TITLES[name]) for name in _RIICHI_PRESETS)
    ),
    "riichi settings": lambda: settings("riichi", _RIICHI_PRESETS),
    "riichi fouls": fouls,
    "riichi patterns": lambda: table(
        ["Kind", "Ids"], [("Yaku", code(*YAKU)), ("Yakuman", code(*YAKUMAN)), ("Dora", code(*DORA))]
    ),
    "hong kong settings": lambda: settings("hong-kong", HONG_KONG_PRESETS),
    "fan": lambda: settings("fan", {name: rules.fan for name, rules in HONG_KONG_PRESETS.items()}),
    "points": points,
    "figures": figures,
    "breakdowns": breakdowns,
    "samples": lambda: table(
        ["Sample", "Shows"], ((code(each.file), each.description) for each in (*SAMPLES, SEASON))
    ),
}


def renewed(page: str) -> str:
    return _BLOCK.sub(lambda block: f"{block[1]}\n{BLOCKS[block[2]]()}\n{block[3]}", page)


if __name__ == "__main__":
    for path in DOCS.rglob("*.md"):
        path.write_text(renewed(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
