"""Furiten: how it came about, what it cost, and how it could have been avoided."""

from collections.abc import Iterator

from analyzer.engine.furiten import FuritenKind
from analyzer.engine.prose import say, say_all
from analyzer.engine.state import Offer
from analyzer.review.facts.phrases import say_dodge, say_offer, say_waits, say_worth
from analyzer.review.facts.wins import was_outranked
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.review.turns import Cut, Turn
from analyzer.review.walking import SeatPlay, TurnSpan, WinChance
from parsers.messages import joined, msg, msg_n
from parsers.model.tiles import KIND

# How many times more the wait without furiten has to promise.
_INACCURACY, _MISTAKE = 1.15, 1.6
_WIDE, _NARROW = 6, 4  # unseen tiles of a furiten riichi


def furiten_notes(play: SeatPlay) -> Iterator[Note]:
    """One note for each span of furiten on the player's own discards, and one for a riichi."""
    for span in play.spans(lambda turn: turn.own_furiten):
        yield _furiten_note(play, span)
        for turn in play.turns:
            if span.covers(turn.event) and _declares(turn):
                yield _furiten_note(play, TurnSpan(turn, span.until))


def _declares(turn: Turn) -> bool:
    return turn.discard.riichi and not turn.view.own.riichi


def _furiten_note(play: SeatPlay, span: TurnSpan) -> Note:
    turn, cause = span.first, span.first.own_furiten
    assert cause is not None
    tile, waits = say(turn.discard.tile), say_waits(turn.played.ready.waits)
    if _declares(turn):
        code, opening = (
            NoteCode.FURITEN_RIICHI,
            msg("You declared riichi in furiten, on {waits}", waits=waits),
        )
    else:
        code, opening = (
            NoteCode.FURITEN_TENPAI,
            msg("Cutting {tile} leaves you furiten on {waits}", tile=tile, waits=waits),
        )
    itself = msg("{tile} is itself one of your waits", tile=tile)
    why = _say_discarded(play, cause) if cause.event < turn.event else itself
    sentence = msg("{opening}: {why}, so you cannot ron on it.", opening=opening, why=why)
    if turn.waits[1:]:
        sentence = (
            msg("{opening}: {why}, so you cannot ron on any of them.", opening=opening, why=why)
            if turn.waits[2:]
            else msg("{opening}: {why}, so you cannot ron on either.", opening=opening, why=why)
        )
    grade, advice, better = _judge(play, turn)
    blocked = [c for c in play.chances if c.blocked and span.covers(c.event)]
    return play.note(
        code,
        turn.event,
        grade,
        sentence,
        advice,
        _say_end(play, span),
        _say_cost(play, blocked),
        weight=0.9 if blocked else 0.6,
        cause=cause.event,
        better=better.tile if better else None,
        until=span.until,
    )


def _say_discarded(play: SeatPlay, cause: Offer) -> str:
    tile, turn = say(cause.tile), play.turn_number(cause.event)
    if cause.taken_by is None:
        return msg("you discarded {tile} on turn {turn}", tile=tile, turn=turn)
    return msg(
        "you discarded {tile} on turn {turn} (it still counts after being called)",
        tile=tile,
        turn=turn,
    )


def _judge(play: SeatPlay, turn: Turn) -> tuple[Grade, str, Cut | None]:
    """From what the player could see: what the furiten went on to cost plays no part."""
    if any(c.win.self_drawn and turn.view.table.event == c.event for c in play.chances):
        return Grade.INFO, "", None  # the win that was thrown away has its own note
    better = turn.claimable_other
    if better is None:
        return (*_judge_alone(turn), None)
    advice = msg(
        "Cutting {tile} waits on {waits} without furiten.",
        tile=say(better.tile),
        waits=say_waits(better.ready.claimable),
    )
    own = next((c for c in turn.choices if c.tile == turn.discard.tile), turn.played)
    if dodge := say_dodge(turn, better):
        return Grade.INFO, joined((advice, dodge)), better
    many_sided = (
        _declares(turn)
        and len(own.ready.waits) > 2
        and own.ready.live > max(better.ready.live, _WIDE)
    )
    wide = many_sided or own.ready.live >= max(2 * better.ready.live, _WIDE)
    if wide or better.promise < _INACCURACY * own.promise:
        wider = own.ready.live > better.ready.live
        fair = (
            msg("Yours is wider, so it is a fair choice.")
            if wider
            else msg("Yours is worth more, so it is a fair choice.")
        )
        return Grade.INFO, joined((advice, fair)), better
    clear = better.promise >= _MISTAKE * own.promise and turn.is_clear_gain(better)
    return Grade.MISTAKE if clear else Grade.INACCURACY, advice, better


