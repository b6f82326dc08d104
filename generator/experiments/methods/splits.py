"""Dividing a cell's frames into training, validation and test sets."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from experiments.data.robot_cell import SEED, Frames, simulate

# Of 40 trays, these give 24, 8 and 8.
TRAINING_SHARE, VALIDATION_SHARE = 0.6, 0.2

Unit = Literal["frame", "part", "tray"]


class Split(NamedTuple):
    training: Frames
    validation: Frames
    test: Frames


def split(frames: Frames, by: Unit = "tray", seed: int = SEED) -> Split:
    """Deal out whole trays, whole parts or single frames at random."""
    group = {"frame": np.arange(len(frames)), "part": frames.part, "tray": frames.tray}[by]
    shuffled = np.random.default_rng([seed, 4]).permutation(np.unique(group))
    ends = [round(share * len(shuffled)) for share in (TRAINING_SHARE, TRAINING_SHARE + VALIDATION_SHARE)]
    return Split(*(frames[np.isin(group, chosen)] for chosen in np.split(shuffled, ends)))


def draws(seeds: Iterable[int], by: Unit = "tray") -> list[Split]:
    """For each seed, a cell simulated and split afresh. One test set of 48 parts is too noisy to trust alone."""
    return [split(simulate(seed), by, seed) for seed in seeds]
