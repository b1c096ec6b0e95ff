"""A decision for every discard of a Hong Kong game, and the notes on them."""

from collections.abc import Sequence

from analyzer.review.hong_kong.choices import Choice, Choices
from analyzer.review.hong_kong.notes import lost_efficiency, may_be_folding, risky_discard
from analyzer.review.names import LIABILITY_REASONS
from analyzer.review.results import Judged, Note, NoteCode, Option
from analyzer.review.turns import Turn
from analyzer.review.walking import HandPlay
from analyzer.seat import SeatView
from parsers.messages import english
from parsers.model.tiles import KIND

_SHARPNESS = 4  # preference is in proportion to promise to this power


def judge(hands: Sequence[HandPlay], judged: Judged) -> None:
    for hand in hands:
        warned: set[int] = set()  # one warning about liability a hand is enough
        for turn in hand.turns:
            options, note = _judge(turn)
            judged.decisions.append(
                turn.decision(options=options, tenpai=(None,) * len(hand.seats))
            )
            if note and note.code is NoteCode.RISKY_DISCARD:
                if note.seat in warned:
                    continue
                warned.add(note.seat)
            if note:
                judged.notes.append(note)


def _judge(turn: Turn) -> tuple[tuple[Option, ...], Note | None]:
    view, note, excused = turn.view, None, None
    if view.own.dead or not view.legal:
        return (), None
    choices = Choices(view)
    played = next((c for c in choices.ranked if c.kind == KIND[turn.discard.tile]), None)
    if played and choices.ranked[1:] and not (note := risky_discard(turn, choices, played)):
        if may_be_folding(view, choices, played):
            excused = played
        else:
            note = lost_efficiency(turn, choices, played)
    return _options(view, choices, excused), note


def _options(view: SeatView, choices: Choices, excused: Choice | None) -> tuple[Option, ...]:
    best, no_danger = choices.ranked[0], (None,) * view.table.seats
    weights = [(choice.promise / best.promise) ** _SHARPNESS for choice in choices.ranked]
    total = sum(weights)
    return tuple(
        Option(
            tile=choice.kind,
            shanten=choice.shanten,
            acceptance=choices.unseen.among(choice.useful),
            preference=weight / total,
            danger=no_danger,
            danger_reasons=_reasons(view, choice) if choice.risks else no_danger,
            accepted=choices.accepted(choice.useful),
            waits=choice.waits,
            good=choice is excused or choices.is_good(choice),
        )
        for choice, weight in zip(choices.ranked, weights, strict=True)
    )


def _reasons(view: SeatView, choice: Choice) -> tuple[str | None, ...]:
    def reason(other: int) -> str | None:
        rule = next((risk.rule for risk in choice.risks if risk.seat in (None, other)), None)
        return english(LIABILITY_REASONS[rule]) if rule and other != view.seat else None

    return tuple(map(reason, range(view.table.seats)))
