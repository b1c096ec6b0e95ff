"""Fouls, review notes and the options at each discard, as the board takes them."""

from math import prod

from analyzer import Replay, Review
from analyzer.review.names import NOTE_NAMES
from analyzer.review.results import Decision, Note, NoteCode, Option, Summary
from dashboards.components.table.labels import FINDINGS, PENALTIES
from dashboards.components.web import Json
from parsers.messages import joined, msg
from parsers.model.tiles import NAMES, format_tiles

# These are about a choice, which is best seen just before it is made.
_ABOUT_A_CHOICE = {
    NoteCode.LOST_EFFICIENCY,
    NoteCode.LOST_VALUE,
    NoteCode.RISKY_DISCARD,
    NoteCode.DOUBTFUL_RIICHI,
    NoteCode.MISSED_RIICHI,
}


def notes(replay: Replay, review: Review) -> list[Json]:
    """Fouls first, then the review's notes by weight. `step` is where a click on one leads."""
    fouls = [
        _foul("foul", FINDINGS[finding.code], finding.hand, finding.event, finding.seat)
        | {"message": joined((finding.message, _due(finding.penalty)))}
        for finding in replay.findings
    ]
    penalties = [
        _foul(
            "penalty",
            msg(
                "{findings}, penalised",
                findings=FINDINGS[foul.code] if foul.code else PENALTIES[foul.kind],
            ),
            foul.hand,
            foul.event,
            foul.seat,
        )
        | {"message": foul.message}
        for foul in replay.penalties
    ]
    decisions = {(d.hand, d.event, d.seat): d for d in review.decisions}
    remarks = (_note(n, decisions.get((n.hand, n.event, n.seat))) for n in review.ranked())
    return [*fouls, *penalties, *remarks]


def _due(penalty: str | None) -> str:
    return msg("The rules ask for {penalty}.", penalty=penalty) if penalty else ""


def _foul(grade: str, title: str, hand: int | None, event: int | None, seat: int | None) -> Json:
    place = {"hand": hand or 0, "event": event or 0, "step": event or 0, "seat": seat}
    return {"grade": grade, "title": title, **place}


def _note(note: Note, decision: Decision | None) -> Json:
    chosen = decision.chosen if decision and not decision.forced else None
    before = decision is not None and note.code in _ABOUT_A_CHOICE
    return {
        "grade": note.grade.value,
        "title": NOTE_NAMES[note.code],
        "hand": note.hand,
        "event": note.event,
        "step": note.event - before,
        "seat": note.seat,
        "message": note.message,
        "cause": note.cause,
        "retry": bool(note.grade.rank and chosen and not chosen.good),
    }


def summary(seat: Summary) -> Json:
    grades = {grade.value: count for grade, count in seat.grades.items() if count and grade.rank}
    return {"accuracy": seat.accuracy, "judged": seat.judged, "matched": seat.matched, **grades}


def calls(review: Review, hand: int) -> list[Json]:
    return [
        {
            "event": call.event,
            "seat": call.seat,
            "own": format_tiles(call.own),
            "called": call.called,
            "preference": _per_mille(call.preference),
        }
        for call in review.calls
        if call.hand == hand
    ]


class Decisions:
    """Options are most of what is sent, so each is a list and reasons are sent only once."""

    def __init__(self, review: Review) -> None:
        self.reasons: dict[str, int] = {"": 0}
        self.by_hand: dict[int, dict[str, Json]] = {}
        for decision in review.decisions:
            if decision.forced:
                continue
            in_hand = self.by_hand.setdefault(decision.hand, {})
            in_hand[str(decision.event)] = {
                "seat": decision.seat,
                "played": NAMES[decision.played],
                "riichi": _per_mille(decision.riichi_preference),
                "tenpai": [_per_mille(chance) for chance in decision.tenpai],
                "options": [self._option(option) for option in decision.options],
            }

    def _option(self, option: Option) -> list[object]:
        """In the order in which `readOption` in js/game.js takes it apart."""
        known = [chance for chance in option.danger if chance is not None]
        reasons = (reason or "" for reason in option.danger_reasons)
        return [
            NAMES[option.tile],
            option.shanten,
            option.acceptance,
            _per_mille(option.preference),
            int(option.good),
            _per_mille(1 - prod(1 - chance for chance in known)) if known else None,
            [_per_mille(chance) for chance in option.danger],
            [self.reasons.setdefault(reason, len(self.reasons)) for reason in reasons],
            format_tiles(kind.tile for kind in option.accepted),
            "".join(str(kind.unseen) for kind in option.accepted),
            int(option.furiten),
            [(NAMES[w.tile], w.unseen, w.ron, w.tsumo, w.riichi_ron) for w in option.waits],
        ]


def _per_mille(chance: float | None) -> int | None:
    return None if chance is None else round(chance * 1000)
