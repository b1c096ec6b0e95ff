"""Notes on the choice of a discard: too risky, too slow, or too cheap."""

from typing import NamedTuple, cast

from analyzer.engine.prose import say, say_all
from analyzer.review.names import say_reason, spelled
from analyzer.review.results import Decision, Note, NoteCode, Option
from analyzer.review.riichi import grading
from analyzer.review.riichi.comparing import are_twins, points, risk
from analyzer.review.riichi.phrases import distance, percent, span, threat, wait_of
from analyzer.seat import SeatView
from parsers.messages import capitalised, joined, listed, msg, msg_n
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
            message=capitalised(message),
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
    tile, chance = _with_reason(played, seat), percent(played.danger[seat] or 0)
    rival = threat(view, seat, decision.tenpai[seat] or 0)
    danger = msg(
        "{tile} deals in {chance} of the time against {rival}.",
        tile=tile,
        chance=chance,
        rival=rival,
    )
    if risk(played) - (played.danger[seat] or 0) >= 0.02:
        overall = percent(risk(played))
        danger = msg(
            "{tile} deals in {chance} of the time against {rival}, and {overall} against the "
            "whole table.",
            tile=tile,
            chance=chance,
            rival=rival,
            overall=overall,
        )
    left = best.danger[seat] or 0
    safety = msg("deals in {share}", share=percent(left)) if left else msg("is safe")
    if not left and risk(best) >= 0.02:
        safety = msg("is safe against {name}", name=view.start.name(seat))
    instead = _with_reason(best, seat)
    if best.shanten > played.shanten:
        way_out = msg(
            "{stake} and held {instead}, which {safety}.",
            stake=_stake(view, played),
            instead=instead,
            safety=safety,
        )
    else:
        way_out = msg(
            "Cutting {instead} {safety} and {keeps}.",
            instead=instead,
            safety=safety,
            keeps=_keeps(played, best),
        )
    return Complaint(NoteCode.RISKY_DISCARD, cost, joined((danger, way_out)))


def _with_reason(option: Option, seat: int) -> str:
    return msg(
        "{tile} ({reason})", tile=say(option.tile), reason=say_reason(option.danger_reasons[seat])
    )


def _stake(view: SeatView, played: Option) -> str:
    """What the push was for."""
    if played.shanten:
        away = distance(played.shanten)
        if view.draws_left < 4:
            return msg_n(
                "You were {away} with {n:,} draw left",
                "You were {away} with {n:,} draws left",
                view.draws_left,
                away=away,
            )
        return msg("You were {away}", away=away)
    wait = wait_of(played)
    if not played.acceptance:
        return msg("You were waiting on {wait} in vain", wait=wait)
    if worth := points(played):
        return msg(
            "You were waiting on {wait} for about {worth:,.0f}", wait=wait, worth=round(worth, -2)
        )
    return msg("You were waiting on {wait} without a yaku", wait=wait)


def _keeps(played: Option, best: Option) -> str:
    if best.shanten < played.shanten:
        return msg(
            "leaves you {distance} instead of {spelled} away",
            distance=distance(best.shanten),
            spelled=spelled(played.shanten),
        )
    if best.shanten == 0:
        return msg("keeps you tenpai, on {wait_of}", wait_of=wait_of(best))
    away = distance(best.shanten)
    if best.acceptance == played.acceptance:
        return msg("keeps you {away}, with as many useful tiles", away=away)
    return msg_n(
        "keeps you {away}, with {n:,} useful tile against {acceptance}",
        "keeps you {away}, with {n:,} useful tiles against {acceptance}",
        best.acceptance,
        away=away,
        acceptance=played.acceptance,
    )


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
        message = joined((message, msg("You also give up a dora.")))
    return Complaint(NoteCode.LOST_EFFICIENCY, cost * _urgency(best), message)


def _urgency(best: Option) -> float:
    return _URGENCY[min(best.shanten, len(_URGENCY) - 1)]


