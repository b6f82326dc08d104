"""Random streams that any language can reproduce, and the order in which a run sees its rows."""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray


def mulberry32(seed: int, count: int) -> NDArray[np.uint32]:
    """The first `count` outputs of Tommy Ettinger's mulberry32 generator."""
    state = np.uint32(seed % 2**32) + np.uint32(0x6D2B79F5) * np.arange(1, count + 1, dtype=np.uint32)
    mixed = (state ^ state >> 15) * (state | 1)
    mixed ^= mixed + (mixed ^ mixed >> 7) * (mixed | 61)
    return np.asarray(mixed ^ mixed >> 14, dtype=np.uint32)


def normal_draws(seed: int, count: int) -> NDArray[np.float64]:
    """Box and Muller's transform: each pair of uniforms u, v = (output + ½) / 2³² gives √(−2 ln u) cos(2πv)."""
    u, v = ((mulberry32(seed, 2 * count) + 0.5) / 2**32).reshape(count, 2).T
    return np.asarray(np.sqrt(-2 * np.log(u)) * np.cos(2 * np.pi * v))


def epochs(rows: int, seed: int, *, shuffle: bool) -> Iterator[NDArray[np.int64]]:
    """The order of the rows in each pass over the data, without end."""
    generator = np.random.default_rng(seed)
    return (generator.permutation(rows) if shuffle else np.arange(rows) for _ in itertools.count())
