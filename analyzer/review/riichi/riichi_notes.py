"""Notes on declaring riichi, or staying silent."""

from collections.abc import Iterator

from analyzer.engine.prose import say_all
from analyzer.review.coach import grading
from analyzer.review.coach.choice import Choice
from analyzer.review.coach.phrases import span, wait_of
from analyzer.review.coach.wording import figures, main_reason, priced_note
from analyzer.review.results import Note, NoteCode, Option
from analyzer.seat import SeatView
from parsers.messages import msg, msg_n

_BIG_HAND = 7700
_NARROW = 4  # tiles left


def judge(choice: Choice) -> Note | None:
    view, played, decision = choice.view, choice.played, choice.decision
    declares, declared = decision.riichi_preference, decision.riichi
    # Furiten and dead waits are facts, and have notes of their own.
    if declares is None or played.furiten or not played.acceptance:
        return None
    if declared and decision.played == view.table.drawn:
        return None  # rare because strong players declare at once, which says nothing against it
    preference = declares if declared else 1 - declares
    if not grading.is_rare(rare := float(grading.rarity(preference, 1 - preference))):
        return None
    silent, loud = choice.price(played, False), choice.price(played, True)
    both = [figures(view, msg("Riichi"), loud), figures(view, msg("Silent"), silent)]
    if declared:
        code, prices = NoteCode.DOUBTFUL_RIICHI, (loud, silent)
        sentences = [msg("Stay silent."), *list(_against_riichi(view, played))[:2], *both[::-1]]
    else:
        code, prices = NoteCode.MISSED_RIICHI, (silent, loud)
        sentences = [msg("Declare riichi on {wait}.", wait=wait_of(played)), _gain(played), *both]
    place = {"event": decision.event, "better": played.tile, "declare": not declared}
    return priced_note(view, code, main_reason(*prices), sentences, prices, rare, **place)


def _gain(played: Option) -> str:
    live = [wait for wait in played.waits if wait.unseen]
    declared = span([wait.riichi_ron or 0 for wait in live])
    silent = [wait.ron for wait in live if wait.ron]
    if not silent:
        return msg(
            "Silent, you have no yaku for a ron; riichi makes it worth {declared}.",
            declared=declared,
        )
    if blocked := [wait.tile for wait in live if not wait.ron]:
        return msg(
            "Silent, you have no yaku for a ron on {blocked}; riichi makes it worth {declared}.",
            blocked=say_all(blocked, either=True),
            declared=declared,
        )
    return msg(
        "A ron is then worth {declared} before ippatsu and ura dora; silent, {span}.",
        span=span(silent),
        declared=declared,
    )


def _against_riichi(view: SeatView, played: Option) -> Iterator[str]:
    """Reasons, the strongest first."""
    silent = [wait.ron or 0 for wait in played.waits if wait.unseen]
    lead = view.table.scores[view.seat] - max(view.table.scores[seat] for seat in view.opponents)
    if lead > 0 and view.hands_to_come <= 1:
        yield msg("You lead by {lead:,} near the end, and in riichi cannot fold.", lead=lead)
    if min(silent) >= _BIG_HAND:
        yield msg(
            "The hand is already worth {span}, and riichi warns the table.",
            span=span(silent),
        )
    if view.draws_left <= 2:
        yield msg_n(
            "You had {n:,} draw left to earn back the stick.",
            "You had {n:,} draws left to earn back the stick.",
            view.draws_left,
        )
    if played.acceptance <= _NARROW:
        yield msg("Riichi locks you into a narrow wait, {wait}.", wait=wait_of(played))
    if rivals := [view.start.name(seat) for seat in view.in_riichi]:
        yield msg("In riichi you could no longer fold against {rivals}'s riichi.", rivals=rivals[0])
    if 0 < min(silent) < _BIG_HAND:
        yield msg(
            "Silent, it already wins {span} and stays free to change or fold.", span=span(silent)
        )
