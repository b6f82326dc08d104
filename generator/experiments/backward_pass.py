"""The gradient of a 2-2-1 network three ways: by nudging, by the chain rule and by PyTorch."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.flop_counter import FlopCounterMode

from callthecurve.recording import LabBook
from callthecurve.training import Setup, train
from experiments.zero_trace import EXAMPLE, half_squared_error

# One-number tensors by name.
Numbers = dict[str, Any]
Activation = Callable[[Tensor], Tensor]

(X1, X2), TARGET = EXAMPLE.inputs[0].tolist(), EXAMPLE.targets.item()
START = {"w11": 0.6, "w12": 0.4, "b1": 0.2, "w21": -0.8, "w22": 1.4, "b2": -0.4, "v1": 1.5, "v2": -2.0, "c": -0.8}
NUDGES = [3, 1, *(10.0**-power for power in range(1, 9))]
BEST_NUDGE, RATE, STEPS = 1e-6, 1.0, 100
ACTIVATIONS: dict[str, Activation] = {"sigmoid": torch.sigmoid, "relu": torch.relu}
# Neuron 1's sum, moved by its bias. ReLU has a corner at zero, and so no slope there.
SUMS = [-8, -6, -4, -3, -2, -1, 1, 2, 3, 4, 6, 8]
SHAPES = [(2, 2, 1), (15, 8, 1), (784, 30, 10), (784, 1000, 200, 10)]


def forward(p: Numbers, bend: Activation = torch.sigmoid) -> Numbers:
    z1 = p["w11"] * X1 + p["w12"] * X2 + p["b1"]
    z2 = p["w21"] * X1 + p["w22"] * X2 + p["b2"]
    h1, h2 = bend(z1), bend(z2)
    z = p["v1"] * h1 + p["v2"] * h2 + p["c"]
    y = torch.sigmoid(z)
    loss = (y - TARGET) ** 2 / 2
    return {"z1": z1, "z2": z2, "h1": h1, "h2": h2, "z": z, "y": y, "loss": loss}


def by_chain_rule(p: Numbers) -> Numbers:
    """The loss's slope for every parameter, and for every value on the way."""
    seen = forward(p)
    y = seen["y"]
    slope = {"y": y - TARGET}
    d = slope["y"] * y * (1 - y)
    slope["c"] = d
    for k in "12":
        h = seen["h" + k]
        slope["v" + k] = d * h
        slope["h" + k] = d * p["v" + k]
        back = slope["h" + k] * h * (1 - h)
        slope["b" + k] = back
        slope[f"w{k}1"] = back * X1
        slope[f"w{k}2"] = back * X2
    return slope


def by_nudging(p: Numbers, name: str, nudge: float) -> Tensor:
    moved = p | {name: p[name] + nudge}
    before: Tensor = forward(p)["loss"]
    after: Tensor = forward(moved)["loss"]
    return (after - before) / nudge


def by_pytorch(p: Numbers, bend: Activation = torch.sigmoid) -> Numbers:
    for value in p.values():
        value.requires_grad_()
    loss = forward(p, bend)["loss"]
    loss.backward()
    return {name: p[name].grad for name in p}


def start(dtype: torch.dtype = torch.float64, **changes: float) -> Numbers:
    return {name: torch.tensor(value, dtype=dtype) for name, value in (START | changes).items()}


def with_sum(z1: float) -> Numbers:
    return start(b1=z1 - START["w11"] * X1 - START["w12"] * X2)


def record(book: LabBook) -> None:
    book.settings(start=START, inputs=[X1, X2], best_nudge=BEST_NUDGE, rate=RATE, steps=STEPS, sums=SUMS)
    seen, slopes, automatic = forward(start()), by_chain_rule(start()), by_pytorch(start())
    nudged = {name: by_nudging(start(), name, BEST_NUDGE) for name in START}
    book.value("forward", seen)
    book.value("slopes", slopes)
    book.value("nudged", nudged)
    book.value("automatic", automatic)
    book.claim("The chain rule and backward() agree to 12 places.", largest_gap(automatic, slopes) < 1e-12)
    book.claim("In 64 bits, a nudge of a millionth agrees with both to 6 places.", largest_gap(nudged, slopes) < 5e-7)

    stepped = forward({name: value - RATE * slopes[name] for name, value in start().items()})
    book.value("loss_after_step", stepped["loss"])
    book.claim("One step against the gradient lowers the loss.", stepped["loss"] < seen["loss"])

    record_nudges(book, float(slopes["w12"]))
    record_costs(book)
    record_blocked(book)


