"""One run on its own model, for whatever cannot be stacked or would gain nothing by it."""

import dataclasses
from collections.abc import Sequence

import torch
from torch import Tensor

from callthecurve.training.batches import Sets
from callthecurve.training.models import Stateless, read, state_of
from callthecurve.training.optimiser import Optimiser
from callthecurve.training.setups import Examples, Probe, Setup


class LoneRun:
    """Has the methods of a `Stack` of one. It trains the model in place, so the model must be `borrowed`."""

    def __init__(self, setups: Sequence[Setup], *, channels_last: bool = False) -> None:
        (setup,) = setups
        self._setup, self._model = setup, setup.model
        for weight in self._model.parameters():
            if channels_last and weight.ndim == 4:
                weight.data = weight.data.to(memory_format=torch.channels_last)
        self._call = Stateless(self._model)
        self.data = Sets([setup.data])
        self._learned = [weight for weight in self._model.parameters() if weight.requires_grad]
        self._optimisers = [Optimiser(weight, [setup]) for weight in self._learned]

    def step(self, batch: Examples) -> Tensor:
        loss = self._setup.loss(self._model(batch.inputs[0]), batch.targets[0])
        gradients = torch.autograd.grad(loss, self._learned, allow_unused=True)
        for optimiser, gradient in zip(self._optimisers, gradients, strict=True):
            if gradient is not None:
                optimiser.step(gradient)
        return loss.detach()[None]

    def measure(self, probe: Probe) -> Tensor:
        setup = self._setup
        run = self._call.snapshot(state_of(self._model), setup.loss, setup.data, setup.validation)
        self._model.eval()
        value = read(probe, dataclasses.replace(run, predict=self._model))
        self._model.train()
        return value[None]

    def state_of_run(self, run: int) -> dict[str, Tensor]:
        return state_of(self._model)
