"""The settings of Hong Kong mahjong. The defaults are the Nine Dragons rules."""

from typing import Literal

from msgspec import Struct

from parsers.model.rules.common import Length


class HongKongRules(Struct, frozen=True, kw_only=True, cache_hash=True, forbid_unknown_fields=True):
    preset: str = "nine-dragons"
    seats: Literal[4] = 4
    length: Length = Length.FOUR_ROUNDS
    start_points: int = 2000


HONG_KONG_PRESETS = {rules.preset: rules for rules in (HongKongRules(),)}
