"""Collecting one measurement of a stack, step after step."""

from collections.abc import Collection

import numpy as np
from torch import Tensor

from callthecurve.errors import CourseError
from callthecurve.training.setups import Curve

# The most numbers that one measurement may gather over all the runs of a call: half a gigabyte in float32.
MOST_VALUES = 2**27


class Log:
    def __init__(self, steps: Collection[int], runs: int, runs_in_all: int) -> None:
        self._steps, self._runs_in_all, self._taken = steps, runs_in_all, 0
        self._values = np.empty((runs, 0))

    def add(self, values: Tensor) -> None:
        """Take the next step's values, one for each run."""
        array = values.numpy(force=True)
        if not self._taken:
            if (total := array[0].size * len(self._steps) * self._runs_in_all) > MOST_VALUES:
                raise CourseError(
                    f"It would gather {total:,} numbers, and the limit is {MOST_VALUES:,}. "
                    "Measure less, measure less often, or train fewer runs in one call."
                )
            self._values = np.empty((len(array), len(self._steps), *array.shape[1:]), array.dtype)
        self._values[:, self._taken] = array
        self._taken += 1

    def curves(self) -> list[Curve]:
        steps = np.array(sorted(self._steps), dtype=int)
        return [Curve(steps, values) for values in self._values]
