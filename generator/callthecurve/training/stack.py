"""Alike runs trained as one, with `torch.func.vmap` over the first run's model."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.func import vmap

from callthecurve.training.batches import Sets
from callthecurve.training.models import Stateless, read, state_of
from callthecurve.training.optimiser import Optimiser
from callthecurve.training.setups import Examples, Probe, Setup

# Probes see at most this many runs at once, and fewer if their activations would pass this many values.
PROBED_RUNS, PROBED_VALUES = 48, 2**21


class Stack:
    def __init__(self, setups: Sequence[Setup], width: int) -> None:
        """`width` is how many values the model computes for one row."""
        self.setups, self.width = setups, width
        self.model, self.loss = setups[0].model, setups[0].loss
        self._call = Stateless(self.model)
        self.data = Sets([setup.data for setup in setups])
        held_out = [setup.validation for setup in setups if setup.validation]
        self.validation = Sets(held_out) if held_out else None

        states = [state_of(setup.model) for setup in setups]
        self.state = {name: torch.stack([state[name] for state in states]) for name in states[0]}
        learned = {name: self.state[name] for name in self._call.learned}
        # All that learns lies in one vector, so that an update is a few operations however many layers there are.
        weights = torch.cat([tensor.flatten() for tensor in learned.values()])
        self._gradient = torch.empty_like(weights)
        self.state |= _views(weights, learned)
        self.gradients = _views(self._gradient, learned)
        owners = torch.cat([torch.arange(len(setups)).repeat_interleave(each[0].numel()) for each in learned.values()])
        self._optimiser = Optimiser(weights, setups, owners)

    def step(self, batch: Examples) -> Tensor:
        """Update every run, and return the losses from before the update."""
        losses = self.differentiate(batch)
        self._optimiser.step(self._gradient)
        return losses

    def differentiate(self, batch: Examples) -> Tensor:
        """Fill `gradients`, and return each run's loss."""

        def loss(state: dict[str, Tensor], inputs: Tensor, targets: Tensor) -> Tensor:
            return self.loss(self._call(state, inputs), targets)

        learned = {name: self.state[name].detach().requires_grad_() for name in self.gradients}
        parts, axes = _shared_unstacked(batch)
        losses: Tensor = vmap(loss, (0, *axes))(self.state | learned, *parts)
        for name, gradient in zip(learned, torch.autograd.grad(losses.sum(), [*learned.values()]), strict=True):
            self.gradients[name].copy_(gradient)
        return losses.detach()

    def measure(self, probe: Probe) -> Tensor:
        """The probe's value for each run."""

        def one(state: dict[str, Tensor], inputs: Tensor, targets: Tensor, *held_out: Tensor) -> Tensor:
            validation = Examples(*held_out) if held_out else None
            return read(probe, self._call.snapshot(state, self.loss, Examples(inputs, targets), validation))

        every_set = [sets for sets in (self.data, self.validation) if sets]
        values_per_run = self.width * max(sets.rows for sets in every_set)
        values = []
        self.model.eval()
        for runs in shares(len(self.setups), min(PROBED_RUNS, PROBED_VALUES // values_per_run)):
            parts, axes = _shared_unstacked([part for sets in every_set for part in sets.whole(runs)])
            if runs.stop - runs.start == 1:
                values.append(one(self.state_of_run(runs.start), *parts)[None])
            else:
                values.append(vmap(one, (0, *axes))({name: each[runs] for name, each in self.state.items()}, *parts))
        self.model.train()
        return torch.cat(values)

    def state_of_run(self, run: int) -> dict[str, Tensor]:
        return {name: tensor[run].clone() for name, tensor in self.state.items()}


def shares(count: int, most: int) -> list[slice]:
    """Cut `count` things into the fewest nearly equal slices of up to `most`, and at least one, each."""
    pieces = -(-count // max(1, most))
    return [slice(count * piece // pieces, count * (piece + 1) // pieces) for piece in range(pieces)]


def _views(vector: Tensor, like: dict[str, Tensor]) -> dict[str, Tensor]:
    pieces = vector.split_with_sizes([tensor.numel() for tensor in like.values()])
    return {name: piece.view_as(like[name]) for name, piece in zip(like, pieces, strict=True)}


def _shared_unstacked(parts: Sequence[Tensor]) -> tuple[list[Tensor], list[int | None]]:
    """Arguments for vmap with their axes: a tensor that all the runs share goes in without one."""
    return [part[0] if len(part) == 1 else part for part in parts], [None if len(part) == 1 else 0 for part in parts]
