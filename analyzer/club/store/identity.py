"""What tells one game from another, whatever its format, and the marks that the club finds it by.

A log is known by its play, so it needs neither names nor a date. Any other game is known by its
day, its players and their figures.
"""

import datetime
import hashlib
import math
from collections.abc import Callable, Iterable, Iterator
from json import loads

from msgspec import Struct, json
from msgspec.structs import replace

from analyzer.club.store.decisions import Seat
from analyzer.engine.replay import Replay
from analyzer.engine.results import HandResult
from parsers.model.events import Deal, Discard, NoWin, Penalty, Win
from parsers.model.names import spelling
from parsers.model.record import ASSUMED, Depth, Hand, Record
from parsers.model.spelling import is_nobody
from parsers.model.tiles import HIDDEN, KIND
from parsers.writing import dumps

UNKNOWN = 0
_RARE_STEPS = 40  # from the lowest score to the highest, in the unit that they are counted in
_DEPTHS = (Depth.TOTALS, Depth.HANDS, Depth.MOVES)

HandMarks = tuple[int, int]
"""How a hand started and how it went. Either may be UNKNOWN."""


class Identity(Struct, frozen=True, array_like=True):
    depth: Depth
    date: datetime.datetime | None
    players: tuple[str, ...]
    nets: tuple[int, ...]  # each seat's gain at the table; empty where it is not known
    results: tuple[int, ...]  # likewise, with uma, in thousandths
    hands: tuple[HandMarks, ...]
    extent: tuple[int, ...]  # how much of the game it tells
    findings: int
    unstated: int
    rules: int  # a mark of every setting
    assumed: bool  # nobody said which rules
    results_stated: bool
    detail: int  # a mark of all else that it says; UNKNOWN for a log that its hands tell apart

    @property
    def is_log(self) -> bool:
        return self.depth is Depth.MOVES

    @property
    def level(self) -> int:
        return _DEPTHS.index(self.depth)

    @property
    def day(self) -> datetime.date | None:
        return self.date and self.date.date()

    @property
    def time(self) -> datetime.time | None:
        return self.date.time() if self.date and self.date.time() != datetime.time() else None

    @property
    def figures(self) -> dict[str, tuple[int, ...]]:
        both = {"nets": self.nets, "results": self.results}
        return {kind: figures for kind, figures in both.items() if figures}

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(map(Seat, self.players, self.nets or (None,) * len(self.players)))

    @property
    def is_rare(self) -> bool:
        """Whether a club is unlikely to see these figures twice in years of play."""
        figures = self.nets or self.results
        spread = max(figures, default=0) - min(figures, default=0)
        return len(set(figures)) > 2 and spread >= _RARE_STEPS * math.gcd(*figures)

    def own_marks(self) -> set[int]:
        """Every copy of the game on its day has one of these, whatever names it uses."""
        marks = {mark(self.day, kind, sorted(each)) for kind, each in self.figures.items()}
        if not self.is_log:
            return marks | {mark(self.day, self.hands)} if self.hands or not marks else marks
        starts = (start for start, _ in self.hands[:1])
        return {*marks, self.detail, *starts, *(course for _, course in self.hands)} - {UNKNOWN}

    def score_marks(self) -> set[int]:
        """These outlast a change of date."""
        return {mark(kind, sorted(figures)) for kind, figures in self.figures.items()}

    def seat_marks(self, names_of: Callable[[str], Iterable[str]], *, of_logs: bool) -> set[int]:
        """These outlast a slip in the scores. Logs have their own, as no log looks for them."""
        figures = self.nets or self.results or (None,) * len(self.players)
        return {
            mark(of_logs, spelling(name), fact)
            for player, figure in zip(self.players, figures, strict=True)
            for name in (() if is_nobody(player) else names_of(player))
            for fact in (self.day, figure)
        }

    def marks(self) -> set[int]:
        seats = self.seat_marks(lambda name: [name], of_logs=self.is_log)
        return self.own_marks() | self.score_marks() | seats


def identify(game: Replay) -> Identity:
    record, standing = game.record, game.standing
    if record.depth is Depth.MOVES:
        hands = tuple(map(_play_marks, record.hands, game.hands))
        # Without its tiles and its end, a hand says too little to stand for a game.
        detail = UNKNOWN if any(map(any, hands)) else mark(dumps(record))
    else:
        hands = tuple((UNKNOWN, mark(*outcome(hand))) for hand in record.hands)
        detail = _detail(record)
    scores, results = (standing.scores, standing.results) if standing else ((), ())
    return Identity(
        depth=record.depth,
        date=record.date,
        players=record.players,
        nets=tuple(score - game.rules.start_points for score in scores or ()),
        results=tuple(round(result * 1000) for result in results or ()),
        hands=hands,
        extent=tuple(_extent(game)),
        findings=len(game.findings),
        unstated=len(record.unstated),
        rules=_value_mark((record.rules, record.other_rules, "uma" in record.unstated)),
        assumed=ASSUMED in record.unstated,
        results_stated=bool(record.stated_results),
        detail=detail,
    )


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
    return mark(dealt) if seen else UNKNOWN, mark(rivers) if played else UNKNOWN


def outcome(hand: Hand) -> Iterator[object]:
    yield hand.riichi or ()
    for event in hand.events:
        if isinstance(event, Win):
            yield event.seat, event.source, event.han, event.fu, None if event.han else event.points
        elif isinstance(event, NoWin):
            yield event.ready or ()
        elif isinstance(event, Penalty):
            yield event.seat


def _detail(record: Record) -> int:
    """Without what the other fields hold, or what depends on the layout and the rules."""
    rest = replace(
        record,
        players=(),
        date=None,
        final_scores=None,
        final_results=record.final_results if record.results_stand else None,
        other_rules=(),
        unstated=(),
        remarks=(),
        source="",
        rows=(),
        tab="",
        notes=(),
    )
    fields = {name: getattr(rest, name) for name in rest.__struct_fields__ if name != "rules"}
    return _value_mark({name: value for name, value in fields.items() if value})


def _value_mark(value: object) -> int:
    """15 and 15.0 are one number, whichever a reader gave."""
    return mark(loads(json.encode(value), parse_int=float))


def _extent(game: Replay) -> Iterator[int]:
    record = game.record
    deals = (event for hand in record.hands for event in hand.events[:1] if isinstance(event, Deal))
    yield sum(hand.outcome is not None for hand in game.hands)
    yield int(game.finished)
    yield sum(type(event) is Discard for hand in record.hands[-1:] for event in hand.events)
    yield -sum(HIDDEN in tiles for deal in deals for tiles in deal.hands)


def mark(*parts: object) -> int:
    digest = hashlib.blake2b(ascii(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
