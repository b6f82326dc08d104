"""Probes that look inside a network, for finding out why a run fails. Each gives one value a layer, in order."""

import torch
from torch import Tensor

from callthecurve.training.setups import Snapshot

# Beyond this, tanh has under 2% of the slope it has at zero.
SATURATED = 0.99


def gradient_norms(run: Snapshot) -> Tensor:
    """The length of the training loss's gradient for each layer's weights, biases aside."""
    return torch.stack([slope.norm() for name, slope in run.gradients(run.data).items() if name.endswith("weight")])


def activation_spreads(run: Snapshot) -> Tensor:
    """For each layer with weights, how much a unit's output varies between examples: the mean standard deviation."""
    return torch.stack([output.std(0).mean() for output in _outputs(run, weighted=True)])


def dead_shares(run: Snapshot) -> Tensor:
    """For each layer without weights, the share of units that give zero for at least 99% of examples."""
    silences = ((output == 0).float().mean(0) for output in _outputs(run, weighted=False))
    return torch.stack([(silence >= 0.99).float().mean() for silence in silences])


def saturated_shares(run: Snapshot) -> Tensor:
    """For each layer without weights, the share of outputs beyond ±0.99, where tanh is flat."""
    return torch.stack([(output.abs() > SATURATED).float().mean() for output in _outputs(run, weighted=False)])


def flat_weights(run: Snapshot) -> Tensor:
    """Every parameter in one vector. The change from one step to the next is the update."""
    return torch.cat([weight.flatten() for weight in run.weights.values()])


def flat_gradient(run: Snapshot) -> Tensor:
    """The training loss's gradient for every parameter, in one vector."""
    return torch.cat([slope.flatten() for slope in run.gradients(run.data).values()])


def _outputs(run: Snapshot, *, weighted: bool) -> list[Tensor]:
    outputs = run.activations(run.data.inputs)
    return [output for name, output in outputs.items() if (f"{name}.weight" in run.weights) == weighted]
