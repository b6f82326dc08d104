import copy
import dataclasses

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn.functional import cross_entropy, mse_loss

from callthecurve.errors import CourseError
from callthecurve.training import Examples, Setup, probes, train
from callthecurve.training.batches import Pool
from callthecurve.training.planning import FEWEST_MAPPED, MOST_RUNS, plan

# One for each path through the trainer.
MIDDLES = {"dense": nn.Tanh, "mapped": lambda: nn.BatchNorm1d(4), "lone": nn.Dropout}


@pytest.fixture(params=MIDDLES.values(), ids=MIDDLES)
def setups(request, data):
    held_out = Examples(torch.randn(7, 3), torch.randn(7, 1))
    models = [nn.Sequential(nn.Linear(3, 4), request.param(), nn.Linear(4, 1)) for _ in range(FEWEST_MAPPED)]
    return [
        Setup(model, data, mse_loss, rate=0.05, batch_size=5, seed=seed, validation=held_out)
        for seed, model in enumerate(models)
    ]


def as_bytes(histories):
    return [[np.asarray(part).tobytes() for part in (*run.curves.values(), *run.weights.values())] for run in histories]


def trained(setup, history):
    model = copy.deepcopy(setup.model).eval()
    model.load_state_dict(history.weights)
    return model


def test_the_same_bytes_twice(setups):
    first = train(setups, 10)
    torch.manual_seed(99)
    assert as_bytes(train(setups, 10)) == as_bytes(first)


def test_a_run_does_not_depend_on_its_company(setups):
    np.testing.assert_allclose(train(setups[-1:], 10)[0]["loss"], train(setups, 10)[-1]["loss"], rtol=1e-4)


@pytest.mark.parametrize("batch_size", [5, None])
def test_a_diverged_run_leaves_its_neighbours_alone(setups, batch_size):
    calm = [dataclasses.replace(setup, batch_size=batch_size) for setup in setups]
    wild, *neighbours = train([dataclasses.replace(calm[0], rate=1e20), *calm[1:]], 10)
    assert np.isnan(wild["loss"].values[-1])
    assert as_bytes(neighbours) == as_bytes(train(calm, 10)[1:])


def test_models_and_torchs_generator_are_left_as_they_were(setups):
    model = setups[0].model.eval()
    before, generator = copy.deepcopy(model.state_dict()), torch.get_rng_state()
    train(setups, 3)
    with pytest.raises(CourseError):
        train(setups, 3, every=[2], probes={"bad": probes.weight("missing")})
    torch.testing.assert_close(model.state_dict(), before, rtol=0, atol=0)
    assert not any(module.training for module in model.modules())
    assert all(weight.grad is None for weight in model.parameters())
    assert torch.equal(torch.get_rng_state(), generator)


def test_the_seed_decides_dropout(data):
    model = nn.Sequential(nn.Dropout(), nn.Linear(3, 1))
    one, same, other = as_bytes(train([Setup(model, data, mse_loss, rate=0.1, seed=seed) for seed in (1, 1, 2)], 3))
    assert one == same != other


def test_probes_see_the_run_in_evaluation_mode(setups):
    points = torch.randn(2, 3)
    asked = {
        "validation": probes.validation_loss,
        "map": probes.outputs(points),
        "weight": probes.weight("0.weight"),
        "hidden": lambda run: run.activations(points)["1"],
        "slope": lambda run: run.gradients(run.data)["0.weight"],
    }
    for setup, history in zip(setups, train(setups, 4, every=[0, 4], probes=asked), strict=True):
        for index, model in enumerate([copy.deepcopy(setup.model).eval(), trained(setup, history)]):
            mse_loss(model(setup.data.inputs), setup.data.targets).backward()
            expected = {
                "validation": mse_loss(model(setup.validation.inputs), setup.validation.targets),
                "map": model(points),
                "weight": model[0].weight,
                "hidden": model[:2](points),
                "slope": model[0].weight.grad,
            }
            torch.testing.assert_close({name: torch.tensor(history[name].values[index]) for name in asked}, expected)


@pytest.mark.parametrize(
    ("weights", "targets", "loss"),
    [([[1.0]], [[1.0], [0.0], [0.0], [1.0]], mse_loss), ([[-1.0], [1.0]], [1, 0, 0, 1], cross_entropy)],
)
def test_accuracy(weights, targets, loss):
    model = nn.Linear(1, len(weights), bias=False)
    model.weight.data = torch.tensor(weights)
    examples = Examples(torch.tensor([[1.0], [-1.0], [2.0], [3.0]]), torch.tensor(targets))
    setup = Setup(model, examples, loss, rate=0, validation=Examples(-examples.inputs, examples.targets))
    (history,) = train([setup], 0, probes={"seen": probes.training_accuracy, "new": probes.validation_accuracy})
    assert (history["seen"].values[0], history["new"].values[0]) == (0.75, 0.25)


