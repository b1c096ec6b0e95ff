"""The table after each event of a hand. A frame holds only what differs from the one before."""

from analyzer import Replay
from analyzer.engine.results import HandResult
from analyzer.engine.state import DEALT, OVER
from analyzer.engine.table import Table
from analyzer.progress import dora_tiles, progress, scoring_flowers
from analyzer.riichi.furiten import explain
from dashboards.components.table.captions import caption
from dashboards.components.table.labels import words_for
from dashboards.components.table.melds import laid_out
from dashboards.components.web import Json
from parsers.model.events import Event, NoWin, Win
from parsers.model.tiles import HIDDEN, NAMES, Tiles, format_tiles, sort_tiles


def play(replay: Replay, hand: int) -> Json:
    """The frames, and the rivers, in which each discard says when it came and when it was taken."""
    words, result = words_for(replay.rules), replay.hands[hand]
    rivers: list[list[Json]] = [[] for _ in replay.record.players]
    frames, before = [], dict[str, object]()
    for event, table in _after_each(replay, hand):
        now = before | _common(table) | {"say": caption(event, words)}
        for seat, river in enumerate(rivers):
            _extend(river, table, seat)
            # Once the hand is over, a win would count as a winning tile that went by.
            live = table.phase is not OVER
            own = _live_seat(replay, table, seat) if live else _shown(event, result, table, seat)
            now |= {f"{key}{seat}": value for key, value in own.items()}
        frames.append({key: value for key, value in now.items() if before.get(key) != value})
        before = now
    return {"frames": frames or [{}], "rivers": rivers}


def _after_each(replay: Replay, hand: int) -> list[tuple[Event, Table]]:
    events = [event for event, _ in replay.walk(hand)]
    return list(zip(events, replay.tables(hand), strict=True))


def _common(table: Table) -> Json:
    common: Json = {
        "turn": None if table.phase in (DEALT, OVER) else table.turn,
        "left": max(table.tiles_left, 0),
        "scores": table.scores,
        "sticks": table.start.sticks,
        "paid": table.riichi_paid,
        "indicators": format_tiles(table.indicators),
        "dora": format_tiles(dora_tiles(table)),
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


def _live_seat(replay: Replay, table: Table, seat: int) -> Json:
    player = table.players[seat]
    has_drawn = table.turn == seat and player.tiles[-1:] == [table.drawn]
    scoring = scoring_flowers(replay.rules, table, seat)
    return {
        "hand": _sorted(player.tiles[:-1] if has_drawn else player.tiles),
        "drawn": NAMES[player.tiles[-1]] if has_drawn else None,
        "melds": [laid_out(meld, seat, table.start) for meld in player.melds],
        "bonus": [(NAMES[tile], tile in scoring) for tile in sort_tiles(player.bonus)],
        "riichi": player.riichi is not None,
        **_progress(replay, table, seat),
    }


def _progress(replay: Replay, table: Table, seat: int) -> Json:
    state = progress(replay.family, table, seat)
    if state is None:
        return dict.fromkeys(("shanten", "needs", "copies", "furiten"))
    furiten = state.furiten and {
        "kind": state.furiten.kind.value,
        "cause": state.furiten.cause.event,
        "why": f"{table.name(seat)} cannot ron: {explain(table, seat, state.furiten)}.",
    }
    return {
        "shanten": state.shanten,
        "needs": format_tiles(state.needs),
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
    return format_tiles(sort_tiles(tiles))
