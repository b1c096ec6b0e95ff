"""Which games to learn from, and which are kept back."""

import hashlib
import re
from collections.abc import Collection, Iterator
from enum import StrEnum
from pathlib import Path

from analyzer.engine.replay import Replay
from analyzer.replaying import replay
from parsers.archives.containers import gunzip, is_gzip_game
from parsers.errors import ReadError
from parsers.model.events import Deal
from parsers.model.record import Record
from parsers.reading import read_source
from parsers.sources import find

_ROOM = re.compile(rb'<GO [^>]*?type="(\d{1,6})"')
_HOUOU = 0xA0


class Part(StrEnum):
    TRAIN = "train"
    TUNE = "tune"
    TEST = "test"  # for reported figures only


def fingerprint(record: Record) -> int:
    """From the first deal, so that a game keeps its part under any file name."""
    deal = record.hands[0].events[0]
    assert isinstance(deal, Deal)
    tiles = bytes(tile for hand in deal.hands for tile in sorted(hand))
    return int.from_bytes(hashlib.sha256(tiles).digest()[:8])


def part_of(record: Record) -> Part:
    percent = fingerprint(record) % 100
    return Part.TEST if percent < 10 else Part.TUNE if percent < 15 else Part.TRAIN


def _is_houou(data: bytes) -> bool:
    try:
        room = _ROOM.search(gunzip(data) if is_gzip_game(data) else data)
    except ReadError:
        return False
    return room is not None and int(room[1]) & _HOUOU == _HOUOU


def houou_games(folder: Path, parts: Collection[Part], every: int = 1) -> Iterator[Replay]:
    """The valid Tenhou XML games from the Houou room, each once. `every` takes a sample."""
    met = set()
    for number, source in enumerate(find(folder)):
        if number % every or isinstance(source, ReadError):
            continue
        for record in read_source(source) if _is_houou(source.data) else ():
            if isinstance(record, ReadError) or not record.hands or not record.hands[0].has_moves:
                continue
            if part_of(record) in parts and fingerprint(record) not in met:
                met.add(fingerprint(record))
                if (game := replay(record)).valid:
                    yield game
