import numpy as np
import pytest
from torch import nn

from callthecurve.errors import CourseError
from callthecurve.training import starts
from callthecurve.training.streams import normal_draws


@pytest.mark.parametrize(("fan_in", "deviation"), [(15, 0.2582), (8, 0.3536)])
def test_xaviers_spread(fan_in, deviation):
    assert round(starts.xavier(fan_in), 4) == deviation


def test_layers_draw_in_order_from_one_stream():
    model = starts.started(nn.Sequential(nn.Conv2d(2, 3, 2), nn.Flatten(), nn.Linear(18, 1)), starts.he, seed=7)
    draws = normal_draws(7, 24 + 18)
    np.testing.assert_allclose(model[0].weight.detach().flatten(), draws[:24] / 2, rtol=1e-6)
    np.testing.assert_allclose(model[2].weight.detach().flatten(), draws[24:] / 3, rtol=1e-6)
    assert not model[0].bias.any() and not model[2].bias.any()


def test_a_model_with_no_layer_to_start_is_refused():
    with pytest.raises(CourseError, match="no linear or convolution layer"):
        starts.started(nn.LSTM(1, 1), starts.zeros, seed=0)
