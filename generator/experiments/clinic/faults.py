"""The sixteen kinds of case. To add one, say how to plant it, what it leaves in the evidence, and what cures it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from experiments.clinic import signs
from experiments.clinic.examinations import Run
from experiments.clinic.plans import Plan, sets

HEALTHY, FEW_ROWS = "healthy", 48


def shortfall(run: Run) -> float:
    """The validation loss. Anything worse than guessing counts the same: as nothing learned."""
    return min(run.settled("validation"), run.plan.ward.chance)


def flattery(run: Run) -> float:
    """How much better the validation loss looks than the loss on really new rows."""
    _, validation, new = sets(run.plan)
    return run.final_loss(new) - run.final_loss(validation)


@dataclass(frozen=True)
class Fault:
    name: str
    means: str
    plant: Callable[[Plan], Plan]
    # Every case of this kind shows them all. The first is the telling one.
    signs: tuple[signs.Sign, ...]
    remedy: str
    harm: Callable[[Run], float] = shortfall
    # Fixes that a textbook would also give. They are offered only where they work, never as a trap.
    sensible: tuple[str, ...] = ()
    # Kinds that would be true of such a case as well, and so are never offered against it.
    entails: tuple[str, ...] = ()


def between(low: float, high: float, plan: Plan) -> float:
    """A severity that differs from seed to seed, so that no two cases have the same picture."""
    return float(low * (high / low) ** (plan.seed * 0.618 % 1))


FAULTS = {
    "zero-start": Fault(
        "Zero start",
        "every weight began at exactly 0",
        lambda plan: replace(plan, start_gain=0.0),
        (signs.NO_SPREAD, signs.NO_GRADIENT, *signs.FLAT),
        "restart",
    ),
    "start-too-large": Fault(
        "Start too large",
        "the first weights were far too big",
        lambda plan: replace(plan, start_gain=between(5, 9, plan)),
        (signs.WIDE_SPREAD, signs.SCALED_INPUTS, signs.STARTS_HIGH),
        "restart",
    ),
    "start-too-small": Fault(
        "Start too small",
        "the first weights were tiny, but not 0",
        lambda plan: replace(plan, start_gain=between(1e-5, 4e-4, plan) ** (1 / plan.ward.depth)),
        (signs.FADES, signs.SOME_SPREAD, signs.FAINT_GRADIENT, *signs.FLAT),
        "restart",
    ),
    "rate-too-high": Fault(
        "Rate too high",
        "each step overshoots",
        lambda plan: replace(plan, rate=round(plan.rate * between(10, 18, plan), 1)),
        (signs.HIGH_RATE, signs.ENDS_HIGH, signs.JUMPS),
        "lower-rate",
        sensible=("bigger-batch",),
    ),
    "rate-too-low": Fault(
        "Rate too low",
        "each step barely moves",
        lambda plan: replace(plan, rate=round(plan.rate / between(22, 45, plan), 4)),
        (signs.LOW_RATE, signs.ENDS_HIGH, signs.SMOOTH),
        "raise-rate",
    ),
    "batch-too-small": Fault(
        "Batch too small",
        "each step follows too few rows",
        lambda plan: replace(plan, batch_size=1),
        (signs.TINY_BATCHES, signs.ENDS_HIGH, signs.JUMPS),
        "bigger-batch",
        sensible=("lower-rate",),
        entails=("rate-too-high",),
    ),
    "unscaled-inputs": Fault(
        "Unscaled inputs",
        "the columns are in raw units",
        lambda plan: replace(plan, scaled=False),
        (signs.RAW_INPUTS, signs.ENDS_HIGH),
        "scale",
    ),
    "dead-relus": Fault(
        "Dead ReLUs",
        "most of a layer gives 0 for every row",
        lambda plan: replace(plan, start_bias=-between(2, 3, plan)),
        (signs.MOSTLY_STUCK, signs.ENDS_HIGH),
        "restart",
        sensible=("leaky",),
    ),
    "gradients-never-zeroed": Fault(
        "Gradients never zeroed",
        "old ones pile up",
        lambda plan: replace(plan, zero_gradients=False),
        (signs.PILES_UP, signs.ENDS_HIGH, signs.JUMPS),
        "zero-gradients",
    ),
    "softmax-twice": Fault(
        "Softmax twice",
        "once in the model and again in the loss",
        lambda plan: replace(plan, softmax=True),
        (signs.SUMS_TO_ONE, signs.CANNOT_MEMORISE, signs.ENDS_HIGH, signs.LEARNS_A_LITTLE, signs.SMOOTH),
        "no-softmax",
    ),
    "shuffled-labels": Fault(
        "Shuffled labels",
        "they belong to other rows",
        lambda plan: replace(plan, labels_shuffled=True),
        (signs.RANDOM_LABELS, signs.LEARNS_NOTHING, signs.SMOOTH),
        "relabel",
    ),
    "sorted-data": Fault(
        "Sorted data",
        "the rows arrive class by class",
        lambda plan: replace(plan, sorted_by_class=True),
        (signs.ONE_CLASS, signs.JUMPS),
        "shuffle",
    ),
    "overfitting": Fault(
        "Overfitting",
        "it memorises its training rows",
        lambda plan: replace(plan, rows=FEW_ROWS),
        (signs.WIDE_GAP, signs.ENDS_LOW),
        "more-data",
        harm=lambda run: run.settled("validation"),
        sensible=("decay",),
    ),
    "model-too-small": Fault(
        "Model too small",
        "too few units for the job",
        lambda plan: replace(plan, width=2),
        (signs.FEW_UNITS, signs.CANNOT_MEMORISE, signs.ENDS_HIGH, signs.LEARNS_A_LITTLE),
        "widen",
    ),
    "leakage": Fault(
        "Leakage",
        "training rows are also in validation",
        lambda plan: replace(plan, rows=FEW_ROWS, leaks=True),
        (signs.COPIES, signs.ENDS_LOW),
        "resplit",
        harm=flattery,
        entails=("overfitting",),
    ),
    HEALTHY: Fault(
        "Healthy",
        "nothing is wrong",
        # A small batch makes the log jump about, and a modest start begins slowly.
        lambda plan: replace(plan, batch_size=16) if plan.seed % 2 == 0 else replace(plan, start_gain=0.8),
        (signs.GENERALISES, signs.ENDS_LOW),
        "nothing",
    ),
}

# Kinds whose loss curves can pass for each other.
LOOK_ALIKES = [
    ("zero-start", "start-too-small"),
    ("start-too-small", "shuffled-labels"),
    ("dead-relus", "shuffled-labels"),
    ("start-too-large", "unscaled-inputs"),
    ("rate-too-high", "gradients-never-zeroed"),
    ("batch-too-small", "sorted-data"),
    ("softmax-twice", "model-too-small"),
    ("softmax-twice", "rate-too-low"),
    ("overfitting", "leakage"),
    ("overfitting", HEALTHY),
    ("leakage", HEALTHY),
]


def look_alikes(kind: str) -> list[str]:
    return [other for pair in LOOK_ALIKES if kind in pair for other in pair if other != kind]
