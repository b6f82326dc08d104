"""Trains many runs at once by stacking those of one shape."""

import copy
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.func import functional_call, stack_module_state, vmap

from callthecurve.training.probes import training_loss
from callthecurve.training.setups import Curve, Examples, History, Probe, Setup, Snapshot
from callthecurve.training.streams import epochs

STACK = 96


def train(
    setups: Sequence[Setup],
    steps: int,
    *,
    every: int | Sequence[int] = 5,
    probes: Mapping[str, Probe] = {"loss": training_loss},
) -> list[History]:
    """Train each setup for `steps` updates, and return their histories in the same order.

    Probes measure at the start, after each `every` updates and at the end, or at the steps that `every` lists.
    """
    stops = sorted({*range(0, steps, every), steps} if isinstance(every, int) else {int(step) for step in every})
    groups: dict[Hashable, list[Setup]] = defaultdict(list)
    for setup in setups:
        shapes = tuple(part.shape for part in (*setup.data, *(setup.validation or ())))
        groups[repr(setup.model), shapes, setup.loss, setup.batch_size, setup.optimiser].append(setup)
    histories: dict[Setup, History] = {}
    for group in groups.values():
        for first in range(0, len(group), STACK):
            stack = group[first : first + STACK]
            histories.update(zip(stack, _train_stack(stack, steps, stops, probes), strict=True))
    return [histories[setup] for setup in setups]


def _train_stack(setups: list[Setup], steps: int, stops: list[int], probes: Mapping[str, Probe]) -> list[History]:
    first = setups[0]
    model = copy.deepcopy(first.model)
    weights, buffers = stack_module_state([setup.model for setup in setups])
    data = Examples(*(torch.stack(parts) for parts in zip(*(setup.data for setup in setups))))
    held = tuple(torch.stack(parts) for parts in zip(*(setup.validation or () for setup in setups)))
    learned = [weight for weight in weights.values() if weight.requires_grad]
    rate, decay, carry = torch.tensor([[s.rate, s.weight_decay, not s.zero_gradients] for s in setups]).T
    totals, means, squares = ([torch.zeros_like(weight) for weight in learned] for _ in range(3))

    def batch_loss(state, inputs, targets):
        return first.loss(functional_call(model, state, (inputs,)), targets)

    def measure(state, data, held):
        def activations(inputs):
            seen = {}
            leaves = [(name, layer) for name, layer in model.named_modules() if not list(layer.children())]
            hooks = [m.register_forward_hook(lambda _m, _i, out, n=n: seen.update({n: out})) for n, m in leaves]
            functional_call(model, state, (inputs,))
            for hook in hooks:
                hook.remove()
            return seen

        def gradients(examples):
            learning = {name: state[name] for name, weight in model.named_parameters() if weight.requires_grad}
            return torch.func.grad(lambda moved: batch_loss(state | moved, *examples))(learning)

        run = Snapshot(
            lambda inputs: functional_call(model, state, (inputs,)),
            activations,
            gradients,
            state,
            first.loss,
            data,
            Examples(*held) if held else None,
        )
        return {name: probe(run).clone() for name, probe in probes.items()}

    def batches() -> Iterator[tuple[Tensor, Tensor]]:
        rows = len(first.data.inputs)
        while first.batch_size is None:
            yield data
        runs = torch.arange(len(setups))[:, None]
        for orders in zip(*(epochs(rows, s.seed, shuffle=s.shuffle) for s in setups)):
            for chosen in torch.from_numpy(np.stack(orders)).split(first.batch_size, dim=1):
                yield data.inputs[runs, chosen], data.targets[runs, chosen]

    losses, measured = [], []
    for step, batch in zip(range(steps + 1), batches()):
        if step in stops and probes:
            model.eval()
            with torch.no_grad():
                measured.append(vmap(measure)(weights | buffers, data, held))
            model.train()
        if step == steps:
            break
        loss = vmap(batch_loss, randomness="different")(weights | buffers, *batch)
        losses.append(loss.detach())
        gradients = torch.autograd.grad(loss.sum(), learned)
        with torch.no_grad():
            for weight, gradient, total, mean, square in zip(learned, gradients, totals, means, squares):
                shape = (-1, *[1] * (weight.ndim - 1))
                move = total.mul_(carry.view(shape)).add_(gradient) + decay.view(shape) * weight
                if first.optimiser == "adam":
                    mean.lerp_(move, 0.1)
                    square.lerp_(move * move, 0.001)
                    move = mean / (1 - 0.9 ** (step + 1)) / ((square / (1 - 0.999 ** (step + 1))).sqrt() + 1e-8)
                weight -= rate.view(shape) * move
    curves = {"batch_loss": (np.arange(steps), torch.stack(losses, 1).numpy())}
    curves |= {name: (np.array(stops), torch.stack([row[name] for row in measured], 1).numpy()) for name in probes}
    return [
        History(
            {name: Curve(at, values[run]) for name, (at, values) in curves.items()},
            {name: tensor[run].detach() for name, tensor in (weights | buffers).items()},
        )
        for run in range(len(setups))
    ]
