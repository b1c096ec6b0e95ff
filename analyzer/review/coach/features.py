"""Each candidate discard as the things that a player would weigh."""

# All English: the names of features, for programmers.

from typing import NamedTuple

import numpy as np

from analyzer.engine.state import DISCARD
from analyzer.hands import batch, tables
from analyzer.review.coach.candidates import Candidates
from analyzer.review.coach.danger import Dangers, Opponents
from analyzer.review.coach.forecasts import MOST_WINS
from analyzer.review.coach.grid import (
    COLUMN,
    DEPTH,
    IN_SUIT,
    IS_HIGH,
    IS_HONOUR,
    IS_ORPHAN,
    NOWHERE,
    SUIT,
    Array,
    Features,
    inward,
    one_hot,
    padded,
)
from analyzer.review.coach.school import School
from analyzer.review.coach.situation import Holdings, Threats, holdings_of, situation, threats_of
from analyzer.seat import Wait
from parsers.model.tiles import EAST, KINDS, NORTH, WHITE

_PROFILE = np.frombuffer(tables.load().profile, np.uint8)
_LACKING = np.array(tables.load().lacking, np.float32).T
_STEPS = np.array(tables.STEPS)
_AROUND = {reach: inward(*range(-reach, reach + 1)) for reach in (2, 3, 4)}
_FAR_END = inward(5, 6, 7, 8)
_SUJI = inward(-3, 3)
_NEIGHBOURS = padded(np.eye(KINDS, dtype=np.float32))[:, inward(-2, -1, 1, 2)].sum(-1)
_CLASSES = one_hot(DEPTH, 4).astype(np.float32)
_WAIT_FEATURES = 8


class Described(NamedTuple):
    left: Features  # of each candidate: the hand that it leaves
    tile: Features  # of each candidate: the tile itself
    context: Features  # of each view
    threats: Threats
    aims: Array  # [candidate, aim]: the tiles that the hand left lacks of each


def describe(table: Candidates, rivals: Opponents, dangers: Dangers, school: School) -> Described:
    held, threats = holdings_of(table), threats_of(table, rivals, dangers, school.about)
    own = school.patterns(table, held)
    left = _efficiency(table, held) | _waits(table, held) | _left(table, held, threats, own.left)
    tile = _tile(table, held) | _shape(table, held) | own.tile | _danger(table, threats)
    shown = np.array([school.about(view, view.seat) for view in table.views])
    context = situation(table, held, threats) | {"shown": shown}
    return Described(left, tile | _habit(table), context, threats, own.aims)


def _near(table: Candidates, planes: Array, kinds: Array) -> Array:
    """[candidate, step]: the entries of [view, 34] around each candidate."""
    cells = table.rows[:, None] * (NOWHERE + 1) + kinds[table.kinds]
    entries: Array = padded(planes).take(cells)
    return entries


def _tile(table: Candidates, held: Holdings) -> Features:
    kinds, rows = table.kinds, table.rows
    winds = np.array([(v.start.seat_wind(v.seat), len(v.players)) for v in table.views])[rows]
    is_wind = (kinds >= EAST) & (kinds < EAST + winds[:, 1])
    return {
        "number": one_hot(DEPTH, 6)[kinds],
        "suit": IN_SUIT[kinds, :2],
        "high": IS_HIGH[kinds],
        "dragon": kinds[:, None] == np.arange(WHITE, KINDS),
        "east or north": kinds[:, None] == np.array([EAST, NORTH]),
        "whose wind": one_hot((kinds - EAST - winds[:, 0]) % winds[:, 1], 4) & is_wind[:, None],
        "value honour": table.own(held.value),
        "red": table.is_red,
        "red five held nearby": _near(table, held.red, _AROUND[2]),
        "dora nearby": _near(table, held.dora, _AROUND[2]),
    }


