"""What the board calls things."""

from analyzer.engine.findings import Code
from parsers.messages import msg
from parsers.model.events import DrawReason, PenaltyKind

DRAWS = {
    DrawReason.EXHAUSTIVE: msg("Exhaustive draw"),
    DrawReason.NAGASHI_MANGAN: msg("Nagashi mangan"),
    DrawReason.NINE_TERMINALS: msg("Draw: nine terminals and honours"),
    DrawReason.FOUR_WINDS: msg("Draw: four equal winds"),
    DrawReason.FOUR_RIICHI: msg("Draw: four riichi"),
    DrawReason.FOUR_KANS: msg("Draw: four kans"),
    DrawReason.TRIPLE_RON: msg("Draw: three players called ron"),
    DrawReason.ABORTED: msg("Abortive draw"),
}

FINDINGS = {
    Code.TILE_NOT_HELD: msg("Tile not held"),
    Code.TOO_MANY_COPIES: msg("Too many copies"),
    Code.WRONG_TILE_COUNT: msg("Wrong tile count"),
    Code.WRONG_DRAW: msg("Wrong draw"),
    Code.OUT_OF_TURN: msg("Out of turn"),
    Code.CLAIM_PRIORITY: msg("Claim priority"),
    Code.ILLEGAL_CALL: msg("Illegal call"),
    Code.SWAP_CALL: msg("Swap call"),
    Code.ILLEGAL_KAN: msg("Illegal kan"),
    Code.ILLEGAL_RIICHI: msg("Illegal riichi"),
    Code.CHANGED_AFTER_RIICHI: msg("Changed after riichi"),
    Code.FURITEN_RON: msg("Furiten ron"),
    Code.NO_YAKU: msg("No yaku"),
    Code.BELOW_MINIMUM: msg("Below minimum"),
    Code.INCOMPLETE_HAND: msg("Incomplete hand"),
    Code.ILLEGAL_DRAW: msg("Illegal draw"),
    Code.WRONG_TENPAI: msg("Wrong tenpai"),
    Code.WRONG_DORA: msg("Wrong dora"),
    Code.WRONG_VALUE: msg("Wrong value"),
    Code.WRONG_PAYMENT: msg("Wrong payment"),
    Code.WRONG_PROGRESSION: msg("Wrong progression"),
    Code.WRONG_RESULT: msg("Wrong result"),
}
PENALTIES = {PenaltyKind.CHOMBO: msg("Chombo"), PenaltyKind.DEAD_HAND: msg("Dead hand")}
