"""Notes on declaring riichi, or staying silent."""

from collections.abc import Iterator

from analyzer.engine.prose import counted, say_all
from analyzer.review.results import Decision, Grade, Note, NoteCode, Option
from analyzer.review.riichi import grading
from analyzer.review.riichi.comparing import points
from analyzer.review.riichi.phrases import span, wait_of
from analyzer.seat import SeatView

_RARE = (0.08, 0.015)  # for an inaccuracy and a mistake
_BIG_HAND = 7700
_NARROW = 4  # tiles left


def judge(view: SeatView, decision: Decision) -> Note | None:
    played, declares = decision.chosen, decision.riichi_preference
    # Furiten and dead waits are facts, and have notes of their own.
    if played is None or declares is None or played.furiten or not played.acceptance:
        return None
    preference = declares if decision.riichi else 1 - declares
    if preference >= _RARE[0]:
        return None
    if decision.riichi and decision.played == view.table.drawn:
        return None  # rare because strong players declare at once, which says nothing against it
    if not decision.riichi:
        code, message = NoteCode.MISSED_RIICHI, _for_riichi(played)
    elif reasons := list(_against_riichi(view, played)):
        code = NoteCode.DOUBTFUL_RIICHI
        message = f"Strong players would rarely declare riichi here. {' '.join(reasons[:2])}"
    else:
        return None
    return Note(
        code=code,
        hand=decision.hand,
        event=decision.event,
        seat=decision.seat,
        grade=Grade.MISTAKE if preference < _RARE[1] else Grade.INACCURACY,
        message=message,
        weight=grading.weight(preference, 1, (1, 1, 1)),
    )


def _for_riichi(played: Option) -> str:
    live = [wait for wait in played.waits if wait.unseen]
    declared = span([wait.riichi_ron or 0 for wait in live])
    silent = [wait.ron for wait in live if wait.ron]
    if not silent:
        gain = f"Silent, you have no yaku for a ron; riichi makes it worth {declared}"
    elif len(silent) < len(live):
        blocked = say_all((wait.tile for wait in live if not wait.ron), "or")
        gain = f"Silent, you have no yaku for a ron on {blocked}; riichi makes it worth {declared}"
    else:
        gain = f"Riichi raises a ron from {span(silent)} to {declared}"
    return (
        f"Strong players would nearly always declare riichi on {wait_of(played)}. "
        f"{gain}, before ippatsu and ura dora."
    )


def _against_riichi(view: SeatView, played: Option) -> Iterator[str]:
    """Reasons, the strongest first."""
    silent = [wait.ron or 0 for wait in played.waits if wait.unseen]
    lead = view.table.scores[view.seat] - max(view.table.scores[seat] for seat in view.opponents)
    if lead > 0 and view.hands_to_come <= 1:
        when = "in the last hand" if view.hands_to_come == 0 else "with one hand to come"
        any_win = ", and the hand already has a yaku" if min(silent) else ", and could not fold"
        yield f"You led by {lead:,} {when}{any_win}."
    if min(silent) >= _BIG_HAND:
        yield f"The hand is already worth {span(silent)} without it, and riichi warns the table."
    if view.draws_left <= 2:
        yield f"You had {counted(view.draws_left, 'draw')} left to earn back the stick."
    if played.acceptance <= _NARROW:
        worth = f"about {round(points(played), -2):,.0f} points"
        yield f"It locks you into a narrow wait, {wait_of(played)}, for {worth}."
    if rivals := [view.start.name(seat) for seat in view.opponents if view.players[seat].riichi]:
        yield f"After it you could no longer fold against {rivals[0]}'s riichi."
    if 0 < min(silent) < _BIG_HAND:
        yield f"Silent, it already wins {span(silent)} and stays free to change or fold."
