"""Scored hands with known results. Each case's `basis` says where its result comes from."""

import json
from pathlib import Path

import pytest

from analyzer.hands.winning import Circumstance, WinningHand
from analyzer.hong_kong.payments import win_payments
from analyzer.hong_kong.scoring import score
from parsers.model.events import Meld, MeldKind
from parsers.model.rules.presets import preset
from parsers.model.tiles import parse_tile, parse_tiles

LINES = Path(__file__).with_name("hands.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
WINDS = "ESWN"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    rules = preset(case["preset"])
    winner = WINDS.index(case["seat_wind"])
    hand = WinningHand(
        concealed=parse_tiles(case["concealed"]),
        tile=parse_tile(case["win_tile"]),
        self_drawn=case["self_drawn"],
        seat_wind=winner,
        round_wind=WINDS.index(case["round_wind"]),
        melds=tuple(Meld(MeldKind(m["type"]), parse_tiles(m["tiles"])) for m in case["melds"]),
        bonus=parse_tiles("".join(case["flowers"])),
        circumstances=frozenset(map(Circumstance, case["flags"])),
    )
    value = score(hand, rules)
    deltas = (0, 0, 0, 0)
    if value and value.legal:
        source = WINDS.index(case["discarder"] or case["seat_wind"])
        robbed = "robbing_kong" in case["flags"]
        deltas = win_payments(value.unit, rules, winner, source, robbed=robbed)
    assert case["expected"] == {
        "fan": value and value.han,
        "legal": bool(value and value.legal),
        "patterns": sorted(item.id for item in value.patterns) if value else [],
        "deltas": dict(zip(WINDS, deltas, strict=True)),
    }
