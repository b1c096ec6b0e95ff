"""Legal wins that a player let go by."""

from collections.abc import Iterator

from analyzer.engine.results import Outcome, add, shared_places
from analyzer.engine.words import counted, say
from analyzer.review.facts.story import MOVES, Chance, Story
from analyzer.review.facts.words import say_offer, say_worth
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.review.sight import sight_of
from parsers.model.events import Discard, DrawReason, LostClaim, NoWin, Win
from parsers.model.rules import RiichiRules
from parsers.model.tiles import FLOWERS, KIND, Kind

PLACES = ("first", "second", "third", "fourth")
_BIG_HAND = 5  # han or fan
_WORTH_A_THOUGHT, _WORTH_WAITING = 2, 4  # how many times more another wait has to pay


def missed_win_notes(story: Story) -> Iterator[Note]:
    for chance in story.chances:
        if chance.blocked or not _went_by(story, chance):
            continue
        grade, reason = _judge(story, chance)
        effect, until = _effect(story, chance)
        yield story.note(
            NoteCode.MISSED_WIN,
            chance.event,
            grade,
            f"{_say_chance(chance)} for {say_worth(story.family, chance)}.",
            reason,
            effect,
            _say_sequel(story),
            weight=0.95,
            cause=chance.event,
            until=until,
        )


def was_outranked(story: Story, chance: Chance) -> bool:
    """Others won on the tile, and the rules had no room for this seat beside them."""
    win = chance.win
    rivals = [e.seat for e in story.after(chance) if isinstance(e, Win) and e.seat != win.seat]
    if len(rivals) < story.family.max_winners:
        return False
    nearest = min([win.seat, *rivals], key=lambda seat: chance.table.distance(win.source, seat))
    return nearest != win.seat or story.family.max_winners > 1


def _went_by(story: Story, chance: Chance) -> bool:
    said, outcome = story.after(chance), story.result.outcome
    if story.took(chance) or was_outranked(story, chance) or LostClaim(story.seat) in said:
        return False
    if any(isinstance(event, NoWin) for event in said):
        return outcome is not None and outcome.reason is not DrawReason.TRIPLE_RON
    hand = chance.win.hand
    if hand and hand.tile in FLOWERS and story.won:
        return False  # it showed its other flowers first
    return any(isinstance(event, (Win, *MOVES)) for event in said)


def _say_chance(chance: Chance) -> str:
    hand = chance.win.hand
    assert hand is not None
    if hand.tile in FLOWERS:
        return f"You could have won with your {len(hand.bonus)} flowers"
    if hand.self_drawn:
        return f"The {say(hand.tile)} that you drew completed your hand: you could have won"
    return f"You could have won on {say_offer(chance.table, chance.table.offers[-1])}"


def _judge(story: Story, chance: Chance) -> tuple[Grade, str]:
    win = chance.win
    assert win.value is not None
    if place := _place_locked_in(story, chance):
        return Grade.INFO, f"It would have ended the game with you {place}, so passing is sound."
    following = story.after(chance)[-1]
    if win.self_drawn and isinstance(following, Discard) and following.riichi:
        return Grade.INACCURACY, "Declaring riichi instead gambles a sure win on a bigger one."
    if (drawn := _self_drawn_points(story, chance)) >= _WORTH_WAITING * (win.points or 0) > 0:
        hope = f"A self-draw would pay {counted(drawn, 'point')}"
        return Grade.INFO, f"{hope}, so waiting for it is a fair gamble."
    points, tile = _best_other_wait(story, chance)
    if points >= _WORTH_A_THOUGHT * (win.points or 0) > 0:
        hope = f"A win on {say(tile)} would pay {counted(points, 'point')}"
        if points >= _WORTH_WAITING * (win.points or 0):
            return Grade.INFO, f"{hope}, so waiting for it is a fair gamble."
        return Grade.INACCURACY, f"{hope}, but a sure win is usually worth more."
    return Grade.BLUNDER if win.value.han >= _BIG_HAND else Grade.MISTAKE, ""


def _place_locked_in(story: Story, chance: Chance) -> str:
    """The place in which the win would end the game, if it is no gain and not the first."""
    table, win, family = chance.table, chance.win, story.family
    if win.deltas is None:
        return ""
    outcome = Outcome(wins=(win,), deltas=win.deltas)
    last, over = family.after_hand(
        table.start, outcome, add(table.scores, win.deltas), table.sticks
    )
    place = family.standing(last, (0,) * table.seats).places[win.seat] if over else 1
    stuck = place > 1 and place >= shared_places(table.start.scores)[win.seat]
    return f"in {PLACES[place - 1]} place" if stuck else ""


def _self_drawn_points(story: Story, chance: Chance) -> int:
    """What a self-draw would pay instead, which matters for four concealed triplets."""
    hand, sight = chance.win.hand, sight_of(story.family, chance.table, story.seat)
    assert hand is not None
    if hand.self_drawn or not any(sight.unseen[kind] for kind in chance.waits):
        return 0
    return sight.worth(hand.concealed, hand.tile, True).points or 0


def _best_other_wait(story: Story, chance: Chance) -> tuple[int, Kind]:
    """Both are valued as self-draws or both as claims, so that like is compared with like."""
    hand = chance.win.hand
    assert hand is not None
    sight = sight_of(story.family, chance.table, story.seat)
    kinds = [kind for kind in chance.waits if kind != KIND[hand.tile] and sight.unseen[kind]]
    worths = [(sight.worth(hand.concealed, k, hand.self_drawn).points or 0, k) for k in kinds]
    return max(worths, default=(0, 0))


def _effect(story: Story, chance: Chance) -> tuple[str, int | None]:
    """The furiten that follows, and the event that ends it."""
    rules = story.family.rules
    if chance.win.self_drawn or any(isinstance(e, Win | NoWin) for e in story.after(chance)):
        return "", None
    if not isinstance(rules, RiichiRules):
        barred = "Passing it bars that tile until your next draw."
        return barred if rules.passed_win_blocks else "", None
    if chance.table.players[story.seat].riichi:
        return "Passing it in riichi left you furiten for the rest of the hand.", None
    next_turn = next((event for event in story.discards if event > chance.event), None)
    return "Passing it left you in temporary furiten: no ron until your next turn.", next_turn


def _say_sequel(story: Story) -> str:
    won = story.won
    return f"You won later, for {counted(won.points, 'point')}." if won and won.points else ""
