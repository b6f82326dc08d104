import numpy as np
import pytest
import torch

from benchmarks.plain_loop import plain_loop
from callthecurve.training import Examples, train


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


@pytest.fixture
def data(seeded):
    """Twenty rows of three inputs, with one amount to predict."""
    return Examples(torch.randn(20, 3), torch.randn(20, 1))


@pytest.fixture(scope="session")
def assert_matches_loop():
    """Trains the setups together, and compares each with the plain loop."""

    def check(setups, steps=6, every=2, tolerance=1e-4):
        for setup, ours in zip(setups, train(setups, steps, every=every), strict=True):
            expected = plain_loop(setup, steps, every)
            for name, curve in expected.curves.items():
                np.testing.assert_array_equal(ours[name].steps, curve.steps)
                np.testing.assert_allclose(ours[name].values, curve.values, rtol=tolerance, atol=tolerance / 10)
            # A tied weight is listed under its first name only.
            names = [name for name, _ in (*setup.model.named_parameters(), *setup.model.named_buffers())]
            weights = {name: expected.weights[name] for name in names}
            torch.testing.assert_close(ours.weights, weights, rtol=tolerance, atol=tolerance / 10)

    return check
