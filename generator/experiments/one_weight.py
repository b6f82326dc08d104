"""Gradient descent on a single weight, at learning rates from a crawl to divergence."""

import numpy as np
import torch
from torch import Tensor

from callthecurve.recording import LabBook

START, RATE, STEPS = -1.5, 0.35, 6
BEST = 2.0
RATES = {
    "crawling": (0.02, 0.05, 0.1),
    "converging": (0.2, RATE, 0.5, 0.65, 0.8),
    "bouncing": (1.0, 1.2, 1.4, 1.5, 1.6),
    "diverging": (1.7, 1.8, 1.9),
}


def loss_at(weight: Tensor) -> Tensor:
    return 0.6 * (weight - BEST) ** 2 + 0.3


def descend(rate: float) -> dict[str, np.ndarray]:
    """The weight, its loss and the slope there, at the start and after each step."""
    weight, visited = torch.tensor(START, dtype=torch.float64), []
    for _ in range(STEPS + 1):
        slope = torch.func.grad(loss_at)(weight)
        visited.append([weight, loss_at(weight), slope])
        weight = weight - rate * slope
    return dict(zip(("weight", "loss", "slope"), np.array(visited).T, strict=True))


def behaviour(weights: np.ndarray) -> str:
    gaps = weights - BEST
    if abs(gaps[-1]) > abs(gaps[0]):
        return "diverging"
    if (gaps[:-1] * gaps[1:] < 0).all():
        return "bouncing"
    return "crawling" if abs(gaps[-1]) > abs(gaps[0]) / 3 else "converging"


def record(book: LabBook) -> None:
    book.settings(start=START, rate=RATE, steps=STEPS, best=BEST, rates=RATES)
    weights = torch.arange(-40, 61) / 5
    book.value("curve", {"weight": weights, "loss": loss_at(weights)}, digits=4)

    runs = {rate: descend(rate) for rates in RATES.values() for rate in rates}
    for rate, run in runs.items():
        weight, loss, slope = ((range(STEPS + 1), run[name]) for name in ("weight", "loss", "slope"))
        book.run(str(rate), digits=6, weight=weight, loss=loss, slope=slope)

    for name, rates in RATES.items():
        book.claim(
            f"At rates from {rates[0]} to {rates[-1]}, the weight is {name}.",
            all(behaviour(runs[rate]["weight"]) == name for rate in rates),
        )
    strides = np.diff(runs[RATE]["weight"])
    book.claim(f"At {RATE}, each step is shorter than the one before.", (np.diff(strides) < 0).all())
