"""One unfinished hand: how near it is, what it waits on, and what the coach would do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.furiten import FuritenKind
from analyzer.engine.prose import say, say_all
from analyzer.hands.shanten import kinds_of
from analyzer.hands.shapes import completed_by, count_kinds, groupings
from analyzer.learn.teaching import laid_in
from analyzer.learn.typed import Typed, seen
from analyzer.review.coach.advice import Advice
from analyzer.review.coach.discard_notes import SAFER
from analyzer.review.coach.phrases import distance, threat, wait_of, with_reason
from analyzer.review.coach.wording import percent
from analyzer.review.reporting import Report, option_report, wait_report
from analyzer.review.results import Decision, Option
from analyzer.review.reviewing import coach_for
from analyzer.review.situations import THREAT
from analyzer.review.turns import Turn
from analyzer.seat import SeatView, Wait
from parsers.messages import capitalised, msg, msg_n
from parsers.model.events import Discard
from parsers.model.tiles import NAMES, Kind, Tile, Tiles, format_tiles


class Split(NamedTuple):
    """A wait, and the sets that it makes. The last of them ends with it."""

    wait: Wait
    sets: list[Tiles]


class Left(NamedTuple):
    """Thirteen tiles: the hand as it is, or after a discard."""

    shanten: int
    useful: dict[Kind, int]  # with the copies unseen
    waits: list[Split]
    furiten: str  # why, or empty


class Study(NamedTuple):
    view: SeatView
    assumed: list[str]
    advice: list[str]
    hand: Left | None = None  # of thirteen tiles
    options: Sequence[tuple[Option, Left]] = ()  # of fourteen, the best first

    @property
    def shanten(self) -> int:
        if self.hand:
            return self.hand.shanten
        return -1 if is_complete(self.view) else min(left.shanten for _, left in self.options)

    def as_dict(self) -> Report:
        """What `paifu score --json` prints without `--win`."""
        found: Report = {"shanten": self.shanten}
        if hand := self.hand:
            found["waits"] = [
                wait_report(wait) | {"sets": [*map(format_tiles, sets)]}
                for wait, sets in hand.waits
            ]
            found["furiten"] = bool(hand.furiten)
            found["accepted"] = {NAMES[kind]: copies for kind, copies in hand.useful.items()}
        else:
            found["options"] = [option_report(option) for option, _ in self.options]
        return found | {
            "advice": self.advice,
            "assumed": self.assumed,
            "rules": self.view.rules.preset,
        }


def study(typed: Typed, family: Family) -> Study:
    view, assumed = seen(typed, family)
    if not view.has_extra_tile:
        hand = as_it_is(view)
        return Study(view, assumed, [*_about_waits(view, hand)], hand)
    (decision,), advice = advised([view])
    options = [(option, left_by(view, option)) for option in decision.options]
    first, left = options[0]
    declares = float(advice.declares[advice.candidate(0, first.tile)])
    said = [*_about_discard(view, decision, declares), *_about_waits(view, left)]
    return Study(view, assumed, [*said, *_push_or_fold(view, decision)], options=options)


def advised(views: Sequence[SeatView]) -> tuple[list[Decision], Advice]:
    """Of moments at which nothing has been played yet."""
    advice = Advice(views, [], coach_for(views[0].rules).school)
    return advice.decisions(
        [Turn(view, Discard(view.seat, -1), (), None) for view in views]
    ), advice


def is_complete(view: SeatView) -> bool:
    return view.has_extra_tile and bool(groupings(view.counts or (), view.family.shapes))


def as_it_is(view: SeatView) -> Left:
    counts = np.array([view.counts], np.int8)
    found, _ = coach_for(view.rules).school.measure([view], counts)
    useful = [kind for kind in kinds_of(int(found.accepted[0])) if view.family.supply[kind]]
    waits, shanten = view.ready().waits, int(found.shanten[0])
    if wins := [wait.tile for wait in waits if wait.tsumo is not None]:
        shanten, useful = 0, useful if view.rules.has_riichi else wins
    return Left(shanten, {kind: view.unseen[kind] for kind in useful}, *_waiting(view, None))


def left_by(view: SeatView, option: Option) -> Left:
    useful = {kind.tile: kind.unseen for kind in option.accepted}
    return Left(option.shanten, useful, *_waiting(view, option.tile))


def _waiting(view: SeatView, discard: Tile | None) -> tuple[list[Split], str]:
    held, ready = view.without(discard), view.ready(discard)
    waits = ready.waits
    if discard is None and view.rules.has_riichi and not (view.own.riichi or view.own.is_open):
        declared = view.ready(declare=True).waits
        waits = tuple(replace(w, riichi_ron=d.ron) for w, d in zip(waits, declared, strict=True))
    if ready.furiten:
        waits = tuple(replace(wait, ron=None, riichi_ron=None) for wait in waits)
    splits = [Split(wait, split_for(held, wait.tile, view.family)) for wait in waits]
    return splits, why_furiten(view, discard)


def split_for(held: Tiles, wait: Kind, family: Family) -> list[Tiles]:
    groups = groupings(count_kinds((*held, wait)), family.shapes)[0]
    return laid_in(completed_by(groups, wait), held, wait)


def why_furiten(view: SeatView, discard: Tile | None = None) -> str:
    ready = view.ready(discard)
    if not view.rules.has_furiten or not (state := next(iter(ready.furiten.values()), None)):
        return ""
    given = {
        "tile": say(state.cause.tile),
        "waits": say_all((w.tile for w in ready.waits), either=True),
    }
    if state.kind is FuritenKind.OWN_DISCARD:
        return msg(
            "Furiten: {tile} is among your own discards, so you may not ron on {waits}. You may "
            "still win by tsumo, or change your wait.",
            **given,
        )
    return msg(
        "Furiten: you let {tile} go by, so you may not ron on {waits}. You may still win by tsumo.",
        **given,
    )


def _about_waits(view: SeatView, left: Left) -> Iterator[str]:
    waits = [split.wait for split in left.waits]
    if left.furiten:
        yield left.furiten
    if waits and not any(wait.unseen for wait in waits):
        yield msg("You can see every copy of every wait, so it cannot win as it is.")
    elif waits and all(wait.tsumo is None for wait in waits):
        yield (
            msg("The shape is ready, but it has no yaku, so it cannot win as it is.")
            if view.rules.has_riichi
            else msg(
                "The shape is ready, but below the minimum of {fan} fan.", fan=view.family.minimum
            )
        )
    elif waits and not left.furiten and all(wait.ron is None for wait in waits):
        yield (
            msg("Without riichi it has no yaku, and can only win by tsumo.")
            if view.rules.has_riichi and not view.own.is_open
            else msg("It can only win if you draw the tile yourself.")
        )


def _about_discard(view: SeatView, decision: Decision, declares: float) -> Iterator[str]:
    first, *others = decision.options
    if is_complete(view):
        yield msg("These tiles are complete. This is for playing on without the win.")
    if view.own.riichi:
        yield msg("In riichi you must let {tile} go.", tile=say(first.tile))
        return
    if first.shanten == 0 and first.waits:
        yield msg("Cut {tile}, and wait on {wait}.", tile=say(first.tile), wait=wait_of(first))
    else:
        yield msg_n(
            "Cut {tile}. That leaves you {distance}, with {n:,} useful tile.",
            "Cut {tile}. That leaves you {distance}, with {n:,} useful tiles.",
            first.acceptance,
            tile=say(first.tile),
            distance=distance(view, first.shanten),
        )
    if good := [option.tile for option in others if option.good]:
        yield msg("Cutting {tiles} is about as good.", tiles=say_all(good, either=True))
    if first.tile in view.riichi_tiles:
        yield (
            msg("Declare riichi: {share:.0%} of strong players would.", share=declares)
            if first.riichi
            else msg("Stay silent: {share:.0%} of strong players would.", share=1 - declares)
        )


def _push_or_fold(view: SeatView, decision: Decision) -> Iterator[str]:
    first, options = decision.options[0], decision.options
    seat = max(view.opponents, key=lambda other: decision.tenpai[other] or 0)
    if (tenpai := decision.tenpai[seat] or 0) < THREAT or len(options) == 1:
        return
    safest = min(options, key=lambda option: option.risk)
    fastest = min(options, key=lambda option: (option.shanten, -option.acceptance, option.risk))

    def danger(option: Option) -> str:
        chance = option.danger[seat]
        return percent(chance) if chance else msg("no risk")

    given = {"rival": threat(view, seat, tenpai), "tile": with_reason(first, seat)}
    if first.risk >= safest.risk + SAFER and first.shanten == fastest.shanten:
        yield msg(
            "Push against {rival}: the hand is worth the {risk} of {tile}. The safest is {safe}, "
            "at {less}.",
            risk=danger(first),
            safe=with_reason(safest, seat),
            less=danger(safest),
            **given,
        )
    elif first.shanten > fastest.shanten:
        yield msg(
            "Fold against {rival}: going on with {fast} risks {risk}, and {tile} {less}.",
            fast=with_reason(fastest, seat),
            risk=danger(fastest),
            less=danger(first),
            **given,
        )
    else:
        said = msg("{tile} is about as safe as any against {rival}, and keeps the hand.", **given)
        yield capitalised(said)
