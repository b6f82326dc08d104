import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from experiments.blind_search import Valley, descend, keep_if_better


@given(st.integers(1, 20), st.integers(0, 1000))
def test_the_gradient_is_the_slope_found_by_nudging(weights, seed):
    valley = Valley(weights, seed)
    assert valley.gradient(valley.start) == pytest.approx(approx_fprime(valley.start, valley.loss), abs=1e-5)


def test_random_changes_take_far_longer_in_the_same_valley():
    assert keep_if_better(Valley(100, seed=50)) > 50 * descend(Valley(100, seed=50))
