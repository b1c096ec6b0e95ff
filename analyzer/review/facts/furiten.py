"""Furiten: how it came about, what it cost, and how it could have been avoided."""

from collections.abc import Iterator

from analyzer.engine.state import Offer
from analyzer.engine.words import counted, say, say_all
from analyzer.review.facts.story import Chance, Spell, Story
from analyzer.review.facts.turns import Ready, Turn
from analyzer.review.facts.wins import was_outranked
from analyzer.review.facts.words import say_dodge, say_offer, say_waits, say_worth
from analyzer.review.results import Grade, Note, NoteCode
from analyzer.riichi.furiten import FuritenKind, furiten
from parsers.model.rules import RiichiRules
from parsers.model.tiles import KIND

# How many times more the wait without furiten has to promise.
_INACCURACY, _MISTAKE = 1.15, 1.6
_WIDE, _NARROW = 6, 4  # unseen tiles of a furiten riichi


def furiten_notes(story: Story) -> Iterator[Note]:
    """One note for each spell of furiten on the player's own discards, and one for a riichi."""
    for spell in story.spells(lambda turn: turn.is_furiten(turn.discard.tile, turn.waits)):
        yield _furiten_note(story, spell)
        for event, turn in story.turns.items():
            if _during(spell, event) and _declares(turn):
                yield _furiten_note(story, Spell(turn, spell.until))


def _declares(turn: Turn) -> bool:
    return turn.discard.riichi and not turn.in_riichi


def _furiten_note(story: Story, spell: Spell) -> Note:
    turn = spell.first
    river = turn.table.players[story.seat].river
    cause = next((offer for offer in river if KIND[offer.tile] in turn.waits), None)
    tile, waits = say(turn.discard.tile), say_waits(turn.played.waits)
    if _declares(turn):
        code, opening = NoteCode.FURITEN_RIICHI, f"You declared riichi in furiten, on {waits}"
    else:
        code, opening = NoteCode.FURITEN_TENPAI, f"Cutting {tile} leaves you furiten on {waits}"
    why = _say_discarded(story, cause) if cause else f"{tile} is itself one of your waits"
    every = "any of them" if len(turn.waits) > 2 else "either" if turn.waits[1:] else "it"
    grade, advice, better = _judge(story, turn)
    blocked = [c for c in story.chances if c.blocked and _during(spell, c.event)]
    return story.note(
        code,
        turn.event,
        grade,
        f"{opening}: {why}, so you cannot ron on {every}.",
        advice,
        _say_end(story, spell),
        _say_cost(story, blocked),
        weight=0.9 if blocked else 0.6,
        cause=cause.event if cause else turn.event,
        better=better.tile if better else None,
        until=spell.until,
    )


def _during(spell: Spell, event: int) -> bool:
    return spell.first.event < event and (spell.until is None or event < spell.until)


def _say_discarded(story: Story, cause: Offer) -> str:
    called = " (it still counts after being called)" if cause.taken_by is not None else ""
    return f"you discarded {say(cause.tile)} on turn {story.turn_number(cause.event)}{called}"


def _judge(story: Story, turn: Turn) -> tuple[Grade, str, Ready | None]:
    """From what the player could see: what the furiten went on to cost plays no part."""
    if any(c.win.self_drawn and turn.table.event == c.event for c in story.chances):
        return Grade.INFO, "", None  # the win that was thrown away has its own note
    better = next((other for other in turn.others if other.claimable), None)
    if better is None:
        return (*_judge_alone(turn), None)
    advice = f"Cutting {say(better.tile)} waits on {say_waits(better.claimable)} without furiten."
    own = next((c for c in turn.choices if c.tile == turn.discard.tile), turn.played)
    if dodge := say_dodge(turn, better):
        return Grade.INFO, f"{advice} {dodge}", better
    many_sided = _declares(turn) and len(own.waits) > 2 and own.live > max(better.live, _WIDE)
    wide = many_sided or own.live >= max(2 * better.live, _WIDE)
    if wide or better.promise < _INACCURACY * own.promise:
        how = "wider" if own.live > better.live else "worth more"
        return Grade.INFO, f"{advice} Yours is {how}, so it is a fair choice.", better
    clear = better.promise >= _MISTAKE * own.promise and turn.is_clear_gain(better)
    return Grade.MISTAKE if clear else Grade.INACCURACY, advice, better


