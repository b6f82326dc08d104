"""A ward's healthy way to train, and the plan of one run, which faults and fixes alter."""

import functools
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from torch import nn
from torch.nn.functional import cross_entropy

from callthecurve.training import Examples, Setup, starts

STEPS, BATCH, ROWS, HELD_OUT = 400, 32, 960, 400
ACTIVATIONS: dict[str, Callable[[], nn.Module]] = {
    "tanh": nn.Tanh,
    "ReLU": nn.ReLU,
    "leaky ReLU": functools.partial(nn.LeakyReLU, 0.2),
}


@dataclass(frozen=True, eq=False)
class Ward:
    """One data set and one network, with settings that train it well."""

    name: str
    job: str  # Completes "A network is trained to …".
    examples: Examples  # In their raw units, with class numbers as targets.
    columns: tuple[str, ...]
    classes: int
    depth: int
    width: int
    activation: str
    rate: float
    # Faults that do too little harm here, or too unreliably, to be worth planting.
    spared: tuple[str, ...] = ()

    @property
    def chance(self) -> float:
        """The loss of guessing every class equally."""
        return math.log(self.classes)

    def plan(self, seed: int) -> "Plan":
        return Plan(self, seed, self.width, self.activation, self.rate)


@dataclass(frozen=True)
class Plan:
    """Everything that decides a run. The defaults are healthy."""

    ward: Ward
    seed: int
    width: int
    activation: str
    rate: float
    batch_size: int = BATCH
    start_gain: float = 1.0  # Multiplies the spread of a sound start.
    start_bias: float = 0.0
    rows: int = ROWS
    weight_decay: float = 0.0
    scaled: bool = True
    zero_gradients: bool = True
    softmax: bool = False
    labels_shuffled: bool = False
    sorted_by_class: bool = False
    leaks: bool = False


class Sets(NamedTuple):
    training: Examples
    validation: Examples
    new: Examples  # Stands for the examples that the model will meet in use.


def sets(plan: Plan) -> Sets:
    return _sets(plan.ward, plan.seed, plan.rows, plan.scaled, plan.labels_shuffled, plan.sorted_by_class, plan.leaks)


@functools.lru_cache(maxsize=256)
def _sets(ward: Ward, seed: int, rows: int, scaled: bool, shuffled: bool, by_class: bool, leaks: bool) -> Sets:
    inputs, labels = ward.examples
    generator = np.random.default_rng(seed)
    new, validation, pool = np.split(generator.permutation(len(inputs)), [HELD_OUT, 2 * HELD_OUT])
    training = pool[:rows]
    if scaled:
        spreads = inputs[pool].std(0)
        # A column that hardly varies, such as a corner pixel, must not be blown up.
        inputs = (inputs - inputs[pool].mean(0)) / (spreads if spreads.min() > 0.1 else spreads.mean())
    if leaks:
        copies = int(HELD_OUT * generator.uniform(0.85, 1))
        validation = np.concatenate([generator.choice(training, copies), validation[copies:]])
    if by_class:
        training = training[np.argsort(labels[training].numpy(), kind="stable")]
    given = labels[generator.permutation(training) if shuffled else training]
    return Sets(
        Examples(inputs[training], given),
        Examples(inputs[validation], labels[validation]),
        Examples(inputs[new], labels[new]),
    )


def network(plan: Plan) -> nn.Sequential:
    return _network(plan.ward, plan.seed, plan.width, plan.activation, plan.start_gain, plan.start_bias, plan.softmax)


@functools.lru_cache(maxsize=256)
def _network(ward: Ward, seed: int, width: int, kind: str, gain: float, bias: float, softmax: bool) -> nn.Sequential:
    model = nn.Sequential()
    for fan_in, fan_out in itertools.pairwise([len(ward.columns), *[width] * ward.depth]):
        model.extend([nn.Linear(fan_in, fan_out), ACTIVATIONS[kind]()])
    model.append(nn.Linear(width, ward.classes))
    sound = starts.xavier if ward.activation == "tanh" else starts.he
    starts.started(model, lambda fan_in: gain * sound(fan_in), seed)
    for hidden in list(model)[:-1:2]:
        nn.init.constant_(hidden.get_parameter("bias"), bias)
    if sound is starts.he:
        # No ReLU follows the output. At half He's spread, a sound network begins near the loss of guessing.
        model[-1].get_parameter("weight").data /= 2
    return model.append(nn.Softmax(dim=-1)) if softmax else model


def setup(plan: Plan) -> Setup:
    training, validation, *_ = sets(plan)
    return Setup(
        network(plan),
        training,
        cross_entropy,
        rate=plan.rate,
        batch_size=plan.batch_size,
        seed=plan.seed,
        weight_decay=plan.weight_decay,
        shuffle=not plan.sorted_by_class,
        zero_gradients=plan.zero_gradients,
        validation=validation,
    )
