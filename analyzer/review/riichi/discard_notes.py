"""Notes on the choice of a discard: too risky, too slow, or too cheap."""

from typing import NamedTuple, cast

from analyzer.engine.prose import counted, listed, say, say_all
from analyzer.review.results import Decision, Note, NoteCode, Option
from analyzer.review.riichi import grading
from analyzer.review.riichi.comparing import are_twins, points, risk
from analyzer.review.riichi.phrases import distance, percent, span, spelled, threat, wait_of
from analyzer.seat import SeatView
from parsers.model.rules import RiichiRules
from parsers.model.tiles import KIND, ORPHANS

_RARE = (0.04, 0.012, 0.002)  # the preference for the tile and its twins
_COSTLY = {
    NoteCode.RISKY_DISCARD: (0.03, 0.05, 0.09),  # added chance to deal in
    NoteCode.LOST_EFFICIENCY: (0.06, 0.18, 0.55),  # share of the hand's speed
    NoteCode.LOST_VALUE: (0.2, 0.3, 0.7),  # share of its points
}
# Speed matters less the further a hand is from tenpai.
_URGENCY = (1.0, 1.0, 0.8, 0.55)
_A_STEP_BACK = 0.65
_A_STEP_TO_WIDEN = 0.15  # back from a narrow hand, which is often a fair plan
_NARROW = 8  # useful tiles
_DRAWS_A_STEP = 3
_A_DORA = 0.4
_THREAT = 0.35  # chance of tenpai
_SAFER = 0.005
_NAGASHI_DISCARDS = 8
_KINDS_NAMED = 5


class Complaint(NamedTuple):
    code: NoteCode
    cost: float
    message: str


def judge(view: SeatView, decision: Decision) -> Note | None:
    played = decision.chosen
    if played is None or played.good or decision.forced or view.own.dead:
        return None
    best = decision.options[0]
    preference = sum(o.preference for o in decision.options if are_twins(view, o, played))
    if preference >= _RARE[0] or _tries_for_nagashi(view, played):
        return None
    complaints = [_too_risky(view, decision, played, best)]
    if not _is_defence(decision, played, best) and _can_still_win(view, best):
        complaints += [_too_slow(view, played, best), _too_cheap(view, played, best)]
    notes = [
        Note(
            code=code,
            hand=decision.hand,
            event=decision.event,
            seat=decision.seat,
            grade=grade,
            message=message[0].upper() + message[1:],
            weight=grading.weight(preference, cost, _COSTLY[code]),
            better=best.tile,
        )
        for code, cost, message in filter(None, complaints)
        if (grade := grading.grade(preference, _RARE, cost, _COSTLY[code]))
    ]
    return max(notes, key=lambda note: note.importance, default=None)


def _tries_for_nagashi(view: SeatView, played: Option) -> bool:
    river = view.own.river
    return (
        cast(RiichiRules, view.rules).nagashi_mangan
        and len(river) >= _NAGASHI_DISCARDS
        and played.tile in ORPHANS
        and all(offer.tile in ORPHANS and offer.taken_by is None for offer in river)
    )


def _is_defence(decision: Decision, played: Option, best: Option) -> bool:
    """A fold gives up speed and value on purpose, even a fold that was not needed."""
    for seat, tenpai in enumerate(decision.tenpai):
        if tenpai is not None and tenpai >= _THREAT:
            danger = played.danger[seat] or 0
            safest = min(option.danger[seat] or 0 for option in decision.options)
            if danger <= safest + 4 * _SAFER or danger < (best.danger[seat] or 0):
                return True
    return risk(played) < risk(best) - _SAFER


def _can_still_win(view: SeatView, best: Option) -> bool:
    return best.shanten == 0 or best.shanten * _DRAWS_A_STEP < view.draws_left


def _too_risky(
    view: SeatView, decision: Decision, played: Option, best: Option
) -> Complaint | None:
    added = {seat: (played.danger[seat] or 0) - (best.danger[seat] or 0) for seat in view.opponents}
    seat = max(added, key=lambda seat: added[seat])
    cost = risk(played) - risk(best)
    if cost <= 0 or added[seat] < _COSTLY[NoteCode.RISKY_DISCARD][0] / 1.5:
        return None
    danger = (
        f"{say(played.tile)} ({played.danger_reasons[seat]}) deals in "
        f"{percent(played.danger[seat] or 0)} of the time against "
        f"{threat(view, seat, decision.tenpai[seat] or 0)}"
    )
    if risk(played) - (played.danger[seat] or 0) >= 0.02:
        danger += f", and {percent(risk(played))} against the whole table"
    left = best.danger[seat] or 0
    safety = f"deals in {percent(left)}" if left else "is safe"
    if not left and risk(best) >= 0.02:
        safety += f" against {view.start.name(seat)}"
    instead = f"{say(best.tile)} ({best.danger_reasons[seat]})"
    if best.shanten > played.shanten:
        way_out = f"{_stake(view, played)} and held {instead}, which {safety}."
    else:
        way_out = f"Cutting {instead} {safety} and {_keeps(played, best)}."
    return Complaint(NoteCode.RISKY_DISCARD, cost, f"{danger}. {way_out}")


