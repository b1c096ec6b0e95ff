"""What people call the review's codes, and small numbers."""

from analyzer.review.results import Grade, NoteCode, Situation, Verdict
from parsers.messages import msg, msg_in

GRADE_NAMES: dict[str, str] = {
    Grade.INFO: msg("Info"),
    Grade.INACCURACY: msg("Inaccuracy"),
    Grade.MISTAKE: msg("Mistake"),
    Grade.BLUNDER: msg("Blunder"),
}
NOTE_NAMES: dict[str, str] = {
    NoteCode.FURITEN_TENPAI: msg("Ready in furiten"),
    NoteCode.FURITEN_RIICHI: msg("Furiten riichi"),
    NoteCode.MISSED_WIN: msg("Missed win"),
    NoteCode.WIN_BLOCKED_BY_FURITEN: msg("Win lost to furiten"),
    NoteCode.NO_YAKU_TENPAI: msg("Ready without a yaku"),
    NoteCode.BELOW_MINIMUM_TENPAI: msg("Ready below the minimum"),
    NoteCode.DEAD_WAIT: msg("Dead wait"),
    NoteCode.MISSED_TENPAI: msg("Missed tenpai"),
    NoteCode.LOST_EFFICIENCY: msg("Lost efficiency"),
    NoteCode.LOST_VALUE: msg("Lost value"),
    NoteCode.RISKY_DISCARD: msg("Risky discard"),
    NoteCode.DOUBTFUL_RIICHI: msg("Doubtful riichi"),
    NoteCode.MISSED_RIICHI: msg("Missed riichi"),
    NoteCode.DOUBTFUL_CALL: msg("Doubtful call"),
    NoteCode.MISSED_CALL: msg("Missed call"),
    NoteCode.WEAK_SHAPE: msg("Weaker shape"),
    NoteCode.NEEDLESS_FOLD: msg("Needless fold"),
    NoteCode.DOUBTFUL_KAN: msg("Doubtful kan"),
    NoteCode.MISSED_KAN: msg("Missed kan"),
    NoteCode.DOUBTFUL_NORTH: msg("Doubtful kita"),
    NoteCode.MISSED_NORTH: msg("Missed kita"),
    NoteCode.DOUBTFUL_ABORT: msg("Doubtful new deal"),
    NoteCode.MISSED_ABORT: msg("Missed new deal"),
}
SITUATION_NAMES: dict[str, str] = {
    Situation.PUSH_FAR: msg("Pushing from two or more away against a riichi"),
    Situation.PUSH_NEAR: msg("Pushing from one away against a riichi"),
    Situation.PUSH_READY: msg("Pushing a ready hand against a riichi"),
    Situation.PUSH_OTHER: msg("Pushing against a hand that looks ready"),
    Situation.UNGUARDED: msg("Taking small risks before anybody looks ready"),
    Situation.FOLD: msg("Folding when you need not"),
    Situation.SLOW_FAR: msg("Slow discards from two or more away"),
    Situation.SLOW_NEAR: msg("Slow discards close to ready"),
    Situation.VALUE: msg("Giving up value"),
    Situation.RIICHI: msg("Declaring riichi when silence is better"),
    Situation.SILENCE: msg("Staying silent when riichi is better"),
    Situation.CALL: msg("Calling too readily"),
    Situation.NO_CALL: msg("Letting good calls go"),
    Situation.DECLARATION: msg("Kans, Norths and new deals"),
    Situation.FURITEN: msg("Waiting in furiten"),
    Situation.MISSED_WIN: msg("Letting wins go by"),
    Situation.EMPTY_WAIT: msg("Waiting with a hand that cannot win"),
}
VERDICT_NAMES: dict[str, str] = {
    Verdict.FORCED: msg("Forced deal-in"),
    Verdict.FAIR: msg("Fair deal-in"),
    Verdict.AVOIDABLE: msg("Avoidable deal-in"),
}
# Why a tile is safe or not. For programs, the English is the reason's code.
_DEAD, _PASSED = msg("dead hand"), msg("passed this turn")
_HONOURS = (
    msg("honour, all four visible"),
    msg("honour, three visible"),
    msg("honour, two visible"),
    msg("live honour"),
)
RIICHI_REASONS = (
    _DEAD,
    msg("genbutsu"),
    msg("passed after the riichi"),
    _PASSED,
    msg("no wait is left"),
    *_HONOURS,
    msg("suji"),
    msg("kabe"),
    msg("one-chance"),
    msg("half suji"),
    msg("no suji"),
)
HONG_KONG_REASONS = (
    _DEAD,
    _PASSED,
    *_HONOURS,
    msg("the suit of their sets"),
    msg("not the suit of their sets"),
    msg("among their discards"),
)
LIABILITY_REASONS = {
    "nine-tiles": msg("nine tiles liability"),
    "twelve-tiles": msg("twelve tiles liability"),
    "last-five-tiles": msg("last five tiles liability"),
    "big-dragons": msg("big dragons liability"),
}
_REASONS: dict[str | None, str] = {
    r: r for r in (*RIICHI_REASONS, *HONG_KONG_REASONS, *LIABILITY_REASONS.values())
}
_NUMBERS = (
    msg_in("tiles from ready", "one"),
    msg_in("tiles from ready", "two"),
    msg_in("tiles from ready", "three"),
    msg_in("tiles from ready", "four"),
    msg_in("tiles from ready", "five"),
    msg_in("tiles from ready", "six"),
)


def say_reason(code: str | None) -> str:
    return _REASONS.get(code, "")


def spelled(tiles: int) -> str:
    return _NUMBERS[tiles - 1] if 0 < tiles <= len(_NUMBERS) else str(tiles)
