import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.interpolate import BarycentricInterpolator
from scipy.stats import linregress

from experiments.flexible_curves import day, misses


@given(st.integers(0, 10_000))
def test_the_extremes_are_the_regression_line_and_the_interpolant(seed):
    fitted, (hours, degrees) = day(seed)
    line = linregress(*fitted)
    guesses = line.intercept + line.slope * hours, BarycentricInterpolator(*fitted)(hours)
    (_, stiffest), *_, (exact, loosest) = misses(seed)
    assert [stiffest, loosest] == pytest.approx([np.sqrt(np.mean((each - degrees) ** 2)) for each in guesses])
    assert exact == pytest.approx(0, abs=1e-9)
