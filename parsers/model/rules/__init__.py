"""Rule settings: frozen values that say which rules apply. The analyzer gives them meaning."""

from typing import TypeAlias

from parsers.model.rules.common import Length
from parsers.model.rules.hong_kong import HongKongRules
from parsers.model.rules.riichi import RiichiRules

Rules: TypeAlias = RiichiRules | HongKongRules

__all__ = ["HongKongRules", "Length", "RiichiRules", "Rules"]
