"""What an opponent's discards and calls tell, as features of its hand and of each tile.

A *reading* is one opponent as it stood at its last free discard. It holds only what the whole table
saw, so the views of a game share their readings.
"""

# All English: the names of features, for programmers.

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from analyzer.engine.state import DISCARD, Offer
from analyzer.review.coach.grid import (
    COLUMN,
    DEPTH,
    IN_SUIT,
    IS_HONOUR,
    IS_ORPHAN,
    NOWHERE,
    SAME_SUIT,
    Array,
    Features,
    count_rows,
    flags,
    inward,
    one_hot,
    padded,
    shared,
)
from analyzer.seat import SeatView
from parsers.model.events import MeldKind
from parsers.model.tiles import KINDS, RED_FIVES

_EARLY = 6  # discards: the first row of a river
_LATEST = 4  # discards that are described one by one
_AROUND = inward(*range(-4, 5))
_NEAR = inward(*range(-3, 4))
_CLOSE = inward(*range(-2, 3))
_FAR_END = inward(5, 6, 7, 8)
_DEPTH = np.append(DEPTH, 0)
_CLASSES = one_hot(np.array([0, 1, 2, 3, 3, 3])[DEPTH], 4).astype(np.float32)


About = Callable[[SeatView, int], tuple[float, ...]]
"""What else a family's players read in a seat, from its melds, its flowers and the rules."""


class Subject(NamedTuple):
    """A seat to read, and any view that shows it."""

    view: SeatView
    seat: int

    @property
    def river(self) -> list[Offer]:
        """Discards after a riichi were no choice, and say nothing about the hand."""
        shown = self.view.players[self.seat]
        if shown.riichi is None:
            return shown.river
        return [offer for offer in shown.river if offer.event <= shown.riichi.event]


class Readings(NamedTuple):
    hands: Features
    planes: Features  # each [reading, 34]
    summary: Features  # the part of `hands` that bears on the wait


def subjects_of(views: Sequence[SeatView]) -> tuple[list[Subject], Array]:
    """The different opponents in one game's views, and [view, opponent] which of them each is."""
    firsts, which = shared(
        (view.hand, seat, moment, shown.melds, len(shown.bonus), len(view.table.indicators))
        for view in views
        for seat in view.opponents
        for shown in [view.players[seat]]
        for moment in [shown.riichi.event if shown.riichi else -len(shown.river)]
    )
    places = (divmod(first, len(views[0].opponents)) for first in firsts)
    subjects = [Subject(views[row], views[row].opponents[at]) for row, at in places]
    return subjects, which.reshape(len(views), -1)


def read(subjects: Sequence[Subject], about: About) -> Readings:
    rivers = [subject.river for subject in subjects]
    shown = [view.players[seat] for view, seat in subjects]
    order = _Order(rivers)
    histories = _histories(subjects, rivers)
    planes = order.planes() | {
        "melded": count_rows([seat.melded for seat in shown]),
        "dora": count_rows([view.dora for view, _ in subjects]),
        "value": count_rows([view.value_kinds(seat) for view, seat in subjects]),
        "out": count_rows([history.out for history in histories]),
        "let go by": flags([history.let_go for history in histories]),
        "red cut": count_rows([[o.tile for o in r if o.tile in RED_FIVES] for r in rivers]),
    }
    summary = _summary(subjects, order, planes)
    summary["shown"] = np.array([about(*subject) for subject in subjects])
    conduct = {
        "latest discards": order.latest(planes["dora"]),
        "against riichi": np.array([history.conduct for history in histories]) / 3,
        "table": np.array([_standing(subject) for subject in subjects]),
        "from the hand, by class": planes["from hand"] @ _CLASSES / 3,
        "suit discards": np.sort(_by_suit(planes["cut"])) / 4,
        "dora cut": (planes["cut"] * planes["dora"]).sum(1) + planes["red cut"].sum(1),
        "value honours cut": (planes["from hand"] * planes["value"]).sum(1) / 2,
        "pairs cut": (planes["from hand"] > 1).sum(1),
    }
    return Readings(summary | conduct, planes, summary)


def tile_features(readings: Readings, rows: Array) -> Features:
    """[reading, 34, feature] for the chosen readings."""
    planes = _chosen(readings, rows)
    cut, melded = planes["cut"], planes["melded"]
    planes |= {"cut": np.minimum(cut, 1), "melded": np.minimum(melded, 2)}
    in_suit = [cut / 3, planes["from hand"] / 2, planes["early"], planes["lately"], melded / 3]
    in_suit += [planes["last from hand"], planes["red cut"]]
    return {
        **_windows(planes, _AROUND, "cut", "from hand", "early", "lately", "last from hand"),
        **_windows(planes, _NEAR, "melded", "dora", "let go by"),
        "value": planes["value"],
        "one out": planes["out"] == 1,
        "more out": planes["out"] >= 2,
        "in the suit": np.stack([plane @ SAME_SUIT for plane in in_suit], axis=-1),
        "melded in other suits": (melded * ~IS_HONOUR) @ (1 - SAME_SUIT) / 3,
        "melded at this number": _same_rank_elsewhere(melded),
        "number": np.broadcast_to(one_hot(DEPTH, 6), (len(rows), KINDS, 6)),
    }


