"""Which games to learn from, and which are kept back."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import islice
from pathlib import Path

from analyzer.engine.replay import Replay
from analyzer.replaying import replay
from parsers.archives.containers import gunzip, is_gzip_game
from parsers.errors import ReadError
from parsers.model.events import Deal
from parsers.model.record import Record
from parsers.reading import read_source
from parsers.sources import Source, find

_ROOM = re.compile(rb'<GO [^>]*?type="(\d{1,6})"')
_DEAL = re.compile(rb'hai0="[\d,]*"')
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


def is_sampled(game: Replay, one_in: float) -> bool:
    """East-only and simulated games are plentiful, so only one in so many is. Every other is."""
    plentiful = game.record.simulated or game.rules.rounds(game.rules.length) == 1
    return not plentiful or fingerprint(game.record) // 100 % 1000 < 1000 / one_in


def houou_sources(paths: Iterable[Path], every: int = 1) -> list[Source]:
    """The Tenhou XML games from the Houou room, each once, in an order that mixes their folders."""
    found = {}
    for source in islice(find(paths), 0, None, every):
        with suppress(ReadError):
            if isinstance(source, ReadError):
                continue
            data = gunzip(source.data) if is_gzip_game(source.data) else source.data
            room, deal = _ROOM.search(data), _DEAL.search(data)
            if room and deal and int(room[1]) & _HOUOU == _HOUOU:
                found[hashlib.sha256(deal[0]).digest()] = source
    return [found[key] for key in sorted(found)]


def valid_games(sources: Iterable[Source], parts: Collection[Part]) -> Iterator[Replay]:
    for source in sources:
        for record in read_source(source):
            whole = isinstance(record, Record) and record.hands and record.hands[0].has_moves
            if whole and isinstance(record, Record) and part_of(record) in parts:
                game = replay(record)
                if game.valid:
                    yield game
