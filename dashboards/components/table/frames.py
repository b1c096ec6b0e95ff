"""The table after each event of a hand. A frame holds only what differs from the one before."""

from collections import deque
from collections.abc import Collection
from functools import lru_cache

from analyzer import Replay
from analyzer.engine.family import Family
from analyzer.engine.furiten import explain
from analyzer.engine.results import HandResult
from analyzer.engine.state import DEALT, OVER
from analyzer.engine.table import Table
from analyzer.seat import SeatView, view_of
from analyzer.seat.view import Distance
from dashboards.components.table.captions import caption
from dashboards.components.table.melds import laid_out
from dashboards.components.web import Json
from parsers.messages import msg
from parsers.model.events import Discard, Draw, Event, NoWin, Win
from parsers.model.tiles import HIDDEN, KIND, NAMES, Kind, Tiles, format_tiles, sort_tiles

_written = lru_cache(maxsize=64)(format_tiles)  # most of a frame is as in the one before


class Frames:
    """Those of one hand, and its rivers, where each discard says when it came and was taken."""

    def __init__(self, replay: Replay, hand: int) -> None:
        self._family, self._result = replay.family, replay.hands[hand]
        self._now: Json = {}
        self._face_up: Tiles = ()
        self._far: dict[int, Collection[Kind]] = {}  # what the seats need that are not ready
        self.frames: list[Json] = []
        self.rivers: list[list[Json]] = [[] for _ in replay.record.players]
        deque(replay.walk(hand, self._add), maxlen=0)

    def _add(self, event: Event, table: Table) -> None:
        family, before = self._family, self._now
        now = _common(family, table) | {"say": caption(event, family.terms)}
        if (face_up := family.face_up(table)) != self._face_up:
            self._face_up, self._far = face_up, {}
        for seat, river in enumerate(self.rivers):
            _extend(river, table, seat)
            # Once the hand is over, a win would count as a winning tile that went by.
            if table.phase is OVER:
                own = _shown(event, self._result, table, seat)
            elif self._passes_by(event, seat):
                continue
            else:
                own = self._seen_by(view_of(family, table, seat))
            now |= {f"{key}{seat}": value for key, value in own.items()}
        self.frames.append({key: value for key, value in now.items() if before.get(key) != value})
        before |= now

    def _passes_by(self, event: Event, seat: int) -> bool:
        """Most of the others' turns change nothing that is shown of a seat."""
        if not isinstance(event, Draw | Discard) or event.seat == seat or seat not in self._far:
            return False
        return isinstance(event, Draw) or KIND[event.tile] not in self._far[seat]

    def _seen_by(self, view: SeatView) -> Json:
        state = view.distance
        if state and state.shanten > 0 and not view.has_extra_tile:
            self._far[view.seat] = state.needs
        else:
            self._far.pop(view.seat, None)
        return _live_seat(view) | _progress(view, state)


def _common(family: Family, table: Table) -> Json:
    dora = family.dora(table.indicators)
    common: Json = {
        "turn": None if table.phase in (DEALT, OVER) else table.turn,
        "left": max(table.tiles_left, 0),
        "scores": table.scores,
        "sticks": table.start.sticks,
        "paid": table.riichi_paid,
        "indicators": _written(tuple(table.indicators)),
        "dora": _written(tuple([tile for tile, kind in enumerate(KIND) if kind in dora])),
        "dead": [seat for seat, player in enumerate(table.players) if player.dead],
    }
    if table.phase is not OVER:
        common["offer"] = table.offer.event if table.offer else None
    return common


def _extend(river: list[Json], table: Table, seat: int) -> None:
    discards = table.players[seat].river
    for discard in discards[len(river) :]:
        flags = {"drawn": discard.drawn, "riichi": discard.riichi}
        river.append({"tile": NAMES[discard.tile], "at": discard.event})
        river[-1] |= {flag: 1 for flag, is_set in flags.items() if is_set}
    if discards and discards[-1].taken_by is not None:
        river[-1].setdefault("taken", table.event)


def _live_seat(view: SeatView) -> Json:
    table, seat, player = view.table, view.seat, view.own
    has_drawn = table.turn == seat and player.tiles[-1:] == [table.drawn]
    scoring = view.family.scoring_bonus(table, seat)
    return {
        "hand": _sorted(player.tiles[:-1] if has_drawn else player.tiles),
        "drawn": NAMES[player.tiles[-1]] if has_drawn else None,
        "melds": [laid_out(meld, seat, table.start) for meld in player.melds],
        "bonus": [(NAMES[tile], tile in scoring) for tile in sort_tiles(player.bonus)],
        "riichi": player.riichi is not None,
    }


def _progress(view: SeatView, state: Distance | None) -> Json:
    if state is None:
        return dict.fromkeys(("shanten", "needs", "copies", "furiten"))
    barred = view.furiten(state.needs) if state.shanten == 0 and view.rules.has_furiten else {}
    why = next(iter(barred.values()), None)
    furiten = why and {
        "kind": why.kind.value,
        "cause": why.cause.event,
        "why": msg(
            "{name} cannot ron: {explain}.",
            name=view.start.name(view.seat),
            explain=explain(view.table, view.seat, why),
        ),
    }
    return {
        "shanten": state.shanten,
        "needs": _written(tuple(state.needs)),
        "copies": "".join(map(str, state.needs.values())),
        "furiten": furiten,
    }


def _shown(event: Event, result: HandResult, table: Table, seat: int) -> Json:
    """What the seat lays open at the end. The record may show only now what it held."""
    tiles: Tiles | None
    if isinstance(event, Win) and event.seat == seat:
        tiles = event.concealed
        drawn = table.drawn == HIDDEN and event.source == seat and event.tile is not None
        shown: Json = {"open": True} | ({"drawn": NAMES[event.tile or 0]} if drawn else {})
    elif isinstance(event, NoWin) and (outcome := result.outcome):
        tiles = event.shown[seat] if event.shown else None
        shown = {"open": True} if seat in (*(outcome.ready or ()), *outcome.seats) else {}
        shown |= {"drawn": None} if tiles and HIDDEN in table.players[seat].tiles else {}
    else:
        return {}
    return shown | (
        {"hand": _sorted(tiles)} if tiles and HIDDEN in table.players[seat].tiles else {}
    )


def _sorted(tiles: Tiles | list[int]) -> str:
    return _written(sort_tiles(tiles))
