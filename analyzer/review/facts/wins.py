"""Legal wins that a player let go by."""

from collections.abc import Iterator

from analyzer.engine.furiten import FuritenKind
from analyzer.engine.prose import say
from analyzer.engine.results import Outcome, add, shared_places
from analyzer.review.facts.phrases import say_offer, say_worth
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.review.walking import MOVES, SeatPlay, WinChance
from parsers.messages import msg, msg_n
from parsers.model.events import Discard, Draw, DrawReason, LostClaim, NoWin, Win
from parsers.model.tiles import FLOWERS, HIDDEN, KIND, Kind

_PLACES = (
    msg("in first place"),
    msg("in second place"),
    msg("in third place"),
    msg("in fourth place"),
)
_BIG_HAND = 5  # han or fan
_WORTH_A_THOUGHT, _WORTH_WAITING = 2, 4  # how many times more another wait has to pay
_EFFECTS = {
    FuritenKind.PASSED_WIN: msg("Passing it bars that tile until your next draw."),
    FuritenKind.RIICHI: msg("Passing it in riichi left you furiten for the rest of the hand."),
    FuritenKind.TEMPORARY: msg(
        "Passing it left you in temporary furiten: no ron until your next turn."
    ),
}


def missed_win_notes(play: SeatPlay) -> Iterator[Note]:
    for chance in play.chances:
        if chance.blocked or not _went_by(play, chance):
            continue
        grade, reason = _judge(play, chance)
        effect, until = _effect(play, chance)
        yield play.note(
            NoteCode.MISSED_WIN,
            chance.event,
            grade,
            _say_chance(chance),
            reason,
            effect,
            _say_sequel(play),
            weight=0.95,
            cause=chance.event,
            until=until,
        )


def was_outranked(play: SeatPlay, chance: WinChance) -> bool:
    """Others won on the tile, and the rules had no room for this seat beside them."""
    win = chance.win
    rivals = [e.seat for e in play.after(chance) if isinstance(e, Win) and e.seat != win.seat]
    if len(rivals) < play.replay.family.max_winners:
        return False
    nearest = min(
        [win.seat, *rivals], key=lambda seat: chance.view.table.distance(win.source, seat)
    )
    return nearest != win.seat or play.replay.family.max_winners > 1


def _went_by(play: SeatPlay, chance: WinChance) -> bool:
    said, outcome = play.after(chance), play.outcome
    if play.took(chance) or was_outranked(play, chance) or LostClaim(play.seat) in said:
        return False
    if any(isinstance(event, NoWin) for event in said):
        return outcome is not None and outcome.reason is not DrawReason.TRIPLE_RON
    hand = chance.win.hand
    if hand and hand.tile in FLOWERS and play.won:
        return False  # it showed its other flowers first
    return any(isinstance(event, (Win, *MOVES)) for event in said)


def _say_chance(chance: WinChance) -> str:
    hand, worth = chance.win.hand, say_worth(chance)
    assert hand is not None
    if hand.tile in FLOWERS:
        return msg(
            "You could have won with your {count} flowers for {worth}.",
            count=len(hand.bonus),
            worth=worth,
        )
    if hand.self_drawn:
        return msg(
            "The {tile} that you drew completed your hand: you could have won for {worth}.",
            tile=say(hand.tile),
            worth=worth,
        )
    return msg("You could have won on {offer} for {worth}.", offer=say_offer(chance), worth=worth)


def _judge(play: SeatPlay, chance: WinChance) -> tuple[Grade, str]:
    win = chance.win
    assert win.value is not None
    if place := _place_locked_in(chance):
        return Grade.INFO, msg(
            "It would have ended the game with you {place}, so passing is sound.", place=place
        )
    following = play.after(chance)[-1]
    if win.self_drawn and isinstance(following, Discard) and following.riichi:
        return Grade.INACCURACY, msg("Declaring riichi instead gambles a sure win on a bigger one.")
    if (drawn := _self_drawn_points(chance)) >= _WORTH_WAITING * (win.points or 0) > 0:
        hope = msg_n(
            "A self-draw would pay {n:,} point", "A self-draw would pay {n:,} points", drawn
        )
        return Grade.INFO, msg("{hope}, so waiting for it is a fair gamble.", hope=hope)
    points, tile = _best_other_wait(chance)
    if points >= _WORTH_A_THOUGHT * (win.points or 0) > 0:
        hope = msg_n(
            "A win on {tile} would pay {n:,} point",
            "A win on {tile} would pay {n:,} points",
            points,
            tile=say(tile),
        )
        if points >= _WORTH_WAITING * (win.points or 0):
            return Grade.INFO, msg("{hope}, so waiting for it is a fair gamble.", hope=hope)
        return Grade.INACCURACY, msg("{hope}, but a sure win is usually worth more.", hope=hope)
    return Grade.BLUNDER if win.value.han >= _BIG_HAND else Grade.MISTAKE, ""


def _place_locked_in(chance: WinChance) -> str:
    """The place in which the win would end the game, if it is no gain and not the first."""
    table, win, family = chance.view.table, chance.win, chance.view.family
    if win.deltas is None:
        return ""
    outcome = Outcome(wins=(win,), deltas=win.deltas)
    last, over = family.after_hand(
        table.start, outcome, add(table.scores, win.deltas), table.sticks
    )
    place = family.standing(last, (0,) * table.seats).places[win.seat] if over else 1
    stuck = place > 1 and place >= shared_places(table.start.scores)[win.seat]
    return _PLACES[place - 1] if stuck else ""


def _self_drawn_points(chance: WinChance) -> int:
    """What a self-draw would pay instead, which matters for four concealed triplets."""
    hand, view = chance.win.hand, chance.view
    assert hand is not None
    if hand.self_drawn or not view.live(chance.waits):
        return 0
    return view.worth(hand.concealed, hand.tile, True).points or 0


def _best_other_wait(chance: WinChance) -> tuple[int, Kind]:
    """Both are valued as self-draws or both as claims, so that like is compared with like."""
    hand, view = chance.win.hand, chance.view
    assert hand is not None
    kinds = [kind for kind in chance.waits if kind != KIND[hand.tile] and view.unseen[kind]]
    worths = [(view.worth(hand.concealed, k, hand.self_drawn).points or 0, k) for k in kinds]
    return max(worths, default=(0, 0))


def _effect(play: SeatPlay, chance: WinChance) -> tuple[str, int | None]:
    """The furiten that follows, and the event that ends it."""
    if chance.win.self_drawn or any(isinstance(e, Win | NoWin) for e in play.after(chance)):
        return "", None
    passed = chance.view.after(Draw(chance.win.source, HIDDEN))
    state = passed.furiten(chance.waits).get(KIND[passed.table.offers[-1].tile])
    if state is None:
        return "", None
    lifts = state.kind is FuritenKind.TEMPORARY
    return _EFFECTS[state.kind], play.turn_that_lifts(chance.event) if lifts else None


def _say_sequel(play: SeatPlay) -> str:
    won = play.won
    return (
        msg_n("You won later, for {n:,} point.", "You won later, for {n:,} points.", won.points)
        if won and won.points
        else ""
    )
