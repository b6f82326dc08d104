"""Whatever path a run takes through the trainer, it must end where the plain loop does."""

import itertools
from functools import partial

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn
from torch.nn import functional

from callthecurve.training import Examples, Setup
from callthecurve.training.dense import DenseStack
from callthecurve.training.likeness import likeness
from callthecurve.training.lone import LoneRun
from callthecurve.training.models import borrowed
from callthecurve.training.planning import FEWEST_MAPPED, plan
from callthecurve.training.stack import Stack
from experiments import loan_grid
from experiments.data.loans import loans

ACTIVATIONS = [nn.Tanh, nn.Sigmoid, nn.ReLU, partial(nn.LeakyReLU, 0.2), partial(nn.Softmax, -1), nn.GELU, None]
# Each loss, with a maker of targets for so many rows and outputs.
LOSSES = [
    (functional.mse_loss, torch.randn),
    (functional.binary_cross_entropy_with_logits, torch.rand),
    (functional.cross_entropy, lambda rows, outputs: torch.randint(outputs, (rows,))),
    (nn.CrossEntropyLoss(), lambda rows, outputs: torch.randint(outputs, (rows,))),
    (nn.CrossEntropyLoss(label_smoothing=0.2), lambda rows, outputs: torch.randint(outputs, (rows,))),
    (functional.cross_entropy, lambda rows, outputs: torch.randn(rows, outputs).softmax(1)),
    (nn.MSELoss(reduction="sum"), torch.randn),
    (functional.smooth_l1_loss, torch.randn),
]
RUN = st.fixed_dictionaries(
    {
        "rate": st.sampled_from([0.0, 0.003, 0.02]),
        "weight_decay": st.sampled_from([0.0, 0.1]),
        "zero_gradients": st.booleans(),
        "shuffle": st.booleans(),
        "seed": st.integers(0, 2**40),
    }
)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    widths=st.lists(st.integers(1, 5), min_size=2, max_size=4),
    activations=st.lists(st.sampled_from(ACTIVATIONS), min_size=3, max_size=3),
    objective=st.sampled_from(LOSSES),
    rows=st.integers(1, 12),
    batch_size=st.none() | st.integers(1, 14),
    optimiser=st.sampled_from(["sgd", "adam"]),
    runs=st.sampled_from([1, 2, FEWEST_MAPPED]).flatmap(lambda count: st.lists(RUN, min_size=count, max_size=count)),
    data_sets=st.integers(1, 3),
)
def test_any_mix_of_runs(
    assert_matches_loop, widths, activations, objective, rows, batch_size, optimiser, runs, data_sets
):
    def network():
        model = nn.Sequential()
        for pair, activation in zip(itertools.pairwise(widths), activations, strict=False):
            model.extend([nn.Linear(*pair), activation()] if activation else [nn.Linear(*pair)])
        return model.double()

    def examples():
        targets = make_targets(rows, widths[-1])
        return Examples(torch.randn(rows, widths[0]).double(), targets.double() if targets.ndim == 2 else targets)

    torch.manual_seed(0)
    loss, make_targets = objective
    sets = itertools.cycle([examples() for _ in range(data_sets)])
    setups = [Setup(network(), next(sets), loss, batch_size=batch_size, optimiser=optimiser, **run) for run in runs]
    assert_matches_loop(setups, tolerance=1e-6)


def test_the_loan_grid(assert_matches_loop):
    data = loans()
    cells = itertools.product(loan_grid.STARTS, loan_grid.BATCHES, range(2))
    assert_matches_loop([loan_grid.setup(data, *cell) for cell in cells], steps=40, every=5)


class Custom(nn.Module):
    def __init__(self, rule, **layers):
        super().__init__()
        self.rule, self.layers = rule, nn.ModuleDict(layers)

    def forward(self, inputs):
        return self.rule(inputs, **self.layers)


def residual(inputs, inner, last):
    return last(inputs + inner(inputs).tanh())


def branching(inputs, one, other):
    return one(inputs) if inputs.sum() > 0 else other(inputs)


def wasteful(inputs, used, unused):
    return used(inputs)


def recurrent(inputs, cell, last):
    return last(cell(inputs[..., None])[0][:, -1])


def pictured(inputs, conv, last):
    return last(conv(inputs[:, None, :, None].expand(-1, 2, -1, 3)).flatten(1))


def viewed(inputs, conv, last):
    return last(conv(inputs[:, None, :, None].expand(-1, 2, -1, 3)).view(-1, 8))


def two_precisions(inputs, first, last):
    return last(first(inputs.double()).float())


