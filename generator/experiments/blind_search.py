"""Gradient descent against keep-if-better random changes, in a valley with more and more weights."""

import numpy as np

from callthecurve.recording import LabBook

WEIGHTS = (1, 10, 100, 1000)
SEEDS = range(9)
RATE = 0.35
# A search has arrived when this share of its first loss is left.
GOAL = 0.1


class Valley:
    """A squared error that is steeper along some weights than others, and a random place to start."""

    def __init__(self, weights: int, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.steepness = self.random.uniform(0.2, 1, weights)
        self.start = self.random.standard_normal(weights)
        self.goal = GOAL * self.loss(self.start)

    def loss(self, weights: np.ndarray) -> float:
        return float(self.steepness @ weights**2)

    def gradient(self, weights: np.ndarray) -> np.ndarray:
        return np.asarray(2 * self.steepness * weights)


def descend(valley: Valley) -> int:
    weights, steps = valley.start, 0
    while valley.loss(weights) > valley.goal:
        weights, steps = weights - RATE * valley.gradient(weights), steps + 1
    return steps


def keep_if_better(valley: Valley) -> int:
    """To be fair to it, the size of its changes tunes itself until one try in five succeeds."""
    weights, loss, size, tries = valley.start, valley.loss(valley.start), 1 / len(valley.start), 0
    while loss > valley.goal:
        changed, tries = weights + size * valley.random.standard_normal(len(weights)), tries + 1
        if (new_loss := valley.loss(changed)) < loss:
            weights, loss, size = changed, new_loss, size * 1.02**4
        else:
            size /= 1.02
    return tries


def record(book: LabBook) -> None:
    book.settings(seeds=SEEDS, weights=WEIGHTS, rate=RATE, goal=GOAL)
    descent, blind = (
        np.array([[search(Valley(weights, seed)) for seed in SEEDS] for weights in WEIGHTS])
        for search in (descend, keep_if_better)
    )
    typical = np.median(blind, axis=1).astype(int)
    book.value("descent", np.median(descent, axis=1).astype(int))
    book.value("blind", typical)
    book.claim("Descent needs under ten steps, however many weights there are.", descent.max() < 10)
    growth = typical[2:] / typical[1:-1]
    book.claim(
        "From ten weights up, ten times the weights takes 7 to 13 times the tries.", (abs(growth - 10) < 3).all()
    )
    book.claim("With 1,000 weights, random changes need thousands of tries.", blind[-1].min() > 2000)
