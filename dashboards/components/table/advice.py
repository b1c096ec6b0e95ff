"""Fouls, review notes and the options at each discard, as the board takes them."""

import re

from msgspec.structs import asdict, astuple

from analyzer import Replay, Review
from analyzer.engine.prose import say_size
from analyzer.review.names import NOTE_NAMES, VERDICT_NAMES
from analyzer.review.reporting import lessons
from analyzer.review.results import DealIn, Decision, Option, Summary
from dashboards.components.table.labels import FINDINGS, PENALTIES
from dashboards.components.web import Json
from parsers.messages import joined, msg, msg_in
from parsers.model.record import Hand, Rated
from parsers.model.tiles import NAMES, format_tiles

_MOVES = {
    "riichi": msg("Riichi"),
    "win": msg("Win"),
    "pass": msg("Pass"),
    "chii": msg("Chii"),
    "pon": msg("Pon"),
    "kan": msg("Kan"),
    "north": msg_in("setting one aside", "North"),
    "abort": msg("Nine terminals"),
}
_TILES = re.compile(r"[0-9]{1,2}[mpsz]")
_RATED_SHOWN = 4


def notes(replay: Replay, review: Review) -> list[Json]:
    """Fouls, the review's lessons, and deal-ins. `step` is where a click on one leads."""
    fouls = [
        _placed("foul", FINDINGS[finding.code], finding.hand, finding.event, finding.seat)
        | {"message": joined((finding.message, _due(finding.penalty)))}
        for finding in replay.findings
    ]
    penalties = [
        _placed(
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
    remarks = [
        _note(note, decisions.get((note["hand"], note["event"], note["seat"]))) | {"lesson": number}
        for number, lesson in enumerate(lessons(map(asdict, review.notes), review.usual_win))
        for note in lesson
    ]
    return [*fouls, *penalties, *remarks, *map(_deal_in, review.deal_ins)]


def _due(penalty: str | None) -> str:
    return msg("The rules ask for {penalty}.", penalty=penalty) if penalty else ""


def _placed(grade: str, title: str, hand: int | None, event: int | None, seat: int | None) -> Json:
    place = {"hand": hand or 0, "event": event or 0, "step": event or 0, "seat": seat}
    return {"grade": grade, "title": title, **place}


def _note(note: Json, decision: Decision | None) -> Json:
    chosen = decision.chosen if decision and not decision.forced else None
    faulted = bool(note["grade"].rank and chosen and not chosen.good)
    has_answer = decision and (note["declare"] is not None or any(o.good for o in decision.options))
    title = NOTE_NAMES[note["code"]]
    return _placed(note["grade"].value, title, note["hand"], note["event"], note["seat"]) | {
        # A choice of discard is best seen just before it is made.
        "step": note["event"] - (decision is not None and note["code"].is_judgement),
        "message": note["message"],
        "cause": note["cause"],
        "cost": note["cost"],
        "declare": note["declare"],
        "faultsDiscard": faulted,
        "retry": faulted and bool(has_answer),
    }


def _deal_in(deal_in: DealIn) -> Json:
    title = VERDICT_NAMES[deal_in.verdict]
    place = _placed("info", title, deal_in.hand, deal_in.event, deal_in.seat)
    return place | {"message": deal_in.message, "dealIn": True}


def summary(seat: Summary) -> Json:
    grades = {grade.value: count for grade, count in seat.grades.items() if count and grade.rank}
    luck = seat.luck_from and astuple(seat.luck_from)
    counts = {"accuracy": seat.accuracy, "judged": seat.judged, "matched": seat.matched}
    return counts | grades | {"cost": seat.cost, "luck": luck}


def odds(replay: Replay, review: Review, hand: int) -> Json:
    if not review.hands:
        return {"odds": None, "needs": []}
    found, terms = review.hands[hand], replay.family.terms
    return {
        "odds": [[_per_mille(chance) for chance in seat] for seat in found.odds],
        "needs": [
            (need.seat, need.place, need.source, need.points, say_size(need.han, need.fu, terms))
            for need in found.needs
        ],
    }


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


def opinions(hand: Hand) -> list[Json]:
    """Each move as its name, its tiles and its share."""

    def shown(rated: Rated) -> tuple[str, str, int | None]:
        word, _, tiles = rated.move.partition(" ")
        word, tiles = ("", word) if word in NAMES else (_MOVES.get(word, msg("Other")), tiles)
        return word, tiles if _TILES.fullmatch(tiles) else "", _per_mille(rated.share)

    return [
        {"event": each.event, "seat": each.seat, "moves": [*map(shown, each.moves[:_RATED_SHOWN])]}
        for each in hand.opinions
    ]


class Decisions:
    """Options are most of what is sent, so each is a list and reasons are sent only once."""

    def __init__(self, review: Review, hands: range) -> None:
        # Those of earlier hands too, so that each keeps its number from one instalment to the next.
        given = (why for d in review.decisions for o in d.options for why in o.danger_reasons)
        self.reasons = {why: n for n, why in enumerate(dict.fromkeys(["", *filter(None, given)]))}
        self.by_hand: dict[int, dict[str, Json]] = {}
        for decision in review.decisions:
            if decision.forced or decision.hand not in hands:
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
        known = any(chance is not None for chance in option.danger)
        ahead = _per_mille(option.win), _per_mille(option.deal_in), option.value, int(option.riichi)
        return [
            NAMES[option.tile],
            option.shanten,
            option.acceptance,
            _per_mille(option.preference),
            int(option.good),
            _per_mille(option.risk) if known else None,
            [_per_mille(chance) for chance in option.danger],
            [self.reasons[reason or ""] for reason in option.danger_reasons],
            format_tiles(kind.tile for kind in option.accepted),
            "".join(str(kind.unseen) for kind in option.accepted),
            int(option.furiten),
            [(NAMES[w.tile], w.unseen, w.ron, w.tsumo, w.riichi_ron) for w in option.waits],
            None if option.win is None else ahead,
        ]


def _per_mille(chance: float | None) -> int | None:
    return None if chance is None else round(chance * 1000)
