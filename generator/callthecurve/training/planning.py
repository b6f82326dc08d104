"""Choosing how to train a group of alike runs, and how many at a time."""

import dataclasses
import functools
import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple

from torch import nn

from callthecurve.training.checks import first_rows, rehearse
from callthecurve.training.dense import CACHED_VALUES, DenseStack, dense_layers
from callthecurve.training.lone import LoneRun
from callthecurve.training.losses import written_out
from callthecurve.training.models import borrowed
from callthecurve.training.setups import Setup
from callthecurve.training.stack import Stack

Engine = Stack | LoneRun
MOST_RUNS = 128
# A call through vmap costs about as much as a few small runs, so it needs this many to pay.
FEWEST_MAPPED = 6


class Plan(NamedTuple):
    engine: Callable[[Sequence[Setup]], Engine]
    runs_at_once: int


def plan(setups: Sequence[Setup]) -> Plan:
    first = setups[0]
    width = rehearse(first)
    rows = min(first.batch_size or len(first.data.inputs), len(first.data.inputs))
    values_per_run = rows * width + sum(weight.numel() for weight in first.model.parameters())
    fitting = min(MOST_RUNS, 2 * CACHED_VALUES // values_per_run)

    layers = dense_layers(first)
    if layers and written_out(setups):
        return Plan(functools.partial(DenseStack, width=width, layers=layers), fitting)
    if min(len(setups), fitting) >= FEWEST_MAPPED and _suits_vmap(first, width):
        if layers:
            return Plan(functools.partial(DenseStack, width=width, layers=layers), fitting)
        return Plan(functools.partial(Stack, width=width), fitting)
    return Plan(lambda lone: LoneRun(*lone), 1)


def _suits_vmap(setup: Setup, width: int) -> bool:
    """Only a trial can tell: vmap refuses random draws, branches on values, and some layers."""
    # vmap turns convolutions into grouped ones, which are slower on a CPU than one run after another.
    if any(isinstance(module, nn.Conv1d | nn.Conv2d | nn.Conv3d) for module in setup.model.modules()):
        return False
    if len({weight.dtype for weight in setup.model.parameters()}) > 1:
        return False
    trial = dataclasses.replace(setup, data=first_rows(setup.data))
    with borrowed(setup.model, setup.seed), warnings.catch_warnings():
        warnings.filterwarnings("error", "There is a performance drop")
        stack = Stack([trial, trial], width)
        try:
            stack.differentiate(stack.data.whole())
        except (RuntimeError, UserWarning):
            return False
    return True
