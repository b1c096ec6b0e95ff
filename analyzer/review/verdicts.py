"""One verdict a move: facts and judgements made to agree, with each other and with the options."""

from collections.abc import Sequence

from msgspec.structs import replace

from analyzer.review.facts import fact_notes
from analyzer.review.results import COST_DIGITS, Decision, Grade, Note, NoteCode, rounded
from analyzer.review.situations import situation_of
from analyzer.review.walking import HandPlay, SeatPlay
from parsers.messages import joined, msg

Move = tuple[int, int, int]


def move_of(made: Note | Decision) -> Move:
    return made.hand, made.event, made.seat


class Verdicts:
    """`notes` are in the order of play. Of those on one move, only one has a cost."""

    def __init__(
        self, hands: Sequence[HandPlay], decisions: Sequence[Decision], judgements: Sequence[Note]
    ) -> None:
        self.decisions = {move_of(decision): decision for decision in decisions}
        self._plays = {(play.hand, play.seat): play for hand in hands for play in hand.seats}
        self._judged = {move_of(n): n for n in sorted(judgements, key=lambda n: n.importance)}
        self.graded: dict[Move, Note] = {}
        facts = sorted((n for hand in hands for n in fact_notes(hand)), key=lambda n: -n.importance)
        notes = [self._fact(fact) for fact in facts]
        self.graded |= self._judged
        notes = _with_repeats(sorted([*notes, *self._judged.values()], key=move_of))
        self.notes = [self._situated(note) if note.grade.rank else note for note in notes]
        for move, note in self.graded.items():
            if (decision := self.decisions.get(move)) and _is_about_the_discard(note):
                self.decisions[move] = _faulted(decision, note)

    def _situated(self, note: Note) -> Note:
        turns = self._plays[note.hand, note.seat].turns
        view = next((turn.view for turn in turns if turn.event == note.event), None)
        return replace(note, situation=situation_of(note, view, self.decisions.get(move_of(note))))

    def _fact(self, fact: Note) -> Note:
        """A move that a fact faults needs no opinion too, unless that is about its danger."""
        move, play = move_of(fact), self._plays[fact.hand, fact.seat]
        decision = self.decisions.get(move)
        if fact.grade is Grade.INFO:
            is_open = fact.code is NoteCode.NO_YAKU_TENPAI and decision and not decision.riichi
            return _with_riichi_advice(fact, decision) if is_open and decision else fact
        if move in self.graded:
            return fact
        if fact.code is NoteCode.MISSED_WIN:
            # A missed self-draw stands at the draw, and the discard after it is the same choice.
            self._drop((fact.hand, fact.event + 1, fact.seat))
            self._drop(move)
            cost = self._missed(play, fact.event)
        elif (opinion := self._drop(move)) is not None:
            cost = opinion.cost
        else:
            cost = None if move in self._judged or not decision else _gap(decision, fact.better)
        cost = rounded(max(cost or 0, 0), play.replay.family.usual_win, COST_DIGITS)
        self.graded[move] = fact = replace(fact, cost=cost or None)
        return fact

    def _drop(self, move: Move) -> Note | None:
        opinion = self._judged.get(move)
        return (
            self._judged.pop(move)
            if opinion and opinion.code is not NoteCode.RISKY_DISCARD
            else None
        )

    def _missed(self, play: SeatPlay, event: int) -> float | None:
        """The win, less what the hand could expect without it."""
        deltas = next(chance.win.deltas for chance in play.chances if chance.event == event)
        turns = [turn for turn in play.turns if turn.event <= event + 1]
        kept = turns and self.decisions[play.hand, turns[-1].event, play.seat].chosen
        if not deltas or not kept or kept.value is None:
            return None
        return deltas[play.seat] - kept.value


def _gap(decision: Decision, better: int | None) -> float | None:
    played = decision.chosen
    others = (o for o in decision.options if o is not played and better in (None, o.tile))
    other = next(others, None)
    if played is None or played.value is None or other is None or other.value is None:
        return None
    return other.value - played.value


def _with_riichi_advice(fact: Note, decision: Decision) -> Note:
    if (declares := decision.riichi_preference) is None:
        return fact
    if declares >= 0.5:
        advice = msg(
            "Declare riichi, which adds one: {share:.0%} of strong players would.", share=declares
        )
    else:
        advice = msg(
            "Riichi would add one, but stay silent: {share:.0%} of strong players would.",
            share=1 - declares,
        )
    return replace(fact, message=joined((fact.message, advice)))


def _is_about_the_discard(note: Note) -> bool:
    """A declaration let go stands at the discard that was made instead, which may be a good one."""
    return note.code not in (NoteCode.MISSED_KAN, NoteCode.MISSED_NORTH, NoteCode.MISSED_ABORT)


def _faulted(decision: Decision, note: Note) -> Decision:
    options = (
        replace(o, good=o.tile != decision.played and (o.good or o.tile == note.better))
        for o in decision.options
    )
    return decision if decision.forced else replace(decision, options=tuple(options))


# Advice that is the same whichever tile it names.
_OF_ANY_TILE = (NoteCode.RISKY_DISCARD, NoteCode.NEEDLESS_FOLD, NoteCode.MISSED_RIICHI)


def _with_repeats(notes: list[Note]) -> list[Note]:
    """The same advice turn after turn is one lesson."""
    firsts: dict[object, int] = {}
    for at, note in enumerate(notes):
        if note.reason:
            point = (
                note.hand,
                note.seat,
                note.code,
                None if note.code in _OF_ANY_TILE else note.better,
            )
            if firsts.setdefault(point, note.event) != note.event:
                notes[at] = replace(note, repeats=firsts[point])
    return notes
