"""Notes on the choice of a discard: what it cost, and the point of the better one."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from analyzer.engine.prose import say, say_all
from analyzer.review.coach import grading
from analyzer.review.coach.grid import DEPTH
from analyzer.review.coach.wording import figures, gains, percent, priced_note
from analyzer.review.results import Note, NoteCode, Option, Reason
from analyzer.review.riichi.choice import Choice
from analyzer.review.riichi.comparing import are_twins, points
from analyzer.review.riichi.phrases import distance, threat, wait_of, with_reason
from analyzer.seat import SeatView
from parsers.messages import capitalised, joined, listed, msg, msg_n
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HONOURS, KIND, ORPHANS

_SAFER = 0.01  # in the chance that this tile deals in
_THREAT = 0.35  # chance of tenpai
_CLOSE, _NOISE = 30, 300  # points between two forecasts
_MIDDLE = 3  # from a suit's end
_NEAR = 2  # shanten
_NAGASHI_DISCARDS = 8
_KINDS_NAMED = 5
_CODES = {
    Reason.SPEED: NoteCode.LOST_EFFICIENCY,
    Reason.VALUE: NoteCode.LOST_VALUE,
    Reason.SAFETY: NoteCode.RISKY_DISCARD,
}


class _Point(NamedTuple):
    reason: Reason
    sentence: str


def judge(choice: Choice) -> Note | None:
    view, played, options = choice.view, choice.played, choice.decision.options
    if played.good or choice.decision.forced or _tries_for_nagashi(view, played):
        return None
    preference = sum(o.preference for o in options if are_twins(view, o, played))
    if not grading.is_rare(rare := float(grading.rarity(preference, options[0].preference))):
        return None
    better = _better(choice)
    prices = choice.price(played), choice.price(better)
    gain = gains(*prices)
    # What can be counted on the tiles comes before what only the forecast sees.
    found = [*_safety(choice, better), *_speed(choice, better), *_value(choice, better)]
    point = max(found or [_finer(choice, better)], key=lambda point: gain[point.reason])
    is_finer = not found and point.reason is Reason.SPEED
    code = NoteCode.WEAK_SHAPE if is_finer else _CODES[point.reason]
    sentences = list[str]([capitalised(point.sentence)])
    if point.reason is not Reason.SAFETY and (push := _needless_fold(choice, better)):
        code, sentences = NoteCode.NEEDLESS_FOLD, [push, *sentences]
    else:
        sentences += _purpose(choice, better)
    if gain[point.reason] > _CLOSE or abs(prices[1].worth - prices[0].worth) > _NOISE:
        sentences += [figures(_label(better), prices[1]), figures(_label(played), prices[0])]
    else:
        sentences.append(
            msg(
                "The forecasts are close, but strong players prefer it, {most} to {few}.",
                most=percent(better.preference),
                few=percent(preference),
            )
        )
    if choice.aim_kept(played, better) and point.reason is not Reason.SAFETY:
        rare = grading.in_doubt(rare)  # the forecasts know least about a turn toward a big hand
    place = {"event": choice.decision.event, "better": better.tile}
    return priced_note(view, code, point.reason, sentences, prices, rare, **place)


def _better(choice: Choice) -> Option:
    """The first choice, or one as good that is as safe and keeps more of the hand."""
    first, *others = (option for option in choice.decision.options if option.good)
    keeps = (o for o in others if o.shanten < first.shanten and o.risk <= first.risk + _SAFER / 2)
    return next(keeps, first)


def _label(option: Option) -> str:
    name = capitalised(say(option.tile))
    return msg("{tile} with riichi", tile=name) if option.riichi else name


def _tries_for_nagashi(view: SeatView, played: Option) -> bool:
    river = view.own.river
    return (
        cast(RiichiRules, view.rules).nagashi_mangan
        and len(river) >= _NAGASHI_DISCARDS
        and played.tile in ORPHANS
        and all(offer.tile in ORPHANS and offer.taken_by is None for offer in river)
    )


def _most_feared(choice: Choice, risky: Option, safe: Option) -> int:
    return max(choice.view.opponents, key=lambda s: (risky.danger[s] or 0) - (safe.danger[s] or 0))


def _needless_fold(choice: Choice, better: Option) -> str | None:
    """Why there was no need to, if the discard gave way to a threat."""
    view, played, tenpai = choice.view, choice.played, choice.decision.tenpai
    seat = max(view.opponents, key=lambda s: (tenpai[s] or 0, better.danger[s] or 0))
    if (tenpai[seat] or 0) < _THREAT:
        return None
    given = {"tile": with_reason(better, seat), "rival": threat(view, seat, tenpai[seat] or 0)}
    risk, least = better.danger[seat] or 0, played.danger[seat] or 0
    if risk >= least + 2 * _SAFER:
        return msg(
            "This hand is worth the risk of {tile}, {chance} against {rival}.",
            chance=percent(risk),
            **given,
        )
    narrows = view.players[seat].riichi and played.acceptance < better.acceptance
    if least < _SAFER and (played.shanten > better.shanten or narrows):
        said = msg("{tile} is about as safe against {rival}, and keeps more of the hand.", **given)
        return capitalised(said)
    return None


def _purpose(choice: Choice, better: Option) -> list[str]:
    """What the move was for, where that can be told."""
    view, played, tile = choice.view, choice.played, say(choice.played.tile)
    if aim := choice.aim_kept(played, better):
        return [
            msg("Your {tile} plays for {aim}, but gives up too much for it.", tile=tile, aim=aim)
        ]
    if view.dora_in([better.tile]) > view.dora_in([played.tile]):
        return [msg("Your {tile} keeps a dora, but at too high a price.", tile=tile)]
    if played.risk <= better.risk - _SAFER:
        return [msg("Your {tile} is a little safer, but not enough.", tile=tile)]
    if played.shanten == better.shanten <= _NEAR and played.acceptance > better.acceptance:
        return [msg("Your {tile} keeps more useful tiles, which matters less here.", tile=tile)]
    return []


def _safety(choice: Choice, better: Option) -> Iterator[_Point]:
    played, seat = choice.played, _most_feared(choice, choice.played, better)
    if played.risk < better.risk + _SAFER:
        return
    given = {
        "tile": with_reason(played, seat),
        "chance": percent(played.danger[seat] or 0),
        "rival": threat(choice.view, seat, choice.decision.tenpai[seat] or 0),
        "better": with_reason(better, seat),
        "less": percent(better.danger[seat] or 0) if better.danger[seat] else msg("never"),
    }
    if better.shanten > played.shanten:
        sentence = msg(
            "Fold: {tile} deals in {chance} of the time to {rival}, and {better} {less}. "
            "Your hand, {distance}, is not worth that.",
            distance=distance(played.shanten),
            **given,
        )
    else:
        sentence = msg(
            "{tile} deals in {chance} of the time to {rival}, and {better} {less}. "
            "That one leaves you {distance}.",
            distance=distance(better.shanten),
            **given,
        )
    if played.risk >= (played.danger[seat] or 0) + 2 * _SAFER:
        risks = {"more": percent(played.risk), "less": percent(better.risk)}
        sentence = joined((sentence, msg("Against the whole table: {more} and {less}.", **risks)))
    yield _Point(Reason.SAFETY, sentence)


def _speed(choice: Choice, better: Option) -> Iterator[_Point]:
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
            near=distance(better.shanten),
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
    yield _Point(Reason.SPEED, said)


def _lost(played: Option, better: Option) -> str:
    ours, theirs = ({a.tile for a in option.accepted if a.unseen} for option in (played, better))
    kinds = sorted(theirs - ours)
    if len(kinds) <= _KINDS_NAMED + 1:
        return say_all(kinds)
    others = msg("{count} other kinds", count=len(kinds) - _KINDS_NAMED)
    return listed([*map(say, kinds[:_KINDS_NAMED]), others])


def _value(choice: Choice, better: Option) -> Iterator[_Point]:
    view, played = choice.view, choice.played
    tiles = {"better": say(better.tile), "worse": say(played.tile)}
    aim = choice.aim_kept(better, played)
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
    yield _Point(Reason.VALUE, said)


def _finer(choice: Choice, better: Option) -> _Point:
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
        return _Point(Reason.SPEED, said)
    if better.shanten > played.shanten and better.risk > played.risk - _SAFER / 2:
        said = msg(
            "Cutting {better} steps back to rebuild: {wide} useful tiles, against {narrow} "
            "after {worse}.",
            wide=better.acceptance,
            narrow=played.acceptance,
            **tiles,
        )
        return _Point(Reason.SPEED, said)
    if (
        better.risk < played.risk - _SAFER / 5
        and max(filter(None, choice.decision.tenpai), default=0) > _THREAT
    ):
        risks = {"less": better.risk, "more": played.risk}
        said = msg(
            "{better} is safer than {worse}: {less:.1%} against {more:.1%}.", **tiles, **risks
        )
        return _Point(Reason.SAFETY, said)
    if aim := choice.aim_kept(better, played, further=1):
        said = msg("Keeping {worse} leaves {aim} in sight; {better} can go.", aim=aim, **tiles)
        return _Point(Reason.VALUE, said)
    if kept >= HONOURS and kept in view.value_kinds(view.seat) and view.unseen[kept] > 1:
        said = msg("{worse} can still become a yaku, so {better} goes first.", **tiles)
        return _Point(Reason.VALUE, said)
    if DEPTH[kept] < min(DEPTH[spare], _MIDDLE):
        said = msg(
            "The hand does without {better}: cut it while it passes, and keep {worse} as a safer "
            "tile for later.",
            **tiles,
        )
        return _Point(Reason.SAFETY, said)
    said = msg("{worse} does more for the hand's shape than {better}.", **tiles)
    return _Point(Reason.SPEED, said)