def _stake(view: SeatView, played: Option) -> str:
    """What the push was for."""
    late = f" with {counted(view.draws_left, 'draw')} left" if view.draws_left < 4 else ""
    if played.shanten:
        return f"You were {distance(played.shanten)}{late}"
    worth = f"for about {round(points(played), -2):,.0f}" if points(played) else "without a yaku"
    return f"You were waiting on {wait_of(played)} {worth if played.acceptance else 'in vain'}"


def _keeps(played: Option, best: Option) -> str:
    if best.shanten < played.shanten:
        return f"leaves you {distance(best.shanten)} instead of {spelled(played.shanten)} away"
    if best.shanten == 0:
        return f"keeps you tenpai, on {wait_of(best)}"
    counts = f"{best.acceptance} useful tiles against {played.acceptance}"
    same = best.acceptance == played.acceptance
    return f"keeps you {distance(best.shanten)}, with {'as many useful tiles' if same else counts}"


def _too_slow(view: SeatView, played: Option, best: Option) -> Complaint | None:
    lost = best.acceptance - played.acceptance
    if best.shanten < played.shanten:
        widens = best.shanten > 0 and best.acceptance <= _NARROW
        cost, message = _A_STEP_TO_WIDEN if widens else _A_STEP_BACK, _step_back(played, best)
    elif best.shanten == played.shanten and lost >= (3 if best.shanten else 2):
        # A narrower wait that is worth more makes up for some of its tiles.
        dearer = max(1, points(played) / points(best)) if points(best) else 1
        cost, message = 1 - dearer * played.acceptance / best.acceptance, _narrower(played, best)
    else:
        return None
    if view.dora_in([played.tile]) > view.dora_in([best.tile]):
        message += " You also give up a dora."
    return Complaint(NoteCode.LOST_EFFICIENCY, cost * _urgency(best), message)


def _urgency(best: Option) -> float:
    return _URGENCY[min(best.shanten, len(_URGENCY) - 1)]


def _step_back(played: Option, best: Option) -> str:
    better, worse = say(best.tile), say(played.tile)
    if best.shanten == 0:
        return f"Cutting {better} is tenpai on {wait_of(best)}; {worse} leaves you one away."
    return (
        f"Cutting {better} keeps you {distance(best.shanten)} with "
        f"{counted(best.acceptance, 'useful tile')}; {worse} sets you back to "
        f"{spelled(played.shanten)} away."
    )


def _narrower(played: Option, best: Option) -> str:
    better, worse = say(best.tile), say(played.tile)
    if best.shanten == 0:
        return f"Cutting {better} waits on {wait_of(best)}; {worse} on {wait_of(played)}."
    return (
        f"Cutting {better} keeps {counted(best.acceptance, 'useful tile')}, "
        f"{worse} keeps {played.acceptance}: {_trade(played, best)}."
    )


def _trade(played: Option, best: Option) -> str:
    ours, theirs = ({a.tile for a in option.accepted if a.unseen} for option in (played, best))
    gain = f" and gain only {_some(ours - theirs)}" if ours - theirs else ""
    return f"you lose {_some(theirs - ours)}{',' if gain and len(theirs - ours) > 1 else ''}{gain}"


def _some(kinds: set[int]) -> str:
    if len(kinds) <= _KINDS_NAMED + 1:
        return say_all(sorted(kinds))
    named = map(say, sorted(kinds)[:_KINDS_NAMED])
    return listed([*named, f"{len(kinds) - _KINDS_NAMED} other kinds"])


def _too_cheap(view: SeatView, played: Option, best: Option) -> Complaint | None:
    if best.shanten != played.shanten or best.acceptance < 0.75 * played.acceptance:
        return None
    better, worse = say(best.tile), say(played.tile)
    if best.shanten == 0:
        if not 0 < points(played) < points(best):
            return None  # a hand without a yaku has a note of its own
        message = (
            f"Cutting {better} waits on {wait_of(best)} for {_worth(best)} points; "
            f"{worse} on {wait_of(played)} for {_worth(played)}."
        )
        if best.tile in view.riichi_tiles:
            message += " Both count riichi."
        return Complaint(NoteCode.LOST_VALUE, 1 - points(played) / points(best), message)
    if view.dora_in([played.tile]) <= view.dora_in([best.tile]):
        return None
    if KIND[played.tile] == KIND[best.tile]:
        message = f"Cutting {worse} gives up a dora for nothing: you held a plain {better}."
        return Complaint(NoteCode.LOST_VALUE, _A_DORA, message)
    if (gain := played.acceptance - best.acceptance) > 0:
        message = (
            f"Cutting {worse} gives up a dora for only {counted(gain, 'more useful tile')}: "
            f"{played.acceptance}, against {best.acceptance} by cutting {better}."
        )
    else:
        message = f"Cutting {worse} gives up a dora. Cutting {better} {_keeps(played, best)}."
    # A dora that fits no shape of the hand may never count.
    return Complaint(NoteCode.LOST_VALUE, _A_DORA * _urgency(best), message)


def _worth(option: Option) -> str:
    return span([wait.riichi_ron or wait.ron or 0 for wait in option.waits if wait.unseen])