def _shape(table: Candidates, held: Holdings) -> Features:
    around = _near(table, table.hands, _AROUND[4])
    suit = SUIT[table.kinds]
    code = batch.codes_of(table.hands)[suit, table.rows]
    before, after = (_LACKING[_PROFILE[c]] for c in (code, code - _STEPS[table.kinds]))
    return {
        "held nearby": around > 0,
        "paired nearby": around > 1,
        "triplets nearby": around[:, 2:7] > 2,
        "held at the far end": _near(table, table.hands, _FAR_END),
        "unseen nearby": _near(table, table.unseen, _AROUND[3]) / 4,
        "copies left": one_hot(table.own(table.unseen), 4),
        "own discards nearby": _near(table, held.river, _AROUND[3]),
        "own triplet": table.own(held.melded) >= 3,
        "tiles that the suit lacks for each number of sets": before / 3 - np.arange(5) * 0.6,
        "and those added": after - before,
    }


def _against_best(table: Candidates, shanten: Array, amount: Array) -> Array:
    """Steps lost, and the amount as a share of the best among equally near discards."""
    lost = shanten - table.least(shanten)[table.rows]
    kept, dropped = (table.most(amount * side)[table.rows] for side in (lost == 0, lost > 0))
    best = np.where(lost == 0, kept, dropped)
    share = amount / np.maximum(best, 1)
    short = np.minimum(best - amount, 8) / 8
    return np.column_stack([lost, np.sqrt(amount) / 6, share, short, (share == 1) & (lost == 0)])


def _efficiency(table: Candidates, held: Holdings) -> Features:
    rows = table.rows
    useful = (table.accepted * table.unseen[rows]).astype(np.float32)
    by_pon = useful * (table.left == 2)
    mean, wide = table.look_ahead
    sorts = np.column_stack(
        [
            np.einsum("ck,ck->c", useful, held.dora[rows]),
            np.einsum("ck,ck->c", useful, held.river[rows]),
            np.einsum("ck,ck->c", by_pon, held.value[rows]),
            by_pon.sum(1),
            useful @ IS_ORPHAN,
            useful @ (DEPTH >= 4),
        ]
    )
    return {
        "acceptance": _against_best(table, table.shanten, table.acceptance),
        "acceptance without seven pairs": _against_best(table, *table.regular()),
        "acceptance a step later": _against_best(table, table.shanten, mean)[:, 1:],
        "draws that leave a wide hand": _against_best(table, table.shanten, wide)[:, 1:4],
        "both steps": _against_best(table, table.shanten, mean * table.acceptance / 10)[:, 2:],
        "accepted: dora, furiten, value pon, pon, orphans, middles": np.sqrt(sorts) / 2,
    }


def _left(table: Candidates, held: Holdings, threats: Threats, patterns: Features) -> Features:
    rows, left = table.rows, table.left
    reds = held.red.sum(1)[rows] - table.is_red
    dora = ((left + held.melded[rows]) * held.dora[rows]).sum(1) + reds
    if_tenpai = threats.if_tenpai.astype(np.float32)
    chances = np.einsum("vo,vok->vk", threats.tenpai.astype(np.float32), if_tenpai)[rows]
    safe = np.einsum("ck,cok->co", left, (if_tenpai == 0).astype(np.int8)[rows])
    company = (left > 0).astype(np.float32) @ _NEIGHBOURS + (left > 1)
    alone, unseen = (left == 1) & (company == 0), table.unseen[rows]
    return {
        "shanten left": one_hot(table.shanten, 5),
        "dora left": np.minimum(dora, 6) / 2,
        **patterns,
        "pairs left": (left == 2).sum(1) / 2,
        "lone tiles left, by class": alone.astype(np.float32) @ _CLASSES,
        "lone dora left": (alone * held.dora[rows]).sum(1),
        "tiles that would join the hand": (unseen * ((company > 0) | (left > 0))).sum(1) / 40,
        "safe tiles left against each": np.minimum(safe, 3) / 2,
        "danger of the safest left": np.sqrt(np.where(left > 0, chances, 1).min(1)) * 3,
        "danger of the lone tiles left": np.sqrt((alone * chances).sum(1)) * 3,
    }


