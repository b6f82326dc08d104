"""Axes as an author asks for them, and scales that place values along them."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator
from numpy.typing import ArrayLike, NDArray

from callthecurve.errors import CourseError
from callthecurve.figures.numerals import brief

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Axis:
    """Limits left out are fitted to the data. `also` is a second reading of the axis: its title and its multiplier."""

    title: str = ""
    low: float | None = None
    high: float | None = None
    _: KW_ONLY
    log: bool = False
    ticks: Sequence[float] | Mapping[float, str] | None = None
    unit: str = ""
    also: tuple[str, float] | None = None

    def __post_init__(self) -> None:
        if self.low is not None and self.high is not None and self.low >= self.high:
            raise CourseError(f"The axis '{self.title}' runs from {self.low} to {self.high}. Put the lower end first.")
        if self.log and any(end is not None and end <= 0 for end in (self.low, self.high)):
            raise CourseError(f"The log axis '{self.title}' needs limits above zero.")


@dataclass(frozen=True)
class Scale:
    axis: Axis
    low: float
    high: float

    @classmethod
    def fit(cls, axis: Axis | str, values: Floats, *, margin: float) -> "Scale":
        """The scale that holds `values`, with `margin` of their range spare at each end that `axis` leaves open."""
        axis = axis if isinstance(axis, Axis) else Axis(axis)
        values = np.append(values, [end for end in (axis.low, axis.high) if end is not None])
        values = np.log10(values[values > 0]) if axis.log else values
        least, most = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
        spare = margin * (most - least) if most - least > 1e-9 * abs(most) else max(abs(most) / 10, 0.1)
        low, high = least - spare, most + spare
        if axis.log:
            low, high = 10**low, 10**high
        elif least >= 0:
            low = max(low, 0)
        return cls(axis, low if axis.low is None else axis.low, high if axis.high is None else axis.high)

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis each value lies: 0 at its low end and 1 at its high end."""
        spots, low, high = np.asarray(values, dtype=float), self.low, self.high
        if self.axis.log:
            spots, low, high = np.log(np.maximum(spots, 1e-300)), math.log(low), math.log(high)
        return np.asarray((spots - low) / (high - low))

    def percent(self, value: float) -> float:
        return round(100 * min(max(float(self.share(value)), 0), 1), 2)

    def holds(self, value: float) -> bool:
        slack = 1e-9 * (self.high if not self.axis.log else value)
        return self.low - abs(slack) <= value <= self.high + abs(slack)

    def ticks(self, most: int) -> dict[float, str]:
        chosen = self.axis.ticks
        if chosen is None:
            chosen = _round_numbers(self.low, self.high, self.axis.log, most)
        if not isinstance(chosen, Mapping):
            chosen = {value: brief(value) + self.axis.unit for value in chosen}
        return {value: label for value, label in chosen.items() if self.holds(value)}

    def stops(self) -> list[float]:
        """Round values from end to end, close enough together for a slider."""
        if self.axis.log:
            spread = np.geomspace(self.low, self.high, 121)
            candidates = sorted({float(f"{value:.{2 if self.high > 3 * self.low else 3}g}") for value in spread})
        else:
            candidates = list(_even(self.low, self.high, 100, (1, 2, 5, 10)))
        return [value for value in candidates if self.holds(value)]


@functools.cache
def _round_numbers(low: float, high: float, log: bool, most: int) -> tuple[float, ...]:
    if not log or high < 5 * low:
        return _even(low, high, most, (1, 2, 2.5, 5, 10) if high - low > 10 else (1, 2, 5, 10))
    decades = math.log10(high / low)
    multiples = (1, 2, 5) if 3 * decades <= most else (1, 3) if decades < 2.5 else (1,)
    return tuple(float(f"{tick:.1g}") for tick in LogLocator(subs=multiples, numticks=most + 1).tick_values(low, high))


def _even(low: float, high: float, most: int, steps: Sequence[float]) -> tuple[float, ...]:
    ticks = np.asarray(MaxNLocator(most, steps=steps).tick_values(low, high))
    return tuple(np.round(ticks, 2 - math.floor(math.log10(ticks[1] - ticks[0]))).tolist())
