"""What the board calls things, in each rule family."""

from typing import NamedTuple

from parsers.model.events import DrawReason, MeldKind
from parsers.model.rules import RiichiRules, Rules


class Words(NamedTuple):
    han: str
    ron: str
    tsumo: str
    ready: str
    away: str  # follows the number of tiles that a hand is from ready
    bonus: str
    chombo: str
    chow: str
    pung: str
    kong: str

    def meld(self, kind: MeldKind) -> str:
        return {MeldKind.CHOW: self.chow, MeldKind.PUNG: self.pung}.get(kind, self.kong)


_RIICHI = Words("han", "Ron", "Tsumo", "Tenpai", "-shanten", "Kita", "Chombo", "Chii", "Pon", "Kan")
_HONG_KONG = Words(
    "fan", "Win", "Self-draw", "Ready", " from ready", "Flower", "Penalty", "Chow", "Pung", "Kong"
)

DRAWS = {
    DrawReason.EXHAUSTIVE: "Exhaustive draw",
    DrawReason.NAGASHI_MANGAN: "Nagashi mangan",
    DrawReason.NINE_TERMINALS: "Draw: nine terminals and honours",
    DrawReason.FOUR_WINDS: "Draw: four equal winds",
    DrawReason.FOUR_RIICHI: "Draw: four riichi",
    DrawReason.FOUR_KANS: "Draw: four kans",
    DrawReason.TRIPLE_RON: "Draw: three players called ron",
    DrawReason.ABORTED: "Abortive draw",
}


def words_for(rules: Rules) -> Words:
    return _RIICHI if isinstance(rules, RiichiRules) else _HONG_KONG


def heading(code: str) -> str:
    """`furiten-ron` as `Furiten ron`."""
    return code.replace("-", " ").capitalize()
