"""Choosing how to train a group of alike runs, and how many at a time."""

import dataclasses
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from torch import nn

from callthecurve.training.checks import first_batch, rehearse
from callthecurve.training.dense import CACHED_VALUES, DenseStack, dense_layers
from callthecurve.training.lone import LoneRun
from callthecurve.training.losses import written_out
from callthecurve.training.models import borrowed
from callthecurve.training.setups import Setup
from callthecurve.training.stack import Stack

Engine = Stack | LoneRun
Builder = Callable[[Sequence[Setup]], Engine]
MOST_RUNS = 128
# A call through vmap costs about as much as a few small runs, so it needs this many to pay.
FEWEST_MAPPED = 6


class Plan(NamedTuple):
    build: Builder
    runs_at_once: int


def plan(setups: Sequence[Setup]) -> Plan:
    """The quickest way that is right for these alike runs."""
    first = setups[0]
    width = rehearse(first)
    rows = len(first_batch(first).inputs)
    values_per_run = rows * width + sum(weight.numel() for weight in first.model.parameters())
    fitting = min(MOST_RUNS, CACHED_VALUES // values_per_run)

    layers = dense_layers(first)
    stack = partial(DenseStack, width=width, layers=layers) if layers else partial(Stack, width=width)
    if layers and written_out(setups):
        return Plan(stack, fitting)
    # On a CPU, vmap slows convolutions down, and storing their channels last speeds them up.
    if any(isinstance(module, nn.Conv1d | nn.Conv2d | nn.Conv3d) for module in first.model.modules()):
        lone = partial(LoneRun, channels_last=True)
        return Plan(lone if _takes_a_step(lone, first, copies=1) else LoneRun, 1)
    has_one_dtype = len({weight.dtype for weight in first.model.parameters()}) == 1
    if min(len(setups), fitting) >= FEWEST_MAPPED and has_one_dtype and _takes_a_step(stack, first, copies=2):
        return Plan(stack, fitting)
    return Plan(LoneRun, 1)


def _takes_a_step(build: Builder, setup: Setup, copies: int) -> bool:
    """Only a trial can tell: vmap refuses random draws and branches on values, and `.view` refuses channels last."""
    with borrowed(setup), warnings.catch_warnings():
        warnings.filterwarnings("error", "There is a performance drop")
        engine = build([dataclasses.replace(setup, data=first_batch(setup))] * copies)
        try:
            engine.step(engine.data.whole())
        except (RuntimeError, UserWarning):
            return False
    return True
