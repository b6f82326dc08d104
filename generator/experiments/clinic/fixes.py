"""What a learner can do about a run. Each fix alters the plan, and the altered plan is really trained."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from experiments.clinic.plans import ROWS, Plan


@dataclass(frozen=True)
class Fix:
    name: str
    apply: Callable[[Plan], Plan]
    # Why the run is the same, where the plan already did this.
    already: str = ""


FIXES = {
    "restart": Fix(
        "Restart from Xavier or He weights, with zero biases",
        lambda plan: replace(plan, start_gain=1.0, start_bias=0.0),
        "the network already started that way",
    ),
    "lower-rate": Fix("Divide the rate by 10", lambda plan: replace(plan, rate=plan.rate / 10)),
    "raise-rate": Fix("Multiply the rate by 20", lambda plan: replace(plan, rate=plan.rate * 20)),
    "bigger-batch": Fix("Use batches of 64", lambda plan: replace(plan, batch_size=64)),
    "scale": Fix(
        "Standardise the inputs", lambda plan: replace(plan, scaled=True), "the inputs were already standardised"
    ),
    "leaky": Fix(
        "Swap ReLU for leaky ReLU",
        lambda plan: replace(plan, activation="leaky ReLU") if plan.activation == "ReLU" else plan,
    ),
    "zero-gradients": Fix(
        "Zero the gradients before each step",
        lambda plan: replace(plan, zero_gradients=True),
        "the loop already zeroed them",
    ),
    "no-softmax": Fix(
        "Give the loss raw scores, with no softmax",
        lambda plan: replace(plan, softmax=False),
        "the loss already had raw scores",
    ),
    "relabel": Fix(
        "Reload the labels together with their rows",
        lambda plan: replace(plan, labels_shuffled=False),
        "each row already had its own label",
    ),
    "shuffle": Fix(
        "Shuffle the rows every epoch",
        lambda plan: replace(plan, sorted_by_class=False),
        "the rows were already shuffled",
    ),
    "more-data": Fix(
        f"Train on {ROWS} rows", lambda plan: replace(plan, rows=ROWS), f"it already trained on {ROWS} rows"
    ),
    "decay": Fix("Add weight decay", lambda plan: replace(plan, weight_decay=0.03)),
    "widen": Fix("Widen the hidden layers to 24 units", lambda plan: replace(plan, width=24)),
    "resplit": Fix(
        "Validate only on rows that training never sees",
        lambda plan: replace(plan, leaks=False),
        "the two sets already shared no row",
    ),
    "nothing": Fix("Change nothing", lambda plan: plan),
}
