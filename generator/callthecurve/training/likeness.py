"""Which runs may share a stack. Two things are alike only if nothing in them could make them behave differently."""

from collections.abc import Hashable
from types import BuiltinFunctionType, FunctionType, ModuleType

import torch
from torch import Tensor, nn

from callthecurve.training.setups import Setup

# Sets with more values than this are never copied, so only runs that share one can stack.
COPY_LIMIT = 2**18
_REGISTERS = {"_parameters", "_buffers", "_modules"}
_HOOKS = [name for name in vars(nn.Module()) if "hook" in name]


class _OpaqueError(Exception):
    """Met something whose behaviour cannot be read from its values."""


def likeness(setup: Setup) -> Hashable:
    """Equal for runs that differ only in their numbers: start, data, seed, rate and the like."""
    sets = [*setup.data, *(setup.validation or ())]
    return (
        blueprint(setup.model) or id(setup),
        loss_likeness(setup.loss),
        tuple(place(part) if part.numel() > COPY_LIMIT else (part.shape, part.dtype) for part in sets),
        setup.batch_size,
        setup.optimiser,
    )


def loss_likeness(loss: object) -> Hashable:
    """A stack shares one loss, so the values of any class weights in it matter too."""
    holds_tensors = isinstance(loss, nn.Module) and [*loss.parameters(), *loss.buffers()]
    return id(loss) if holds_tensors else blueprint(loss) or id(loss)


def place(tensor: Tensor) -> Hashable:
    """Equal for tensors that are the same view of the same memory."""
    return tensor.data_ptr(), tensor.shape, tensor.stride(), tensor.dtype


def blueprint(thing: object) -> Hashable | None:
    """All of a module or function but the values of its weights. None if it holds hooks, closures or other objects."""
    try:
        return _describe_module(thing) if isinstance(thing, nn.Module) else _describe(thing)
    except _OpaqueError:
        return None


def _describe(thing: object) -> object:
    """A module or tensor met here is not registered, so its values would not be stacked."""
    match thing:
        case None | bool() | int() | float() | str() | torch.dtype():
            return type(thing), thing
        case FunctionType(__closure__=None) | BuiltinFunctionType(__self__=None | ModuleType()):
            return thing
        case tuple() | list():
            return type(thing), *map(_describe, thing)
        case set():
            return frozenset(map(_describe, thing))
        case dict():
            return type(thing), *map(_describe, thing.items())
    raise _OpaqueError


def _describe_module(module: nn.Module) -> object:
    settings = {name: value for name, value in vars(module).items() if name not in _REGISTERS}
    tensors = [*module.named_parameters(remove_duplicate=False), *module.named_buffers(remove_duplicate=False)]
    hooks = [settings.pop(name) for name in _HOOKS] + [tensor._backward_hooks for _, tensor in tensors]
    if any(hooks):
        raise _OpaqueError
    # A tensor's first name tells tied weights from separate ones.
    first_names = {id(tensor): name for name, tensor in reversed(tensors)}
    return (
        type(module),
        tuple((name, None if part is None else _describe_module(part)) for name, part in module._modules.items()),
        tuple((name, _describe(value)) for name, value in settings.items()),
        tuple((name, first_names[id(each)], each.shape, each.dtype, each.requires_grad) for name, each in tensors),
    )
