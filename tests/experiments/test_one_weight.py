import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiments import one_weight


def test_six_steps_from_the_start():
    run = one_weight.descend(0.35)
    assert run["weight"].round(2).tolist() == [-1.5, -0.03, 0.82, 1.32, 1.6, 1.77, 1.87]
    assert run["loss"].round(2).tolist() == [7.65, 2.77, 1.13, 0.58, 0.39, 0.33, 0.31]


@given(st.floats(0.01, 2))
def test_each_step_scales_the_gap_as_the_algebra_says(rate):
    gaps = one_weight.descend(rate)["weight"] - 2
    assert gaps == pytest.approx(-3.5 * (1 - 1.2 * rate) ** np.arange(7), abs=1e-9)
