import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callthecurve.training.streams import epochs, mulberry32, normal_draws

SEED_7 = [50271532, 266108690, 4195786334, 3002305430]


def test_mulberry32():
    assert mulberry32(7, 4).tolist() == SEED_7


def test_normal_draws_follow_the_documented_transform():
    uniforms = [(output + 0.5) / 2**32 for output in SEED_7]
    expected = [math.sqrt(-2 * math.log(u)) * math.cos(2 * math.pi * v) for u, v in (uniforms[:2], uniforms[2:])]
    assert normal_draws(7, 2) == pytest.approx(expected)


def test_normal_draws_are_standard():
    draws = normal_draws(0, 100_000)
    assert (draws.mean(), draws.std(), np.mean(abs(draws) < 1)) == pytest.approx((0, 1, 0.6827), abs=0.01)


@settings(derandomize=True, database=None)
@given(rows=st.integers(20, 60), seed=st.integers(0, 2**40))
def test_each_pass_takes_every_row_in_a_new_order(rows, seed):
    first, second = (order.tolist() for order in itertools.islice(epochs(rows, seed, shuffle=True), 2))
    assert first != second
    assert sorted(first) == sorted(second) == next(epochs(rows, seed, shuffle=False)).tolist() == list(range(rows))
