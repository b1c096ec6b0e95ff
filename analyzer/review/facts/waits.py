"""Ready hands that cannot win: without a yaku, below the minimum, or with no tile left."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from analyzer.engine.prose import say, say_all
from analyzer.hands.sets import suits_of
from analyzer.review.facts.phrases import say_dodge, say_waits
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.review.turns import Cut, Turn
from analyzer.review.walking import SeatPlay
from analyzer.seat import SeatView
from parsers.messages import joined, msg
from parsers.model.events import Meld, MeldKind


class _Shortfall(NamedTuple):
    """What a family's worthless hand lacks."""

    needed: str
    # From the most han of a wait, and the waits that a self-draw wins on: "" for all, or None.
    explain: Callable[[SeatView, int, str | None], tuple[NoteCode, str]]
    is_hopeless: Callable[[Sequence[Meld]], bool] = bool


def _lacks_fan(view: SeatView, most: int, drawn: str | None) -> tuple[NoteCode, str]:
    family = view.family
    lack = msg(
        "a win on a discard has {most} {han} and the minimum is {minimum}",
        most=most,
        han=family.terms.han,
        minimum=family.minimum,
    )
    ending = (
        msg("only a self-draw of {drawn} wins", drawn=drawn)
        if drawn
        else msg("only a self-draw wins")
    )
    ending = msg("even a self-draw falls short") if drawn is None else ending
    return NoteCode.BELOW_MINIMUM_TENPAI, joined((lack, ending), ": ")


def _lacks_yaku(view: SeatView, most: int, drawn: str | None) -> tuple[NoteCode, str]:
    ending = (
        msg("you can win only by tsumo of {drawn}", drawn=drawn)
        if drawn
        else msg("you can win only by tsumo")
    )
    ending = msg("it cannot win as it stands") if drawn is None else ending
    if most:
        lack = msg(
            "with {honba} honba the hand needs two han of yaku and has one", honba=view.start.honba
        )
        return NoteCode.BELOW_MINIMUM_TENPAI, msg("{lack}, so {ending}", lack=lack, ending=ending)
    return NoteCode.NO_YAKU_TENPAI, msg("the hand has no yaku, so {ending}", ending=ending)


def _is_chicken(melds: Sequence[Meld]) -> bool:
    """The melds leave no way to a flush or to all pungs."""
    return len(suits_of(melds)) > 1 and any(meld.kind is MeldKind.CHOW for meld in melds)


_FAN = _Shortfall(msg("the fan"), _lacks_fan, _is_chicken)
_SHORTFALLS = {"riichi": _Shortfall(msg("a yaku"), _lacks_yaku)}


def worthless_wait_notes(play: SeatPlay) -> Iterator[Note]:
    """No wait is worth a win on a discard."""
    for turn, until in play.spans(lambda turn: not any(w.ron for w in turn.played.ready.waits)):
        waits, shortfall = turn.played.ready.waits, _SHORTFALLS.get(turn.view.rules.family, _FAN)
        drawn = [wait.tile for wait in waits if wait.tsumo]
        which = "" if len(drawn) == len(waits) else say_all(drawn, either=True)
        most = max(wait.han for wait in waits)
        code, lack = shortfall.explain(turn.view, most, which if drawn else None)
        better = turn.claimable_other
        grade, advice = _judge_worthless(turn, better, shortfall)
        yield play.note(
            code,
            turn.event,
            grade,
            msg(
                "You are {ready} on {waits}, but {lack}.",
                ready=turn.view.family.terms.ready,
                waits=say_waits(waits),
                lack=lack,
            ),
            advice,
            weight=0.4,
            cause=turn.call,
            better=better.tile if better and grade is not Grade.INFO else None,
            until=until,
        )


def _judge_worthless(turn: Turn, better: Cut | None, shortfall: _Shortfall) -> tuple[Grade, str]:
    paid_at_draw = turn.view.rules.pays_for_ready and turn.is_late
    if not turn.discard.riichi and turn.discard.tile in turn.view.riichi_tiles:
        return Grade.INFO, ""  # the coach says whether to declare
    if better:
        wins = say_waits(better.ready.claimable)
        advice = msg(
            "Cutting {tile} can win on a discard of {wins}.", tile=say(better.tile), wins=wins
        )
        if dodge := say_dodge(turn, better):
            return Grade.INFO, joined((advice, dodge))
        if better.promise <= turn.played.promise:
            return Grade.INFO, joined(
                (advice, msg("Yours promises as much, so it is a fair choice."))
            )
        minor = turn.played.promise or paid_at_draw
        return Grade.INACCURACY if minor else Grade.MISTAKE, advice
    if paid_at_draw:
        return Grade.INFO, msg("This late that is fine: it counts as tenpai at the draw.")
    stranded = not turn.played.promise and shortfall.is_hopeless(turn.view.own.melds)
    if turn.call is not None and stranded and not turn.is_late:
        return Grade.INACCURACY, msg(
            "Before calling, check where {needed} will come from.", needed=shortfall.needed
        )
    return Grade.INFO, ""


def dead_wait_notes(play: SeatPlay) -> Iterator[Note]:
    """The player can see every copy of every wait."""
    for turn, until in play.spans(lambda turn: not turn.view.live(turn.waits)):
        better = next((other for other in turn.others if other.promise), None)
        grade, advice = _judge_dead(turn, better)
        yield play.note(
            NoteCode.DEAD_WAIT,
            turn.event,
            grade,
            msg("Your wait is dead: you can see every {tiles}.", tiles=say_all(turn.waits)),
            advice,
            weight=0.5,
            better=better.tile if better and grade is not Grade.INFO else None,
            until=until,
        )


def _judge_dead(turn: Turn, better: Cut | None) -> tuple[Grade, str]:
    if turn.view.own.riichi:
        return Grade.INFO, msg("In riichi you cannot change it.")
    advice = (
        msg(
            "Cutting {tile} waits on {waits}.",
            tile=say(better.tile),
            waits=say_waits(better.ready.waits),
        )
        if better
        else ""
    )
    if turn.discard.riichi:
        grade = Grade.BLUNDER if better else Grade.MISTAKE
        return grade, joined((msg("This riichi can never win."), advice))
    if better is None:
        return Grade.INFO, msg("No other discard kept a wait that could win.")
    if dodge := say_dodge(turn, better):
        return Grade.INFO, joined((advice, dodge))
    clear = better.ready.claimable and turn.is_clear_gain(better)
    return Grade.MISTAKE if clear else Grade.INACCURACY, advice
