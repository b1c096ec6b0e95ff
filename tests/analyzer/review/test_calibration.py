import numpy as np
import pytest

from analyzer.review.training.calibration import fit_line


def test_the_fit_finds_how_far_forecasts_are_off():
    chance = np.random.default_rng(0)
    forecast = chance.uniform(0.01, 0.3, 200_000)
    odds = (forecast / (1 - forecast)) ** 0.8 * np.exp(0.3)
    happened = chance.random(len(odds)) < odds / (1 + odds)
    assert fit_line([np.column_stack([forecast, happened])]) == pytest.approx([0.8, 0.3], abs=0.04)
    assert list(fit_line([])) == [1, 0]