def _step_back(played: Option, best: Option) -> str:
    better, worse = say(best.tile), say(played.tile)
    if best.shanten == 0:
        return msg(
            "Cutting {better} is tenpai on {wait_of}; {worse} leaves you one away.",
            better=better,
            wait_of=wait_of(best),
            worse=worse,
        )
    return msg_n(
        "Cutting {better} keeps you {distance} with {n:,} useful tile; {worse} sets you back "
        "to {spelled} away.",
        "Cutting {better} keeps you {distance} with {n:,} useful tiles; {worse} sets you back "
        "to {spelled} away.",
        best.acceptance,
        better=better,
        distance=distance(best.shanten),
        worse=worse,
        spelled=spelled(played.shanten),
    )


def _narrower(played: Option, best: Option) -> str:
    better, worse = say(best.tile), say(played.tile)
    if best.shanten == 0:
        return msg(
            "Cutting {better} waits on {wait_of}; {worse} on {other_wait_of}.",
            better=better,
            wait_of=wait_of(best),
            worse=worse,
            other_wait_of=wait_of(played),
        )
    return msg_n(
        "Cutting {better} keeps {n:,} useful tile, {worse} keeps {acceptance}: {trade}.",
        "Cutting {better} keeps {n:,} useful tiles, {worse} keeps {acceptance}: {trade}.",
        best.acceptance,
        better=better,
        worse=worse,
        acceptance=played.acceptance,
        trade=_trade(played, best),
    )


def _trade(played: Option, best: Option) -> str:
    ours, theirs = ({a.tile for a in option.accepted if a.unseen} for option in (played, best))
    lost, gained = _some(theirs - ours), _some(ours - theirs)
    if not ours - theirs:
        return msg("you lose {lost}", lost=lost)
    return (
        msg("you lose {lost}, and gain only {gained}", lost=lost, gained=gained)
        if len(theirs - ours) > 1
        else msg("you lose {lost} and gain only {gained}", lost=lost, gained=gained)
    )


def _some(kinds: set[int]) -> str:
    if len(kinds) <= _KINDS_NAMED + 1:
        return say_all(sorted(kinds))
    named = map(say, sorted(kinds)[:_KINDS_NAMED])
    return listed([*named, msg("{count} other kinds", count=len(kinds) - _KINDS_NAMED)])


def _too_cheap(view: SeatView, played: Option, best: Option) -> Complaint | None:
    if best.shanten != played.shanten or best.acceptance < 0.75 * played.acceptance:
        return None
    better, worse = say(best.tile), say(played.tile)
    if best.shanten == 0:
        if not 0 < points(played) < points(best):
            return None  # a hand without a yaku has a note of its own
        message = msg(
            "Cutting {better} waits on {wait_of} for {worth} points; {worse} on "
            "{other_wait_of} for {other_worth}.",
            better=better,
            wait_of=wait_of(best),
            worth=_worth(best),
            worse=worse,
            other_wait_of=wait_of(played),
            other_worth=_worth(played),
        )
        if best.tile in view.riichi_tiles:
            message = joined((message, msg("Both count riichi.")))
        return Complaint(NoteCode.LOST_VALUE, 1 - points(played) / points(best), message)
    if view.dora_in([played.tile]) <= view.dora_in([best.tile]):
        return None
    if KIND[played.tile] == KIND[best.tile]:
        message = msg(
            "Cutting {worse} gives up a dora for nothing: you held a plain {better}.",
            worse=worse,
            better=better,
        )
        return Complaint(NoteCode.LOST_VALUE, _A_DORA, message)
    if (gain := played.acceptance - best.acceptance) > 0:
        message = msg_n(
            "Cutting {worse} gives up a dora for only {n:,} more useful tile: {acceptance}, "
            "against {other_acceptance} by cutting {better}.",
            "Cutting {worse} gives up a dora for only {n:,} more useful tiles: {acceptance}, "
            "against {other_acceptance} by cutting {better}.",
            gain,
            worse=worse,
            acceptance=played.acceptance,
            other_acceptance=best.acceptance,
            better=better,
        )
    else:
        message = msg(
            "Cutting {worse} gives up a dora. Cutting {better} {keeps}.",
            worse=worse,
            better=better,
            keeps=_keeps(played, best),
        )
    # A dora that fits no shape of the hand may never count.
    return Complaint(NoteCode.LOST_VALUE, _A_DORA * _urgency(best), message)


def _worth(option: Option) -> str:
    return span([wait.riichi_ron or wait.ron or 0 for wait in option.waits if wait.unseen])
