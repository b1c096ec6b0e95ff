"""The recipe for each sample game. Seeds are chosen for what their games happen to show."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

import parsers
from analyzer.replaying import replay
from analyzer.simulate.game import simulate_game
from analyzer.simulate.samples.fouls import with_furiten_ron
from analyzer.simulate.samples.tenhou_xml import to_xml
from parsers.model.record import Record
from parsers.model.rules import Length
from parsers.model.rules.hong_kong import HKOS
from parsers.model.rules.presets import EMA, TENHOU
from sample_logs import Sample

_TENHOU_EAST = replace(TENHOU, length=Length.EAST)
_HKOS_EAST = replace(HKOS, length=Length.EAST)
_CHOMBO_PAID_AT_ONCE = replace(EMA, length=Length.EAST, chombo_deduction=0)
_furiten_ron = partial(with_furiten_ron, _TENHOU_EAST, 44, noticed=False)

RECIPES: dict[str, Callable[[], Record]] = {
    "riichi.json": partial(simulate_game, "tenhou", 13),
    "hong-kong.json": partial(simulate_game, "nine-dragons", 103),
    "three-player.json": partial(simulate_game, "tenhou-sanma", 1),
    "mistakes.json": partial(simulate_game, _TENHOU_EAST, 27, ["beginner"]),
    "mistakes-hong-kong.json": partial(simulate_game, _HKOS_EAST, 1, ["beginner"]),
    "tenhou.xml": partial(simulate_game, "tenhou", 11),
    "furiten-ron.json": _furiten_ron,
    "furiten-ron.xml": _furiten_ron,
    "chombo.json": partial(with_furiten_ron, _CHOMBO_PAID_AT_ONCE, 54, noticed=True),
}


def make(sample: Sample) -> bytes:
    record = replace(RECIPES[sample.file](), title=sample.title)
    return to_xml(replay(record)) if sample.file.endswith(".xml") else parsers.dumps(record)
