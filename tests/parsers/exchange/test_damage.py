"""Whatever is done to a log, the outcome is a record that replays and exports, or our own error."""

import contextlib
import json
import os
import random

import pytest

import analyzer
import parsers
from analyzer.replaying import completed
from parsers.errors import ReadError, WriteError
from parsers.reading import parse_source
from parsers.sources import Source
from tests.parsers.exchange import logs, test_majsoul, test_mjai

ROUNDS = int(os.environ.get("PAIFU_FUZZ_ROUNDS", "300"))

ODD_VALUES = (
    *(None, True, -1, 0, 1, 2, 3, 4, 11, 53, 60, 10**30, 1.5, float("nan"), float("inf")),
    *(
        "",
        "?",
        "0m",
        "N",
        "r60",
        "f44",
        "p111111",
        "11m111111",
        "k11111111",
        "和了",
        "\ud800",
        "９",
    ),
    *([], [[]], [0, 0, 0], {}, {"type": "hora"}, {"name": ".lq.RecordHule"}),
)


def exported(to):
    record = logs.read_one(logs.log(logs.three_kans(), logs.riichi_ron(), logs.nine_terminals()))
    return [json.loads(line) for line in parsers.dumps(record, to).splitlines()]


SAMPLES = {
    "tenhou": lambda: [logs.log(logs.three_kans()), logs.log(logs.riichi_ron(), sc=[0] * 8)],
    "tenhou sanma": lambda: [logs.log(logs.sanma_ron(), rule={"disp": "友人戦"}, sc=[0] * 8)],
    "tenhou export": lambda: exported("tenhou-json"),
    "mjai": test_mjai.riichi_ron,
    "mjai export": lambda: exported("mjai"),
    "mahjong soul": lambda: [test_majsoul.game(*test_majsoul.riichi_ron())],
    "mahjong soul contest": lambda: [
        test_majsoul.game(*test_majsoul.riichi_ron(), config=test_majsoul.contest())
    ],
}


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def damaged(documents, chance):
    """Drop, retype, swap, repeat or cut off something, up to three times."""
    documents = json.loads(json.dumps(documents))
    for _ in range(chance.randint(1, 3)):
        places = list(slots(documents))
        if not places:
            break
        (parent, key), (other, other_key) = chance.choices(places, k=2)
        stranger = json.loads(json.dumps(other[other_key]))
        how = chance.randrange(5 if isinstance(parent, list) else 3)
        if how == 0:
            del parent[key]
        elif how == 1:
            parent[key] = json.loads(json.dumps(chance.choice(ODD_VALUES)))
        elif how == 2:
            parent[key] = stranger
        elif how == 3:
            parent.insert(key, parent[key])
        else:
            del parent[key:]
    return "\n".join(map(json.dumps, documents)).encode()


def outcomes(data):
    for game in parse_source(Source("damaged.json", data)):
        if not isinstance(game, ReadError):
            filled_in = completed(analyzer.replay(game))
            for to in ("mjai", "tenhou-json"):
                with contextlib.suppress(WriteError):
                    parsers.dumps(filled_in, to)
        yield isinstance(game, ReadError)


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_gives_a_record_or_our_error(name):
    chance, documents = random.Random(name), SAMPLES[name]()
    refused = {one for _ in range(ROUNDS) for one in outcomes(damaged(documents, chance))}
    assert refused == {True, False}
