"""The point of a better discard in riichi: its useful tiles, dora, yaku or shape."""

from collections.abc import Iterator
from typing import cast

from analyzer.engine.prose import say, say_all
from analyzer.review.coach import discard_notes
from analyzer.review.coach.choice import Choice
from analyzer.review.coach.comparing import points
from analyzer.review.coach.discard_notes import SAFER, Case, Point
from analyzer.review.coach.grid import DEPTH
from analyzer.review.coach.phrases import distance, wait_of
from analyzer.review.results import Note, Option, Reason
from analyzer.review.riichi import aims
from analyzer.seat import SeatView
from parsers.messages import listed, msg, msg_n
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HONOURS, KIND, ORPHANS

_MIDDLE = 3  # from a suit's end
_NAGASHI_DISCARDS = 8
_KINDS_NAMED = 5


def judge(choice: Choice) -> Note | None:
    if _tries_for_nagashi(choice.view, choice.played):
        return None
    return discard_notes.judge(choice, _case_for)


def _case_for(choice: Choice, better: Option) -> Case:
    aim = _aim_kept(choice, choice.played, better)
    return Case(
        [*_speed(choice, better), *_value(choice, better)],
        _finer(choice, better),
        discard_notes.purpose(choice, better, aim),
        bool(aim),
    )


def _aim_kept(choice: Choice, option: Option, other: Option, further: int = 0) -> str | None:
    """A yaku in reach, or so many tiles further, that the first stays nearer to."""
    own, others = (choice.advice.described.aims[choice.at(each)] for each in (option, other))
    return aims.first_in_reach(own - further, own < others)


def _tries_for_nagashi(view: SeatView, played: Option) -> bool:
    river = view.own.river
    return (
        cast(RiichiRules, view.rules).nagashi_mangan
        and len(river) >= _NAGASHI_DISCARDS
        and played.tile in ORPHANS
        and all(offer.tile in ORPHANS and offer.taken_by is None for offer in river)
    )


def _speed(choice: Choice, better: Option) -> Iterator[Point]:
    played = choice.played
    tiles = {"better": say(better.tile), "worse": say(played.tile)}
    if (better.shanten, -better.acceptance) >= (played.shanten, -played.acceptance):
        return
    if better.shanten == played.shanten == 0:
        waits = {"wait": wait_of(better), "other": wait_of(played)}
        said = msg("Cutting {better} waits on {wait}; {worse} on {other}.", **tiles, **waits)
    elif better.shanten == 0:
        said = msg(
            "Cutting {better} is tenpai on {wait}; {worse} leaves you one away.",
            wait=wait_of(better),
            **tiles,
        )
    elif better.shanten < played.shanten:
        said = msg_n(
            "Cutting {better} keeps you {near} with {n:,} useful tile; {worse} sets you back.",
            "Cutting {better} keeps you {near} with {n:,} useful tiles; {worse} sets you back.",
            better.acceptance,
            near=distance(choice.view, better.shanten),
            **tiles,
        )
    else:
        said = msg_n(
            "Cutting {better} keeps {n:,} useful tile, {worse} keeps {fewer}: you lose {lost}.",
            "Cutting {better} keeps {n:,} useful tiles, {worse} keeps {fewer}: you lose {lost}.",
            better.acceptance,
            fewer=played.acceptance,
            lost=_lost(played, better),
            **tiles,
        )
    yield Point(Reason.SPEED, said)


def _lost(played: Option, better: Option) -> str:
    ours, theirs = ({a.tile for a in option.accepted if a.unseen} for option in (played, better))
    kinds = sorted(theirs - ours)
    if len(kinds) <= _KINDS_NAMED + 1:
        return say_all(kinds)
    others = msg("{count} other kinds", count=len(kinds) - _KINDS_NAMED)
    return listed([*map(say, kinds[:_KINDS_NAMED]), others])


def _value(choice: Choice, better: Option) -> Iterator[Point]:
    view, played = choice.view, choice.played
    tiles = {"better": say(better.tile), "worse": say(played.tile)}
    aim = _aim_kept(choice, better, played)
    is_dora = view.dora_in([played.tile]) > view.dora_in([better.tile])
    if better.shanten == played.shanten == 0 and 0 < points(played) < 0.9 * points(better):
        said = msg(
            "Cutting {better} waits on {wait} for about {points:,.0f}; {worse} on {other} for "
            "{fewer:,.0f}.",
            wait=wait_of(better),
            points=round(points(better), -2),
            other=wait_of(played),
            fewer=round(points(played), -2),
            **tiles,
        )
    elif is_dora and KIND[played.tile] == KIND[better.tile]:
        said = msg("Cutting {worse} gives up a dora for nothing: you held {better}.", **tiles)
    elif is_dora and aim:
        said = msg(
            "Cutting {worse} gives up a dora and a step toward {aim}; {better} keeps both.",
            aim=aim,
            **tiles,
        )
    elif is_dora:
        said = msg("Cutting {worse} gives up a dora; cutting {better} keeps it.", **tiles)
    elif aim:
        said = msg(
            "Cutting {better} plays for {aim}; {worse} moves away from it.", aim=aim, **tiles
        )
    else:
        return
    yield Point(Reason.VALUE, said)


def _finer(choice: Choice, better: Option) -> Point:
    """Where the better tile is no faster, richer or safer on the face of it."""
    view, played = choice.view, choice.played
    tiles = {"better": say(better.tile), "worse": say(played.tile)}
    wide, narrow = choice.ahead_a_step(better), choice.ahead_a_step(played)
    kept, spare = KIND[played.tile], KIND[better.tile]
    if better.shanten == played.shanten and wide > narrow + 1 > 1:
        said = msg(
            "Cutting {better} leaves the better shape: after a useful draw, about {wide} tiles "
            "help, against {narrow} after {worse}.",
            wide=wide,
            narrow=narrow,
            **tiles,
        )
        return Point(Reason.SPEED, said)
    if better.shanten > played.shanten and better.risk > played.risk - SAFER / 2:
        said = msg(
            "Cutting {better} steps back to rebuild: {wide} useful tiles, against {narrow} "
            "after {worse}.",
            wide=better.acceptance,
            narrow=played.acceptance,
            **tiles,
        )
        return Point(Reason.SPEED, said)
    if safer := discard_notes.a_little_safer(choice, better):
        return safer
    if aim := _aim_kept(choice, better, played, further=1):
        said = msg("Keeping {worse} leaves {aim} in sight; {better} can go.", aim=aim, **tiles)
        return Point(Reason.VALUE, said)
    if kept >= HONOURS and kept in view.value_kinds(view.seat) and view.unseen[kept] > 1:
        said = msg("{worse} can still become a yaku, so {better} goes first.", **tiles)
        return Point(Reason.VALUE, said)
    if DEPTH[kept] < min(DEPTH[spare], _MIDDLE):
        said = msg(
            "The hand does without {better}: cut it while it passes, and keep {worse} as a safer "
            "tile for later.",
            **tiles,
        )
        return Point(Reason.SAFETY, said)
    return discard_notes.better_shape(choice, better)