def _judge_alone(turn: Turn) -> tuple[Grade, str]:
    """When no other discard was ready to ron."""
    live = turn.played.ready.live
    if _declares(turn):
        if live >= _WIDE:
            return Grade.INFO, msg("The wait is wide enough to play for tsumo.")
        advice = msg(
            "That is thin for tsumo alone: without riichi you could still change the wait."
        )
        return Grade.MISTAKE if live <= _NARROW else Grade.INACCURACY, advice
    if turn.is_late:
        return Grade.INFO, msg(
            "This late it is still worth having: it counts as tenpai at the draw."
        )
    if turn.call is not None and live < _WIDE:
        return Grade.INACCURACY, msg(
            "The call led straight into it: check your river before calling."
        )
    return Grade.INFO, msg("No other discard kept a tenpai that could ron.")


def _say_end(play: SeatPlay, span: TurnSpan) -> str:
    if span.until is not None:
        turn = play.turn_number(span.until)
        return msg("It ended when you changed your hand on turn {turn}.", turn=turn)
    if (won := play.won) and won.self_drawn:
        return msg("You went on to win by tsumo.")
    return msg("It lasted to the end of the hand.") if play.outcome else ""


def _say_cost(play: SeatPlay, blocked: list[WinChance]) -> str:
    lost = [chance for chance in blocked if not was_outranked(play, chance)]
    if not lost:
        return ""
    offer, worth = say_offer(lost[0]), say_worth(lost[0])
    if more := len(lost) - 1:
        return (
            msg_n(
                "It had blocked a ron on {offer} for {worth}, and {n:,} later chance.",
                "It had blocked a ron on {offer} for {worth}, and {n:,} later chances.",
                more,
                offer=offer,
                worth=worth,
            )
            if play.won
            else msg_n(
                "It cost you a ron on {offer} for {worth}, and {n:,} later chance.",
                "It cost you a ron on {offer} for {worth}, and {n:,} later chances.",
                more,
                offer=offer,
                worth=worth,
            )
        )
    return (
        msg("It had blocked a ron on {offer} for {worth}.", offer=offer, worth=worth)
        if play.won
        else msg("It cost you a ron on {offer} for {worth}.", offer=offer, worth=worth)
    )


def blocked_win_notes(play: SeatPlay) -> Iterator[Note]:
    """The blame lies with the move that caused the furiten, unless the player claimed the win."""
    for chance in play.chances:
        if not chance.blocked:
            continue
        offer = say_offer(chance)
        why, cause, until = _why_blocked(play, chance)
        worth, claimed = say_worth(chance), play.took(chance)
        if claimed:
            message = msg(
                "You declared a win on {offer}, worth {worth}, but {why}.",
                offer=offer,
                worth=worth,
                why=why,
            )
        else:
            message = msg(
                "You could not win on {offer}, worth {worth}: {why}.",
                offer=offer,
                worth=worth,
                why=why,
            )
        yield play.note(
            NoteCode.WIN_BLOCKED_BY_FURITEN,
            chance.event,
            Grade.BLUNDER if claimed else Grade.INFO,
            message,
            weight=0.8,
            cause=cause,
            until=until,
        )


def _why_blocked(play: SeatPlay, chance: WinChance) -> tuple[str, int | None, int | None]:
    """The reason, the event to blame and the event that lifted the block."""
    state = chance.view.furiten(chance.waits)[KIND[chance.view.table.offers[-1].tile]]
    if state.kind is FuritenKind.PASSED_WIN:
        why = msg("you had passed up a win on the same tile, which bars it until your next draw")
        return why, state.cause.event, None
    cause, waits = state.cause, say_all(chance.waits)
    if cause.seat == play.seat:
        spans = play.spans(lambda turn: turn.own_furiten)
        until = next((span.until for span in spans if span.covers(chance.event)), None)
        why = msg("you were furiten because {discarded}", discarded=_say_discarded(play, cause))
        if chance.waits[1:]:
            why = msg("{why}, which blocks all your waits ({waits})", why=why, waits=waits)
        return why, cause.event, until
    gone = say_offer(chance, cause)
    if state.kind is FuritenKind.RIICHI:
        why = msg(
            "you had let {gone} go by earlier, which in riichi is furiten until the hand ends",
            gone=gone,
        )
        return why, cause.event, None
    why = msg(
        "{gone} had gone by since your last turn, so you were in temporary furiten", gone=gone
    )
    if all(other.event != cause.event for other in play.chances):
        why = msg("{why} (a wait counts even if you could not have won on it)", why=why)
    return why, cause.event, play.turn_that_lifts(cause.event)