def _waits(table: Candidates, held: Holdings) -> Features:
    values = np.zeros((len(table.rows), _WAIT_FEATURES), np.float32)
    furiten = [bool(hand.furiten) for hand in table.ready.values()]
    for at, hand in table.ready.items():
        values[at] = _worth(hand.waits, table.views[0].family.usual_win)
    ready = np.array([*table.ready], np.intp)
    river = held.river[table.rows[ready]]
    river[np.arange(len(ready)), table.kinds[ready]] = True
    live = table.accepted[ready] * table.unseen[table.rows[ready]]
    trap = (padded(river)[:, _SUJI] | (_SUJI == NOWHERE)).all(-1)
    sorts = np.zeros((len(table.rows), 3), np.float32)
    sorts[ready] = np.column_stack(
        [furiten, (live * trap).sum(1) / 3, (live * IS_HONOUR).sum(1) / 3]
    )
    best = table.most(values[:, :2])[table.rows]
    return {
        "worth of the waits": values,
        "against the best": values[:, :2] / np.maximum(best, 0.01),
        "furiten, suji trap, honour wait": sorts,
    }


def _worth(waits: tuple[Wait, ...], usual_win: int) -> tuple[float, ...]:
    live = max(1, sum(wait.unseen for wait in waits))
    ron = sum(w.unseen * min((w.ron or 0) / usual_win, MOST_WINS) for w in waits)
    best = sum(w.unseen * min((w.riichi_ron or w.ron or 0) / usual_win, MOST_WINS) for w in waits)
    return (
        (ron / 7.5) ** 0.5,
        (best / 7.5) ** 0.5,
        (ron / live / 2) ** 0.5,
        (best / live / 2) ** 0.5,
        sum(wait.unseen for wait in waits if wait.ron) / live,
        min((wait.han for wait in waits), default=0) ** 0.5,
        len(waits) / 2,
        1,
    )


def _danger(table: Candidates, threats: Threats) -> Features:
    rows, kinds = table.rows, table.kinds
    if_tenpai = threats.if_tenpai[rows, :, kinds]
    chances = if_tenpai * threats.tenpai[rows]
    total, costly = chances.sum(1), (chances * threats.cost[rows]).sum(1)
    return {
        "danger from each, if ready": np.sqrt(if_tenpai) * 3,
        "danger from each": np.sqrt(chances) * 3,
        "safe from each": if_tenpai == 0,
        "in each river": threats.discarded[rows, :, kinds],
        "danger": total * 10,
        "danger by cost": np.sqrt(costly) * 3,
        "above the safest": np.sqrt(costly - table.least(costly)[rows]) * 3,
        "copies that would be safe too": (table.own(table.hands) - 1) * (total < 0.02),
    }


def _habit(table: Candidates) -> Features:
    """Players often finish what they began, such as the second tile of a shape."""
    recent = np.full((len(table.views), 4), NOWHERE)
    for row, view in enumerate(table.views):
        if view.table.drawn is not None:
            recent[row, 0] = COLUMN[view.table.drawn]
        if river := view.own.river:
            recent[row, 1 + river[-1].drawn] = COLUMN[river[-1].tile]
        if last := next((o for o in reversed(view.table.offers) if o.act is DISCARD), None):
            recent[row, 3] = COLUMN[last.tile]
    recent = recent[table.rows]
    near = _AROUND[2][table.kinds]
    around = (near[:, None] == recent[:, :3, None]) & (near != NOWHERE)[:, None]
    return {
        "near the draw, and the last discard": around.reshape(len(near), -1),
        "just discarded by another": table.kinds == recent[:, 3],
    }
