"""Whether a fresh run of an experiment agrees with its stored recording."""

import math
from collections.abc import Iterator
from typing import Any

import msgspec

from callthecurve.recording.format import Recording
from callthecurve.recording.labbook import LabBook

# Below this, a difference is float32 noise around zero.
NOISE = 1e-5


def differences(stored: Recording, fresh: LabBook) -> Iterator[str]:
    """A line for each run or value that moved by more than its tolerance."""
    old, new = (msgspec.to_builtins(each.values | each.runs) for each in (stored, fresh.recording))
    for name in sorted(old.keys() ^ new.keys()):
        yield f"'{name}' is {'no longer recorded' if name in old else 'new'}"
    for name, tolerance in fresh.tolerances.items():
        if name in old and tolerance < math.inf and (found := next(_moved(old[name], new[name], tolerance, name), "")):
            yield found


def _moved(old: Any, new: Any, tolerance: float, where: str) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from _moved(old[key], new[key], tolerance, f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _moved(*pair, tolerance, f"{where}[{index}]")
    elif old != new and not (
        isinstance(old, float) and isinstance(new, float) and math.isclose(old, new, rel_tol=tolerance, abs_tol=NOISE)
    ):
        yield f"{where} was {old!r:.60} and is now {new!r:.60}"
