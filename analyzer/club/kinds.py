"""The kinds of game that a club may play. They are never counted together."""

from enum import StrEnum

from parsers.model.rules import HongKongRules, Rules


class GameKind(StrEnum):
    RIICHI = "riichi"
    SANMA = "sanma"
    HONG_KONG = "hong-kong"


def game_kind(rules: Rules) -> GameKind:
    if isinstance(rules, HongKongRules):
        return GameKind.HONG_KONG
    return GameKind.SANMA if rules.seats == 3 else GameKind.RIICHI
