"""The versioned JSON schema of a recording."""

from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np

from callthecurve.errors import CourseError

VERSION = 1


class Evenly(msgspec.Struct):
    """Steps `first`, `first + every`, … for as many values as the series has."""

    first: int
    every: int


class Series(msgspec.Struct, omit_defaults=True):
    """One measure along a run. Its values are finite: a series that diverged stops, and says where."""

    at: Evenly | list[int | float]
    values: list[float]
    diverged_at: int | float | None = None

    def __post_init__(self) -> None:
        if isinstance(self.at, list) and len(self.at) != len(self.values):
            raise ValueError(f"a series has {len(self.at)} steps but {len(self.values)} values")

    @property
    def steps(self) -> Sequence[float]:
        if isinstance(self.at, list):
            return self.at
        return range(self.at.first, self.at.first + self.at.every * len(self.values), self.at.every)

    @property
    def first(self) -> float:
        return self.values[0]

    @property
    def last(self) -> float:
        return self.values[-1]

    @classmethod
    def of(cls, steps: Any, values: Any, digits: int) -> "Series":
        """Round `values` to `digits` significant digits, and end them before the first that is not finite."""
        steps, values = np.asarray(steps), np.asarray(values, dtype=float)
        if steps.ndim != 1 or steps.shape != values.shape:
            raise CourseError(f"A series needs one value a step, not shapes {steps.shape} and {values.shape}.")
        broken = np.flatnonzero(~np.isfinite(values))
        end = int(broken[0]) if broken.size else len(values)
        gaps = np.unique(np.diff(steps))
        is_even = steps.dtype.kind in "iu" and gaps.size == 1 and gaps[0] > 0
        return cls(
            at=Evenly(int(steps[0]), int(gaps[0])) if is_even else steps[:end].tolist(),
            values=[rounded(value, digits) for value in values[:end].tolist()],
            diverged_at=steps[end].item() if broken.size else None,
        )


class Trained(msgspec.Struct, tag="experiment", tag_field="kind"):
    """Made by `record`. `sources` fingerprints each file of the course that the experiment read."""

    sources: dict[str, str]
    libraries: dict[str, str]


class Imported(msgspec.Struct, tag="import", tag_field="kind"):
    """Made by `import` from a training log, whose steps count `unit`s."""

    log: str
    unit: str = "step"


class Recording(msgspec.Struct, kw_only=True):
    version: int = VERSION
    origin: Trained | Imported
    settings: dict[str, Any] = {}
    seeds: list[int] = []
    claims: list[str] = []
    values: dict[str, Any] = {}
    runs: dict[str, dict[str, Series]] = {}


class _Header(msgspec.Struct):
    version: int


def rounded(value: float, digits: int) -> float:
    # Adding zero turns −0.0 into 0.0.
    return float(f"{value:.{digits}g}") + 0.0


def encode(recording: Recording) -> bytes:
    return msgspec.json.encode(recording) + b"\n"


def decode(data: bytes) -> Recording:
    """Raises `ValueError` for damaged data, and `CourseError` for a format that this kit does not know."""
    version = msgspec.json.decode(data, type=_Header).version
    if version > VERSION:
        raise CourseError(f"It has format version {version}; this kit reads up to {VERSION}. Upgrade call-the-curve.")
    return msgspec.json.decode(data, type=Recording)
