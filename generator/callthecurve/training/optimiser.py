"""`torch.optim.SGD` and `Adam`, for a tensor that holds the weights of runs with different settings."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from callthecurve.training.setups import Setup

# PyTorch's defaults for Adam.
MEAN_MEMORY, SQUARE_MEMORY, EPSILON = 0.9, 0.999, 1e-8


class Optimiser:
    def __init__(self, weights: Tensor, setups: Sequence[Setup], owners: Tensor | None = None) -> None:
        """`owners` gives the run that each weight belongs to. One run needs none."""

        def by_weight(settings: list[float]) -> Tensor:
            values = torch.tensor(settings, dtype=weights.dtype)
            return values[0] if len(set(settings)) == 1 else values[owners]

        self._weights = weights.detach()
        self._rate = by_weight([setup.rate for setup in setups])
        decays, carries = [setup.weight_decay for setup in setups], [1.0 - setup.zero_gradients for setup in setups]
        self._decay = by_weight(decays) if any(decays) else None
        self._carry = (by_weight(carries), torch.zeros_like(weights)) if any(carries) else None
        self._moments = [torch.zeros_like(weights) for _ in range(3)] if setups[0].optimiser == "adam" else None
        self._steps = 0

    def step(self, gradient: Tensor) -> None:
        if self._carry is not None:
            share, total = self._carry
            gradient = torch.addcmul(gradient, share, total, out=total)
        if self._decay is not None:
            gradient = torch.addcmul(gradient, self._decay, self._weights)
        if self._moments is None:
            self._weights.addcmul_(self._rate, gradient, value=-1)
            return
        self._steps += 1
        mean, square, scratch = self._moments
        mean.lerp_(gradient, 1 - MEAN_MEMORY)
        square.mul_(SQUARE_MEMORY).addcmul_(gradient, gradient, value=1 - SQUARE_MEMORY)
        # Both averages start at zero. Their corrections go into the scalars, which saves passes over the weights.
        mean_scale, root_scale = 1 - MEAN_MEMORY**self._steps, math.sqrt(1 - SQUARE_MEMORY**self._steps)
        torch.sqrt(square, out=scratch).add_(EPSILON * root_scale)
        self._weights.addcmul_(self._rate, torch.div(mean, scratch, out=scratch), value=-root_scale / mean_scale)
