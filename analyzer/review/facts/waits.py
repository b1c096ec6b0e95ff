"""Ready hands that cannot win: without a yaku, below the minimum, or with no tile left."""

from collections.abc import Iterator, Sequence

from analyzer.engine.words import say, say_all
from analyzer.hong_kong.patterns import suit_of
from analyzer.review.facts.story import Story
from analyzer.review.facts.turns import Ready, Turn
from analyzer.review.facts.words import say_dodge, say_ready, say_waits
from analyzer.review.results import Grade, Note, NoteCode
from parsers.model.events import Meld, MeldKind
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HONOURS, KIND


def worthless_wait_notes(story: Story) -> Iterator[Note]:
    """No wait is worth a win on a discard."""
    for turn, until in story.spells(lambda turn: not any(w.ron for w in turn.played.waits)):
        code, lack = _lack(turn)
        better = next((other for other in turn.others if other.claimable), None)
        grade, advice = _judge_worthless(turn, better)
        yield story.note(
            code,
            turn.event,
            grade,
            f"You are {say_ready(story.family)} on {say_waits(turn.played.waits)}, but {lack}.",
            advice,
            weight=0.4,
            cause=turn.call,
            better=better.tile if better and grade is not Grade.INFO else None,
            until=until,
        )


def _lack(turn: Turn) -> tuple[NoteCode, str]:
    rules, waits = turn.family.rules, turn.played.waits
    most = max(wait.han for wait in waits)
    drawn = [wait.tile for wait in waits if wait.tsumo]
    which = "" if len(drawn) == len(waits) else f" of {say_all(drawn, 'or')}"
    if not isinstance(rules, RiichiRules):
        lack = f"a win on a discard has {most} fan and the minimum is {rules.minimum_fan}"
        ending = f"only a self-draw{which} wins" if drawn else "even a self-draw falls short"
        return NoteCode.BELOW_MINIMUM_TENPAI, f"{lack}: {ending}"
    ending = f"you can win only by tsumo{which}" if drawn else "it cannot win as it stands"
    if most:
        lack = f"with {turn.sight.honba} honba the hand needs two han of yaku and has one"
        return NoteCode.BELOW_MINIMUM_TENPAI, f"{lack}, so {ending}"
    return NoteCode.NO_YAKU_TENPAI, f"the hand has no yaku, so {ending}"


def _judge_worthless(turn: Turn, better: Ready | None) -> tuple[Grade, str]:
    is_riichi = isinstance(turn.family.rules, RiichiRules)
    if not turn.discard.riichi and turn.may_declare(turn.discard.tile):
        return Grade.INFO, "Riichi would add a yaku."
    if better:
        wins = say_waits(better.claimable)
        advice = f"Cutting {say(better.tile)} can win on a discard of {wins}."
        if dodge := say_dodge(turn, better):
            return Grade.INFO, f"{advice} {dodge}"
        if better.promise <= turn.played.promise:
            return Grade.INFO, f"{advice} Yours promises as much, so it is a fair choice."
        minor = turn.played.promise or (is_riichi and turn.is_late)
        return Grade.INACCURACY if minor else Grade.MISTAKE, advice
    if is_riichi and turn.is_late:
        return Grade.INFO, "This late that is fine: it counts as tenpai at the draw."
    stranded = not turn.played.promise and (is_riichi or _is_chicken(turn.sight.melds))
    if turn.call is not None and stranded and not turn.is_late:
        needed = "a yaku" if is_riichi else "the fan"
        return Grade.INACCURACY, f"Before calling, check where {needed} will come from."
    return Grade.INFO, ""


def _is_chicken(melds: Sequence[Meld]) -> bool:
    """The melds leave no way to a flush or to all pungs."""
    suits = {suit_of(KIND[meld.tiles[0]]) for meld in melds} - {HONOURS}
    return len(suits) > 1 and any(meld.kind is MeldKind.CHOW for meld in melds)


def dead_wait_notes(story: Story) -> Iterator[Note]:
    """The player can see every copy of every wait."""
    for turn, until in story.spells(lambda turn: not any(turn.sight.unseen[k] for k in turn.waits)):
        better = next((other for other in turn.others if other.promise), None)
        grade, advice = _judge_dead(turn, better)
        yield story.note(
            NoteCode.DEAD_WAIT,
            turn.event,
            grade,
            f"Your wait is dead: you can see every {say_all(turn.waits)}.",
            advice,
            weight=0.5,
            better=better.tile if better and grade is not Grade.INFO else None,
            until=until,
        )


def _judge_dead(turn: Turn, better: Ready | None) -> tuple[Grade, str]:
    if turn.in_riichi:
        return Grade.INFO, "In riichi you cannot change it."
    advice = f"Cutting {say(better.tile)} waits on {say_waits(better.waits)}." if better else ""
    if turn.discard.riichi:
        grade = Grade.BLUNDER if better else Grade.MISTAKE
        return grade, f"This riichi can never win. {advice}".strip()
    if better is None:
        return Grade.INFO, "No other discard kept a wait that could win."
    if dodge := say_dodge(turn, better):
        return Grade.INFO, f"{advice} {dodge}"
    clear = better.claimable and turn.is_clear_gain(better)
    return Grade.MISTAKE if clear else Grade.INACCURACY, advice
