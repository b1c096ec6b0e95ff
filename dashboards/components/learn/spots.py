"""A table in rows, one for each player, which fits a phone beside a keyboard of tiles."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from analyzer.engine.prose import hand_label
from analyzer.engine.table import Table
from dashboards.components.table.melds import laid_out
from dashboards.components.web import Json
from parsers.messages import joined, msg_n
from parsers.model.tiles import HIDDEN, NAMES, format_tiles


class Stakes(NamedTuple):
    scores: Sequence[int]
    sticks: int


def spot(table: Table, seats: Collection[int], paid: Stakes | None = None) -> Json:
    """With a row for these seats, from East. A table does not know what is `paid` at its end."""
    scores, sticks = paid or Stakes(table.scores, table.sticks)
    start, left = table.start, max(table.tiles_left, 0)
    about = (
        hand_label(start.label, start.honba),
        msg_n("{n:,} stick", "{n:,} sticks", sticks) if sticks else "",
        msg_n("{n:,} tile left", "{n:,} tiles left", left) if len(seats) > 1 else "",
    )
    return {
        "about": joined(about, " · "),
        "indicators": format_tiles(table.indicators),
        "rows": [_row(table, seat, scores[seat]) for seat in sorted(seats, key=start.seat_wind)],
    }


def _row(table: Table, seat: int, score: int) -> Json:
    player, offer = table.players[seat], table.offer
    tiles, last = table.hand_and_draw(seat)
    poses = (
        {"turned": each.riichi, "taken": each.taken_by is not None, "completes": each is offer}
        for each in player.river
    )
    return {
        "seat": seat,
        "wind": table.name(seat),
        "score": score,
        "riichi": player.riichi is not None,
        "river": [
            (NAMES[each.tile], " ".join(name for name, holds in pose.items() if holds))
            for each, pose in zip(player.river, poses, strict=True)
        ],
        "melds": [laid_out(meld, seat, table.start) for meld in player.melds],
        "bonus": format_tiles(player.bonus),
        "hand": "" if set(tiles) <= {HIDDEN} else format_tiles(tiles),
        "drawn": format_tiles(tile for tile in last if tile != HIDDEN),
    }
