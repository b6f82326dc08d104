"""Three starts by three batch sizes on the loan data, over 32 seeds."""

import math

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from callthecurve.recording import LabBook
from callthecurve.training import Examples, History, Setup, starts, train
from experiments.data.loans import AMOUNTS, CATEGORIES, loans

RATE, HIGH_RATE, STEPS, EVERY = 0.1, 0.5, 600, 5
SEEDS = range(32)
STARTS = {"zeros": starts.zeros, "large": starts.spread(3.0), "xavier": starts.xavier}
BATCHES = {"1": 1, "32": 32, "all": None}
# Beyond this, tanh has under 2% of the slope it has at zero.
SATURATED = 0.99


def network() -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(15, 8),
        nn.Tanh(),
        nn.Linear(8, 1),
    )


def setup(data: Examples, start: str, batch: str, seed: int, rate: float = RATE) -> Setup:
    model = starts.started(network(), STARTS[start], seed)
    return Setup(model, data, binary_cross_entropy_with_logits, rate=rate, batch_size=BATCHES[batch], seed=seed)


def grid(data: Examples) -> dict[tuple[str, str, int], Setup]:
    cells = [(start, batch, seed) for start in STARTS for batch in BATCHES for seed in SEEDS]
    return {cell: setup(data, *cell) for cell in cells}


def record(book: LabBook) -> None:
    data = loans()
    rows = len(data.inputs)
    base_rate = float(data.targets.mean())
    base_loss = -base_rate * math.log(base_rate) - (1 - base_rate) * math.log(1 - base_rate)
    book.settings(seeds=SEEDS, rows=rows, rate=RATE, high_rate=HIGH_RATE, steps=STEPS, every=EVERY)
    book.value("features", [*AMOUNTS, *CATEGORIES])
    book.value("base_rate", base_rate)
    book.value("base_loss", base_loss)
    book.value("spreads", {name: {fan_in: start(fan_in) for fan_in in (15, 8)} for name, start in STARTS.items()})

    setups = grid(data)
    runs = dict(zip(setups, train(list(setups.values()), STEPS, every=EVERY), strict=True))
    for (start, batch, seed), history in runs.items():
        chaotic = start == "large" and batch == "1"
        book.run(f"{start}/{batch}/{seed}", chaotic=chaotic, batch_loss=history["batch_loss"], loss=history["loss"])

    # Each array is indexed [batch size, seed, step].
    zeros, large, xavier = (
        np.array([[runs[start, batch, seed]["loss"].values for seed in SEEDS] for batch in BATCHES]) for start in STARTS
    )
    zero_runs = [history for (start, _, _), history in runs.items() if start == "zeros"]
    book.claim("From zeros, only the output bias ever moves.", all(map(only_output_bias_moved, zero_runs)))
    book.claim("From zeros, the loss begins at ln 2.", np.allclose(zeros[..., 0], math.log(2)))
    book.claim("Zeros never beats the base rate's loss.", zeros.min() > base_loss - 1e-5)
    book.claim("Zeros ends within 0.05 of the base rate's loss.", zeros[..., -1].max() < base_loss + 0.05)
    book.claim("Zeros at full batch is the same run for every seed.", np.ptp(zeros[-1], axis=0).max() < 1e-6)
    book.claim("A large start begins at over twice the loss of zeros.", large[..., 0].min() > 2 * math.log(2))
    book.claim("A large start sheds over half of its loss.", (large[..., -1] < large[..., 0] / 2).all())
    book.claim("Xavier ends below the base rate's loss.", xavier[..., -1].max() < base_loss)
    book.claim("Xavier ends lowest, for every batch size and seed.", (xavier < np.minimum(zeros, large))[..., -1].all())
    ends = dict(zip(BATCHES, xavier[..., -1], strict=True))
    book.claim("From Xavier, batch 32 ends within 0.02 of full batch.", np.abs(ends["32"] - ends["all"]).max() < 0.02)
    book.claim("At batch 1, the large and Xavier bands overlap.", (large[0].min(axis=0) < xavier[0].max(axis=0)).any())

    jitter = np.array(
        [
            [
                [np.diff(runs[start, batch, seed]["batch_loss"].values[-200:]).std() for seed in SEEDS]
                for start in STARTS
            ]
            for batch in BATCHES
        ]
    )
    book.claim("Each smaller batch size is over three times as noisy.", (jitter[:-1] > 3 * jitter[1:]).all())
    spike = max(runs["large", "1", seed]["batch_loss"].values.max() for seed in SEEDS)
    book.value("largest_spike", spike, chaotic=True)
    book.claim("A large start's batch loss spikes past 20.", spike > 20)

    saturated = {name: [saturation(setups[name, "all", seed]) for seed in SEEDS] for name in ("large", "xavier")}
    book.value("saturated", {name: np.mean(shares) for name, shares in saturated.items()})
    book.claim("A large start saturates most tanh outputs.", min(saturated["large"]) > 0.5)
    book.claim("Xavier saturates under 2% of tanh outputs.", max(saturated["xavier"]) < 0.02)

    hurried = train(
        [setup(data, start, "1", seed, HIGH_RATE) for start in STARTS for seed in SEEDS], STEPS, every=STEPS
    )
    winners = np.reshape([history["loss"].values[-1] for history in hurried], (len(STARTS), -1)).argmin(axis=0)
    upsets = int((winners != list(STARTS).index("xavier")).sum())
    book.value("upsets_at_high_rate", upsets, chaotic=True)
    book.claim("At the high rate with batch 1, Xavier often does not end lowest.", upsets >= len(SEEDS) / 4)


def only_output_bias_moved(history: History) -> bool:
    return [name for name, weight in history.weights.items() if weight.any()] == ["2.bias"]


@torch.no_grad()
def saturation(run: Setup) -> float:
    """The share of hidden outputs that start out pinned near ±1."""
    hidden = torch.tanh(run.model.get_submodule("0")(run.data.inputs))
    return float((hidden.abs() > SATURATED).float().mean())
