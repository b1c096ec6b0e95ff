"""The kinds of winning hand that a player can still make, and that would reach the minimum fan."""

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from typing import NamedTuple

from analyzer.engine.prose import say
from analyzer.hands.shanten import ALL_KINDS, ORPHAN_MASK, kinds_of, mask_of
from analyzer.hands.tables import MOST_SETS, SUIT_SIZE
from analyzer.hong_kong.patterns import NAMES as PATTERN_NAMES
from analyzer.hong_kong.patterns import flower_patterns, honour_patterns, tile_patterns
from analyzer.hong_kong.payments import win_payments
from analyzer.hong_kong.scoring import add_up
from analyzer.review.hong_kong.distance import HONOUR_MASK, OUT_OF_REACH, Build, Form, Stock, gap
from analyzer.review.turns import RON_PER_TSUMO
from analyzer.seat import SeatView
from parsers.messages import listed, lowered, msg
from parsers.model.events import Meld, MeldKind
from parsers.model.rules import HongKongRules
from parsers.model.tiles import DRAGONS, EAST, KIND, MAN, PIN, SOU, Kind, Tiles

STEP = 4.0
"""Each further tile that a hand lacks divides its promise by this."""
WITHIN = 4.0
"""A target is worth a thought if the best one promises at most so many times more."""
MOST_AIMS = 6
_WITHOUT_CLAIMS = 0.5  # seven pairs and thirteen orphans cannot take a discard on the way

_SUITS = {
    (1 << SUIT_SIZE) - 1 << first: name
    for first, name in ((MAN, msg("characters")), (PIN, msg("dots")), (SOU, msg("bamboo")))
}
_FLUSHES = (*(suit | HONOUR_MASK for suit in _SUITS), *_SUITS)
_FORMS = (
    *(
        Form(shape, kinds)
        for shape in (Build.ANY, Build.PUNGS, Build.PAIRS, Build.CHOWS)
        for kinds in (ALL_KINDS, *_FLUSHES)
    ),
    *(Form(Build.PUNGS, kinds) for kinds in (HONOUR_MASK, ORPHAN_MASK, ORPHAN_MASK ^ HONOUR_MASK)),
    Form(Build.ORPHANS, ORPHAN_MASK),
)


class Target(NamedTuple):
    """`worth` is its average payment, allowing for a hand that only a self-draw can win."""

    form: Form
    fan: int  # on a discard if that is enough to win, or else self-drawn
    worth: float  # 0 if it cannot reach the minimum
    claimable: bool
    narrower: list["Target"]  # the same with one more honour fixed; filled in on demand

    def describe(self) -> str:
        """Empty for any complete hand."""
        shape, kinds, pungs, pair = self.form
        parts: list[str] = [] if shape is Build.ANY else [lowered(PATTERN_NAMES[shape.value])]
        if suit := _SUITS.get(kinds & ~HONOUR_MASK):
            parts.append(
                msg("a half flush in {suit}", suit=suit)
                if kinds & HONOUR_MASK
                else msg("a full flush in {suit}", suit=suit)
            )
        if pair is not None:
            parts.append(msg("small three dragons"))
        elif pungs:
            parts.append(
                msg("pungs of {pungs}", pungs=listed(map(say, pungs)))
                if pungs[1:]
                else msg("a pung of {pungs}", pungs=listed(map(say, pungs)))
            )
        if not parts:
            return "" if self.claimable else msg("a self-drawn win")
        hand = reduce(lambda hand, more: msg("{hand} with {more}", hand=hand, more=more), parts)
        return (
            msg("{hand} ({fan} fan)", hand=hand, fan=self.fan)
            if self.claimable
            else msg("{hand} ({fan} fan, self-drawn)", hand=hand, fan=self.fan)
        )


class Near(NamedTuple):
    """A target with the tiles that the hand lacks of it."""

    target: Target
    lacking: int
    useful: int

    @property
    def promise(self) -> float:
        return self.target.worth / STEP**self.lacking