@pytest.mark.parametrize(
    ("steps", "every", "expected"), [(7, 3, [0, 3, 6, 7]), (0, 5, [0]), (9, np.array([9, 2, 2]), [2, 9])]
)
def test_when_probes_measure(data, steps, every, expected):
    (history,) = train([Setup(nn.Linear(3, 1), data, mse_loss, rate=0.1)], steps, every=every)
    assert history["loss"].steps.tolist() == expected
    assert len(history["loss"].values) == len(expected)
    assert len(history["batch_loss"].values) == steps


def test_it_trains_under_no_grad(setups):
    with torch.no_grad():
        inside = train(setups, 2)
    assert as_bytes(inside) == as_bytes(train(setups, 2))


def test_a_history_holds_only_its_own_weights(setups):
    """Otherwise `torch.save` would write the whole stack."""
    assert all(each.untyped_storage().nbytes() == each.nbytes for each in train(setups, 1)[0].weights.values())


def test_shared_examples_are_not_copied(data):
    assert Pool([data.inputs] * 50).whole(slice(None)).data_ptr() == data.inputs.data_ptr()


def test_stacks_are_bounded_and_shrink_as_runs_grow(data):
    small, large = (
        Setup(nn.Sequential(nn.Linear(3, width), nn.Linear(width, 1)), data, mse_loss, rate=1) for width in (2, 50_000)
    )
    assert plan([small] * 1000).runs_at_once == MOST_RUNS
    assert plan([large] * 1000).runs_at_once <= 1


ZEROS = torch.zeros(20, 3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": nn.Linear}, "must be an nn.Module"),
        ({"model": nn.Linear(3, 1).requires_grad_(False)}, "nothing to learn"),
        ({"model": nn.Linear(4, 1)}, r"cannot take the inputs of data, which are torch.float32 of shape \[20, 3\]"),
        ({"rate": -1}, "rate must be"),
        ({"rate": float("nan")}, "rate must be"),
        ({"weight_decay": "0.1"}, "weight_decay must be"),
        ({"batch_size": 0}, "batch_size must be"),
        ({"batch_size": 2.5}, "batch_size must be"),
        ({"seed": -1}, "seed must be"),
        ({"optimiser": "Adam"}, "Did you mean 'adam'"),
        ({"data": Examples(ZEROS.numpy(), ZEROS)}, "two tensors"),
        ({"data": Examples(ZEROS, ZEROS[:5])}, "20 inputs and 5 targets"),
        ({"data": Examples(ZEROS[:0], ZEROS[:0])}, "0 inputs"),
        ({"data": Examples(ZEROS.double(), ZEROS[:, :1])}, "torch.float64"),
        ({"data": Examples(ZEROS, ZEROS[:, 0])}, r"targets of data, which are torch.float32 of shape \[20\]"),
        ({"validation": Examples(ZEROS[:, :2], ZEROS[:, :1])}, "inputs of validation"),
        ({"loss": nn.MSELoss(reduction="none")}, "one number"),
        ({"loss": nn.MSELoss}, "The loss"),
        ({"loss": cross_entropy, "data": Examples(ZEROS, torch.arange(20) // 19)}, "out of bounds"),
    ],
)
def test_a_bad_setup_is_named(data, change, message):
    good = Setup(nn.Linear(3, 1), data, mse_loss, rate=0.1)
    with pytest.raises(CourseError, match=rf"(?s)^setups\[1\]: .*{message}"):
        train([good, dataclasses.replace(good, **change)], 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"steps": -1}, "steps must be"),
        ({"every": 0}, "every must be"),
        ({"every": [1, 3]}, "from 0 to 2"),
        ({"every": []}, "one or more"),
        ({"probes": {"batch_loss": probes.training_loss}}, "another name"),
        ({"probes": {"held": probes.validation_loss}}, "'held' failed: A validation probe needs"),
        ({"probes": {"w": probes.weight("wieght")}}, "Did you mean 'weight'"),
        ({"steps": 10**5, "probes": {"map": probes.outputs(torch.zeros(10**4, 3))}}, "'map' failed: .*the limit is"),
        ({"probes": {"plain": lambda run: 1.0}}, "'plain' failed: .*must return a tensor"),
        ({"probes": {"item": lambda run: run.weights["bias"].item()}}, "'item' failed: .*item"),
    ],
)
def test_a_bad_call_is_explained(data, arguments, message):
    with pytest.raises(CourseError, match=message):
        train([Setup(nn.Linear(3, 1), data, mse_loss, rate=0.1)] * 2, **{"steps": 2} | arguments)
