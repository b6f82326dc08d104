"""Measurements that the trainer can take along a run. Any function of a `Snapshot` is a probe."""

import torch
from torch import Tensor

from callthecurve.errors import CourseError, unknown
from callthecurve.training.setups import Examples, Probe, Snapshot


def training_loss(run: Snapshot) -> Tensor:
    """The loss over the whole training set."""
    return run.loss(run.predict(run.data.inputs), run.data.targets)


def validation_loss(run: Snapshot) -> Tensor:
    inputs, targets = _validation(run)
    return run.loss(run.predict(inputs), targets)


def training_accuracy(run: Snapshot) -> Tensor:
    return _accuracy(run, run.data)


def validation_accuracy(run: Snapshot) -> Tensor:
    return _accuracy(run, _validation(run))


def outputs(inputs: Tensor) -> Probe:
    """The model's outputs for fixed inputs, such as the points of a map."""
    return lambda run: run.predict(inputs)


def weight(name: str) -> Probe:
    """One parameter, named as in `model.named_parameters()`."""

    def probe(run: Snapshot) -> Tensor:
        if name not in run.weights:
            raise unknown("parameter", name, run.weights)
        return run.weights[name]

    return probe


def _validation(run: Snapshot) -> Examples:
    if run.validation is None:
        raise CourseError("A validation probe needs Setup(..., validation=Examples(inputs, targets)).")
    return run.validation


def _accuracy(run: Snapshot, examples: Examples) -> Tensor:
    """The share classed right. One output is read as a logit, several as a score for each class."""
    scores = run.predict(examples.inputs)
    is_binary = scores.shape == examples.targets.shape
    calls = scores > 0 if is_binary else scores.argmax(-1)
    return torch.mean((calls == examples.targets).float())
