"""Made-up sensor readings from water pumps, each labelled with the pump's condition."""

import numpy as np
import torch

from callthecurve.training import Examples

CONDITIONS = ("sound", "worn", "blocked", "loose")
# Each sensor's usual reading, and how far it strays.
SENSORS = {
    "flow": (40, 9),
    "inlet": (1.2, 0.3),
    "outlet": (6, 1.4),
    "current": (14, 3),
    "heat": (55, 12),
    "noise": (72, 6),
    "shake": (4, 1.5),
    "speed": (48, 5),
}
WAYS_TO_SHOW, NOISE = 3, 0.6


def pumps(rows: int, seed: int = 0) -> Examples:
    """Eight readings in their own units. Each condition shows in several ways, so no straight line separates them."""
    generator = np.random.default_rng(seed)
    patterns = generator.standard_normal((len(CONDITIONS), WAYS_TO_SHOW, len(SENSORS)))
    condition, way = generator.integers(len(CONDITIONS), size=rows), generator.integers(WAYS_TO_SHOW, size=rows)
    usual, stray = np.array(list(SENSORS.values())).T
    readings = usual + stray * (patterns[condition, way] + generator.normal(0, NOISE, (rows, len(SENSORS))))
    return Examples(torch.tensor(readings, dtype=torch.float32), torch.tensor(condition))