def riichi_features(readings: Readings, rows: Array) -> Features:
    """The same in more detail, for a riichi: it is read once, and matters most."""
    planes = _chosen(readings, rows)
    planes |= {f"{name} elsewhere": _same_rank_elsewhere(planes[name]) for name in ("cut", "dora")}
    return tile_features(readings, rows) | {
        **_windows(planes, _AROUND, "second last from hand", "last", "late", "before orphans"),
        **_windows(planes, _NEAR, "third last from hand", "drawn lately", "out", "red cut"),
        **_windows(planes, _CLOSE, "cut elsewhere", "dora elsewhere"),
        "far end": padded(planes["from hand"])[:, _FAR_END],
    }


def _chosen(readings: Readings, rows: Array) -> Features:
    return {name: plane[rows].astype(np.float32) for name, plane in readings.planes.items()}


def _windows(planes: Features, kinds: Array, *names: str) -> Features:
    return {f"{name} nearby": padded(planes[name])[:, kinds] for name in names}


class _Order:
    """Rivers as [reading, place] arrays. Place 0 is the latest discard."""

    def __init__(self, rivers: Sequence[Sequence[Offer]]) -> None:
        self.turns = np.array([len(river) for river in rivers])
        self.used = np.arange(max(self.turns.max(), _LATEST)) < self.turns[:, None]
        offers = [offer for river in rivers for offer in reversed(river)]
        self.kinds = np.full(self.used.shape, NOWHERE)
        self.kinds[self.used] = [COLUMN[offer.tile] for offer in offers]
        self.from_hand = np.zeros(self.used.shape, bool)
        self.from_hand[self.used] = [not offer.drawn for offer in offers]
        self.changes = np.cumsum(self.from_hand, axis=1)  # of the hand, from this discard on

    def planes(self) -> Features:
        turn = self.turns[:, None] - np.arange(self.used.shape[1])
        orphans = self.from_hand & (_DEPTH[self.kinds] <= 1)
        return {
            "cut": self._plane(self.used),
            "from hand": self._plane(self.from_hand),
            "early": self._plane(np.clip(1 - (turn - 1) / _EARLY, 0, 1)),
            "lately": self._plane(self.from_hand * 0.6 ** (self.changes - 1.0)),
            "last from hand": self._plane(self.from_hand & (self.changes == 1)),
            "second last from hand": self._plane(self.from_hand & (self.changes == 2)),
            "third last from hand": self._plane(self.from_hand & (self.changes == 3)),
            "last": self._plane(self.used & (turn == self.turns[:, None])),
            "late": self._plane(self.used * turn / 9),
            "drawn lately": self._plane((self.used & ~self.from_hand) * 0.5**self.changes),
            "before orphans": self._plane(self.used * (orphans.cumsum(1) - orphans).clip(max=3)),
        }

    def latest(self, dora: Array) -> Array:
        """The last discards, and the last two from the hand: each tile's class and source."""
        kinds, used = self.kinds[:, :_LATEST], self.used[:, :_LATEST, None]
        classes = padded(_CLASSES.T).T
        parts = [classes[kinds], self.from_hand[:, :_LATEST, None] & used]
        parts.append(np.take_along_axis(padded(dora), kinds, axis=1)[..., None])
        last, before = (self._from_hand(back) for back in (1, 2))
        joined = (last // 9 == before // 9) & (_DEPTH[last] > 0)
        gap = one_hot(abs(last - before), 4) & joined[:, None]
        each = np.concatenate(parts, axis=-1).reshape(len(kinds), -1)
        return np.hstack([each, classes[last], classes[before], gap])

    def _from_hand(self, back: int) -> Array:
        found = self.from_hand & (self.changes == back)
        return np.where(found.any(1), (self.kinds * found).sum(1), NOWHERE)

    def _plane(self, amounts: Array) -> Array:
        width = NOWHERE + 1
        cells = np.arange(len(self.kinds))[:, None] * width + self.kinds
        sums = np.bincount(cells.ravel(), amounts.ravel(), len(self.kinds) * width)
        return sums.reshape(-1, width)[:, :KINDS]


class _History(NamedTuple):
    out: list[int]  # the tiles that anybody had discarded
    let_go: int  # the kinds that others discarded since the seat's hand last changed
    conduct: tuple[int, ...]


def _histories(subjects: Sequence[Subject], rivers: Sequence[Sequence[Offer]]) -> list[_History]:
    """Each as of its last free discard. A seat's hand is gone through once, in its latest view."""
    by_age = sorted(subjects, key=lambda subject: len(subject.view.table.offers))
    latest = {(view.hand, seat): view for view, seat in by_age}
    found = {key: [*_after_each_discard(view, key[1])] for key, view in latest.items()}
    pairs = zip(subjects, rivers, strict=True)
    return [found[view.hand, seat][len(river)] for (view, seat), river in pairs]


def _after_each_discard(view: SeatView, own: int) -> Iterator[_History]:
    """Of that seat, and first before any."""
    yield _History([], 0, (0,) * 5)
    out, rivers = [], [0] * len(view.players)
    threats: dict[int, int] = {}  # what is safe against each other riichi
    let_go = pushed = folded = last_pushed = last_folded = 0
    for offer in view.table.offers:
        if offer.act is not DISCARD:
            continue
        bit = 1 << COLUMN[offer.tile]
        out.append(offer.tile)
        rivers[offer.seat] |= bit
        if offer.seat != own:
            let_go |= bit
            if offer.riichi:
                threats[offer.seat] = rivers[offer.seat]
        else:
            let_go *= offer.drawn
            if threats:
                safe = all(kinds & bit for kinds in threats.values())
                last_pushed = 0 if safe else min(int(_DEPTH[COLUMN[offer.tile]]), 3)
                last_folded = 3 * (safe and not offer.drawn)
                pushed, folded = pushed + last_pushed, folded + last_folded
            conduct = 3 * len(threats), min(pushed, 12), min(folded, 12), last_pushed, last_folded
            yield _History(out[:], let_go, conduct)
        for seat in threats:
            threats[seat] |= bit


def _summary(subjects: Sequence[Subject], order: _Order, planes: Features) -> Features:
    melded, cut = planes["melded"], planes["cut"]
    shown = [view.players[seat] for view, seat in subjects]
    return {
        "three players": np.array([len(view.players) == 3 for view, _ in subjects]),
        "riichi": np.array([bool(seat.riichi) for seat in shown])
        & subjects[0].view.rules.has_riichi,
        "turn": np.minimum(order.turns, 20) / 9,
        "calls": one_hot(np.array([len(seat.melds) for seat in shown]), 5),
        "chii": np.array([sum(m.kind is MeldKind.CHOW for m in seat.melds) for seat in shown]),
        "value triplet": ((melded >= 3) * planes["value"]).sum(1),
        "orphans melded": melded @ IS_ORPHAN > 0,
        "suits melded": (_by_suit(melded) > 0).sum(1),
        "dora melded": (melded * planes["dora"]).sum(1) / 2,
        "discards by class": cut @ _CLASSES / 4,
        "early discards by class": planes["early"] @ _CLASSES,
        "late from the hand, by class": planes["lately"] @ _CLASSES,
        "fewest of a suit": _by_suit(cut).min(1) / 2,
        "changes": order.changes[:, -1] / 6,
        "turns unchanged": np.minimum((order.used & (order.changes == 0)).sum(1), 6) / 3,
        "last was drawn": ~order.from_hand[:, 0],
    }


def _standing(subject: Subject) -> tuple[float, ...]:
    view, seat = subject
    shown, start = view.players[seat], view.start
    # A call leaves no event in a meld, but the discard that it took has one.
    taken = [o.event for o in view.table.offers if o.taken_by == seat] if shown.is_open else []
    since = [offer for offer in shown.river if taken and offer.event > taken[-1]]
    lead = start.scores[seat] - max(start.scores[:seat] + start.scores[seat + 1 :])
    return (
        start.dealer == seat,
        min(start.deal_number / len(view.players), 2),
        max(-3, min(lead / view.family.usual_win / 3.75, 3)),
        len(shown.bonus) / 2,
        len(since) / 5,
        sum(not offer.drawn for offer in since) / 3,
        len(since) == 1,
    )


def _by_suit(plane: Array) -> Array:
    sums: Array = plane @ IN_SUIT[:, :3]
    return sums


def _same_rank_elsewhere(melded: Array) -> Array:
    """Melds of the same numbers in other suits hint at three colours."""
    suits = np.minimum(melded[:, :27], 1).reshape(-1, 3, 9)
    elsewhere = (suits.sum(1, keepdims=True) - suits).reshape(-1, 27)
    return np.pad(elsewhere, ((0, 0), (0, KINDS - 27)))
