"""Score one hand as a player types it, under either rule family."""

from analyzer.calculator.calculation import Calculation, calculate
from analyzer.engine.scorer import HandError

__all__ = ["Calculation", "HandError", "calculate"]