def record_nudges(book: LabBook, truth: float) -> None:
    weights = torch.linspace(-2, 4, 31).tolist()
    book.value("loss_curve", [weights, [forward(start(w12=weight))["loss"] for weight in weights]], digits=4)
    p = start(torch.float32)
    estimates = [float(by_nudging(p, "w12", nudge)) for nudge in NUDGES]
    rows = [
        {"nudge": nudge, "rise": estimate * nudge, "slope": estimate, "error": abs(estimate / truth - 1)}
        for nudge, estimate in zip(NUDGES, estimates, strict=True)
    ]
    # The smallest nudges measure rounding, which differs between processors.
    book.value("nudges", rows, chaotic=True)
    errors = {row["nudge"]: row["error"] for row in rows}
    book.claim(
        "From 3 down to 0.01, each smaller nudge is more accurate.", errors[3] > errors[1] > errors[0.1] > errors[0.01]
    )
    book.claim("A nudge of 0.01 is within 1% of the true slope.", errors[0.01] < 0.01)
    book.claim("A nudge of a millionth is less accurate than one of 0.01.", errors[1e-6] > errors[0.01])
    book.claim("In 32 bits, a nudge of 10⁻⁸ is lost altogether.", estimates[-1] == 0)


def record_costs(book: LabBook) -> None:
    costs = [cost(shape) for shape in SHAPES]
    book.value("costs", dict(zip(("-".join(map(str, shape)) for shape in SHAPES), costs, strict=True)))
    book.claim(
        "Backpropagation costs two to three forward passes at every size.",
        all(2 <= each["backprop"] <= 3 for each in costs),
    )


def cost(shape: tuple[int, ...]) -> dict[str, float]:
    """What a whole gradient costs, in forward passes. PyTorch counts the arithmetic in the matrix products."""
    layers = ((nn.Linear(fan_in, width), nn.Sigmoid()) for fan_in, width in itertools.pairwise(shape))
    model = nn.Sequential(*itertools.chain(*layers))
    with FlopCounterMode(display=False) as counter:
        loss = model(torch.ones(1, shape[0])).sum()
        one_pass = counter.get_total_flops()
        loss.backward()
    parameters = sum(each.numel() for each in model.parameters())
    return {"parameters": parameters, "nudging": parameters + 1, "backprop": counter.get_total_flops() / one_pass}


def record_blocked(book: LabBook) -> None:
    sums = torch.linspace(-9.5, 9.5, 39)
    book.value("bends", {name: [sums, bend(sums)] for name, bend in ACTIVATIONS.items()}, digits=3)
    rows = {name: {z1: through(bend, z1) for z1 in SUMS} for name, bend in ACTIVATIONS.items()}
    book.value("through", rows, digits=4)
    sigmoid, relu = rows["sigmoid"], rows["relu"]
    shrunk = all(abs(sigmoid[z1]["gradient"]) < abs(sigmoid[1]["gradient"]) / 100 for z1 in (-8, 8))
    book.claim("At a sum of ±8, the sigmoid passes under 1% of the gradient it passes at 1.", shrunk)
    book.claim(
        "A ReLU with a negative sum passes no gradient.", all(relu[z1]["gradient"] == 0 for z1 in SUMS if z1 < 0)
    )

    moved = {"healthy": travel(nn.Sigmoid(), 1), "saturated": travel(nn.Sigmoid(), 8), "dead": travel(nn.ReLU(), -1)}
    book.value("moved", moved, digits=4)
    book.claim(
        "In training, a saturated neuron's weight moves under 1% as far.", moved["saturated"] < moved["healthy"] / 100
    )
    book.claim("In training, a dead neuron's weight never moves.", moved["dead"] == 0)


def through(bend: Activation, z1: float) -> Numbers:
    """What neuron 1 gives at this sum, its own slope there, and the gradient that reaches w12."""
    total = torch.tensor(float(z1), requires_grad=True)
    (slope,) = torch.autograd.grad(bend(total), total)
    return {"output": bend(total), "slope": slope, "gradient": by_pytorch(with_sum(z1), bend)["w12"]}


def as_module(p: Numbers, activation: nn.Module) -> nn.Sequential:
    model = nn.Sequential(nn.Linear(2, 2), activation, nn.Linear(2, 1), nn.Sigmoid())
    in_order = ["w11", "w12", "w21", "w22", "b1", "b2", "v1", "v2", "c"]
    nn.utils.vector_to_parameters(torch.stack([p[name] for name in in_order]).float(), model.parameters())
    return model


def travel(activation: nn.Module, z1: float) -> float:
    """How far training moves w12 when neuron 1's sum begins at `z1`."""
    model = as_module(with_sum(z1), activation)
    (history,) = train([Setup(model, EXAMPLE, half_squared_error, rate=RATE)], STEPS, probes={})
    return math.fabs(history.weights["0.weight"][0, 1] - model.state_dict()["0.weight"][0, 1])


def largest_gap(found: Numbers, expected: Numbers) -> float:
    return max(float(abs(found[name] - expected[name])) for name in START)
