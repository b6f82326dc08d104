"""Small grey pictures of crockery, drawn from a few random measurements each."""

from typing import NamedTuple

import torch
from torch import Tensor

from callthecurve.training import Examples

SIDE = 20
PIXELS = SIDE * SIDE
# Pictures in the training, validation and test sets.
SIZES = (3200, 400, 400)
# The table's brightness and the camera's noise, where black is 0 and white is 1.
TABLE, NOISE = 0.15, 0.03
# How far a piece may stand from the middle, in pixels.
OFF_CENTRE = 2.5


class Kind(NamedTuple):
    """Sizes are ranges in pixels. `taper` is how much of the width is gone at the base."""

    width: tuple[float, float]
    height: tuple[float, float]
    taper: float
    has_handle: bool


BOWL = Kind(width=(11, 15), height=(5.5, 8.5), taper=0.65, has_handle=False)
MUG = Kind(width=(7, 10), height=(7.5, 11), taper=0.08, has_handle=True)
DISH = Kind(width=(13, 17), height=(3.5, 6), taper=0.5, has_handle=False)
JUG = Kind(width=(5.5, 8), height=(10, 14), taper=-0.3, has_handle=True)


class Sets(NamedTuple):
    training: Examples
    validation: Examples
    test: Examples


def mugs_and_bowls(light: float | Tensor = 1.0) -> Sets:
    """4,000 different pieces, photographed once each and split 80/10/10."""
    pictures, labels = photographed(crockery(sum(SIZES), seed=0), seed=1, light=light)
    return Sets(*map(Examples, pictures.split_with_sizes(SIZES), labels.split_with_sizes(SIZES)))


def crockery(count: int, seed: int, kinds: tuple[Kind, Kind] = (BOWL, MUG)) -> Examples:
    """The two kinds in turn, labelled 0 and 1, without noise. Each row is one picture."""
    generator = torch.Generator().manual_seed(seed)
    pictures = torch.empty(count, PIXELS)
    for label, kind in enumerate(kinds):
        pictures[label::2] = _drawn(kind, len(pictures[label::2]), generator).flatten(1)
    return Examples(pictures, (torch.arange(count) % 2).float()[:, None])


def photographed(pieces: Examples, seed: int, light: float | Tensor = 1.0) -> Examples:
    """What a camera sees, from −0.5 for black to 0.5 for white. Its noise is the same in any light."""
    noise = NOISE * torch.randn(pieces.inputs.shape, generator=torch.Generator().manual_seed(seed))
    return Examples((light * pieces.inputs + noise).clamp(0, 1) - 0.5, pieces.targets)


def greys(pictures: Tensor) -> Tensor:
    """Pictures as rows of whole numbers, from 0 for black to 100 for white, for a page to draw."""
    return (100 * (pictures + 0.5)).round().int().view(*pictures.shape[:-1], SIDE, SIDE)


def _drawn(kind: Kind, count: int, generator: torch.Generator) -> Tensor:
    def between(low: float, high: float) -> Tensor:
        return low + (high - low) * torch.rand(count, 1, 1, generator=generator)

    def within(margin: Tensor) -> Tensor:
        """From 0 outside a shape to 1 inside it, with an edge one pixel soft."""
        return (margin + 0.5).clamp(0, 1)

    grid = torch.arange(SIDE) - (SIDE - 1) / 2
    x = (grid - between(-OFF_CENTRE, OFF_CENTRE)) * between(-1, 1).sign()
    y = grid[:, None] - between(-OFF_CENTRE, OFF_CENTRE)
    radius, height, glaze = between(*kind.width) / 2, between(*kind.height), between(0.8, 1)

    depth = (y / height + 0.5).clamp(0, 1)
    body = within(radius * (1 - kind.taper * depth**2.5) - x.abs()) * within(height / 2 - y.abs())
    handle = within(0.7 - (torch.hypot(x - radius - 0.5, y) - 2.4).abs()) * kind.has_handle
    oval = torch.hypot(x / radius, (y + height / 2) / 1.8)
    rim, hollow = within(2 * (1 - oval)), within(2 * (0.65 - oval))

    picture = torch.full((count, SIDE, SIDE), TABLE)
    shaded = glaze * (0.85 - 0.15 * x / radius)
    for shape, brightness in (handle, 0.85 * glaze), (body, shaded), (rim, glaze), (hollow, 0.35 * glaze):
        picture = picture.lerp(brightness, shape)
    return picture
