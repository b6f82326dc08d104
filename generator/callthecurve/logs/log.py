"""What every reader makes of a log, whatever its format, and how large a log may be."""

import re
from dataclasses import dataclass

import numpy as np

from callthecurve.errors import CourseError

MAX_BYTES = 1_000_000_000
MAX_NAMES = 1000

_HOUSEKEEPING = re.compile(
    r"(.*/| *|.* - )_?(epochs?|steps?|global[ _]step|(wall[ _]?)?time|timestamp|date)|.*(runtime|_per_second)", re.I
)


@dataclass(frozen=True)
class Measure:
    """Values in the order logged: steps may repeat or go back, and values need not be finite."""

    name: str
    steps: np.ndarray
    values: np.ndarray


@dataclass(frozen=True)
class Log:
    unit: str
    measures: list[Measure]


def is_housekeeping(name: str) -> bool:
    """Whether `name` is a clock or a counter, which tools log beside the measures."""
    return bool(_HOUSEKEEPING.fullmatch(name))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise CourseError(
            f"It holds {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB. Export fewer rows or columns."
        )


def check_count(count: int, things: str) -> None:
    if count > MAX_NAMES:
        raise CourseError(f"It has more than {MAX_NAMES:,} {things}, which is the limit. Export only those you need.")
