"""The remarks on one Hong Kong discard."""

from analyzer.engine.prose import say, say_all
from analyzer.hands.sets import suits_of
from analyzer.hands.shanten import kinds_of
from analyzer.review.hong_kong.choices import GOOD, Choice, Choices
from analyzer.review.hong_kong.distance import OUT_OF_REACH
from analyzer.review.hong_kong.liability import warning
from analyzer.review.names import spelled
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.review.turns import Turn
from analyzer.seat import SeatView
from parsers.messages import Message, joined, msg, msg_in, msg_n
from parsers.model.tiles import HONOURS, Kind

_INACCURACY, _MISTAKE, _BLUNDER = 0.6, 0.8, 1.5
_NEAR = 2  # further away than this, one discard seldom decides a hand
_NAMED = 5  # more lost kinds than this are not listed


def risky_discard(turn: Turn, choices: Choices, played: Choice) -> Note | None:
    """A ready hand may take any risk, and any hand a remote one, unless it is for nothing."""
    others = [choice for choice in choices.ranked if not choice.risks]
    if not played.risks or not others:
        return None
    as_good = [other for other in others if choices.regret(other) <= choices.regret(played) + GOOD]
    threat = played.risks[0].seat
    if as_good and threat is not None:
        better = min(as_good, key=lambda other: _exposure(turn.view, threat, other.kind))
    else:
        better = (as_good or others)[0]
    can_win = played.useful and played.shanten == 0 and turn.view.draws_left
    risk = played.risks[0]
    if not as_good and (can_win or risk.rule == "twelve-tiles"):
        return None
    why = warning(risk.rule, "" if risk.seat is None else turn.view.start.name(risk.seat))
    if as_good:
        instead = msg(
            "Cutting {tile} does as much for your hand without that risk.", tile=say(better.kind)
        )
    else:
        instead = (
            msg("You had no draws left, and {tile} carried no such risk.", tile=say(better.kind))
            if played.shanten == 0
            else msg(
                "You had no ready hand to protect, and {tile} carried no such risk.",
                tile=say(better.kind),
            )
        )
    message = joined(
        (msg("Cutting {tile} risked a liability: {why}", tile=say(played.kind), why=why), instead)
    )
    serious = risk.rule in ("nine-tiles", "big-dragons") and (as_good or played.shanten >= _NEAR)
    grade = Grade.MISTAKE if serious else Grade.INACCURACY
    return _note(turn, NoteCode.RISKY_DISCARD, grade, message, 0.7, better)


def may_be_folding(view: SeatView, choices: Choices, played: Choice) -> bool:
    """The hand has run out of time, or the discard is safer than the best against a threat."""
    best = choices.ranked[0]
    if view.draws_left <= best.shanten + 1 or (best.risks and not played.risks):
        return True
    return any(
        _exposure(view, other, played.kind) < _exposure(view, other, best.kind)
        for other in view.opponents
        if len(view.players[other].melds) >= 3
    )


def _exposure(view: SeatView, seat: int, kind: Kind) -> int:
    """A rule of thumb, from 0 to 4. It only ever excuses a discard."""
    suits = suits_of(view.players[seat].melds)
    if kind >= HONOURS:
        return view.unseen[kind]
    if len(suits) == 1 and kind // 9 not in suits:
        return 0
    if view.discarded[seat] >> kind & 1:
        return 1
    return 3 if kind % 9 in (0, 8) else 4


def lost_efficiency(turn: Turn, choices: Choices, played: Choice) -> Note | None:
    best, regret = choices.ranked[0], choices.regret(played)
    if regret < _INACCURACY or not choices.aims:
        return None
    aim = max(range(len(choices.aims)), key=lambda at: best.promises[at] - played.promises[at])
    steps = best.gaps[aim][0] - 1
    if steps > _NEAR + 1 or (steps > _NEAR and regret < _MISTAKE):
        return None
    # A hand that only a self-draw can win is a matter of taste, until it is ready.
    distant = steps > (_NEAR if choices.aims[aim].claimable else 0)
    if regret < _MISTAKE or distant or choices.serves_an_aim(played):
        grade = Grade.INACCURACY
    elif steps == 0 < played.shanten and regret >= _BLUNDER:
        grade = Grade.BLUNDER
    else:
        grade = Grade.MISTAKE
    message = _compare(choices, aim, best, played)
    return _note(turn, NoteCode.LOST_EFFICIENCY, grade, message, min(regret / 3, 1.0), best)


def _note(
    turn: Turn, code: NoteCode, grade: Grade, text: Message, weight: float, best: Choice
) -> Note:
    return Note(**turn.place, code=code, grade=grade, message=text, weight=weight, better=best.kind)


def _compare(choices: Choices, aim: int, best: Choice, played: Choice) -> Message:
    (lacking, useful), (own_lacking, own_useful) = best.gaps[aim], played.gaps[aim]
    goal, cut = choices.aims[aim].describe(), say(played.kind)
    count, better, away = choices.unseen.among(useful), say(best.kind), _away(lacking)
    tiles = (
        msg_n("{n:,} winning tile", "{n:,} winning tiles", count)
        if lacking == 1
        else msg_n("{n:,} useful tile", "{n:,} useful tiles", count)
    )
    opening = msg(
        "Cutting {better} leaves you {away} with {tiles}.", better=better, away=away, tiles=tiles
    )
    if goal:
        opening = msg(
            "Playing for {goal}, cutting {better} leaves you {away} with {tiles}.",
            goal=goal,
            better=better,
            away=away,
            tiles=tiles,
        )
    lost = [kind for kind in kinds_of(useful & ~own_useful) if choices.unseen.counts[kind]]
    kept = choices.unseen.among(own_useful) or msg_in("of the useful tiles", "none")
    if own_lacking >= OUT_OF_REACH:
        yours = msg("After {cut} that hand is out of reach.", cut=cut)
    elif own_lacking > lacking:
        yours = msg("Your {cut} leaves you {away}.", cut=cut, away=_away(own_lacking))
    elif 0 < len(lost) <= _NAMED:
        yours = msg(
            "Your {cut} keeps {kept}: you lose {tiles}.", cut=cut, kept=kept, tiles=say_all(lost)
        )
    else:
        yours = msg("Your {cut} keeps {kept}.", cut=cut, kept=kept)
    return joined((opening, yours))


def _away(lacking: int) -> str:
    return msg("{spelled} away", spelled=spelled(lacking - 1)) if lacking > 1 else msg("ready")
