"""One line of the benchmark's table."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    ours: float
    baseline: float
    unit: str
    budget: str
    met: bool
