"""Regions of a map as outlines, which are far smaller to record than the grid they come from."""

from typing import Any, cast

import contourpy
import numpy as np
from numpy.typing import ArrayLike

Ring = list[list[float]]


def outline(xs: ArrayLike, ys: ArrayLike, field: ArrayLike) -> list[Ring]:
    """The rings of [x, y] points around where `field[row of ys][column of xs]` is positive."""
    contours = contourpy.contour_generator(xs, ys, np.asarray(field, dtype=float), fill_type="OuterOffset")
    pieces, offsets = cast(Any, contours.filled(0, np.inf))
    size = np.array([np.ptp(xs), np.ptp(ys)])
    rings = (ring for piece, starts in zip(pieces, offsets, strict=True) for ring in np.split(piece, starts[1:-1]))
    return [ring[_corners(ring / size, 0, len(ring) - 1)].tolist() for ring in rings]


def class_outlines(xs: ArrayLike, ys: ArrayLike, scores: ArrayLike) -> list[list[Ring]]:
    """For each class, the outline of where it wins in `scores[row of ys][column of xs][class]`."""
    grid = np.asarray(scores, dtype=float)
    leads = (grid[..., k] - np.delete(grid, k, axis=-1).max(axis=-1) for k in range(grid.shape[-1]))
    return [outline(xs, ys, lead) for lead in leads]


def _corners(points: np.ndarray, first: int, last: int) -> list[int]:
    """The points from `first` up to `last` that keep the shape to within a pixel (Douglas and Peucker)."""
    chord, offsets = points[last] - points[first], points[first:last] - points[first]
    length = np.hypot(*chord)
    distances = np.abs(offsets @ [chord[1], -chord[0]]) / length if length else np.hypot(*offsets.T)
    if distances.max() < 1 / 500:
        return [first]
    farthest = first + int(distances.argmax())
    return _corners(points, first, farthest) + _corners(points, farthest, last)
