"""What an experiment writes its settings, runs, values and claims into."""

import contextlib
import dataclasses
import io
import math
import runpy
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from callthecurve.errors import CourseError
from callthecurve.recording.format import Recording, Series, Trained, rounded


class LabBook:
    """An experiment file defines `record(book: LabBook)` and fills the book."""

    def __init__(self) -> None:
        self.recording = Recording(origin=Trained(sources={}, libraries={}))
        self.false_claims: list[str] = []
        # How far `record --check` lets each value and run move, as a share of its size.
        self.tolerances: dict[str, float] = {}

    def settings(self, *, seeds: Iterable[int] = (), **settings: object) -> None:
        """Note what was chosen rather than measured. Pages read settings by name, as they do values."""
        self.recording.seeds = sorted({*self.recording.seeds, *map(int, seeds)})
        self.recording.settings |= {name: _plain(setting, 12, name) for name, setting in settings.items()}

    def value(self, name: str, value: object, *, digits: int = 6, chaotic: bool = False) -> None:
        """Keep a number, text, array, tensor or dataclass, or lists and dicts of them.

        A `chaotic` value may differ between processors, so only claims judge it.
        """
        self._reserve(name, digits, chaotic)
        self.recording.values[name] = _plain(value, digits, name)

    def run(self, name: str, *, digits: int = 4, chaotic: bool = False, **series: tuple[Any, Any]) -> None:
        """Keep a run's series, each given as (steps, values)."""
        self._reserve(name, digits, chaotic)
        self.recording.runs[name] = {label: Series.of(*points, digits) for label, points in series.items()}

    def claim(self, finding: str, holds: object) -> None:
        """State a finding that the lesson relies on. If it does not hold, recording fails."""
        (self.recording.claims if holds else self.false_claims).append(finding)

    def program(self, name: str, path: Path) -> dict[str, Any]:
        """Run a stand-alone program, keep what it prints as the value `name`, and return its variables."""
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            variables = runpy.run_path(str(path), run_name="__main__")
        self.value(name, printed.getvalue())
        return variables

    def _reserve(self, name: str, digits: int, chaotic: bool) -> None:
        if name in self.tolerances:
            raise CourseError(f"The experiment records '{name}' twice. Give each run and value its own name.")
        # Rounding alone can move the last digit kept.
        self.tolerances[name] = math.inf if chaotic else max(2e-3, 2 * 10.0 ** (1 - digits))


def _plain(value: Any, digits: int, name: str) -> Any:
    """`value` as JSON holds it."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        if not math.isfinite(value):
            raise CourseError(f"The value '{name}' holds {value}. Record None, or a run, which can diverge.")
        return rounded(value, digits)
    if value is None or isinstance(value, str | int):
        return value
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {str(key): _plain(item, digits, name) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item, digits, name) for item in value]
    raise CourseError(f"The value '{name}' holds a {type(value).__name__}, which JSON cannot.")
