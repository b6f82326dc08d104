"""The evidence that a learner can buy. Each function is one test, and its name is the test's ID."""

import functools
from collections.abc import Callable

import numpy as np
import torch

from callthecurve.recording.casebook import Cell, Column, Evidence, Test
from callthecurve.training import Examples
from experiments.clinic.examinations import ONE_BATCH, Examination
from experiments.clinic.plans import sets

Taking = Callable[[Examination], Evidence]
TESTS: dict[str, Test] = {}
TAKINGS: dict[str, Taking] = {}
SHARE = (0.0, 1.0)
# The ranges that learners are told to expect. Healthy runs are held to them.
USUAL_SPREAD, USUAL_GRADIENT, USUAL_RATE = (0.05, 2), (0.03, 4), (0.1, 0.2)


def test(name: str, asks: str, usual: str, *columns: Column) -> Callable[[Taking], Taking]:
    def register(taking: Taking) -> Taking:
        TESTS[taking.__name__], TAKINGS[taking.__name__] = Test(name, asks, usual, list(columns)), taking
        return taking

    return register


@test(
    "Validation curve",
    "How does it do on held-out rows?",
    "Validation loss falls with training loss and ends a little above it.",
)
def validation(run: Examination) -> Evidence:
    note = f"{run.plan.rows} training rows, {len(sets(run.plan).validation.inputs)} validation rows."
    return Evidence(note, curves={"training": "loss", "validation": "validation"})


@test(
    "Overfit one batch",
    f"Can it memorise {ONE_BATCH} rows?",
    f"Trained on the same {ONE_BATCH} rows over and over, the loss falls close to zero.",
)
def one_batch(run: Examination) -> Evidence:
    return Evidence(curves={"one batch": "one_batch"})


@test(
    "Activations",
    "What do the layers put out?",
    f"Hidden layers have a dozen units or more. Spreads start between {USUAL_SPREAD[0]} and {USUAL_SPREAD[1]}, "
    "and under half of a layer is stuck.",
    Column("Layer"),
    Column("Units", ".0f"),
    Column("Spread at start", span=(1e-8, 1e4), log=True),
    Column("Stuck at start", ".0%", SHARE),
    Column("Stuck at end", ".0%", SHARE),
)
def activations(run: Examination) -> Evidence:
    rows = _by_layer(run, [run.plan.width] * run.plan.ward.depth + [run.plan.ward.classes], run.start["spreads"])
    for row, *shares in zip(rows, *([*_cells(layers), "–"] for layers in run.stuck), strict=True):
        row.extend(shares)
    dead = "A ReLU is stuck, or dead, if it gives 0 for at least 99% of rows."
    stuck = "A tanh is stuck when pinned beyond ±0.99." if run.plan.activation == "tanh" else dead
    return Evidence(f"Spread is how much a unit's sum varies from row to row. {stuck}", rows)


@test(
    "Gradient norms",
    "Does a gradient reach every layer?",
    f"At the start, every layer's weights get a gradient between {USUAL_GRADIENT[0]} and {USUAL_GRADIENT[1]}.",
    Column("Layer"),
    Column("At start", span=(1e-10, 1e4), log=True),
    Column("At end", span=(1e-10, 1e4), log=True),
)
def gradients(run: Examination) -> Evidence:
    return Evidence(rows=_by_layer(run, run.start["gradients"], run.end["gradients"]))


@test(
    "Rate and updates",
    "What does the optimiser apply?",
    f"These networks train well at rates of about {USUAL_RATE[0]} to {USUAL_RATE[1]}. "
    "Each step applies the fresh gradient and no more.",
    Column("Step"),
    Column("Fresh gradient", "#.3g"),
    Column("Applied gradient", "#.3g"),
    Column("Ratio", ".1f", (0.0, 5.0)),
)
def updates(run: Examination) -> Evidence:
    applied, fresh = run.first_steps()
    rows = _rows([str(step + 1) for step in range(len(fresh))], fresh, applied, applied / fresh)
    shown = "For the first steps on one batch, here is the size of a fresh gradient, and of the one that was applied."
    return Evidence(f"The learning rate is {run.plan.rate:.2g}. {shown}", rows)


