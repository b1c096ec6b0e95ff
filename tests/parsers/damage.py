"""Seeded damage to valid files.

For a long run: `python -m tests.parsers.damage SECONDS [PATH...]`.
"""

import contextlib
import gzip
import json
import random
import re
import sys
import time
import traceback

import analyzer
import parsers
from analyzer.replaying import completed
from parsers.errors import ReadError, WriteError
from parsers.formats.registry import WRITERS
from parsers.reading import parse_source
from parsers.sources import Source, find, unpack

_TOKEN = re.compile(r'<[^<>]*>|"(?:[^"\\]|\\.)*"|-?\d+|\w+|\s+|.', re.DOTALL)
_TILE = re.compile(r"\d[mpszf]")
_ATOM = re.compile(r"\d+|[A-Za-z_]+|[^\x00-\x7f]+")
_ODD_VALUES = (
    *(None, True, -1, 0, 1, 3, 4, 53, 60, 1.5, 10**30, float("nan"), float("inf")),
    *("", "?", "0", "0m", "N", "r60", "f44", "p111111", "k11111111", "和了", "９", "\ud800"),
    *([], [[]], [0], [0, 0, 0], {}, {"type": "hora"}, {"name": ".lq.RecordHule"}),
)
_ODD_ATOMS = ("", "0", "1", "2", "3", "4", "9", "-1", "136", "65535", "9" * 30, "?", "f", "nan")


def damaged(text, rng):
    """One to three cuts, drops, repeats, swaps or changes of type, at one of three grains."""
    damage = rng.choice((_tokens, _atoms, _tiles, _values, _values, _values))
    if damage is _values and text.startswith("<"):
        damage = _tokens
    return damage(text, rng, rng.choice((1, 1, 2, 3))).encode(errors="replace")


def damaged_bytes(data, rng):
    items = list(data)
    _rearrange(items, rng, lambda: rng.choice((0, 255, rng.randrange(256))))
    return bytes(items)


def outcomes(data):
    """Read and referee. Anything but a replay or our own reading error is raised."""
    results = []
    for source in unpack(data, "damaged"):
        for game in [source] if isinstance(source, ReadError) else parse_source(source):
            if isinstance(game, ReadError):
                assert game.cause and str(game).encode()
                results.append(game)
            else:
                results.append(_use(game))
    assert results
    return results


def _use(game):
    """What the commands and pages go on to do with a game."""
    replay = analyzer.replay(game)
    for hand in range(len(game.hands))[-2:]:
        replay.tables(hand)
    for to in (name for name, writer in WRITERS.items() if not writer.lossless):
        with contextlib.suppress(WriteError):
            parsers.dumps(completed(replay), to)
    assert parsers.read_bytes(parsers.dumps(game), game.source) == [game]
    return replay


def _rearrange(items, rng, other):
    if not items:
        return
    here, there = rng.randrange(len(items)), rng.randrange(len(items))
    match rng.choice(("cut", "drop", "repeat", "swap", "step", "retype", "retype")):
        case "cut":
            del items[here:]
        case "drop":
            del items[here]
        case "repeat":
            items.insert(rng.choice((here, there)), items[here])
        case "swap":
            items[here], items[there] = items[there], items[here]
        case "step":
            items[here], items[here - 1] = items[here - 1], items[here]
        case "retype":
            items[here] = other()


def _tokens(text, rng, times):
    tokens = _TOKEN.findall(text)
    others = tuple(tokens)
    for _ in range(times):
        _rearrange(tokens, rng, lambda: rng.choice(others))
    return "".join(tokens)


def _atoms(text, rng, times):
    atoms = list(_ATOM.finditer(text))
    for atom in sorted(rng.sample(atoms, times), key=lambda found: -found.start()):
        alike = [other[0] for other in rng.choices(atoms, k=20)]
        alike = [other for other in alike if other.isdigit() == atom[0].isdigit()]
        new = rng.choice(alike if alike and rng.random() < 0.6 else _ODD_ATOMS)
        text = text[: atom.start()] + new + text[atom.end() :]
    return text


def _tiles(text, rng, times):
    """Other tiles in place of some: flowers, red fives and hidden ones where none belong."""
    if not (tiles := _TILE.findall(text)):
        return _atoms(text, rng, times)
    for old in rng.choices(tiles, k=times):
        start = rng.randrange(len(text))
        new = rng.choice((*tiles[:8], "?", "?", "1f", "0m", "5m", "4z"))
        text = text[:start] + text[start:].replace(old, new, rng.choice((1, 2, 99)))
    return text


def _values(text, rng, times):
    try:
        documents = [json.loads(text)]
    except ValueError:
        documents = [json.loads(line) for line in text.splitlines() if line.strip()]
    for _ in range(times):
        containers = list(_containers(documents))
        (target,) = rng.choices(containers, [len(container) + 1 for container in containers])

        def other(target=target):
            siblings = list(target.values() if isinstance(target, dict) else target)
            return json.loads(json.dumps(rng.choice(rng.choice((siblings, _ODD_VALUES)))))

        if isinstance(target, list):
            _rearrange(target, rng, other)
        elif target and rng.random() < 0.4:
            del target[rng.choice(list(target))]
        elif target:
            target[rng.choice(list(target))] = other()
    return "\n".join(json.dumps(document) for document in documents)


def _containers(value):
    if isinstance(value, list | dict):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from _containers(item)


def _fuzz(seconds, texts):
    """Print each place that raises, once, with the seed that shows it again."""
    places, runs, slowest = set(), 0, 0
    first = random.randrange(10**9)
    while time.process_time() < seconds:
        rng = random.Random(first + runs)
        data = damaged(rng.choice(texts), rng)
        started = time.process_time()
        try:
            outcomes(data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)[-3:]
            if (place := (frames[-1].filename, frames[-1].lineno)) not in places:
                places.add(place)
                print(f"seed {first + runs}: {error!r:.200}\n", *traceback.format_list(frames))
        slowest = max(slowest, time.process_time() - started)
        runs += 1
    print(f"{runs} damaged files, {len(places)} faults, slowest {slowest:.2f} s")


def text_of(source: Source):
    data = source.data
    return (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode("utf-8-sig")


if __name__ == "__main__":
    from tests.parsers.every_format import VALID

    _fuzz(float(sys.argv[1]), [text_of(s) for s in find(sys.argv[2:])] or list(VALID.values()))
