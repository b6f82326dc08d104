"""Made-up points on a map, in three arms that wind round each other."""

import numpy as np
import torch

from callthecurve.training import Examples

ARMS, TURNS, RADIUS_IN_METRES = 3, 0.6, 100


def spirals(rows: int, seed: int = 0) -> Examples:
    """Metres east and north of the map's corner, and the arm. The arms blur into each other a little."""
    generator = np.random.default_rng(seed)
    arm, along = generator.integers(ARMS, size=rows), generator.uniform(0.15, 1, rows)
    angle = 2 * np.pi * (arm / ARMS + TURNS * along) + generator.normal(0, 0.5, rows)
    points = RADIUS_IN_METRES * (1 + along[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]))
    return Examples(torch.tensor(points, dtype=torch.float32), torch.tensor(arm))
