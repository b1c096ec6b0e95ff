"""A player's own mistakes, as puzzles."""

from collections.abc import Iterable

from analyzer.engine.prose import say
from analyzer.engine.replay import Replay
from analyzer.learn.puzzle import RIICHI_MARK, Answer, How, Puzzle
from analyzer.review.coach.advice import Advice
from analyzer.review.coach.comparing import NEAR_THE_BEST
from analyzer.review.coach.move_notes import choices_at, note_codes
from analyzer.review.results import Decision, Judged, Note, NoteCode
from analyzer.review.reviewing import coach_for, judge_hands
from analyzer.review.verdicts import move_of
from analyzer.review.walking import HandPlay
from analyzer.seat import SeatView
from parsers.messages import msg
from parsers.model.tiles import NAMES

_MOVE_CODES = note_codes()


def is_puzzle(note: Note) -> bool:
    """A graded note with a better move."""
    has_answer = note.better is not None or note.code in (*_MOVE_CODES, NoteCode.MISSED_WIN)
    return bool(note.grade.rank) and has_answer


def costliest(notes: Iterable[tuple[int, Note]]) -> list[tuple[int, int, int, int]]:
    """The game, hand, event and seat of each puzzle. Of repeated advice, only the costliest."""
    lessons: dict[object, tuple[int, int, int, int]] = {}
    for game, note in sorted(
        notes, key=lambda found: (-(found[1].cost or 0), -found[1].importance)
    ):
        if is_puzzle(note):
            first = note.event if note.repeats is None else note.repeats
            lessons.setdefault((game, note.hand, note.seat, first), (game, *move_of(note)))
    return [*dict.fromkeys(lessons.values())]


def puzzle_at(replay: Replay, hand: int, event: int, seat: int) -> Puzzle | None:
    """None if the review has no such note, as after a correction of the game."""
    if not (0 <= hand < len(replay.hands) and replay.record.hands[hand].has_moves):
        return None
    play = HandPlay(replay, hand)
    verdicts = judge_hands([play], Judged())
    notes = (n for n in verdicts.notes if move_of(n) == (hand, event, seat) and is_puzzle(n))
    if (note := max(notes, key=lambda note: note.importance, default=None)) is None:
        return None
    if note.code is NoteCode.MISSED_WIN:
        puzzle = _win(next(c.view for c in play.seats[seat].chances if c.event == event))
    elif note.code in _MOVE_CODES:
        puzzle = _move(play, note)
    elif turn := next((turn for turn in play.seats[seat].turns if turn.event == event), None):
        puzzle = _discard(turn.view, verdicts.decisions[move_of(note)], note)
    else:
        return None
    return (
        puzzle._replace(why=[*puzzle.why, note.message], whole_table=True) if puzzle.right else None
    )


def _win(view: SeatView) -> Puzzle:
    word = view.family.terms.labels["ron" if view.table.offer else "tsumo"]
    answers = [Answer("win", word), Answer("pass", msg("Play on"))]
    return Puzzle(_question(view), How.BUTTONS, answers, ["win"], [], view)


def _question(view: SeatView) -> str:
    if (offer := view.table.offer) and offer.seat != view.seat:
        name = view.start.name(offer.seat)
        return msg("{name} lets {tile} go. What do you do?", name=name, tile=say(offer.tile))
    return msg("It is your turn. What do you do?")


def _move(play: HandPlay, note: Note) -> Puzzle:
    moment = next(m for m in play.moments() if (m.event, m.view.seat) == (note.event, note.seat))
    (weighed,) = Advice([], [moment], coach_for(moment.view.rules).school).weighed()
    liked = weighed.preferences >= NEAR_THE_BEST * weighed.preferences.max()
    answers = [Answer(str(at), *choice) for at, choice in enumerate(choices_at(moment))]
    right = [answer.key for answer, good in zip(answers, liked, strict=True) if good]
    return Puzzle(_question(moment.view), How.BUTTONS, answers, right, [], moment.view)


def _discard(view: SeatView, decision: Decision, note: Note) -> Puzzle:
    """Riichi or silence counts only where that was the mistake."""
    answers = [Answer(NAMES[tile]) for tile in view.legal]
    answers += [Answer(NAMES[tile] + RIICHI_MARK) for tile in view.riichi_tiles]
    good = {NAMES[option.tile] for option in decision.options if option.good}
    right = [answer.key for answer in answers if answer.key.removesuffix(RIICHI_MARK) in good]
    if note.declare is not None:
        right = [key for key in right if key.endswith(RIICHI_MARK) == note.declare]
        right.append(NAMES[decision.played] + RIICHI_MARK * note.declare)
    played = (
        msg("In the game you declared riichi with {tile}.", tile=say(decision.played))
        if decision.riichi
        else msg("In the game you cut {tile}.", tile=say(decision.played))
    )
    question = msg("What do you discard?")
    return Puzzle(question, How.HAND, answers, right, [played], view, options=decision.options)
