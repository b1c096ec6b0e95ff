"""The kinds of game that a club may play. They are never counted together."""

from enum import StrEnum
from typing import NamedTuple

from analyzer.engine.terms import Terms
from analyzer.replaying import family_for
from parsers.messages import msg, msg_in
from parsers.model.rules import Rules
from parsers.model.rules.presets import preset


class GameKind(StrEnum):
    RIICHI = "riichi"
    SANMA = "sanma"
    HONG_KONG = "hong-kong"

    @property
    def rules(self) -> Rules:
        """One of its rule sets, to ask what all of them have: seats, uma, riichi."""
        return KINDS[self].rules

    @property
    def terms(self) -> Terms:
        return family_for(self.rules).terms


class _Kind(NamedTuple):
    rules: Rules
    name: str
    label: str  # beside other kinds
    tab: str  # a workbook's sheet names are short


KINDS = {
    GameKind.HONG_KONG: _Kind(preset("hkos"), msg("Hong Kong"), msg("Hong Kong"), msg("Hong Kong")),
    GameKind.RIICHI: _Kind(preset("tenhou"), *[msg_in("the kind of game", "Riichi")] * 3),
    GameKind.SANMA: _Kind(
        preset("tenhou-sanma"), msg("Three-player riichi"), msg("Three-player"), msg("Sanma")
    ),
}
KIND_NAMES = {kind: about.name for kind, about in KINDS.items()}
KIND_LABELS = {kind: about.label for kind, about in KINDS.items()}
WITH_RIICHI = tuple(kind for kind in GameKind if kind.rules.has_riichi)


def game_kind(rules: Rules) -> GameKind:
    return GameKind.SANMA if rules.seats == 3 else GameKind(rules.family)