def _judge_alone(turn: Turn) -> tuple[Grade, str]:
    """When no other discard was ready to ron."""
    live = turn.played.live
    if _declares(turn):
        if live >= _WIDE:
            return Grade.INFO, "The wait is wide enough to play for tsumo."
        advice = "That is thin for tsumo alone: without riichi you could still change the wait."
        return Grade.MISTAKE if live <= _NARROW else Grade.INACCURACY, advice
    if turn.is_late:
        return Grade.INFO, "This late it is still worth having: it counts as tenpai at the draw."
    if turn.call is not None and live < _WIDE:
        return Grade.INACCURACY, "The call led straight into it: check your river before calling."
    return Grade.INFO, "No other discard kept a tenpai that could ron."


def _say_end(story: Story, spell: Spell) -> str:
    if spell.until is not None:
        turn = story.turn_number(spell.until)
        return f"It ended when you changed your hand on turn {turn}."
    if (won := story.won) and won.self_drawn:
        return "You went on to win by tsumo."
    return "It lasted to the end of the hand." if story.result.outcome else ""


def _say_cost(story: Story, blocked: list[Chance]) -> str:
    lost = [chance for chance in blocked if not was_outranked(story, chance)]
    if not lost:
        return ""
    first, verb = lost[0], "It had blocked" if story.won else "It cost you"
    offer, worth = say_offer(first.table, first.table.offers[-1]), say_worth(story.family, first)
    more = f", and {counted(len(lost) - 1, 'later chance')}" if lost[1:] else ""
    return f"{verb} a ron on {offer} for {worth}{more}."


def blocked_win_notes(story: Story) -> Iterator[Note]:
    """The blame lies with the move that caused the furiten, unless the player claimed the win."""
    for chance in story.chances:
        if not chance.blocked:
            continue
        offer = say_offer(chance.table, chance.table.offers[-1])
        why, cause, until = _why_blocked(story, chance)
        worth, claimed = say_worth(story.family, chance), story.took(chance)
        if claimed:
            message = f"You declared a win on {offer}, worth {worth}, but {why}."
        else:
            message = f"You could not win on {offer}, worth {worth}: {why}."
        yield story.note(
            NoteCode.WIN_BLOCKED_BY_FURITEN,
            chance.event,
            Grade.BLUNDER if claimed else Grade.INFO,
            message,
            weight=0.8,
            cause=cause,
            until=until,
        )


def _why_blocked(story: Story, chance: Chance) -> tuple[str, int | None, int | None]:
    """The reason, the event to blame and the event that lifted the block."""
    rules, table = story.family.rules, chance.table
    next_turn = next((event for event in story.discards if event > chance.event), None)
    state = isinstance(rules, RiichiRules) and furiten(rules, table, story.seat, chance.waits)
    if not state:
        passed = [c.event for c in story.chances if c.event < chance.event and not c.blocked]
        why = "you had passed up a win on the same tile, which bars it until your next draw"
        return why, max(passed, default=None), None
    cause, waits = state.cause, say_all(chance.waits)
    spreads = f", which blocks all your waits ({waits})" if chance.waits[1:] else ""
    if cause.seat == story.seat:
        spells = story.spells(lambda turn: turn.is_furiten(turn.discard.tile, turn.waits))
        until = next((spell.until for spell in spells if _during(spell, chance.event)), None)
        why = f"you were furiten because {_say_discarded(story, cause)}{spreads}"
        return why, cause.event, until
    gone = say_offer(table, cause)
    if state.kind is FuritenKind.RIICHI:
        why = f"you had let {gone} go by earlier, which in riichi is furiten until the hand ends"
        return why, cause.event, None
    why = f"{gone} had gone by since your last turn, so you were in temporary furiten"
    if all(other.event != cause.event for other in story.chances):
        why += " (a wait counts even if you could not have won on it)"
    return why, cause.event, next_turn
