"""Runs a learner's program, and places its curve on the page's chart.

This file is shipped beside Pyodide and runs in the browser, so it imports nothing from the kit.
"""

import contextlib
import io
import json
import linecache
import traceback
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

FILE = "program.py"
MAX_OUTPUT, MAX_MESSAGE = 10_000, 500
MAX_POINTS = 2000
# Recordings keep four significant digits, so rounding alone can open half of this gap.
TOLERANCE = 1e-3

Json = dict[str, Any]


class CappedOutput(io.TextIOBase):
    def __init__(self, emit: Callable[[str], object]) -> None:
        self._emit, self._room = emit, MAX_OUTPUT

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            is_cut = len(text) > self._room
            self._emit(text[: self._room] + f"\n… Output is cut at {MAX_OUTPUT:,} characters.\n" * is_cut)
            self._room -= len(text)
        return len(text)


def run(source: str, chart: str, emit: Callable[[str], object]) -> str:
    """Pass what `source` prints to `emit`. Returns JSON: a `summary`, with a `traceback` and `line`, or a `path`."""
    variables: Json = {"__name__": "__main__"}
    # Tracebacks and warnings quote their lines from here.
    linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
    output: Any = CappedOutput(emit)
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output), np.errstate():
            exec(compile(source, FILE, "exec"), variables)
    except SystemExit as ending:
        if ending.code:
            return json.dumps(_failure(ending))
    except BaseException as error:
        return json.dumps(_failure(error))
    return json.dumps(_drawing(variables, json.loads(chart)))


def _failure(error: BaseException) -> Json:
    """The way to the error through the learner's own lines, without the carets that a phone would wrap."""
    calls = [(call.lineno, call.name) for call in traceback.extract_tb(error.__traceback__) if call.filename == FILE]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == FILE:
        calls, message = [(error.lineno, "<module>")], error.msg
    elif isinstance(error, ModuleNotFoundError):
        message += ". The lab has NumPy and Python's standard library."
    quoted = [
        f"Line {line}{'' if name == '<module>' else f', in {name}'}:\n  {linecache.getline(FILE, line or 0).strip()}"
        for line, name in dict.fromkeys(calls)
    ]
    return {
        "summary": f"{type(error).__name__}: {message}".removesuffix(": ")[:MAX_MESSAGE],
        "traceback": "\n".join(quoted)[-MAX_OUTPUT:],
        "line": calls[-1][0] if calls else None,
    }


def _drawing(variables: Json, chart: Json) -> Json:
    name = chart["draws"]
    try:
        steps, values = _points(variables[name])
    except (KeyError, TypeError, ValueError, OverflowError):
        advice = "a list of numbers, or a dictionary from step to number"
        return {"summary": f"Finished, with nothing to draw. Make “{name}” {advice}."}
    end = int(np.append(np.isfinite(values), False).argmin())
    if end < len(values):
        ending = f"diverged at step {steps[end]:,g}"
    else:
        ending = f"ends at {values[-1]:.4g}, at step {steps[-1]:,g}"
    steps, values = steps[:end], values[:end]
    across, up = _percent(steps, chart["x"]), _percent(values, chart["y"])
    remarks = [f"It matches the recording “{label}”." for label in _matches(steps, values, chart["curves"])]
    if not (is_inside := np.maximum(abs(across - 50), abs(up - 50)) < 50.5).all():
        remarks.append(f"{'Part' if is_inside.any() else 'All'} of it is outside the chart.")
    shown = np.linspace(0, end - 1, min(end, MAX_POINTS), dtype=int)
    points = " ".join(f"{x:.2f},{100 - y:.2f}" for x, y in zip(across[shown], up[shown], strict=True))
    return {"summary": " ".join([f"Your curve {ending}.", *remarks]), "path": points and f"M{points}h.01"}


def _points(curve: Any) -> tuple[np.ndarray, np.ndarray]:
    pairs = sorted(curve.items()) if isinstance(curve, Mapping) else list(enumerate(curve))
    steps, values = np.array([(float(step), float(np.asarray(value).item())) for step, value in pairs]).T
    return steps, values


def _percent(values: np.ndarray, axis: Json) -> np.ndarray:
    """How far along the axis each value lies. Those far outside are brought nearer, where a browser can draw them."""
    spots = np.append(values, [axis["low"], axis["high"]]).clip(-1e300, 1e300)
    spots = np.log(spots.clip(1e-300)) if axis["log"] else spots
    return np.asarray(100 * (spots[:-2] - spots[-2]) / (spots[-1] - spots[-2])).clip(-2000, 2000)


def _matches(steps: np.ndarray, values: np.ndarray, curves: Json) -> Iterator[str]:
    """The recorded curves that this one passes through at every recorded step."""
    at = dict(zip(steps.tolist(), values.tolist(), strict=True))
    for label, (xs, ys) in curves.items():
        if np.allclose([at.get(x, np.nan) for x in xs], ys, rtol=TOLERANCE, atol=0):
            yield label
