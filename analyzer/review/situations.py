"""The situation in which a mistake was made, by which a player's habits are told apart."""

from analyzer.review.results import Decision, Note, NoteCode, Situation
from analyzer.seat import SeatView

THREAT = 0.35
"""The chance of tenpai from which an opponent is a threat."""

_PUSHES = (Situation.PUSH_READY, Situation.PUSH_NEAR, Situation.PUSH_FAR)
_BY_CODE = {
    NoteCode.FURITEN_TENPAI: Situation.FURITEN,
    NoteCode.FURITEN_RIICHI: Situation.FURITEN,
    NoteCode.WIN_BLOCKED_BY_FURITEN: Situation.FURITEN,
    NoteCode.MISSED_WIN: Situation.MISSED_WIN,
    NoteCode.NO_YAKU_TENPAI: Situation.EMPTY_WAIT,
    NoteCode.BELOW_MINIMUM_TENPAI: Situation.EMPTY_WAIT,
    NoteCode.DEAD_WAIT: Situation.EMPTY_WAIT,
    NoteCode.MISSED_TENPAI: Situation.SLOW_NEAR,
    NoteCode.LOST_VALUE: Situation.VALUE,
    NoteCode.NEEDLESS_FOLD: Situation.FOLD,
    NoteCode.DOUBTFUL_RIICHI: Situation.RIICHI,
    NoteCode.MISSED_RIICHI: Situation.SILENCE,
    NoteCode.DOUBTFUL_CALL: Situation.CALL,
    NoteCode.MISSED_CALL: Situation.NO_CALL,
}
_BY_THE_TABLE = (NoteCode.RISKY_DISCARD, NoteCode.LOST_EFFICIENCY, NoteCode.WEAK_SHAPE)


def situation_of(note: Note, view: SeatView | None, decision: Decision | None) -> Situation:
    """`view` and `decision` are those of the discard that the note is on, if it is on one."""
    if note.code not in _BY_THE_TABLE or view is None or decision is None:
        return _BY_CODE.get(note.code, Situation.DECLARATION)
    nearest = min(option.shanten for option in decision.options)
    if note.code is not NoteCode.RISKY_DISCARD:
        return Situation.SLOW_NEAR if nearest <= 1 else Situation.SLOW_FAR
    if any(view.players[seat].riichi for seat in view.opponents):
        return _PUSHES[min(nearest, len(_PUSHES) - 1)]
    is_threatened = any((chance or 0) >= THREAT for chance in decision.tenpai)
    return Situation.PUSH_OTHER if is_threatened else Situation.UNGUARDED
