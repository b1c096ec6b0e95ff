"""Notes on the choice of a discard: what it cost, and the point of the better one."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from analyzer.engine.prose import say
from analyzer.review.coach import grading
from analyzer.review.coach.choice import Choice
from analyzer.review.coach.comparing import are_twins
from analyzer.review.coach.phrases import distance, threat, with_reason
from analyzer.review.coach.stakes import Priced
from analyzer.review.coach.wording import figures, gains, percent, priced_note, shows_a_gain
from analyzer.review.results import Note, NoteCode, Option, Reason
from analyzer.review.situations import THREAT
from parsers.messages import capitalised, joined, msg
from parsers.model.tiles import HONOURS, KINDS

SAFER = 0.01  # in the chance that this tile deals in
_NEAR = 2  # shanten
_CLOSE, _NOISE = 0.0075, 0.075  # usual wins between two forecasts
_CODES = {
    Reason.SPEED: NoteCode.LOST_EFFICIENCY,
    Reason.VALUE: NoteCode.LOST_VALUE,
    Reason.SAFETY: NoteCode.RISKY_DISCARD,
}


class Point(NamedTuple):
    reason: Reason
    sentence: str


class Case(NamedTuple):
    """What a family's own patterns say of the better discard and the one played."""

    points: list[Point]  # those that can be counted on the tiles
    finer: Point  # for when there are none
    purpose: list[str]  # what the move was for, where that can be told
    in_doubt: bool  # it turns toward a big hand, of which the forecasts know least


def judge(choice: Choice, case_for: Callable[[Choice, Option], Case]) -> Note | None:
    view, played, options = choice.view, choice.played, choice.decision.options
    if played.good or choice.decision.forced:
        return None
    preference = sum(o.preference for o in options if are_twins(view, o, played))
    if not grading.is_rare(rare := float(grading.rarity(preference, options[0].preference))):
        return None
    better = _better(choice)
    prices = choice.price(played), choice.price(better)
    gain = gains(*prices)
    case = case_for(choice, better)
    # What can be counted on the tiles comes before what only the forecast sees.
    found = [*_safety(choice, better), *case.points]
    point = max(found or [case.finer], key=lambda point: gain[point.reason])
    is_finer = not found and point.reason is Reason.SPEED
    code = NoteCode.WEAK_SHAPE if is_finer else _CODES[point.reason]
    sentences = list[str]([capitalised(point.sentence)])
    if point.reason is not Reason.SAFETY and (push := _needless_fold(choice, better)):
        code, sentences = NoteCode.NEEDLESS_FOLD, [push, *sentences]
    else:
        sentences += case.purpose
    usual_win, apart = view.family.usual_win, abs(prices[1].worth - prices[0].worth)
    is_clear = gain[point.reason] > _CLOSE * usual_win or apart > _NOISE * usual_win
    imitates = not choice.advice.school.trust
    if shows_a_gain(view, *prices) and (is_clear or not imitates):
        sentences += both_figures(choice, better, prices)
    elif imitates:
        sentences.append(
            msg(
                "The forecasts are close, but strong players prefer it, {most} to {few}.",
                most=percent(better.preference),
                few=percent(preference),
            )
        )
    if case.in_doubt and point.reason is not Reason.SAFETY:
        rare = grading.in_doubt(rare)
    place = {"event": choice.decision.event, "better": better.tile}
    return priced_note(view, code, point.reason, sentences, prices, rare, **place)


def purpose(choice: Choice, better: Option, aim: str | None) -> list[str]:
    """`aim` is a hand that the move stays nearer to than the better one does."""
    view, played, tile = choice.view, choice.played, say(choice.played.tile)
    if aim:
        return [
            msg("Cutting {tile} plays for {aim}, but gives up too much for it.", tile=tile, aim=aim)
        ]
    if view.dora_in([better.tile]) > view.dora_in([played.tile]):
        return [msg("Cutting {tile} keeps a dora, but at too high a price.", tile=tile)]
    if played.risk <= better.risk - SAFER:
        return [msg("Cutting {tile} is a little safer, but not enough.", tile=tile)]
    if played.shanten == better.shanten <= _NEAR and played.acceptance > better.acceptance:
        return [msg("Cutting {tile} keeps more useful tiles, which matters less here.", tile=tile)]
    return []


