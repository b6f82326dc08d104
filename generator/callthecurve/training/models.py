"""Using an author's model without leaving a mark on it."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import torch
from torch import Tensor, nn
from torch.func import functional_call, grad

from callthecurve.errors import CourseError
from callthecurve.training.setups import Examples, Loss, Probe, Setup, Snapshot


def state_of(model: nn.Module) -> dict[str, Tensor]:
    """Parameters and buffers by name."""
    return {name: each.detach().contiguous() for name, each in (*model.named_parameters(), *model.named_buffers())}


@contextlib.contextmanager
def borrowed(setup: Setup) -> Iterator[None]:
    """Lend the model in training mode with torch's generator seeded, then put both back as they were.

    A deep copy would not do: closures and hooks in the copy would still reach the original.
    """
    model = setup.model
    attributes = [(vars(module), vars(module).copy()) for module in model.modules()]
    values = [(parameter, parameter.data) for parameter in model.parameters()]
    try:
        for parameter, value in values:
            parameter.data = value.clone()
        for module in model.modules():
            module._buffers = module._buffers | {name: each.clone() for name, each in module.named_buffers("", False)}
        with torch.random.fork_rng(devices=[]), torch.enable_grad():
            torch.default_generator.manual_seed(int(setup.seed))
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
            seen[names[module]] = output.clone(memory_format=torch.contiguous_format)

    with contextlib.ExitStack() as hooks:
        for module in names:
            hooks.enter_context(module.register_forward_hook(keep))
        run()
    return seen


def read(probe: Probe, run: Snapshot) -> Tensor:
    value: object = probe(run)
    if not isinstance(value, Tensor):
        raise CourseError(f"A probe must return a tensor, not {type(value).__name__}.")
    return value


class Stateless:
    """A model's arithmetic, with its weights supplied at each call."""

    def __init__(self, model: nn.Module) -> None:
        self.model = model
        self.learned = [name for name, weight in model.named_parameters() if weight.requires_grad]
        # PyTorch's own handling of tied weights fails to restore a layer that appears twice, so list each slot once.
        names = {id(tensor): name for name, tensor in (*model.named_parameters(), *model.named_buffers())}
        self._slots = {
            slot: names[id(tensor)]
            for prefix, module in model.named_modules()
            for members in (module.named_parameters, module.named_buffers)
            for slot, tensor in members(prefix, recurse=False, remove_duplicate=False)
        }

    def __call__(self, state: Mapping[str, Tensor], inputs: Tensor) -> Tensor:
        slots = {slot: state[name] for slot, name in self._slots.items()}
        outputs: Tensor = functional_call(self.model, slots, (inputs,), tie_weights=False)
        if self.model.training and any(slots[slot] is not state[name] for slot, name in self._slots.items()):
            raise RuntimeError("The model replaces a buffer as it runs, and a stack keeps only changes made in place.")
        return outputs

    def snapshot(self, state: Mapping[str, Tensor], loss: Loss, data: Examples, held_out: Examples | None) -> Snapshot:
        def gradients(examples: Examples) -> dict[str, Tensor]:
            slopes = grad(lambda moved: loss(self({**state, **moved}, examples.inputs), examples.targets))
            return dict(slopes({name: state[name] for name in self.learned}))

        def inside(inputs: Tensor) -> dict[str, Tensor]:
            return activations(self.model, lambda: self(state, inputs))

        return Snapshot(partial(self, state), inside, gradients, state, loss, data, held_out)
