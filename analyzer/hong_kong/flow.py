"""The course of a Hong Kong game: drawn hands, who deals next, and the final standing."""

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault
from analyzer.engine.results import Outcome
from analyzer.engine.state import Position
from analyzer.engine.table import Table
from parsers.messages import msg, msg_n
from parsers.model.events import DrawReason, NoWin, Points
from parsers.model.rules import HongKongRules


def judge_no_win(table: Table, no_win: NoWin) -> tuple[Outcome, list[Fault]]:
    outcome = Outcome(reason=DrawReason.EXHAUSTIVE, deltas=(0,) * table.seats)
    if no_win.reason not in (None, DrawReason.EXHAUSTIVE):
        why = msg("under Hong Kong rules only the end of the wall does that")
    elif table.event >= 0 and table.tiles_left > 0:
        why = msg_n(
            "the wall still had {n:,} tile to draw",
            "the wall still had {n:,} tiles to draw",
            table.tiles_left,
        )
    else:
        return outcome, []
    return outcome, [
        Fault(Code.ILLEGAL_DRAW, None, msg("The hand ends in a draw, but {why}.", why=why))
    ]


def after_hand(
    rules: HongKongRules, start: Position, outcome: Outcome, scores: Points
) -> tuple[Position, bool]:
    if outcome.offenders:
        stays = rules.dealer_stays_after_false_win
    elif outcome.wins:
        stays = rules.dealer_stays_after_win and any(w.seat == start.dealer for w in outcome.wins)
    else:
        stays = rules.dealer_stays_after_draw
    position = replace(start, honba=0, sticks=0, scores=scores)
    if not stays:
        position = Family.pass_deal(position)
    return position, position.wind >= rules.rounds(rules.length)