class Targets:
    """All that depends only on the rules, the winds, the flowers and the melds."""

    def __init__(
        self, rules: HongKongRules, winds: tuple[int, int], bonus: Tiles, melds: tuple[Meld, ...]
    ) -> None:
        self.rules, self.winds, self.melds = rules, winds, melds
        self.sets = MOST_SETS - len(melds)
        self.pungs = {KIND[meld.tiles[0]] for meld in melds if meld.kind is not MeldKind.CHOW}
        self.patterns = flower_patterns(bonus, winds[0], rules)
        kongs = not rules.kong_breaks_concealed_hand
        if all(kongs and meld.kind is MeldKind.CONCEALED_KONG for meld in melds):
            self.patterns.append("concealed_hand")
        self.honours = sorted({*DRAGONS, *(EAST + wind for wind in winds)} - self.pungs)
        self.broad = [self._target(form) for form in map(self._fitted, _FORMS) if form]

    def search(self, held: Stock, unseen: Stock) -> tuple[list[Near], list[Near]]:
        """The targets at most one tile further than the nearest, and those worth a thought."""
        found: list[tuple[Near, bool]] = []
        nearest, best = OUT_OF_REACH - 2, 0.0
        size = 3 * self.sets + 2
        # Each entry: a target, a least distance, and whether a broader one already qualifies.
        level = [(target, size - held.among(target.form.kinds), False) for target in self.broad]
        while level:
            measured = []
            for target, at_least, covered in level:
                needed = not covered and at_least <= nearest + 1
                if not needed and target.worth * WITHIN < best * STEP**at_least:
                    continue
                lacking, useful = gap(target.form, held, unseen, self.sets)
                measured.append((target, lacking, covered or bool(target.worth)))
                if target.worth and lacking < OUT_OF_REACH:
                    found.append((Near(target, lacking, useful), covered))
                    nearest, best = min(nearest, lacking), max(best, target.worth / STEP**lacking)
            level = [
                entry
                for target, lacking, covered in measured
                if lacking <= nearest + 1
                for entry in self._narrowed(target, held, lacking, covered)
            ]
        close = [near for near, covered in found if not covered and near.lacking <= nearest + 1]
        aims = [near for near, _ in found if near.promise * WITHIN >= best]
        return close, sorted(aims, key=lambda near: -near.promise)[:MOST_AIMS]

    def _narrowed(
        self, target: Target, held: Stock, lacking: int, covered: bool
    ) -> Iterator[tuple[Target, int, bool]]:
        if not target.narrower:
            target.narrower.extend(map(self._target, self._narrower_forms(target.form)))
        for narrow in target.narrower:
            pungs = narrow.form.pungs
            # Once a hand qualifies, nobody plans on an honour that they do not hold.
            if not covered or not pungs or held.counts[pungs[-1]]:
                missing = 3 * len(pungs) - sum(map(held.counts.__getitem__, pungs))
                yield narrow, max(lacking, missing), covered

    def _narrower_forms(self, form: Form) -> Iterator[Form]:
        shape, kinds, pungs, pair = form
        if shape not in (Build.ANY, Build.PUNGS) or not kinds & HONOUR_MASK or pair is not None:
            return
        if len(pungs) < self.sets:
            later = (kind for kind in self.honours if not pungs or kind > pungs[-1])
            yield from (form._replace(pungs=(*pungs, kind)) for kind in later)
        if len(third := set(DRAGONS) - self.pungs - set(pungs)) == 1:
            yield form._replace(pair=third.pop())

    def _fitted(self, form: Form) -> Form | None:
        """The form as the rules have it, unless they or the melds rule it out."""
        shape, melds = form.shape, self.melds
        if mask_of(tile for meld in melds for tile in meld.tiles) & ~form.kinds:
            return None
        if shape in (Build.PAIRS, Build.ORPHANS):
            return None if melds or getattr(self.rules.fan, shape.value) == "off" else form
        if shape is Build.CHOWS:
            barred = 0 if self.rules.all_chows_any_pair else HONOUR_MASK
            same_as_full_flush = form.kinds & barred and form.kinds != ALL_KINDS
            fits = not self.pungs and not same_as_full_flush
            return form._replace(kinds=form.kinds & ~barred) if fits else None
        return None if shape is Build.PUNGS and len(self.pungs) < len(melds) else form

    def _target(self, form: Form) -> Target:
        patterns = [*self.patterns, form.shape.value]
        if form.shape is not Build.ORPHANS:
            patterns += _patterns_of(form.kinds)
        pungs: set[Kind] = {*self.pungs, *form.pungs}
        patterns += honour_patterns(pungs, form.pair, *self.winds)
        fan, worth, claimable = _appraise(tuple(patterns), self.rules)
        if form.shape in (Build.PAIRS, Build.ORPHANS):
            worth *= _WITHOUT_CLAIMS
        return Target(form, fan, worth, claimable, [])


@cache
def _patterns_of(kinds: int) -> tuple[str, ...]:
    return tuple(tile_patterns(set(kinds_of(kinds))))


@lru_cache(maxsize=4096)
def _appraise(patterns: tuple[str, ...], rules: HongKongRules) -> tuple[int, float, bool]:
    claimed, drawn = add_up([*patterns], rules), add_up([*patterns, "self_draw"], rules)
    ron = win_payments(claimed.unit, rules, 0, 1)[0] if claimed.legal else 0
    tsumo = win_payments(drawn.unit, rules, 0, 0)[0] if drawn.legal else 0
    worth = max((RON_PER_TSUMO * ron + tsumo) / (RON_PER_TSUMO + 1), drawn.legal)
    return claimed.han if claimed.legal else drawn.han, worth, claimed.legal


_targets = lru_cache(maxsize=256)(Targets)


def targets_for(view: SeatView) -> Targets:
    winds = view.start.seat_wind(view.seat), view.start.wind % 4
    return _targets(view.rules, winds, view.own.bonus, view.own.melds)
