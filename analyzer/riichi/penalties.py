"""What each foul costs at a table with real tiles."""

from analyzer.engine.findings import Foul, Sanction
from analyzer.engine.state import Position
from analyzer.riichi.payments import reverse_mangan
from parsers.messages import listed, msg
from parsers.model.events import PenaltyKind
from parsers.model.rules import RiichiRules

_CHOMBO = (PenaltyKind.CHOMBO,)
_DEAD = (PenaltyKind.DEAD_HAND,)

# The usual penalty first; a second is one that tables under these rules also give.
_COMMON = {
    Foul.FALSE_WIN: _CHOMBO,
    Foul.NOTEN_RIICHI: _CHOMBO,
    Foul.KAN_AFTER_RIICHI: _CHOMBO,
    Foul.CALL_WITH_DEAD_HAND: _CHOMBO,
    Foul.CHANGED_AFTER_RIICHI: _CHOMBO + _DEAD,
    Foul.OPEN_RIICHI: _DEAD,
    Foul.CALL_AFTER_RIICHI: _DEAD,
    Foul.SWAP_CALL: _DEAD,
    Foul.INVALID_MELD: _DEAD,
    Foul.INVALID_KONG: _DEAD,
    Foul.WRONG_TILE_COUNT: _DEAD,
}
PENALTIES: dict[str, dict[Foul, tuple[PenaltyKind, ...]]] = {
    "classic": _COMMON | {Foul.INVALID_MELD: _DEAD + _CHOMBO, Foul.INVALID_KONG: _DEAD + _CHOMBO},
    "ema": _COMMON,
    "wrc": _COMMON
    | {
        Foul.INVALID_KONG: _CHOMBO,
        Foul.WRONG_TILE_COUNT: _CHOMBO,
        Foul.CHANGED_AFTER_RIICHI: _DEAD + _CHOMBO,
    },
}


def chombo(rules: RiichiRules, start: Position, seat: int) -> Sanction:
    if rules.chombo_deduction:
        description = msg(
            "a chombo: {chombo_deduction:,} points off the final result",
            chombo_deduction=rules.chombo_deduction,
        )
        return Sanction(description, (0,) * rules.seats, rules.chombo_deduction)
    deltas = reverse_mangan(rules, seat, start.dealer)
    paid = listed(
        msg("{points:,} to {name}", points=points, name=start.name(to))
        for to, points in enumerate(deltas)
        if points > 0
    )
    return Sanction(msg("a chombo: {paid}", paid=paid), deltas)
