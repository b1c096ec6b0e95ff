"""What a riichi hand is worth: its yaku, fu, dora and basic points. Payments are made elsewhere."""

from analyzer.riichi.scoring.limits import value_of
from analyzer.riichi.scoring.scorer import score

__all__ = ["score", "value_of"]
