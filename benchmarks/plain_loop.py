"""One run at a time, as anyone would write it in PyTorch: the trainer's oracle in tests and its baseline in speed."""

import copy
from collections.abc import Iterator

import numpy as np
import torch

from callthecurve.training import Curve, Examples, History, Setup
from callthecurve.training.streams import epochs

OPTIMISERS = {"sgd": torch.optim.SGD, "adam": torch.optim.Adam}


def plain_loop(setup: Setup, steps: int, every: int = 5) -> History:
    """What `train([setup], steps, every=every)` should give."""
    torch.manual_seed(setup.seed)
    model = copy.deepcopy(setup.model).train()
    optimiser = OPTIMISERS[setup.optimiser](model.parameters(), lr=setup.rate, weight_decay=setup.weight_decay)

    @torch.no_grad()
    def whole_set_loss() -> float:
        model.eval()
        loss = setup.loss(model(setup.data.inputs), setup.data.targets)
        model.train()
        return loss.item()

    batch_losses, losses = [], {}
    for step, (inputs, targets) in zip(range(steps), _batches(setup), strict=False):
        if step % every == 0:
            losses[step] = whole_set_loss()
        if setup.zero_gradients:
            optimiser.zero_grad()
        loss = setup.loss(model(inputs), targets)
        torch.autograd.backward(loss)
        optimiser.step()
        batch_losses.append(loss.item())
    losses[steps] = whole_set_loss()

    curves = {
        "batch_loss": Curve(np.arange(steps), np.array(batch_losses)),
        "loss": Curve(np.array([*losses]), np.array([*losses.values()])),
    }
    return History(curves, model.state_dict())


def _batches(setup: Setup) -> Iterator[Examples]:
    """Indexes the tensors directly, since a DataLoader would make the baseline several times slower."""
    inputs, targets = setup.data
    while setup.batch_size is None:
        yield setup.data
    for order in epochs(len(inputs), setup.seed, shuffle=setup.shuffle):
        for first in range(0, len(order), setup.batch_size):
            rows = torch.from_numpy(order[first : first + setup.batch_size])
            yield Examples(inputs[rows], targets[rows])