class Centred(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("mean", torch.zeros(4))

    def forward(self, inputs):
        if self.training:
            self.mean = 0.5 * (self.mean + inputs.detach().mean(0))
        return inputs - self.mean


def around(*middle):
    return nn.Sequential(nn.Linear(3, 4), *middle, nn.Linear(4, 1))


def frozen():
    model = around(nn.Tanh())
    model[0].requires_grad_(False)
    return model


def hooked():
    model = around(nn.Tanh())
    model[0].register_forward_hook(lambda module, inputs, output: 2 * output)
    return model


MODELS = {
    "bare layer": (DenseStack, lambda: nn.Linear(3, 1)),
    "flattened": (DenseStack, lambda: nn.Sequential(nn.Flatten(), nn.Linear(3, 1))),
    "frozen layer": (DenseStack, frozen),
    "no bias": (Stack, lambda: nn.Linear(3, 1, bias=False)),
    "tied layers": (Stack, lambda: around(tied := nn.Linear(4, 4), nn.Tanh(), tied)),
    "two activations": (Stack, lambda: around(nn.Tanh(), nn.ReLU())),
    "softmax over rows": (Stack, lambda: around(nn.Softmax(0))),
    "negative leak": (Stack, lambda: around(nn.LeakyReLU(-0.5))),
    "batch norm": (Stack, lambda: around(nn.BatchNorm1d(4), nn.ReLU(inplace=True))),
    "batch norm first": (Stack, lambda: nn.Sequential(nn.BatchNorm1d(3), nn.Linear(3, 1))),
    "residual": (Stack, lambda: Custom(residual, inner=nn.Linear(3, 3), last=nn.Linear(3, 1))),
    "dropout": (LoneRun, lambda: around(nn.Dropout())),
    "averaging batch norm": (LoneRun, lambda: around(nn.BatchNorm1d(4, momentum=None))),
    "replaced buffer": (LoneRun, lambda: around(Centred())),
    "hook": (LoneRun, hooked),
    "branch": (LoneRun, lambda: Custom(branching, one=nn.Linear(3, 1), other=nn.Linear(3, 1))),
    "unused layer": (LoneRun, lambda: Custom(wasteful, used=nn.Linear(3, 1), unused=nn.Linear(3, 1))),
    "recurrent": (LoneRun, lambda: Custom(recurrent, cell=nn.LSTM(1, 2, batch_first=True), last=nn.Linear(2, 1))),
    "convolution": (LoneRun, lambda: Custom(pictured, conv=nn.Conv2d(2, 2, 2), last=nn.Linear(8, 1))),
    "convolution and view": (LoneRun, lambda: Custom(viewed, conv=nn.Conv2d(2, 2, 2), last=nn.Linear(8, 1))),
    "two dtypes": (LoneRun, lambda: Custom(two_precisions, first=nn.Linear(3, 2).double(), last=nn.Linear(2, 1))),
}


@pytest.mark.parametrize("batch_size", [8, None])
@pytest.mark.parametrize(("engine", "model"), MODELS.values(), ids=MODELS)
def test_each_kind_of_model(assert_matches_loop, data, engine, model, batch_size):
    setups = [
        Setup(model(), data, functional.mse_loss, rate=0.01 * (n + 1), batch_size=batch_size, seed=n, weight_decay=0.1)
        for n in range(FEWEST_MAPPED)
    ]
    assert_matches_loop(setups)
    alike = [setup for setup in setups if likeness(setup) == likeness(setups[0])]
    with borrowed(setups[0]):
        assert type(plan(alike).build(setups[:1])) is engine


def test_pictures_are_flattened(assert_matches_loop):
    pictures = Examples(torch.rand(10, 1, 2, 3), torch.randint(4, (10,)))
    models = [nn.Sequential(nn.Flatten(), nn.Linear(6, 4)) for _ in range(2)]
    assert_matches_loop([Setup(model, pictures, functional.cross_entropy, rate=0.1, batch_size=4) for model in models])


@pytest.mark.parametrize("count", [1, FEWEST_MAPPED])
def test_rows_marked_to_ignore(assert_matches_loop, data, count):
    marked = Examples(data.inputs, torch.tensor([0, 1, -100, 1] * 5))
    assert_matches_loop([Setup(nn.Linear(3, 2), marked, functional.cross_entropy, rate=0.1) for _ in range(count)])


@pytest.mark.parametrize("model", [around, lambda: around(nn.GELU())])
def test_stacks_and_probes_cut_into_shares(assert_matches_loop, monkeypatch, data, model):
    monkeypatch.setattr("callthecurve.training.planning.MOST_RUNS", 7)
    monkeypatch.setattr("callthecurve.training.stack.PROBED_RUNS", 2)
    monkeypatch.setattr("callthecurve.training.dense.CACHED_VALUES", 300)
    sets = [data, Examples(-data.inputs, data.targets)]
    assert_matches_loop([Setup(model(), sets[n % 2], functional.mse_loss, rate=0.1, batch_size=3) for n in range(13)])
