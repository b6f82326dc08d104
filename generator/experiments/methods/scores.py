"""Scores out of 100, and how far to trust them."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binomtest, ttest_rel

from experiments.data.robot_cell import Frames
from experiments.methods.baselines import Predictor


def accuracy(calls: np.ndarray, answers: np.ndarray) -> float:
    return 100 * float(np.mean(calls == answers))


def grip_score(predict: Predictor, frames: Frames) -> float:
    return accuracy(predict(frames.readings), frames.grip)


def recall(calls: np.ndarray, answers: np.ndarray, kind: int) -> float:
    """Of the cases that really are of this kind, the percentage found."""
    return accuracy(calls[answers == kind], answers[answers == kind])


def wilson(right: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval for a success rate, in per cent."""
    low, high = binomtest(right, trials).proportion_ci(0.95, method="wilson")
    return 100 * float(low), 100 * float(high)


def over_draws(scores: ArrayLike) -> dict[str, np.ndarray]:
    """The mean over the first axis, and the range that holds the middle 80% of the draws."""
    draws = np.asarray(scores, dtype=float)
    low, high = np.percentile(draws, [10, 90], axis=0)
    return {"mean": draws.mean(axis=0), "low": low, "high": high}


def clearly_above(higher: ArrayLike, lower: ArrayLike) -> bool:
    """Whether scores on the same draws differ by more than luck explains: a paired t-test, at one in a hundred."""
    return bool(np.all(ttest_rel(higher, lower, alternative="greater").pvalue < 0.01))
