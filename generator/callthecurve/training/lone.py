"""One run on its own model, for whatever cannot be stacked or would gain nothing by it."""

import dataclasses

import torch
from torch import Tensor

from callthecurve.training.batches import Sets
from callthecurve.training.models import snapshot, state_of
from callthecurve.training.optimiser import Optimiser
from callthecurve.training.setups import Examples, Probe, Setup


class LoneRun:
    """Has the methods of a `Stack` of one. It trains the model in place, so the model must be `borrowed`."""

    def __init__(self, setup: Setup) -> None:
        self._setup, self._model = setup, setup.model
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
        run = snapshot(self._model, setup.loss, state_of(self._model), setup.data, setup.validation)
        self._model.eval()
        value = probe(dataclasses.replace(run, predict=self._model))
        self._model.train()
        return value[None].clone()

    def state_of_run(self, run: int) -> dict[str, Tensor]:
        return state_of(self._model)
