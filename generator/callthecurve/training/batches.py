"""The examples of a stack of runs. Every tensor here is indexed [run, row, …]."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from callthecurve.training.likeness import place
from callthecurve.training.setups import Examples, Setup
from callthecurve.training.streams import epochs


class Pool:
    """One tensor for each run, with those that several runs share held once."""

    def __init__(self, tensors: Sequence[Tensor]) -> None:
        distinct = {place(tensor): tensor.detach() for tensor in tensors}
        numbers = {key: number for number, key in enumerate(distinct)}
        self._sets = torch.stack([*distinct.values()]) if len(distinct) > 1 else tensors[0].detach()[None]
        self._set_of_run = torch.tensor([numbers[place(tensor)] for tensor in tensors])
        self._rows = self._sets.flatten(0, 1)

    def whole(self, runs: slice) -> Tensor:
        """Every row for these runs. The first axis has length 1 if they all share one set."""
        return self._sets if len(self._sets) == 1 else self._sets[self._set_of_run[runs]]

    def batches(self, order: Tensor, size: int) -> Iterator[Tensor]:
        rows = order + self._set_of_run[:, None] * self._sets.shape[1]
        for first in range(0, rows.shape[1], size):
            chosen = rows[:, first : first + size]
            yield self._rows.index_select(0, chosen.flatten()).view(*chosen.shape, *self._rows.shape[1:])


class Sets:
    """One set of examples for each run."""

    def __init__(self, sets: Sequence[Examples]) -> None:
        self.inputs, self.targets = (Pool(parts) for parts in zip(*sets, strict=True))
        self.rows = len(sets[0].inputs)

    def whole(self, runs: slice = slice(None)) -> Examples:
        return Examples(self.inputs.whole(runs), self.targets.whole(runs))


def batches(sets: Sets, setups: Sequence[Setup]) -> Iterator[Examples]:
    """Each step's examples, without end. The last batch of a pass takes the rows that are left."""
    size = setups[0].batch_size
    if size is None:
        yield from itertools.repeat(sets.whole())
        return
    for orders in zip(*(epochs(sets.rows, setup.seed, shuffle=setup.shuffle) for setup in setups), strict=True):
        order = torch.from_numpy(np.stack(orders))
        yield from map(Examples, sets.inputs.batches(order, size), sets.targets.batches(order, size))
