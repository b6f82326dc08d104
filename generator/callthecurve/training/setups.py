"""What goes into the trainer and what comes out."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

import numpy as np
from torch import Tensor, nn

# The mean loss of a model's outputs against their targets, such as `torch.nn.functional.cross_entropy`.
Loss = Callable[[Tensor, Tensor], Tensor]


class Examples(NamedTuple):
    inputs: Tensor
    targets: Tensor


@dataclass(frozen=True, eq=False)
class Setup:
    """One run. `model` holds its start, and training leaves it unchanged."""

    model: nn.Module
    data: Examples
    loss: Loss
    _: KW_ONLY
    rate: float
    batch_size: int | None = None  # None takes every row in every step.
    seed: int = 0  # Orders the rows.
    optimiser: Literal["sgd", "adam"] = "sgd"
    weight_decay: float = 0.0
    shuffle: bool = True
    zero_gradients: bool = True
    validation: Examples | None = None


@dataclass(frozen=True)
class Snapshot:
    """One run at one step, as a probe sees it. The model is in evaluation mode."""

    predict: Callable[[Tensor], Tensor]
    # The output of each of the model's innermost modules, by name, in the order they ran.
    activations: Callable[[Tensor], dict[str, Tensor]]
    # The gradient of the loss on these examples, for each parameter that is not frozen.
    gradients: Callable[[Examples], dict[str, Tensor]]
    weights: Mapping[str, Tensor]
    loss: Loss
    data: Examples
    validation: Examples | None


# Probes run on many runs at once under `torch.func.vmap`: tensor operations only, no `.item()` and no `if` on values.
Probe = Callable[[Snapshot], Tensor]


class Curve(NamedTuple):
    """`values[k]` was measured after `steps[k]` updates."""

    steps: np.ndarray
    values: np.ndarray


@dataclass(frozen=True)
class History:
    """What one run did: `history["batch_loss"]`, a curve for each probe, and the final weights."""

    curves: dict[str, Curve]
    weights: dict[str, Tensor]

    def __getitem__(self, name: str) -> Curve:
        return self.curves[name]
