"""The small network that every lesson on the robot cell trains."""

from collections.abc import Sequence

import numpy as np
import torch
from sklearn.preprocessing import StandardScaler
from torch import Tensor, nn
from torch.func import functional_call
from torch.nn.functional import cross_entropy, mse_loss

from callthecurve.training import Examples, Setup, starts, train
from experiments.data.robot_cell import GRIPS
from experiments.methods.baselines import Predictor

HIDDEN, STEPS, RATE, BATCH, WEIGHT_DECAY = 16, 300, 0.01, 48, 0.001


def networks(
    training_sets: Sequence[tuple[np.ndarray, np.ndarray]],
    *,
    hidden: int = HIDDEN,
    classes: int | None = len(GRIPS),
    seeds: Sequence[int] | None = None,
    steps: int = STEPS,
) -> list[Predictor]:
    """Train one network on each (readings, answers), by default from the seeds 0, 1, 2…

    With `classes=None` the answers are amounts. Sets of one size train together, so pass them in one call.
    """
    scalers = [StandardScaler().fit(readings) for readings, _ in training_sets]
    seeds = range(len(scalers)) if seeds is None else seeds
    setups = [
        _setup(_inputs(scaler, readings), answers, hidden, classes, seed)
        for (readings, answers), scaler, seed in zip(training_sets, scalers, seeds, strict=True)
    ]
    histories = train(setups, steps, probes={})
    return [
        _predictor(setup.model, history.weights, scaler, classes)
        for setup, history, scaler in zip(setups, histories, scalers, strict=True)
    ]


def _setup(inputs: Tensor, answers: np.ndarray, hidden: int, classes: int | None, seed: int) -> Setup:
    model = nn.Sequential(nn.Linear(inputs.shape[1], hidden), nn.ReLU(), nn.Linear(hidden, classes or 1))
    targets = torch.tensor(answers) if classes else torch.tensor(answers).float()[:, None]
    return Setup(
        starts.started(model, starts.xavier, seed),
        Examples(inputs, targets),
        cross_entropy if classes else mse_loss,
        rate=RATE,
        batch_size=BATCH,
        seed=seed,
        optimiser="adam",
        weight_decay=WEIGHT_DECAY,
    )


def _predictor(model: nn.Module, weights: dict[str, Tensor], scaler: StandardScaler, classes: int | None) -> Predictor:
    def predict(new: np.ndarray) -> np.ndarray:
        outputs = functional_call(model, weights, _inputs(scaler, new))
        return np.asarray(outputs.argmax(dim=1) if classes else outputs[:, 0])

    return predict


def _inputs(scaler: StandardScaler, readings: np.ndarray) -> Tensor:
    return torch.tensor(scaler.transform(readings), dtype=torch.float32)
