"""One small network learns a sine curve at three learning rates."""

import numpy as np
import torch
from torch import nn

from callthecurve.recording import LabBook
from callthecurve.training import Examples, Setup, starts, train

RATES = {"low": 0.001, "good": 0.1, "high": 1.0}
STEPS = 200
SEEDS = range(8)


def setup(rate: float, seed: int) -> Setup:
    x = torch.linspace(-3, 3, 100)[:, None]
    model = nn.Sequential(nn.Linear(1, 8), nn.Tanh(), nn.Linear(8, 1))
    starts.started(model, starts.spread(0.2), seed)
    return Setup(model, Examples(x, x.sin()), nn.MSELoss(), rate=rate)


def record(book: LabBook) -> None:
    book.settings(seeds=SEEDS, steps=STEPS, rates=RATES)

    ends = {}
    for name, rate in RATES.items():
        runs = train([setup(rate, seed) for seed in SEEDS], STEPS, every=2)
        for seed, run in zip(SEEDS, runs, strict=True):
            book.run(f"{name}/{seed}", loss=run["loss"], chaotic=name == "high")
        ends[name] = np.array([run["loss"].values[-1] for run in runs])

    book.claim("The middle rate ends below 0.05, for every seed.", (ends["good"] < 0.05).all())
    book.claim("The low rate ends over twice as high, for every seed.", (ends["low"] > 2 * ends["good"]).all())
    book.claim("The high rate diverges, for every seed.", not np.isfinite(ends["high"]).any())
