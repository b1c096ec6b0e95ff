"""The kinds of game that a club may play. They are never counted together."""

from enum import StrEnum

from parsers.messages import msg
from parsers.model.rules import Rules


class GameKind(StrEnum):
    RIICHI = "riichi"
    SANMA = "sanma"
    HONG_KONG = "hong-kong"


KIND_LABELS = {
    GameKind.HONG_KONG: msg("Hong Kong"),
    GameKind.RIICHI: msg("Riichi"),
    GameKind.SANMA: msg("Three-player"),
}


def game_kind(rules: Rules) -> GameKind:
    return GameKind.SANMA if rules.seats == 3 else GameKind(rules.family)
