"""Notes on declaring riichi, or staying silent."""

from collections.abc import Iterator

from analyzer.engine.prose import say_all
from analyzer.review.results import Decision, Grade, Note, NoteCode, Option
from analyzer.review.riichi import grading
from analyzer.review.riichi.comparing import points
from analyzer.review.riichi.phrases import span, wait_of
from analyzer.seat import SeatView
from parsers.messages import Message, joined, msg, msg_n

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
        message = joined((msg("Strong players would rarely declare riichi here."), *reasons[:2]))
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


def _for_riichi(played: Option) -> Message:
    live = [wait for wait in played.waits if wait.unseen]
    declared = span([wait.riichi_ron or 0 for wait in live])
    silent = [wait.ron for wait in live if wait.ron]
    if not silent:
        gain = msg(
            "Silent, you have no yaku for a ron; riichi makes it worth {declared}",
            declared=declared,
        )
    elif len(silent) < len(live):
        blocked = say_all((wait.tile for wait in live if not wait.ron), either=True)
        gain = msg(
            "Silent, you have no yaku for a ron on {blocked}; riichi makes it worth {declared}",
            blocked=blocked,
            declared=declared,
        )
    else:
        gain = msg(
            "Riichi raises a ron from {span} to {declared}", span=span(silent), declared=declared
        )
    return msg(
        "Strong players would nearly always declare riichi on {wait_of}. {gain}, before "
        "ippatsu and ura dora.",
        wait_of=wait_of(played),
        gain=gain,
    )


def _against_riichi(view: SeatView, played: Option) -> Iterator[str]:
    """Reasons, the strongest first."""
    silent = [wait.ron or 0 for wait in played.waits if wait.unseen]
    lead = view.table.scores[view.seat] - max(view.table.scores[seat] for seat in view.opponents)
    if lead > 0 and view.hands_to_come <= 1:
        last = view.hands_to_come == 0
        led = (
            msg("You led by {lead:,} in the last hand", lead=lead)
            if last
            else msg("You led by {lead:,} with one hand to come", lead=lead)
        )
        yield (
            msg("{led}, and the hand already has a yaku.", led=led)
            if min(silent)
            else msg("{led}, and could not fold.", led=led)
        )
    if min(silent) >= _BIG_HAND:
        yield msg(
            "The hand is already worth {span} without it, and riichi warns the table.",
            span=span(silent),
        )
    if view.draws_left <= 2:
        yield msg_n(
            "You had {n:,} draw left to earn back the stick.",
            "You had {n:,} draws left to earn back the stick.",
            view.draws_left,
        )
    if played.acceptance <= _NARROW:
        worth = round(points(played), -2)
        yield msg(
            "It locks you into a narrow wait, {wait_of}, for about {worth:,.0f} points.",
            wait_of=wait_of(played),
            worth=worth,
        )
    if rivals := [view.start.name(seat) for seat in view.opponents if view.players[seat].riichi]:
        yield msg("After it you could no longer fold against {rivals}'s riichi.", rivals=rivals[0])
    if 0 < min(silent) < _BIG_HAND:
        yield msg(
            "Silent, it already wins {span} and stays free to change or fold.", span=span(silent)
        )
