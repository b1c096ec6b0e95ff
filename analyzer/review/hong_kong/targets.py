"""The kinds of winning hand that a player can still make, and that would reach the minimum fan."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import combinations
from typing import NamedTuple, cast

import numpy as np

from analyzer.engine.family import Family
from analyzer.engine.prose import say
from analyzer.hands.shanten import ALL_KINDS, ORPHAN_MASK, kinds_of, mask_of
from analyzer.hands.tables import MOST_SETS, SUIT_SIZE
from analyzer.hong_kong.patterns import NAMES as PATTERN_NAMES
from analyzer.hong_kong.patterns import flower_patterns, honour_patterns, tile_patterns
from analyzer.hong_kong.scoring import add_up
from analyzer.review.coach.grid import Array, shared
from analyzer.review.hong_kong.distance import HONOUR_MASK, Build, Form
from analyzer.seat import SeatView
from parsers.messages import listed, lowered, msg
from parsers.model.events import Meld, MeldKind
from parsers.model.rules import HongKongRules
from parsers.model.tiles import DRAGONS, EAST, MAN, PIN, SOU, Tiles

SUITS = {
    (1 << SUIT_SIZE) - 1 << first: name
    for first, name in ((MAN, msg("characters")), (PIN, msg("dots")), (SOU, msg("bamboo")))
}
_DRAGONS = mask_of(DRAGONS)
_KINDS = (ALL_KINDS, *(suit | HONOUR_MASK for suit in SUITS), *SUITS)
_ORPHANS = (HONOUR_MASK, ORPHAN_MASK, ORPHAN_MASK ^ HONOUR_MASK)
_FORMS = (
    *(Form(shape, kinds) for shape in [*Build][:-1] for kinds in _KINDS),
    *(Form(Build.ALL_PUNGS, kinds) for kinds in _ORPHANS),
    Form(Build.THIRTEEN_ORPHANS, ORPHAN_MASK),
)


class Target(NamedTuple):
    """A `Form` with its value. An array of targets has a row for each field."""

    shape: Build
    kinds: int
    pungs: int
    pair: int
    fan: int  # on a discard if that is enough to win, or else self-drawn
    ron: int  # the points; 0 if only a self-draw reaches the minimum
    tsumo: int

    def describe(self) -> str:
        """Empty for any complete hand."""
        shape, kinds, pungs = Build(self.shape), self.kinds, kinds_of(self.pungs)
        parts: list[str] = [lowered(PATTERN_NAMES[shape.name.lower()])] if shape else []
        if suit := SUITS.get(kinds & ~HONOUR_MASK):
            parts.append(
                msg("a half flush in {suit}", suit=suit)
                if kinds & HONOUR_MASK
                else msg("a full flush in {suit}", suit=suit)
            )
        if self.pair:
            parts.append(msg("small three dragons"))
        elif pungs:
            parts.append(
                msg("pungs of {pungs}", pungs=listed(map(say, pungs)))
                if pungs[1:]
                else msg("a pung of {pungs}", pungs=listed(map(say, pungs)))
            )
        if not parts:
            return "" if self.ron else msg("a self-drawn win")
        hand = reduce(lambda hand, more: msg("{hand} with {more}", hand=hand, more=more), parts)
        return (
            msg("{hand} ({fan} fan)", hand=hand, fan=self.fan)
            if self.ron
            else msg("{hand} ({fan} fan, self-drawn)", hand=hand, fan=self.fan)
        )


@dataclass(frozen=True, eq=False)
class Shown:
    """All that a seat's targets depend on, but for its concealed tiles. Equal ones are shared."""

    family: Family
    winds: tuple[int, int]
    patterns: tuple[str, ...]  # from its flowers, and for being concealed
    forms: tuple[Form, ...]  # those that its melds allow
    sets: int  # still to make
    pungs: int  # of honours, melded

    def worth(self, form: Form) -> tuple[int, int, int]:
        """As a `Target` has it."""
        own = _patterns_of(form.shape, form.kinds, self.pungs | form.pungs, form.pair, self.winds)
        return _appraise(self.patterns + own, self.family)

    @cached_property
    def targets(self) -> Array:
        """If there is none, one that is worth nothing."""
        forms, patterns, which = _aims(self.forms, self.sets, self.pungs, self.winds)
        worths = np.array([_appraise(self.patterns + own, self.family) for own in patterns])
        found = np.hstack([forms, worths[which]])
        paid = found[found[:, -1] > 0]
        return paid.T if len(paid) else np.zeros((len(Target._fields), 1), np.int64)


