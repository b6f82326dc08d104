"""Refusing a bad set-up before any training, with its cause."""

import contextlib
import math
import warnings
from collections.abc import Iterator
from numbers import Integral, Real

from torch import Tensor, nn

from callthecurve.errors import CourseError, unknown
from callthecurve.training.models import activations, borrowed
from callthecurve.training.setups import Examples, Setup

OPTIMISERS = ("sgd", "adam")


@contextlib.contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Say whose fault an error is. PyTorch's own message usually says the rest."""
    try:
        yield
    except (CourseError, RuntimeError, ValueError, TypeError, LookupError, UserWarning) as error:
        reason = error if isinstance(error, CourseError) else f"{type(error).__name__}: {error}"
        raise CourseError(f"{culprit}: {reason}") from error


def check_whole_number(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise CourseError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def check_settings(setup: Setup) -> None:
    if not isinstance(setup.model, nn.Module):
        raise CourseError(f"The model must be an nn.Module, not {setup.model!r}.")
    if not any(weight.requires_grad for weight in setup.model.parameters()):
        raise CourseError("The model has nothing to learn: it has no parameters, or all are frozen.")
    if setup.optimiser not in OPTIMISERS:
        raise unknown("optimiser", setup.optimiser, OPTIMISERS)
    for name, value in (("rate", setup.rate), ("weight_decay", setup.weight_decay)):
        if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
            raise CourseError(f"{name} must be a finite number, 0 or more, not {value!r}.")
    check_whole_number("seed", setup.seed, 0)
    if setup.batch_size is not None:
        check_whole_number("batch_size", setup.batch_size, 1)
    _check_examples("data", setup.data)
    if setup.validation is not None:
        _check_examples("validation", setup.validation)


def _check_examples(name: str, examples: Examples) -> None:
    if not isinstance(examples, Examples) or not all(isinstance(part, Tensor) and part.ndim for part in examples):
        raise CourseError(f"{name} must be Examples(inputs, targets): two tensors, with a row for each example.")
    inputs, targets = map(len, examples)
    if inputs != targets or not inputs:
        raise CourseError(f"{name} has {inputs} inputs and {targets} targets. It needs as many of each, and not none.")


def first_batch(setup: Setup) -> Examples:
    return Examples(*(part[: setup.batch_size] for part in setup.data))


def rehearse(setup: Setup) -> int:
    """Check that model, examples and loss fit together, and return how many values the model computes for a row."""
    rows = len(first_batch(setup).inputs)
    with borrowed(setup), warnings.catch_warnings():
        # PyTorch only warns when it compares every output with every target.
        warnings.filterwarnings("error", "Using a target size")
        seen = activations(setup.model, lambda: _check_loss(setup, "data", setup.data, rows))
        if setup.validation:
            setup.model.eval()
            _check_loss(setup, "validation", setup.validation, rows)
    return max(1, sum(output.numel() for output in seen.values()) // rows)


def _check_loss(setup: Setup, name: str, examples: Examples, rows: int) -> None:
    inputs, targets = (part[:rows] for part in examples)
    with blaming(f"The model cannot take the inputs of {name}, {_form(examples.inputs)}"):
        outputs = setup.model(inputs.clone())
    with blaming(f"The loss cannot compare the model's outputs with the targets of {name}, {_form(examples.targets)}"):
        loss = setup.loss(outputs, targets)
    if not isinstance(loss, Tensor) or loss.ndim or not loss.requires_grad:
        raise CourseError("The loss must give one number for a batch, as a tensor computed from the model's outputs.")


def _form(tensor: Tensor) -> str:
    return f"which are {tensor.dtype} of shape {list(tensor.shape)}"
