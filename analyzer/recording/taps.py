"""A hand written down as taps, and the events that they mean.

A tap is a tile's name, or a word with perhaps a seat and tiles: "pung 2 5m0m". What a tile means
follows from its place, so the browser needs no rules, and taps can be made faster than they are
answered. No move is refused: the referee marks the fouls afterwards.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from analyzer.engine.family import Family
from analyzer.engine.legal import move_faults
from analyzer.engine.state import DISCARDED, HAND_SIZE, HOLDING, OVER, Position
from analyzer.engine.table import Table
from analyzer.hands.shapes import waits
from parsers.errors import TileError
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    DrawReason,
    Event,
    Indicator,
    MeldKind,
    NoWin,
    Penalty,
    PenaltyKind,
    Win,
)
from parsers.model.tiles import (
    FLOWERS,
    HIDDEN,
    NORTH,
    Tile,
    Tiles,
    format_tiles,
    parse_tiles,
    sort_tiles,
)


class Ask(StrEnum):
    """What a tile would be now."""

    DEAL = "deal"
    INDICATOR = "indicator"
    DRAW = "draw"
    DISCARD = "discard"
    SHOWN = "shown"  # of a winner whose hand was not known
    WINNING = "winning"
    URA = "ura"
    NOTHING = "nothing"  # the hand is over


class Word(StrEnum):
    TILE = ""
    UNKNOWN = "unknown"  # this tile, or the rest of a dealt hand
    RIICHI = "riichi"  # with the next discard
    CHOW = "chow"
    PUNG = "pung"
    KONG = "kong"
    OWN_KONG = "own-kong"  # with all four tiles, or the one that is added
    NORTH = "north"
    RON = "ron"
    TSUMO = "tsumo"
    NINE = "nine"
    NO_WIN = "no-win"
    READY = "ready"  # turns a seat's tenpai at a draw on or off
    CHOMBO = "chombo"
    DEAD = "dead"


CALLS = (Word.CHOW, Word.PUNG, Word.KONG)
PENALTIES = {Word.CHOMBO: PenaltyKind.CHOMBO, Word.DEAD: PenaltyKind.DEAD_HAND}
_OWN = (Word.RIICHI, Word.OWN_KONG, Word.NORTH, Word.TSUMO, Word.NINE)
_SIZES = {Word.TILE: (1,), Word.CHOW: (2,), Word.PUNG: (2,), Word.KONG: (3,), Word.OWN_KONG: (1, 4)}


class Tap(NamedTuple):
    word: Word
    seat: int = 0
    tiles: Tiles = ()

    def __str__(self) -> str:
        tiles = format_tiles(self.tiles)
        return f"{self.word} {self.seat} {tiles}".strip() if self.word else tiles


class Line(NamedTuple):
    """What became of a tap. `tap` is None if it made no sense at its place."""

    ask: Ask
    seat: int
    tap: Tap | None
    event: int  # the first that it may have led to


class _OutOfTapsError(Exception):
    pass


def read_tap(text: str, seats: int) -> Tap | None:
    with suppress(TileError, ValueError):
        word, seat, tiles = (*text.split(" ", 2), "")[:3] if " " in text else ("", "0", text)
        tap = Tap(Word(word), int(seat), parse_tiles(tiles))
        fits = len(tap.tiles) in _SIZES.get(tap.word, (0,)) and HIDDEN not in tap.tiles
        return tap if fits and tap.seat in range(seats) else None
    return None


class Writing:
    """A hand as far as its taps go. `ask` and `seat` say what the next tile would be."""

    def __init__(self, family: Family, start: Position, taps: Sequence[str]) -> None:
        self.family, self.table = family, family.new_table(start)
        self.events: list[Event] = []
        self.lines: list[Line] = []
        self.ask, self.seat, self.words = Ask.DEAL, start.dealer, set[Word]()
        self.unknown: set[int] = set()  # the seats whose draws are not asked for
        self.gathered: list[Tile] = []  # of the tiles that are being asked for
        self.declaring = False
        self.ready: set[int] | None = None  # at a draw that pays for it
        self.last = self.table  # as it was before the hand ended
        self._taps = iter(taps)
        self._from_east = sorted(range(self.table.seats), key=start.seat_wind)
        with suppress(_OutOfTapsError):
            self._deal()
            while self.table.phase is not OVER:
                self._step()
            while True:
                self._afterwards()

    @property
    def ahead(self) -> Table:
        """The table after the draw that is due, if that is one which nobody saw."""
        table, draw = self.table, Draw(self._drawer, HIDDEN)
        is_due = table.phase not in (HOLDING, OVER) and not self._lacks_indicator(table)
        return table.after(draw) if is_due and draw.seat in self.unknown else table

    @property
    def is_exhausted(self) -> bool:
        draw = Draw(self._drawer, HIDDEN)
        return self.table.phase is DISCARDED and bool(move_faults(self.family, self.table, draw))

    @property
    def _drawer(self) -> int:
        return (self.table.turn + (self.table.phase is DISCARDED)) % self.table.seats

    def _lacks_indicator(self, table: Table) -> bool:
        return not move_faults(self.family, table, Indicator(HIDDEN))

    def _take(self, ask: Ask, seat: int, words: Collection[Word]) -> Tap:
        self.ask, self.seat, self.words = ask, seat, set(words)
        for text in self._taps:
            tap = read_tap(text, self.table.seats)
            is_flower = tap and any(tile in FLOWERS for tile in tap.tiles)
            may_be_flower = tap and not tap.word and ask in (Ask.DEAL, Ask.DRAW, Ask.DISCARD)
            fits = tap and tap.word in words and (not is_flower or may_be_flower)
            self.lines.append(Line(ask, seat, tap if fits else None, len(self.events)))
            if tap and fits:
                return tap
        raise _OutOfTapsError

    def _gather(self, ask: Ask, seat: int, count: int, may_hide: bool = True) -> Tiles:
        while len(self.gathered) < count:
            tap = self._take(ask, seat, (Word.TILE, Word.UNKNOWN)[: 1 + may_hide])
            self.gathered += tap.tiles or [HIDDEN] * (count - len(self.gathered))
        tiles, self.gathered = tuple(self.gathered), []
        return tiles

    def _do(self, event: Event) -> None:
        if self.table.phase is not OVER:
            self.last = (
                self.table.copy() if isinstance(event, Win | NoWin | Penalty) else self.table
            )
        self.events.append(event)
        self.table.apply(event)

    def _deal(self) -> None:
        players = self.table.players
        for seat in self._from_east:
            players[seat].tiles = list(sort_tiles(self._gather(Ask.DEAL, seat, HAND_SIZE)))
        self.unknown = {seat for seat, player in enumerate(players) if HIDDEN in player.tiles}
        turned = self._gather(Ask.INDICATOR, self.table.turn, self.family.rules.has_dora)
        self._do(Deal(tuple(tuple(player.tiles) for player in players), *turned))

    def _step(self) -> None:
        table = self.table
        if table.phase is HOLDING and (flower := self._flower_to_show()):
            self._do(flower)
            return
        if not any(player.river for player in table.players) and self.ahead is not table:
            self._do(Draw(self._drawer, HIDDEN))  # nothing can be claimed yet
            return
        ahead = self.ahead
        seat = ahead.turn if ahead.phase is HOLDING else self._drawer
        ask = Ask.DISCARD if ahead.phase is HOLDING else Ask.DRAW
        ask = Ask.INDICATOR if self._lacks_indicator(ahead) else ask
        words = [Word.TILE, Word.NO_WIN, *PENALTIES, *_OWN * (ahead.phase is HOLDING)]
        words += [Word.RON] * bool(table.offer) + [*CALLS] * (table.phase is DISCARDED)
        tap = self._take(ask, seat, words + [Word.UNKNOWN] * (ask is not Ask.DISCARD))
        if ahead is not table and tap.word in (Word.TILE, Word.UNKNOWN, *_OWN[1:]):
            self._do(Draw(seat, HIDDEN))
        if tap.word is Word.RIICHI:
            self.declaring = not self.declaring
        elif tap.word in (Word.TILE, Word.UNKNOWN):
            self._tile(ask, seat, *tap.tiles)
        else:
            self.declaring = False
            self._do(self._completed(move_of(tap, table)))

    def _flower_to_show(self) -> Bonus | None:
        players = self.table.players
        held = ((seat, tile) for seat in self._from_east for tile in players[seat].tiles)
        return next((Bonus(seat, tile) for seat, tile in held if tile in FLOWERS), None)

    def _tile(self, ask: Ask, seat: int, tile: Tile = HIDDEN) -> None:
        if ask is Ask.INDICATOR:
            self._do(Indicator(tile))
        elif ask is Ask.DRAW:
            self._do(Draw(seat, tile))
        elif tile in FLOWERS:
            self._do(Bonus(seat, tile))
        else:
            self._do(Discard(seat, tile, riichi=self.declaring))
            self.declaring = False

    def _completed(self, move: Event) -> Event:
        """With what the table shows when the hand ends."""
        if isinstance(move, NoWin) and self.is_exhausted and self.family.rules.pays_for_ready:
            reason = self.family.judge_no_win(self.table, move)[0].reason
            if reason in (DrawReason.EXHAUSTIVE, DrawReason.NAGASHI_MANGAN):
                self.ready = {seat for seat in range(self.table.seats) if self._is_ready(seat)}
                return NoWin(ready=tuple(sorted(self.ready))) if self.unknown else move
        if not isinstance(move, Win):
            return move
        seat, table = move.seat, self.last
        player, shown, tile, ura = table.players[seat], None, None, None
        if HIDDEN in player.tiles and not self.family.wins_by_bonus(table, seat):
            size = HAND_SIZE - 3 * len(player.melds)
            shown = sort_tiles(self._gather(Ask.SHOWN, seat, size, may_hide=False))
            if move.source == seat and table.drawn in (None, HIDDEN):
                (tile,) = self._gather(Ask.WINNING, seat, 1, may_hide=False)
        if player.riichi:
            earlier = (event.ura for event in self.events if isinstance(event, Win) and event.ura)
            ura = next(earlier, None) or self._gather(Ask.URA, seat, len(table.indicators))
        return Win(seat, move.source, tile, None if HIDDEN in (ura or ()) else ura, concealed=shown)

    def _is_ready(self, seat: int) -> bool:
        player = self.table.players[seat]
        counts = player.counts()
        return bool(waits(counts, self.family.shapes) if counts else player.riichi)

    def _afterwards(self) -> None:
        """Another winner on the same tile, who was ready, or the penalty for a false win."""
        last = self.events[-1]
        words = [Word.CHOMBO, *[Word.READY] * (self.ready is not None and isinstance(last, NoWin))]
        words += [Word.RON] * (isinstance(last, Win) and last.seat != last.source)
        tap = self._take(Ask.NOTHING, self.table.turn, words)
        if tap.word is Word.READY and self.ready is not None:
            self.ready ^= {tap.seat}
            self.events[-1] = NoWin(ready=tuple(sorted(self.ready)))
        else:
            self._do(self._completed(move_of(tap, self.last)))


def move_of(tap: Tap, table: Table) -> Event:
    """For a word that is a move. The seat on turn makes those that name nobody else."""
    word, seat, tiles = tap
    if word in CALLS:
        return Call(seat, MeldKind(word), table.offers[-1].tile, tiles, table.offers[-1].seat)
    if word in PENALTIES:
        return Penalty(seat, PENALTIES[word])
    if word is Word.OWN_KONG:
        return ConcealedKong(table.turn, tiles) if tiles[1:] else AddedKong(table.turn, tiles[0])
    if word is Word.RON:
        return Win(seat, table.offers[-1].seat)
    own: dict[Word, Event] = {
        Word.NORTH: Bonus(table.turn, NORTH),
        Word.TSUMO: Win(table.turn, table.turn),
        Word.NINE: NoWin(DrawReason.NINE_TERMINALS, (table.turn,)),
    }
    return own.get(word, NoWin())
