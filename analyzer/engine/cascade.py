"""One foul makes one finding: which later findings in a hand only follow from an earlier one."""

from analyzer.engine.findings import Code, Fault

_NONE: frozenset[Code] = frozenset()
_EVERYTHING = frozenset(Code)
_AMOUNTS = frozenset({Code.WRONG_VALUE, Code.WRONG_PAYMENT})
_OUTCOME = _AMOUNTS | {Code.WRONG_TENPAI, Code.WRONG_PROGRESSION, Code.WRONG_RESULT}
_WALL = _OUTCOME | {Code.TOO_MANY_COPIES, Code.WRONG_DRAW, Code.ILLEGAL_DRAW, Code.WRONG_DORA}
_FALSE_WINS = frozenset({Code.FURITEN_RON, Code.NO_YAKU, Code.BELOW_MINIMUM, Code.INCOMPLETE_HAND})
_AFTER_RIICHI = frozenset({Code.CHANGED_AFTER_RIICHI, Code.ILLEGAL_CALL, Code.ILLEGAL_KAN})

# For each finding: what it explains for the same seat, and what for anyone.
_EXPLAINS: dict[Code, tuple[frozenset[Code], frozenset[Code]]] = {
    Code.TILE_NOT_HELD: (_EVERYTHING, _WALL),
    Code.TOO_MANY_COPIES: (_EVERYTHING, _WALL | {Code.TILE_NOT_HELD, Code.INCOMPLETE_HAND}),
    Code.WRONG_TILE_COUNT: (_EVERYTHING - {Code.INCOMPLETE_HAND}, _WALL | {Code.NO_YAKU}),
    Code.WRONG_DRAW: (_EVERYTHING, _WALL),
    Code.OUT_OF_TURN: (_NONE, _EVERYTHING),
    Code.CLAIM_PRIORITY: (_NONE, _OUTCOME),
    Code.ILLEGAL_CALL: (_EVERYTHING, _WALL | {Code.OUT_OF_TURN}),
    Code.SWAP_CALL: (
        frozenset({Code.TILE_NOT_HELD, Code.INCOMPLETE_HAND, Code.WRONG_TENPAI}),
        _NONE,
    ),
    Code.ILLEGAL_KAN: (_EVERYTHING, _WALL),
    Code.ILLEGAL_RIICHI: (_AFTER_RIICHI | {Code.ILLEGAL_RIICHI}, _OUTCOME | {Code.ILLEGAL_DRAW}),
    Code.CHANGED_AFTER_RIICHI: (_EVERYTHING, _OUTCOME),
    Code.FURITEN_RON: (_NONE, _OUTCOME),
    Code.NO_YAKU: (_NONE, _OUTCOME),
    Code.BELOW_MINIMUM: (_NONE, _OUTCOME),
    Code.INCOMPLETE_HAND: (_NONE, _OUTCOME),
    Code.ILLEGAL_DRAW: (_NONE, _OUTCOME | {Code.ILLEGAL_DRAW}),
    Code.WRONG_TENPAI: (_NONE, _OUTCOME - {Code.WRONG_TENPAI}),
    Code.WRONG_DORA: (_NONE, _AMOUNTS | {Code.WRONG_DORA}),
    Code.WRONG_VALUE: (_NONE, frozenset({Code.WRONG_PAYMENT})),
    Code.WRONG_PAYMENT: (_NONE, frozenset({Code.WRONG_PAYMENT})),
    Code.WRONG_PROGRESSION: (_NONE, _OUTCOME | {Code.OUT_OF_TURN, Code.NO_YAKU, Code.WRONG_DRAW}),
}


class Cascade:
    """What the findings so far in one hand explain."""

    def __init__(self) -> None:
        self._for_anyone: set[Code] = set()
        self._for_seat: set[tuple[int | None, Code]] = set()

    def explains(self, code: Code, seat: int | None = None) -> bool:
        return code in self._for_anyone or (seat, code) in self._for_seat

    def doubt_turn(self) -> None:
        """After a faulty call, the record may have named the wrong caller."""
        self._for_anyone.add(Code.OUT_OF_TURN)

    def trust_outcome(self) -> None:
        self._for_anyone -= _OUTCOME
        self._for_seat = {
            (seat, code) for seat, code in self._for_seat if code not in _FALSE_WINS | _OUTCOME
        }

    def sift(self, faults: list[Fault]) -> list[Fault]:
        """The faults of one move that are news, one for each code and seat."""
        news: dict[tuple[Code, int | None], Fault] = {}
        for fault in faults:
            if not self.explains(fault.code, fault.seat):
                news.setdefault((fault.code, fault.seat), fault)
        for fault in faults:
            own, anyone = _EXPLAINS[fault.code]
            self._for_seat.update((fault.seat, code) for code in own)
            self._for_anyone |= anyone
        return list(news.values())
