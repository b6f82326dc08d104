"""Runs that print alike, and are not, must never be trained as one another."""

import copy

import pytest
import torch
from torch import nn
from torch.nn.functional import l1_loss, mse_loss

from callthecurve.training import Examples, Setup, train
from callthecurve.training.likeness import COPY_LIMIT, likeness
from callthecurve.training.planning import FEWEST_MAPPED


class Scaled(nn.Linear):
    def __init__(self, scale):
        super().__init__(3, 1)
        self.scale = scale

    def forward(self, inputs):
        return self.scale(super().forward(inputs)) if callable(self.scale) else self.scale * super().forward(inputs)


class Listed(nn.Linear):
    def __init__(self):
        super().__init__(3, 1)
        self.unregistered = [nn.Linear(3, 3)]

    def forward(self, inputs):
        return super().forward(self.unregistered[0](inputs))


def class_made_in_a_function(scale):
    class Layer(nn.Linear):
        def forward(self, inputs):
            return scale * super().forward(inputs)

    return Layer(3, 1)


def altered(change):
    model = nn.Sequential(nn.Linear(3, 3), nn.Tanh(), nn.Linear(3, 3), nn.Linear(3, 1))
    change(model)
    return model


LOOK_ALIKES = {
    "number": lambda odd: Scaled(1 + odd),
    "function": lambda odd: Scaled(torch.tanh if odd else torch.relu),
    "closure": lambda odd: Scaled(lambda outputs: outputs + odd),
    "loose tensor": lambda odd: Scaled(torch.tensor(1.0 + odd)),
    "layer in a plain list": lambda odd: Listed(),
    "class": class_made_in_a_function,
    "frozen": lambda odd: altered(lambda model: model[0].requires_grad_(odd == 1)),
    "tied": lambda odd: altered(lambda model: odd and setattr(model[2], "weight", model[0].weight)),
    "hook": lambda odd: altered(lambda model: odd and model[0].register_forward_pre_hook(lambda _, args: -args[0])),
    "forward": lambda odd: altered(lambda model: odd and setattr(model[1], "forward", torch.sin)),
}


@pytest.mark.parametrize("model", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_look_alike_models(assert_matches_loop, data, model):
    setups = [Setup(model(n % 2), data, mse_loss, rate=0.05) for n in range(2 * FEWEST_MAPPED)]
    assert repr(setups[0].model) == repr(setups[1].model)
    assert_matches_loop(setups)


def test_precisions(assert_matches_loop, data):
    doubles = Examples(*(part.double() for part in data))
    assert_matches_loop(
        [Setup(nn.Linear(3, 1, dtype=each[0].dtype), each, mse_loss, rate=0.1) for each in (data, doubles)]
    )


def test_class_weights(assert_matches_loop, data):
    classed = Examples(data.inputs, torch.randint(2, (20,)))
    losses = [nn.CrossEntropyLoss(torch.tensor([1.0, 1.0 + n])) for n in range(FEWEST_MAPPED)]
    assert_matches_loop([Setup(nn.Linear(3, 2), classed, loss, rate=0.1) for loss in losses])


def test_a_gradient_hook_is_obeyed(data):
    plain = nn.Linear(3, 1)
    blocked = copy.deepcopy(plain)
    blocked.weight.register_hook(torch.zeros_like)
    moved, still = train([Setup(model, data, mse_loss, rate=0.1) for model in (plain, blocked)], 3)
    assert not torch.equal(moved.weights["weight"], plain.weight)
    assert torch.equal(still.weights["weight"], plain.weight)


def test_a_closure_over_the_models_own_layer_learns(data):
    model, twin = nn.Module(), nn.Linear(3, 1)
    model.layer = copy.deepcopy(twin)
    model.forward = lambda inputs: model.layer(inputs)
    ours, expected = train([Setup(each, data, mse_loss, rate=0.1) for each in (model, twin)], 3)
    torch.testing.assert_close(ours.weights["layer.weight"], expected.weights["weight"])


def test_runs_that_differ_only_in_numbers_are_alike(data):
    other = Examples(data.inputs + 1, data.targets)
    faults = {"seed": 3, "weight_decay": 0.1, "shuffle": False, "zero_gradients": False}
    one = Setup(Scaled(torch.tanh), data, nn.MSELoss(), rate=0.1)
    assert likeness(one) == likeness(Setup(Scaled(torch.tanh), other, nn.MSELoss(), rate=1, **faults))
    assert likeness(one) != likeness(Setup(one.model, data, l1_loss, rate=0.1))


def test_large_sets_stack_only_when_shared():
    model, large = nn.Linear(1, 1), torch.zeros(COPY_LIMIT + 1, 1)
    first, shared, copied = (
        likeness(Setup(model, Examples(inputs, large), mse_loss, rate=0.1)) for inputs in (large, large[:], large + 0)
    )
    assert first == shared != copied
