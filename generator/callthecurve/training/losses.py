"""The common losses with their derivatives, for outputs indexed [run, unit, row] and targets [run, row, …]."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.func import vmap
from torch.nn import functional

from callthecurve.training.likeness import loss_likeness
from callthecurve.training.setups import Loss, Setup

# Each run's loss, and a function for its slope at each output.
Scored = tuple[Tensor, Callable[[], Tensor]]
StackedLoss = Callable[[Tensor, Tensor], Scored]


def squared_error(outputs: Tensor, targets: Tensor) -> Scored:
    errors = outputs - targets.mT
    return errors.square().mean((1, 2)), lambda: errors.mul_(2 / _per_run(outputs))


def binary_cross_entropy(logits: Tensor, targets: Tensor) -> Scored:
    # max(z, 0) − zy + ln(1 + exp(−|z|)), which cannot overflow.
    losses = logits.relu().addcmul_(logits, targets.mT, value=-1).add_(logits.abs().neg_().exp_().log1p_())
    return losses.mean((1, 2)), lambda: logits.sigmoid().sub_(targets.mT).div_(_per_run(logits))


def cross_entropy(logits: Tensor, targets: Tensor) -> Scored:
    runs, _, rows = logits.shape
    logs, right = logits.log_softmax(1), targets[:, None].expand(runs, 1, rows)

    def slopes() -> Tensor:
        return logs.exp_().scatter_add_(1, right, logs.new_full((runs, 1, rows), -1)).div_(rows)

    return logs.gather(1, right).mean((1, 2)).neg_(), slopes


def differentiated(loss: Loss) -> StackedLoss:
    """Any other loss, through vmap and autograd."""

    def stacked(outputs: Tensor, targets: Tensor) -> Scored:
        outputs = outputs.detach().requires_grad_()
        losses = vmap(loss)(outputs.mT.contiguous(), targets.expand(len(outputs), *targets.shape[1:]))
        return losses.detach(), lambda: torch.autograd.grad(losses.sum(), outputs)[0].contiguous()

    return stacked


_WRITTEN_OUT = {
    loss_likeness(loss): stacked
    for stacked, *losses in (
        (squared_error, functional.mse_loss, nn.MSELoss()),
        (binary_cross_entropy, functional.binary_cross_entropy_with_logits, nn.BCEWithLogitsLoss()),
        (cross_entropy, functional.cross_entropy, nn.CrossEntropyLoss()),
    )
    for loss in losses
}


def written_out(setups: Sequence[Setup]) -> StackedLoss | None:
    """The loss of these alike runs, if it is one of those above and their targets take its plainest form."""
    stacked = _WRITTEN_OUT.get(loss_likeness(setups[0].loss))
    sets = [examples for setup in setups for examples in (setup.data, setup.validation) if examples]
    if stacked is cross_entropy:
        # Negative class numbers mark rows to ignore.
        is_plain = all(targets.dtype == torch.long and targets.min() >= 0 for _, targets in sets)
    else:
        is_plain = all(targets.ndim == 2 and targets.dtype == inputs.dtype for inputs, targets in sets)
    return stacked if is_plain else None


def _per_run(outputs: Tensor) -> int:
    return outputs.shape[1] * outputs.shape[2]
