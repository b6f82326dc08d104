"""Ways to set a network's weights before training."""

import math
from collections.abc import Callable
from typing import TypeVar

import torch
from torch import nn

from callthecurve.errors import CourseError
from callthecurve.training.streams import normal_draws

Model = TypeVar("Model", bound=nn.Module)
# A start gives the standard deviation of a layer's weights from its fan-in.
Start = Callable[[int], float]


def zeros(fan_in: int) -> float:
    return 0.0


def spread(deviation: float) -> Start:
    return lambda fan_in: deviation


def xavier(fan_in: int) -> float:
    return math.sqrt(1 / fan_in)


def he(fan_in: int) -> float:
    return math.sqrt(2 / fan_in)


@torch.no_grad()
def started(model: Model, start: Start, seed: int) -> Model:
    """Zero the biases of `model`'s linear and convolution layers, and draw their weights in order from one stream."""
    layers = [layer for layer in model.modules() if isinstance(layer, nn.Linear | nn.Conv1d | nn.Conv2d)]
    if not layers:
        raise CourseError(f"{type(model).__name__} has no linear or convolution layer to start.")
    sizes = [layer.weight.numel() for layer in layers]
    for layer, draws in zip(
        layers, torch.from_numpy(normal_draws(seed, sum(sizes))).split_with_sizes(sizes), strict=True
    ):
        layer.weight.copy_(start(layer.weight[0].numel()) * draws.view_as(layer.weight))
        if layer.bias is not None:
            layer.bias.zero_()
    return model
