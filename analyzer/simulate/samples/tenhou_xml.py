"""Writes a simulated four-player game under Tenhou's rules as Tenhou would have logged it."""

from collections.abc import Iterable
from urllib.parse import quote

from analyzer.engine.replay import Replay
from analyzer.engine.results import add
from analyzer.engine.table import Table
from parsers.formats.tenhou.lobby import Room
from parsers.formats.tenhou.meld_codes import tiles_by_id
from parsers.formats.tenhou.xml import SIMULATED
from parsers.formats.tenhou.xml_tags import DRAW_REASONS
from parsers.formats.tenhou.yaku import YAKU_IDS
from parsers.model.events import (
    AddedKong,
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
    Points,
    Win,
)
from parsers.model.rules import Length
from parsers.model.rules.presets import TENHOU
from parsers.model.tiles import Tile

_TILES = tiles_by_id(TENHOU.red_fives)
_DRAW_TYPES = {reason: name for name, reason in DRAW_REASONS.items()}
_LIMITS = ("", "mangan", "haneman", "baiman", "sanbaiman", "yakuman")
_PLAYERS_NOT_COMPUTER = 0x1
_CHOW, _PUNG, _ADDED = 0x4, 0x8, 0x10

Tag = tuple[str, dict[str, object]]


def to_xml(game: Replay) -> bytes:
    """The game must be finished, with its results filled in. The wall and lost claims are lost."""
    record = game.record
    room = _PLAYERS_NOT_COMPUTER | (Room.EAST_SOUTH if game.rules.length != Length.EAST else 0)
    names = {f"n{seat}": quote(name) for seat, name in enumerate(record.players)}
    tags: list[Tag] = [("GO", {"type": int(room), "lobby": 0}), ("UN", {**names})]
    tags.append(("TAIKYOKU", {"oya": 0}))
    for number in range(len(record.hands)):
        tags += _Hand(game, number).tags
    ends = zip(record.final_scores or (), record.final_results or (), strict=True)
    tags[-1][1]["owari"] = ",".join(f"{score // 100},{result:.1f}" for score, result in ends)
    body = "".join(map(_written, tags))
    return f'<mjloggm ver="2.3">{SIMULATED}{body}</mjloggm>\n'.encode()


def _written(tag: Tag) -> str:
    name, attributes = tag
    return f"<{name}" + "".join(f' {key}="{value}"' for key, value in attributes.items()) + "/>"


def _listed(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers))


