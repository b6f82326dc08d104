"""What a fault leaves in the evidence. A sign is one measure with two thresholds, and is unclear between them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from experiments.clinic import tests
from experiments.clinic.examinations import Examination
from experiments.clinic.plans import sets

CURVE = "curve"  # The loss curve, which costs nothing.


@dataclass(frozen=True)
class Measure:
    test: str
    of: Callable[[Examination], float]
    # What it reads, as a clause with one place for the number.
    reads: str
    # A loss is compared with its thresholds as a multiple of the loss of guessing.
    is_loss: bool = False


@dataclass(frozen=True)
class Sign:
    measure: Measure
    expected: str  # Completes "You would see …".
    shown_at: float
    absent_at: float

    def is_shown(self, run: Examination) -> bool:
        return self._strength(run) >= 1

    def is_absent(self, run: Examination) -> bool:
        return self._strength(run) <= 0

    def reading(self, run: Examination) -> str:
        return self.measure.reads.format(self.measure.of(run))

    def _strength(self, run: Examination) -> float:
        value = self.measure.of(run) / (run.plan.ward.chance if self.measure.is_loss else 1)
        return (value - self.absent_at) / (self.shown_at - self.absent_at)


def _rise(run: Examination) -> float:
    return float((run.loss - np.minimum.accumulate(run.loss)).max())


def _fading(run: Examination) -> float:
    """NaN where there is no spread to fade, which leaves the sign neither shown nor absent."""
    first, *_, last = run.start["spreads"]
    return float(first / max(last, 1e-30)) if first else np.nan


def _excess(run: Examination) -> float:
    applied, fresh = run.first_steps()
    return float(applied[-1] / fresh[-1])


def _sameness(run: Examination) -> float:
    """How often a label equals the one served before it."""
    served = np.concatenate(run.batches())
    return float(np.mean(served[1:] == served[:-1]))


def _probabilities(run: Examination) -> float:
    scores = tests.sample_scores(run)
    return float(np.mean((scores >= 0).all(1) & np.isclose(scores.sum(1), 1, atol=1e-3)))


FIRST = Measure(CURVE, lambda run: float(run.loss[0]), "the loss starts at {:.3g}", is_loss=True)
LAST = Measure(CURVE, lambda run: run.settled("loss"), "the loss ends near {:.2f}", is_loss=True)
RISE = Measure(CURVE, _rise, "the bold curve climbs by up to {:.2f}", is_loss=True)
GAP = Measure(
    "validation",
    lambda run: run.settled("validation") - run.settled("loss"),
    "the gap between the two ends at {:z.2f}",
    is_loss=True,
)
HELD_OUT = Measure("validation", lambda run: run.settled("validation"), "validation ends near {:.2f}", is_loss=True)
MEMORY = Measure("one_batch", lambda run: float(run.one_batch.values[-1]), "one batch ends at {:.2f}", is_loss=True)
FIRST_SPREAD = Measure("activations", lambda run: float(run.start["spreads"][0]), "layer 1 starts with spread {:.2g}")
FADING = Measure("activations", _fading, "layer 1's spread is {:.2g} times the output's")
STUCK = Measure("activations", lambda run: float(np.max(run.stuck)), "the worst layer is {:.0%} stuck")
UNITS = Measure("activations", lambda run: run.plan.width, "each hidden layer has {} units")
GRADIENT = Measure(
    "gradients", lambda run: float(run.start["gradients"].max()), "the largest gradient starts at {:.2g}"
)
RATE = Measure("updates", lambda run: run.plan.rate, "the rate is {:.2g}")
EXCESS = Measure("updates", _excess, "step 4 applies {:.1f} times the fresh gradient")
PROBABILITIES = Measure("outputs", _probabilities, "{:.0%} of the rows shown do that")
INPUT_MEAN = Measure(
    "inputs", lambda run: float(sets(run.plan).training.inputs.mean()), "the inputs' means average {:z.1f}"
)
BATCH_SIZE = Measure("batches", lambda run: run.plan.batch_size, "the batch size is {}")
SAMENESS = Measure("batches", _sameness, "{:.0%} of labels repeat the one before")
AGREEMENT = Measure("labels", tests.agreement, "{:.0%} of rows have the label of the row most like them")
COPIED = Measure("duplicates", tests.copied, "{:.0%} of them are")

STARTS_HIGH = Sign(FIRST, "a loss that starts far above guessing", 2.5, 1.8)
STARTS_AT_CHANCE = Sign(FIRST, "a loss that starts right at guessing", 1.01, 1.3)
LEARNS_NOTHING = Sign(LAST, "a loss that ends little better than guessing", 0.82, 0.7)
LEARNS_A_LITTLE = Sign(LAST, "a loss that does get below guessing", 0.92, 0.98)
ENDS_HIGH = Sign(LAST, "a loss that ends high", 0.35, 0.25)
ENDS_LOW = Sign(LAST, "a training loss that ends low", 0.35, 0.5)
JUMPS = Sign(RISE, "a bold curve that climbs as well as falls", 0.15, 0.06)
SMOOTH = Sign(RISE, "a bold curve without big climbs", 0.12, 0.3)
FLAT = (STARTS_AT_CHANCE, LEARNS_NOTHING, SMOOTH)

WIDE_GAP = Sign(GAP, "validation loss far above training loss", 0.3, 0.15)
GENERALISES = Sign(HELD_OUT, "a validation loss far below guessing", 0.4, 0.5)
CANNOT_MEMORISE = Sign(MEMORY, "a network that cannot memorise even one batch", 0.15, 0.07)
NO_SPREAD = Sign(FIRST_SPREAD, "a spread of exactly 0 from layer 1 on", 0, 1e-6)
SOME_SPREAD = Sign(FIRST_SPREAD, "a spread above 0", 1e-6, 0)
WIDE_SPREAD = Sign(FIRST_SPREAD, "sums that spread far wider than 1 from the start", 3, 1.9)
FADES = Sign(FADING, "a spread that is not 0, but shrinks many times over at each layer", 500, 30)
MOSTLY_STUCK = Sign(STUCK, "a layer with most of its units dead", 0.7, 0.45)
FEW_UNITS = Sign(UNITS, "hidden layers of only a few units", 3, 12)
NO_GRADIENT = Sign(GRADIENT, "a gradient of exactly 0 for every layer's weights", 0, 1e-20)
FAINT_GRADIENT = Sign(GRADIENT, "tiny gradients in every layer", 0.005, 0.05)
HIGH_RATE = Sign(RATE, "a rate far above the usual range", 0.7, 0.3)
LOW_RATE = Sign(RATE, "a rate far below the usual range", 0.01, 0.05)
PILES_UP = Sign(EXCESS, "an applied gradient that outgrows the fresh one, step by step", 2, 1.1)
SUMS_TO_ONE = Sign(PROBABILITIES, "scores between 0 and 1 that sum to 1 in every row", 1, 0.25)
RAW_INPUTS = Sign(INPUT_MEAN, "inputs far from a mean of 0 and a spread of 1", 3, 0.5)
SCALED_INPUTS = Sign(INPUT_MEAN, "well-scaled inputs, which leaves the weights to blame", 0.5, 3)
TINY_BATCHES = Sign(BATCH_SIZE, "batches of only a row or two", 2, 16)
ONE_CLASS = Sign(SAMENESS, "long stretches of a single class", 0.9, 0.55)
RANDOM_LABELS = Sign(AGREEMENT, "similar rows that share a label only by luck", 0.4, 0.55)
COPIES = Sign(COPIED, "validation rows that are also training rows", 0.5, 0.01)
