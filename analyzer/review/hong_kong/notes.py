"""The remarks on one Hong Kong discard."""

from analyzer.engine.prose import counted, say, say_all
from analyzer.hands.sets import suits_of
from analyzer.hands.shanten import kinds_of
from analyzer.review.hong_kong.choices import GOOD, Choice, Choices
from analyzer.review.hong_kong.distance import OUT_OF_REACH
from analyzer.review.hong_kong.liability import WARNINGS
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.review.turns import Turn
from analyzer.seat import SeatView
from parsers.model.tiles import HONOURS, Kind

_INACCURACY, _MISTAKE, _BLUNDER = 0.6, 0.8, 1.5
_NEAR = 2  # further away than this, one discard seldom decides a hand
_NAMED = 5  # more lost kinds than this are not listed
_NUMBERS = ("ready", "one away", "two away", "three away", "four away", "five away")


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
    warning = WARNINGS[risk.rule].format(
        name="" if risk.seat is None else turn.view.start.name(risk.seat)
    )
    if as_good:
        instead = f"Cutting {say(better.kind)} does as much for your hand without that risk."
    else:
        state = "no draws left" if played.shanten == 0 else "no ready hand to protect"
        instead = f"You had {state}, and {say(better.kind)} carried no such risk."
    cut = say(played.kind)
    message = f"Cutting {cut} risked a liability: {warning}, you pay for everyone. {instead}"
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


def _note(turn: Turn, code: NoteCode, grade: Grade, text: str, weight: float, best: Choice) -> Note:
    return Note(**turn.place, code=code, grade=grade, message=text, weight=weight, better=best.kind)


def _compare(choices: Choices, aim: int, best: Choice, played: Choice) -> str:
    (lacking, useful), (own_lacking, own_useful) = best.gaps[aim], played.gaps[aim]
    goal, cut = choices.aims[aim].describe(), say(played.kind)
    tiles = counted(choices.unseen.among(useful), "winning tile" if lacking == 1 else "useful tile")
    verb = f"Playing for {goal}, cutting" if goal else "Cutting"
    opening = f"{verb} {say(best.kind)} leaves you {_away(lacking)} with {tiles}."
    if own_lacking >= OUT_OF_REACH:
        return f"{opening} After {cut} that hand is out of reach."
    if own_lacking > lacking:
        return f"{opening} Your {cut} leaves you {_away(own_lacking)}."
    lost = [kind for kind in kinds_of(useful & ~own_useful) if choices.unseen.counts[kind]]
    named = f": you lose {say_all(lost)}" if 0 < len(lost) <= _NAMED else ""
    return f"{opening} Your {cut} keeps {choices.unseen.among(own_useful) or 'none'}{named}."


def _away(lacking: int) -> str:
    return _NUMBERS[lacking - 1] if lacking <= len(_NUMBERS) else f"{lacking - 1} away"