@test(
    "Outputs",
    "What goes into the loss?",
    "The loss is given raw scores: some below 0 or above 1, with no fixed sum.",
    Column("Row"),
    Column("Lowest score", ".2f"),
    Column("Highest score", ".2f"),
    Column("Sum", ".2f"),
)
def outputs(run: Examination) -> Evidence:
    scores = sample_scores(run)
    rows = _rows([str(row + 1) for row in range(len(scores))], scores.min(1), scores.max(1), scores.sum(1))
    return Evidence(f"The trained network's {run.plan.ward.classes} scores for each of four rows.", rows)


@test(
    "Input scales",
    "How big are the inputs?",
    "Every input has a mean near 0, and a spread of 2 or less.",
    Column("Input"),
    Column("Mean", "z.1f", (0.0, 100.0)),
    Column("Spread", ".1f", (0.0, 100.0)),
)
def inputs(run: Examination) -> Evidence:
    table, names = sets(run.plan).training.inputs.numpy(), run.plan.ward.columns
    shown = np.arange(len(names)) if len(names) <= 8 else np.linspace(0, len(names), 8)[1:-1].astype(int) + 1
    note = "" if len(shown) == len(names) else f"{len(shown)} of the {len(names)} inputs."
    return Evidence(note, _rows([names[column] for column in shown], table.mean(0)[shown], table.std(0)[shown]))


@test(
    "Batches",
    "What is in each batch?",
    "A batch has 16 rows or more, with the classes well mixed.",
    Column("Step"),
    Column("Labels"),
)
def batches(run: Examination) -> Evidence:
    epoch, size = run.batches(), run.plan.batch_size
    steps = np.unique(np.linspace(0, min(len(epoch), 30) - 1, 5).astype(int))
    note = f"The batch size is {size}." + (" Here are the first 10 labels of some batches." if size > 10 else "")
    return Evidence(note, [[str(step + 1), epoch[step][:10]] for step in steps])


@test(
    "Labels",
    "Do similar rows share a label?",
    "Most rows have the same label as the row most like them: far more than luck would give.",
    Column("Compared with"),
    Column("Same label", ".0%", SHARE),
)
def labels(run: Examination) -> Evidence:
    rows = _rows(["The most similar row", "A random guess"], [agreement(run), 1 / run.plan.ward.classes])
    return Evidence("How often a training row's label matches.", rows)


@test(
    "Duplicates",
    "Are the two sets really apart?",
    "No validation row is also a training row.",
    Column("Validation rows"),
    Column("Share", ".0%", SHARE),
)
def duplicates(run: Examination) -> Evidence:
    return Evidence(rows=_rows(["also in training", "not in training"], [copied(run), 1 - copied(run)]))


def looks_usual(run: Examination) -> bool:
    ranges = {"spreads": USUAL_SPREAD, "gradients": USUAL_GRADIENT}
    return all(low <= value <= high for name, (low, high) in ranges.items() for value in run.start[name])


def sample_scores(run: Examination) -> np.ndarray:
    return run.outputs(sets(run.plan).validation.inputs[:4]).numpy()


def agreement(run: Examination) -> float:
    return _agreement(sets(run.plan).training)


def copied(run: Examination) -> float:
    """The share of validation rows that are also training rows."""
    training, held_out, _ = sets(run.plan)
    seen = {row.tobytes() for row in training.inputs.numpy()}
    return float(np.mean([row.tobytes() in seen for row in held_out.inputs.numpy()]))


@functools.cache
def _agreement(examples: Examples) -> float:
    nearest = torch.cdist(examples.inputs, examples.inputs).fill_diagonal_(torch.inf).argmin(1)
    return float((examples.targets[nearest] == examples.targets).float().mean())


def _by_layer(run: Examination, *columns: np.ndarray | list[int]) -> list[list[Cell]]:
    return _rows([*(str(layer + 1) for layer in range(run.plan.ward.depth)), "out"], *columns)


def _rows(names: list[str], *columns: np.ndarray | list[int] | list[float]) -> list[list[Cell]]:
    return [list(row) for row in zip(names, *map(_cells, columns), strict=True)]


def _cells(numbers: np.ndarray | list[int] | list[float]) -> list[Cell]:
    return [float(number) if np.isfinite(number) else "NaN" for number in numbers]
