"""Telling whether two records are of one game, whatever their formats.

A log is known by its play, so it needs neither names nor a date, and a cut-off copy is part of
the whole. A sheet's game is known by its date, players and scores.
"""

import datetime
import hashlib
import re
from collections.abc import Iterator

from msgspec import Struct

from analyzer.engine.replay import Replay
from analyzer.engine.results import HandResult
from parsers.formats.sheets.cells import folded
from parsers.model.events import Deal, Discard, NoWin, Penalty, Win
from parsers.model.record import Depth, Hand, Record
from parsers.model.tiles import HIDDEN, KIND
from parsers.writing import dumps

UNKNOWN = 0
_DEPTHS = (Depth.TOTALS, Depth.HANDS, Depth.MOVES)
_KEY = re.compile(r"paifu-[0-9a-f]{16}-(\d{1,6})")

HandMarks = tuple[int, int]
"""How a hand started and how it went. Either may be UNKNOWN."""


class Identity(Struct, frozen=True, array_like=True):
    stem: str  # the same only for records that tell exactly the same
    twin: int  # from 1: which of a sheet's games with this stem it is
    depth: Depth
    hands: tuple[HandMarks, ...]
    totals: tuple[int, ...]  # day, players and scores: as recorded, and as corrected
    time: datetime.time | None
    findings: int
    quality: tuple[int, ...]  # of two copies, the club keeps the greater

    @property
    def key(self) -> str:
        """Names the game in any club, and so ties an export's games to their corrections."""
        return f"paifu-{self.stem}-{self.twin}"

    @property
    def marks(self) -> set[int]:
        """Two records of one game share at least one."""
        starts = (start for start, _ in self.hands[:1])
        return {*self.totals, *starts, *(course for _, course in self.hands)} - {UNKNOWN}

    def is_same_game(self, other: "Identity") -> bool:
        if self.stem == other.stem:
            return self.twin == other.twin
        depths = {self.depth, other.depth}
        shorter, longer = sorted((self.hands, other.hands), key=len)
        if depths == {Depth.MOVES}:
            starts = range(len(longer) - len(shorter) + 1)
            return any(_begins(longer[start:], shorter) for start in starts)
        if Depth.MOVES not in depths and self.time and other.time and self.time != other.time:
            return False
        if depths == {Depth.HANDS} and (_begins(longer, shorter) or self._is_mended(other)):
            return True
        return bool(set(self.totals) & set(other.totals))

    def _is_mended(self, other: "Identity") -> bool:
        """Whether two sheets differ only in as many rows as one has fewer findings."""
        changed = sum(ours != theirs for ours, theirs in zip(self.hands, other.hands, strict=False))
        most = min(len(self.hands), len(other.hands)) / 2
        return changed <= min(abs(self.findings - other.findings), most)


def _begins(longer: tuple[HandMarks, ...], shorter: tuple[HandMarks, ...]) -> bool:
    agreed = [
        ours == theirs
        for hands in zip(longer, shorter, strict=False)
        for ours, theirs in zip(*hands, strict=True)
        if ours != UNKNOWN and theirs != UNKNOWN
    ]
    return bool(agreed) and all(agreed)


def identify(game: Replay, twin: int = 1) -> Identity:
    record = game.record
    if record.depth is Depth.MOVES:
        hands = tuple(map(_play_marks, record.hands, game.hands))
        # Without its tiles and its end, a hand says too little to stand for a game.
        stem = _mark(hands) if any(map(any, hands)) else _mark(dumps(record))
    else:
        start = _mark(_day(record), [*map(folded, record.players)])
        hands = tuple((start, _mark(start, *_outcome(hand))) for hand in record.hands)
        figures = record.final_scores or _in_points(record.final_results or ())
        stem = _mark(str(record.date), hands or _by_name(record, figures))
    time = record.date.time() if record.date else None
    ends = (game.standing.scores, _in_points(game.standing.results or ())) if game.standing else ()
    totals = [_mark(_day(record), _by_name(record, end)) for end in ends if end]
    return Identity(
        stem=f"{stem % 2**64:016x}",
        twin=twin,
        depth=record.depth,
        hands=hands,
        totals=tuple(totals),
        time=None if time == datetime.time() else time,
        findings=len(game.findings),
        quality=tuple(_quality(game)),
    )


def exported_twin(record: Record) -> int | None:
    """An export puts the key in the id of a game that is not the first with its stem."""
    found = _KEY.fullmatch(record.game_id)
    return int(found[1]) if found else None


def _play_marks(hand: Hand, result: HandResult) -> HandMarks:
    """Formats differ on the dealer's first tile, red fives and the order of calls, not on these."""
    rivers: list[list[int]] = [[] for _ in result.start.scores]
    for event in hand.events:
        if type(event) is Discard:
            rivers[event.seat].append(KIND[event.tile])
    deal = hand.events[0] if hand.events else None
    dealt = [
        sorted(KIND[tile] for tile in tiles)
        for seat, tiles in enumerate(deal.hands if isinstance(deal, Deal) else ())
        if seat != result.start.dealer
    ]
    seen = dealt and not any(HIDDEN in tiles for tiles in dealt)
    played = result.outcome and any(rivers)
    return _mark(dealt) if seen else UNKNOWN, _mark(rivers) if played else UNKNOWN


def _outcome(hand: Hand) -> Iterator[object]:
    yield hand.riichi or ()
    for event in hand.events:
        if isinstance(event, Win):
            yield event.seat, event.source, event.han, event.fu, None if event.han else event.points
        elif isinstance(event, NoWin):
            yield event.ready or ()
        elif isinstance(event, Penalty):
            yield event.seat


def _in_points(results: tuple[float, ...]) -> tuple[int, ...]:
    return tuple(round(result * 1000) for result in results)


def _by_name(record: Record, scores: tuple[int, ...]) -> list[tuple[str, int]]:
    """Layouts differ in the order of the players, and rules in the starting points."""
    lowest = min(scores, default=0)
    scores = scores or (0,) * len(record.players)
    return sorted(
        zip(map(folded, record.players), (score - lowest for score in scores), strict=True)
    )


def _day(record: Record) -> str:
    return str(record.date and record.date.date())


def _quality(game: Replay) -> Iterator[int]:
    record = game.record
    deals = (event for hand in record.hands for event in hand.events[:1] if isinstance(event, Deal))
    yield _DEPTHS.index(record.depth)
    yield sum(hand.outcome is not None for hand in game.hands)
    yield int(game.finished)
    yield sum(type(event) is Discard for hand in record.hands[-1:] for event in hand.events)
    yield -sum(HIDDEN in tiles for deal in deals for tiles in deal.hands)
    yield -len(game.findings)
    yield -len(record.unstated)


def _mark(*parts: object) -> int:
    digest = hashlib.blake2b(ascii(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