def a_little_safer(choice: Choice, better: Option) -> Point | None:
    played, tenpai = choice.played, max(filter(None, choice.decision.tenpai), default=0)
    if better.risk >= played.risk - SAFER / 5 or tenpai <= THREAT:
        return None
    said = msg(
        "{better} is safer than {worse}: {less:.1%} against {more:.1%}.",
        better=say(better.tile),
        worse=say(played.tile),
        less=better.risk,
        more=played.risk,
    )
    return Point(Reason.SAFETY, said)


def better_shape(choice: Choice, better: Option) -> Point:
    """For when nothing else tells the two apart. A lone honour is no part of any shape."""
    tiles, kept = {"better": say(better.tile), "worse": say(choice.played.tile)}, choice.played.tile
    if kept in range(HONOURS, KINDS) and choice.view.own.tiles.count(kept) == 1:
        return Point(Reason.SPEED, msg("{better} should go before {worse}.", **tiles))
    return Point(
        Reason.SPEED, msg("{worse} does more for the hand's shape than {better}.", **tiles)
    )


def both_figures(choice: Choice, better: Option, prices: tuple[Priced, Priced]) -> list[str]:
    """`prices` are those of the option played and the better."""
    pairs = (better, prices[1]), (choice.played, prices[0])
    return [figures(choice.view, _label(option), price) for option, price in pairs]


def _better(choice: Choice) -> Option:
    """The first choice, or one as good that is as safe and keeps more of the hand."""
    first, *others = (option for option in choice.decision.options if option.good)
    keeps = (o for o in others if o.shanten < first.shanten and o.risk <= first.risk + SAFER / 2)
    return next(keeps, first)


def _label(option: Option) -> str:
    name = capitalised(say(option.tile))
    return msg("{tile} with riichi", tile=name) if option.riichi else name


def _most_feared(choice: Choice, risky: Option, safe: Option) -> int:
    return max(choice.view.opponents, key=lambda s: (risky.danger[s] or 0) - (safe.danger[s] or 0))


def _needless_fold(choice: Choice, better: Option) -> str | None:
    """Why there was no need to, if the discard gave way to a threat."""
    view, played, tenpai = choice.view, choice.played, choice.decision.tenpai
    seat = max(view.opponents, key=lambda s: (tenpai[s] or 0, better.danger[s] or 0))
    if (tenpai[seat] or 0) < THREAT:
        return None
    given = {"tile": with_reason(better, seat), "rival": threat(view, seat, tenpai[seat] or 0)}
    risk, least = better.danger[seat] or 0, played.danger[seat] or 0
    if risk >= least + 2 * SAFER:
        return msg(
            "This hand is worth the risk of {tile}, {chance} against {rival}.",
            chance=percent(risk),
            **given,
        )
    narrows = view.players[seat].riichi and played.acceptance < better.acceptance
    if least < SAFER and (played.shanten > better.shanten or narrows):
        said = msg("{tile} is about as safe against {rival}, and keeps more of the hand.", **given)
        return capitalised(said)
    return None


def _safety(choice: Choice, better: Option) -> Iterator[Point]:
    played, seat = choice.played, _most_feared(choice, choice.played, better)
    if played.risk < better.risk + SAFER:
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
            distance=distance(choice.view, played.shanten),
            **given,
        )
    else:
        sentence = msg(
            "{tile} deals in {chance} of the time to {rival}, and {better} {less}. "
            "That one leaves you {distance}.",
            distance=distance(choice.view, better.shanten),
            **given,
        )
    if played.risk >= (played.danger[seat] or 0) + 2 * SAFER:
        risks = {"more": percent(played.risk), "less": percent(better.risk)}
        sentence = joined((sentence, msg("Against the whole table: {more} and {less}.", **risks)))
    yield Point(Reason.SAFETY, sentence)
