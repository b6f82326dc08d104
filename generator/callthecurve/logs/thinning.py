"""Fewer points that draw the same picture."""

import itertools

import numpy as np

POINTS = 600


def thinned(values: np.ndarray) -> np.ndarray:
    """The positions to keep: both ends, and the lowest and highest of each stretch, so that no spike is lost."""
    if len(values) <= POINTS:
        return np.arange(len(values))
    edges = np.linspace(1, len(values) - 1, POINTS // 2, dtype=int)
    extremes = [
        start + pick(values[start:end]) for start, end in itertools.pairwise(edges) for pick in (np.argmin, np.argmax)
    ]
    return np.unique([0, *extremes, len(values) - 1])
