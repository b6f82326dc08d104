import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from experiments.backward_pass import START, as_module, by_chain_rule, by_nudging, by_pytorch, cost, forward, start
from experiments.zero_trace import EXAMPLE, half_squared_error

any_start = st.fixed_dictionaries(dict.fromkeys(START, st.floats(-3, 3)))


@given(any_start)
def test_the_three_methods_agree_from_any_start(numbers):
    by_hand, automatic = by_chain_rule(start(**numbers)), by_pytorch(start(**numbers))
    for name in START:
        assert float(by_hand[name]) == pytest.approx(float(automatic[name]), abs=1e-12)
        assert float(by_hand[name]) == pytest.approx(float(by_nudging(start(**numbers), name, 1e-6)), abs=1e-5)


@given(any_start)
def test_the_formulas_are_the_network_of_the_next_lesson(numbers):
    with torch.no_grad():
        loss = half_squared_error(as_module(start(**numbers), nn.Sigmoid())(EXAMPLE.inputs), EXAMPLE.targets)
    assert float(loss) == pytest.approx(float(forward(start(**numbers))["loss"]), abs=1e-6)


def test_the_cost_is_what_a_count_by_hand_gives():
    # Six products forward. Back, six for the weights and two for the hidden neurons; the inputs need none.
    assert cost((2, 2, 1)) == {"parameters": 9, "nudging": 10, "backprop": pytest.approx((6 + 6 + 2) / 6)}
