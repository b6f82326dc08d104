"""The fast path: stacks of linear layers and common activations, with backpropagation written out.

Values are indexed [run, unit, row]. Rows outnumber units in small networks, so this keeps the inner loops long.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from callthecurve.training.likeness import blueprint
from callthecurve.training.losses import differentiated, written_out
from callthecurve.training.probes import training_loss, validation_loss
from callthecurve.training.setups import Examples, Probe, Setup
from callthecurve.training.stack import Stack, shares

# About as many values as stay in a core's own cache.
CACHED_VALUES = 2**19
_aten = torch.ops.aten


class Activation(NamedTuple):
    """Both functions may overwrite their first argument."""

    forward: Callable[[Tensor], Tensor]
    # From the slopes at the outputs, and the outputs, to the slopes at the inputs.
    backward: Callable[[Tensor, Tensor], Tensor]


class Layer(NamedTuple):
    weight: str
    bias: str
    activation: Activation


IDENTITY = Activation(lambda sums: sums, lambda slopes, _: slopes)


def _tanh(sums: Tensor) -> Tensor:
    """This is half the cost of training a small tanh network, and NumPy's is quicker than PyTorch's."""
    values = sums.numpy()
    np.tanh(values, out=values)
    return sums


def _activation(module: nn.Module) -> Activation | None:
    kind = type(module)
    if kind is nn.Tanh:
        return Activation(_tanh, lambda slopes, out: _aten.tanh_backward(slopes, out, grad_input=slopes))
    if kind is nn.Sigmoid:
        return Activation(torch.sigmoid_, lambda slopes, out: _aten.sigmoid_backward(slopes, out, grad_input=slopes))
    if kind is nn.ReLU:
        return Activation(torch.relu_, lambda slopes, out: _aten.threshold_backward(slopes, out, 0, grad_input=slopes))
    if type(module) is nn.LeakyReLU and (leak := module.negative_slope) >= 0:
        return Activation(
            lambda sums: nn.functional.leaky_relu_(sums, leak),
            lambda slopes, out: _aten.leaky_relu_backward(slopes, out, leak, True, grad_input=slopes),
        )
    if type(module) is nn.Softmax and module.dim in {1, -1}:
        return Activation(
            lambda sums: sums.softmax(1), lambda slopes, out: slopes.sub_((slopes * out).sum(1, True)).mul_(out)
        )
    return None


def dense_layers(setup: Setup) -> list[Layer] | None:
    """The model's layers, if it is nothing but linear ones, each with at most one activation that is known here."""
    model = setup.model
    parts = list(model.named_modules(remove_duplicate=False))[type(model) is nn.Sequential :]
    if parts and type(first := parts[0][1]) is nn.Flatten and (first.start_dim, first.end_dim) == (1, -1):
        del parts[0]
    elif setup.data.inputs.ndim != 2:
        return None
    layers: list[Layer] = []
    for name, module in parts:
        if type(module) is nn.Linear:
            layers.append(Layer(f"{name}.weight".lstrip("."), f"{name}.bias".lstrip("."), IDENTITY))
        elif layers and layers[-1].activation is IDENTITY and (activation := _activation(module)):
            layers[-1] = layers[-1]._replace(activation=activation)
        else:
            return None
    # The names differ if a layer has no bias or shares its weights.
    has_own_weights = [name for layer in layers for name in layer[:2]] == list(dict(model.named_parameters()))
    is_altered = blueprint(model) is None or any("forward" in vars(module) for module in model.modules())
    return layers if has_own_weights and not is_altered else None


class DenseStack(Stack):
    def __init__(self, setups: Sequence[Setup], width: int, layers: list[Layer]) -> None:
        super().__init__(setups, width)
        self._layers = layers
        self._weights = [(self.state[layer.weight], self.state[layer.bias][..., None]) for layer in layers]
        self._score = written_out(setups) or differentiated(self.loss)
        # With full batches, measuring the training loss does all the work of the next step but its update.
        self._looks_ahead = setups[0].batch_size is None and written_out(setups) is not None
        self._ahead: Tensor | None = None
        self._memory: dict[tuple[int, tuple[int, ...]], Tensor] = {}

    def differentiate(self, batch: Examples) -> Tensor:
        if self._ahead is not None:
            losses, self._ahead = self._ahead, None
            return losses
        values = self._forward(self._weights, batch.inputs)
        losses, output_slopes = self._score(values[-1], batch.targets)
        slopes = output_slopes()
        for depth, layer in reversed(list(enumerate(self._layers))):
            slopes = layer.activation.backward(slopes, values[depth + 1])
            if layer.weight in self.gradients:
                _multiply(slopes, values[depth].mT, out=self.gradients[layer.weight])
            if layer.bias in self.gradients:
                torch.sum(slopes, 2, out=self.gradients[layer.bias])
            if depth:
                slopes = self._weigh(self.state[layer.weight].mT, slopes, into=-depth)
        return losses

    def measure(self, probe: Probe) -> Tensor:
        if probe is training_loss and self._looks_ahead:
            self._ahead = self.differentiate(self.data.whole())
            return self._ahead
        sets = self.data if probe is training_loss else self.validation if probe is validation_loss else None
        if sets is None:
            return super().measure(probe)
        losses = []
        for runs in shares(len(self.setups), CACHED_VALUES // (self.width * sets.rows)):
            inputs, targets = sets.whole(runs)
            outputs = self._forward([(weight[runs], bias[runs]) for weight, bias in self._weights], inputs)[-1]
            losses.append(self._score(outputs, targets)[0])
        return torch.cat(losses)

    def _forward(self, weights: list[tuple[Tensor, Tensor]], inputs: Tensor) -> list[Tensor]:
        """The inputs, then each layer's outputs."""
        values = [inputs.flatten(2).mT]
        for depth, (layer, (weight, bias)) in enumerate(zip(self._layers, weights, strict=True)):
            values.append(layer.activation.forward(self._weigh(weight, values[-1], into=depth).add_(bias)))
        return values

    def _weigh(self, weights: Tensor, values: Tensor, into: int) -> Tensor:
        """Reuses the memory numbered `into`. Fresh memory of this size can cost more in page faults than the sums."""
        shape = *weights.shape[:2], values.shape[2]
        if (into, shape) not in self._memory:
            self._memory[into, shape] = weights.new_empty(shape)
        return _multiply(weights, values, out=self._memory[into, shape])


def _multiply(left: Tensor, right: Tensor, out: Tensor) -> Tensor:
    """A matrix product for each run, in whichever form is quickest."""
    if left.shape[2] == 1:
        return torch.mul(left, right, out=out)
    if right.shape[0] == left.shape[0]:
        return torch.bmm(left, right, out=out)
    # The runs share `right`, so one product serves them all. BLAS is slow to write one with few columns.
    tall, product = left.flatten(0, 1), out.flatten(0, 1)
    if product.shape[1] < min(tall.shape):
        product.copy_(torch.mm(right[0].T, tall.T).T)
    else:
        torch.mm(tall, right[0], out=product)
    return out