_one_shown = lru_cache(maxsize=1024)(Shown)


def shown_by(view: SeatView, seat: int) -> Shown:
    winds, player = (view.start.seat_wind(seat), view.start.wind % 4), view.players[seat]
    return _shown(view.family, winds, player.bonus, player.melds)


@lru_cache(maxsize=1024)
def _shown(family: Family, winds: tuple[int, int], bonus: Tiles, melds: tuple[Meld, ...]) -> Shown:
    rules = cast(HongKongRules, family.rules)
    patterns = flower_patterns(bonus, winds[0], rules)
    kongs = not rules.kong_breaks_concealed_hand
    if all(kongs and meld.kind is MeldKind.CONCEALED_KONG for meld in melds):
        patterns.append("concealed_hand")
    melded = mask_of(tile for meld in melds for tile in meld.tiles)
    chows = sum(meld.kind is MeldKind.CHOW for meld in melds)
    allowed = (
        True,
        chows == len(melds),
        not chows,
        not melds and family.shapes.seven_pairs,
        not melds and family.shapes.thirteen_orphans,
    )
    forms = [form for form in _FORMS if allowed[form.shape] and not melded & ~form.kinds]
    if not rules.all_chows_any_pair:
        plain = (
            f._replace(kinds=f.kinds & ~HONOUR_MASK) for f in forms if f.shape is Build.ALL_CHOWS
        )
        forms = [*dict.fromkeys(plain), *(f for f in forms if f.shape is not Build.ALL_CHOWS)]
    sets = max(MOST_SETS - len(melds), 0)
    return _one_shown(
        family, winds, tuple(sorted(patterns)), tuple(forms), sets, melded & HONOUR_MASK
    )


@lru_cache(maxsize=2048)
def _aims(
    forms: tuple[Form, ...], sets: int, melded: int, winds: tuple[int, int]
) -> tuple[Array, list[tuple[str, ...]], Array]:
    """The forms, each with any pungs that score; their different patterns; and which each has."""
    values = _DRAGONS | mask_of(EAST + wind for wind in winds)
    honours = [1 << kind for kind in kinds_of(values & ~melded)]
    pungs = (sum(some) for n in range(sets + 1) for some in combinations(honours, n))
    found = [form for each in pungs for form in _narrowed(forms, melded, each)]
    patterns = [_patterns_of(f.shape, f.kinds, melded | f.pungs, f.pair, winds) for f in found]
    firsts, which = shared(patterns)
    return np.array(found), [patterns[at] for at in firsts], which


def _narrowed(forms: tuple[Form, ...], melded: int, pungs: int) -> Iterator[Form]:
    third = _DRAGONS & ~(melded | pungs)
    for form in forms:
        takes_honours = form.shape in (Build.ANY, Build.ALL_PUNGS) and form.kinds & HONOUR_MASK
        if takes_honours or not pungs:
            yield Form(form.shape, form.kinds, pungs)
        if takes_honours and third.bit_count() == 1:
            yield Form(form.shape, form.kinds, pungs, third)


@lru_cache(maxsize=1 << 15)
def _patterns_of(
    shape: Build, kinds: int, pungs: int, pair: int, winds: tuple[int, int]
) -> tuple[str, ...]:
    tiles = () if shape is Build.THIRTEEN_ORPHANS else tile_patterns(set(kinds_of(kinds)))
    honours = honour_patterns(set(kinds_of(pungs)), next(iter(kinds_of(pair)), None), *winds)
    return shape.name.lower(), *tiles, *honours


@lru_cache(maxsize=8192)
def _appraise(patterns: tuple[str, ...], family: Family) -> tuple[int, int, int]:
    rules = cast(HongKongRules, family.rules)
    claimed, drawn = add_up(patterns, rules), add_up((*patterns, "self_draw"), rules)
    # A table may pay nothing for the smallest win, which is a win all the same.
    ron = claimed.legal and max(family.points(claimed, False, False), 1)
    tsumo = drawn.legal and max(family.points(drawn, False, True), 1)
    return claimed.han if claimed.legal else drawn.han, ron, tsumo
