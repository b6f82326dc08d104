"""Ways to answer that need no training run. Each turns rows of readings into answers."""

from collections.abc import Callable

import numpy as np
from sklearn.neighbors import KDTree
from sklearn.preprocessing import StandardScaler

from experiments.data.robot_cell import PINCH, SUCTION, WRAP

Predictor = Callable[[np.ndarray], np.ndarray]

FLAT_ENOUGH, NARROW_MM = 0.6, 35


def written_rule(readings: np.ndarray) -> np.ndarray:
    width, _, _, _, flatness = readings.T
    seals = flatness > FLAT_ENOUGH
    narrow = width < NARROW_MM
    return np.select([seals, narrow], [SUCTION, PINCH], WRAP)


def most_common(answers: np.ndarray) -> Predictor:
    favourite = np.bincount(answers).argmax()
    return lambda new: np.full(len(new), favourite)


def neighbour(readings: np.ndarray, answers: np.ndarray, *, scaled: bool) -> Predictor:
    """Copy the answer of the nearest stored row."""
    scaler = StandardScaler(with_std=scaled).fit(readings)
    stored = KDTree(scaler.transform(readings))

    def predict(new: np.ndarray) -> np.ndarray:
        _, nearest = stored.query(scaler.transform(new))
        return np.asarray(answers[nearest[:, 0]])

    return predict