def _hundreds(*columns: Points) -> str:
    return _listed(points // 100 for row in zip(*columns, strict=True) for points in row)


class _Hand:
    """Tenhou numbers each of the 136 tiles, so this follows which copy is where."""

    def __init__(self, game: Replay, number: int) -> None:
        self.hand, self.result = game.record.hands[number], game.hands[number]
        self.tags: list[Tag] = []
        self.unused = list(range(len(_TILES)))
        self.held: list[list[int]] = []
        self.melds: list[list[int]] = [[] for _ in game.record.players]
        self.indicators: list[int] = []
        self.ura: list[int] = []
        self.last = 0  # the tile last drawn, discarded or added to a pung
        self.paid = (0,) * len(game.record.players)  # to earlier winners on the same tile
        for event, table in game.walk(number):
            if table.riichi_pending and isinstance(event, Draw | Call | NoWin):
                self._stick(table, event)
            self._write(table, event)

    def _add(self, name: str, **attributes: object) -> None:
        self.tags.append((name, attributes))

    @staticmethod
    def _take(ids: list[int], tile: Tile) -> int:
        return ids.pop([_TILES[tile_id] for tile_id in ids].index(tile))

    def _stick(self, table: Table, event: Event) -> None:
        after = table.copy()
        after.apply(event)
        if after.sticks > table.sticks:
            self._add("REACH", who=table.turn, ten=_hundreds(after.scores), step=2)

    def _write(self, table: Table, event: Event) -> None:
        match event:
            case Deal():
                self._deal(table, event)
            case Draw(seat, tile):
                self.last = self._take(self.unused, tile)
                self.held[seat].append(self.last)
                self._add(f"{'TUVW'[seat]}{self.last}")
            case Discard(seat, tile, drawn, riichi):
                if riichi:
                    self._add("REACH", who=seat, step=1)
                self.last = self.held[seat].pop() if drawn else self._take(self.held[seat], tile)
                self._add(f"{'DEFG'[seat]}{self.last}")
            case Call() | ConcealedKong() | AddedKong():
                self._add("N", who=event.seat, m=self._meld(table, event))
            case Indicator(tile):
                self.indicators.append(self._take(self.unused, tile))
                self._add("DORA", hai=self.indicators[-1])
            case Win():
                self._win(table, event)
            case NoWin():
                self._no_win(table, event)

    def _deal(self, table: Table, deal: Deal) -> None:
        start = table.start
        self.held = [[self._take(self.unused, tile) for tile in tiles] for tiles in deal.hands]
        self.indicators.append(self._take(self.unused, deal.indicator or 0))
        dice = (die - 1 for die in self.hand.dice or ())
        seed = (start.deal_number, start.honba, start.sticks, *dice, *self.indicators)
        hands = {f"hai{seat}": _listed(ids) for seat, ids in enumerate(self.held)}
        self._add(
            "INIT", seed=_listed(seed), ten=_hundreds(start.scores), oya=start.dealer, **hands
        )

    def _meld(self, table: Table, move: Call | ConcealedKong | AddedKong) -> int:
        held, melds = self.held[move.seat], self.melds[move.seat]
        if isinstance(move, AddedKong):
            self.last = self._take(held, move.tile)
            kinds = [(code >> 9) // 3 if code & (_CHOW | _PUNG) == _PUNG else -1 for code in melds]
            at = kinds.index(self.last // 4)
            melds[at] ^= _PUNG | _ADDED
            return melds[at]
        if isinstance(move, ConcealedKong):
            melds.append(min(self._take(held, tile) for tile in move.tiles) << 8)
        else:
            ids = sorted([self.last, *(self._take(held, tile) for tile in move.own)])
            melds.append(
                _call_code(move.kind, ids, self.last) | table.distance(move.seat, table.turn)
            )
        return melds[-1]

    def _win(self, table: Table, win: Win) -> None:
        seat = win.seat
        value = next(result.value for result in self.result.wins if result.seat == seat)
        assert value and win.deltas
        winds = {"seat_wind": table.start.seat_wind(seat), "round_wind": table.start.wind % 4}
        yaku = [(YAKU_IDS.index(i.id) + winds.get(i.id, 0), i.amount) for i in value.patterns]
        self.ura = self.ura or [self._take(self.unused, tile) for tile in win.ura or ()]
        attributes = {
            "ba": _listed((table.start.honba, table.sticks)),
            "hai": _listed(sorted({*self.held[seat], self.last})),
            "m": _listed(reversed(self.melds[seat])),
            "machi": self.last,
            "ten": _listed((win.fu or 0, win.points or 0, _LIMITS.index(value.limit))),
            "yaku": "" if value.yakuman else _listed(n for pair in yaku for n in pair),
            "yakuman": _listed(number for number, _ in yaku) if value.yakuman else "",
            "doraHai": _listed(self.indicators),
            "doraHaiUra": _listed(self.ura) if win.ura else "",
            "who": seat,
            "fromWho": win.source,
            "paoWho": "" if win.liable is None else win.liable,
            "sc": _hundreds(add(table.scores, self.paid), win.deltas),
        }
        self.paid = add(self.paid, win.deltas)
        self._add("AGARI", **{key: value for key, value in attributes.items() if value != ""})

    def _no_win(self, table: Table, no_win: NoWin) -> None:
        after = table.copy()
        after.apply(no_win)
        kind = _DRAW_TYPES[no_win.reason or DrawReason.EXHAUSTIVE]
        showing = no_win.seats if no_win.ready is None else no_win.ready
        self._add(
            "RYUUKYOKU",
            **({"type": kind} if kind else {}),
            ba=_listed((table.start.honba, after.sticks)),
            sc=_hundreds(after.scores, no_win.deltas or self.paid),
            **{f"hai{seat}": _listed(sorted(self.held[seat])) for seat in showing or ()},
        )


def _call_code(kind: MeldKind, ids: list[int], called: int) -> int:
    """All of a meld's code but whose tile was called."""
    lowest, position = ids[0] // 4, ids.index(called)
    if kind is MeldKind.CHOW:
        copies = sum(tile_id % 4 << 3 + 2 * place for place, tile_id in enumerate(ids))
        return ((lowest // 9 * 7 + lowest % 9) * 3 + position) << 10 | copies | _CHOW
    if kind is MeldKind.PUNG:
        (left_out,) = {0, 1, 2, 3} - {tile_id % 4 for tile_id in ids}
        return (lowest * 3 + position) << 9 | left_out << 5 | _PUNG
    return called << 8
