"""Using an author's model without leaving a mark on it."""

import contextlib
from collections.abc import Callable, Iterator, Mapping

import torch
from torch import Tensor, nn
from torch.func import functional_call, grad

from callthecurve.training.setups import Examples, Loss, Snapshot


def state_of(model: nn.Module) -> dict[str, Tensor]:
    """Parameters and buffers by name."""
    return {name: tensor.detach() for name, tensor in (*model.named_parameters(), *model.named_buffers())}


@contextlib.contextmanager
def borrowed(model: nn.Module, seed: int) -> Iterator[None]:
    """Lend `model` in training mode with torch's generator seeded, then put both back as they were.

    A deep copy would not do: closures and hooks in the copy would still reach the original.
    """
    attributes = [(vars(module), vars(module).copy()) for module in model.modules()]
    values = [(parameter, parameter.data) for parameter in model.parameters()]
    try:
        for parameter, value in values:
            parameter.data = value.clone()
        for module in model.modules():
            module._buffers = module._buffers | {name: each.clone() for name, each in module.named_buffers("", False)}
        with torch.random.fork_rng(devices=[]), torch.enable_grad():
            torch.default_generator.manual_seed(seed)
            model.train()
            yield
    finally:
        for parameter, value in values:
            parameter.data = value
        for current, saved in attributes:
            current.clear()
            current.update(saved)


def activations(model: nn.Module, run: Callable[[], object]) -> dict[str, Tensor]:
    """What each innermost module of `model` gave during `run()`."""
    names = {module: name for name, module in model.named_modules() if not any(True for _ in module.children())}
    seen: dict[str, Tensor] = {}

    def keep(module: nn.Module, _inputs: object, output: object) -> None:
        if isinstance(output, Tensor):
            # The next layer may work in place.
            seen[names[module]] = output.clone()

    with contextlib.ExitStack() as hooks:
        for module in names:
            hooks.enter_context(module.register_forward_hook(keep))
        run()
    return seen


def snapshot(
    model: nn.Module, loss: Loss, state: Mapping[str, Tensor], data: Examples, validation: Examples | None
) -> Snapshot:
    """`model` as it would be with the weights in `state`."""

    def predict(inputs: Tensor, moved: Mapping[str, Tensor] = {}) -> Tensor:
        outputs: Tensor = functional_call(model, {**state, **moved}, (inputs,))
        return outputs

    def gradients(examples: Examples) -> dict[str, Tensor]:
        learned = {name: state[name] for name, weight in model.named_parameters() if weight.requires_grad}
        return dict(grad(lambda moved: loss(predict(examples.inputs, moved), examples.targets))(learned))

    return Snapshot(
        predict, lambda inputs: activations(model, lambda: predict(inputs)), gradients, state, loss, data, validation
    )
