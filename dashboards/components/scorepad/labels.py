"""What the score pad calls things."""

from collections.abc import Sequence
from os.path import commonprefix

from parsers.messages import msg, msg_in, numeral
from parsers.model.events import DrawReason
from parsers.model.rules import Length

LENGTHS = {
    Length.ONE_HAND: msg("One hand"),
    Length.EAST: msg("East only"),
    Length.EAST_SOUTH: msg("East and South"),
    Length.FOUR_ROUNDS: msg("Four rounds"),
    Length.TIMED: msg("Timed"),
}
DRAWS = {
    DrawReason.EXHAUSTIVE: msg("Wall ran out"),
    DrawReason.NAGASHI_MANGAN: msg("Nagashi mangan"),
    DrawReason.NINE_TERMINALS: msg("Nine terminals"),
    DrawReason.FOUR_WINDS: msg("Four winds"),
    DrawReason.FOUR_RIICHI: msg("Four riichi"),
    DrawReason.FOUR_KANS: msg_in("an abortive draw", "Four kans"),
    DrawReason.TRIPLE_RON: msg("Triple ron"),
}
_NAME_ROOM = 16  # characters: two lines of a column on a phone


def short_names(names: Sequence[str]) -> list[str]:
    """For narrow columns. What is left out of a name is never what tells it from another."""

    def short(name: str) -> str:
        others = [other for other in names if other != name]
        shared = max((len(commonprefix([name, o])) for o in others), default=0)  # noqa: RUF071
        if len(name) <= _NAME_ROOM or shared < _NAME_ROOM - 2:
            return _cut(name, _NAME_ROOM)
        word = name.rfind(" ", 0, shared) + 1
        start = word if shared - word < _NAME_ROOM // 2 else shared - 3
        return f"{_cut(name, _NAME_ROOM // 2 - 1)} {_cut(name[start:], _NAME_ROOM // 2 + 2)}"

    shorts = [short(name) for name in names]
    return [one if shorts.count(one) == 1 else n for n, one in zip(names, shorts, strict=True)]


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1].rstrip()}\N{HORIZONTAL ELLIPSIS}"


def signed(points: float) -> str:
    """A gain or a loss, as the browser writes one."""
    return numeral(f"{points:+,}".replace("-", "\N{MINUS SIGN}") if points else "0", "")
