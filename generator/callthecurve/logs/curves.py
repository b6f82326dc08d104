"""From what was logged to what happened: restarts, resumes, gaps and divergence."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from callthecurve.logs.log import Log, Measure, check_count
from callthecurve.logs.thinning import POINTS, thinned
from callthecurve.recording.format import Series

DIGITS = 6
MAX_RESTARTS = 20

# Control characters, halves of surrogate pairs, and the characters that the site uses as markers.
_UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef]")


class _NotACurve(Exception):
    """Says why a measure is left out."""


def plain_name(name: str) -> str:
    return _UNWANTED.sub("", " ".join(name.split())).strip() or "unnamed"


def curves_of(log: Log, notes: list[str]) -> dict[str, Series]:
    check_count(len(log.measures), "series")
    curves: dict[str, Series] = {}
    # Most remarks hold for many series at once, and are made once.
    remarked: dict[str, list[str]] = defaultdict(list)
    for measure in log.measures:
        remarks: list[str] = []
        for run in _runs(_without_placeholders(measure, remarks), remarks):
            try:
                curves[_unused(plain_name(run.name), curves)] = _series(_in_order(run, remarks), remarks)
            except _NotACurve as reason:
                remarked[f"left out, as {reason}"].append(plain_name(run.name))
        for remark in dict.fromkeys(remarks):
            remarked[remark].append(plain_name(measure.name))
    notes.extend(f"{', '.join(map(repr, names))}: {remark}." for remark, names in remarked.items())
    return curves


def _unused(name: str, taken: dict[str, Series]) -> str:
    return _unused(f"{name} (again)", taken) if name in taken else name


def _part(measure: Measure, rows: np.ndarray | slice) -> Measure:
    return Measure(measure.name, measure.steps[rows], measure.values[rows])


def _without_placeholders(measure: Measure, remarks: list[str]) -> Measure:
    """Some tools write NaN for "not measured at this step". Then NaN comes between most values, not just after."""
    is_nan = np.isnan(measure.values)
    if not is_nan.any():
        return measure
    logged = np.flatnonzero(~is_nan)
    gaps = np.diff(logged) - 1
    if not len(gaps) or np.mean(gaps > 0) <= 0.5:
        return measure
    remarks.append("NaN between values is read as not logged")
    # A value that is overdue at the end really was NaN.
    is_overdue = np.arange(len(is_nan)) > logged[-1] + max(gaps.max(), logged[0])
    return _part(measure, ~is_nan | is_overdue)


def _runs(measure: Measure, remarks: list[str]) -> Iterator[Measure]:
    """A log that goes back to its very first step holds another run, not the rest of this one."""
    steps = measure.steps
    if steps[0] > steps[-1] and np.all(np.diff(steps) <= 0):
        yield _part(measure, slice(None, None, -1))
        return
    starts = np.flatnonzero((steps[1:] == steps[0]) & (steps[:-1] > steps[0])) + 1
    if not 0 < len(starts) <= MAX_RESTARTS or steps[0] > steps.min():
        yield measure
        return
    remarks.append(f"the steps start again from {steps[0]:g}, so this is read as {len(starts) + 1} runs")
    for number, run in enumerate(zip(np.split(steps, starts), np.split(measure.values, starts), strict=True), 1):
        yield Measure(f"{measure.name} (run {number})", *run)


def _in_order(run: Measure, remarks: list[str]) -> Measure:
    """One value a step. A run that resumed from a checkpoint replaces all that it had logged since."""
    if np.all(np.diff(run.steps) > 0):
        return run
    is_nan = np.isnan(run.values)
    is_echo = (np.diff(run.steps) == 0) & ((run.values[1:] == run.values[:-1]) | (is_nan[1:] & is_nan[:-1]))
    run = _part(run, np.append(True, ~is_echo))
    steps = run.steps
    if len(np.unique(steps)) == len(steps):
        if np.any(np.diff(steps) < 0):
            remarks.append("the rows were not in order of step, and are now")
        return _part(run, np.argsort(steps))
    earliest_to_come = np.minimum.accumulate(steps[::-1])[::-1]
    stands = np.append(steps[:-1] < earliest_to_come[1:], True)
    replaced = steps[~stands]
    setbacks = np.count_nonzero(np.diff(steps) <= 0)
    if setbacks > 1 and len(replaced) >= len(steps) / 3:
        raise _NotACurve(
            "it has several values for the same step. Name the column that tells runs apart with --by, "
            "or a finer counter with --step (--step row counts the rows)"
        )
    first, last = replaced.min(), replaced.max()
    span = f"at {first:.10g}" if first == last else f"from {first:.10g} to {last:.10g}"
    remarks.append(f"steps repeat, as when a run resumes, so later rows replace the earlier ones {span}")
    return _part(run, stands)


def _series(run: Measure, remarks: list[str]) -> Series:
    """A run diverged if it never had a finite value again."""
    finite = np.flatnonzero(np.isfinite(run.values))
    if not len(finite):
        raise _NotACurve("it has no finite value")
    if len(run.values) == 1:
        raise _NotACurve("one value is not a curve")
    end = int(finite[-1]) + 1
    if len(finite) < end:
        first = run.steps[np.argmin(np.isfinite(run.values))]
        remarks.append(f"skipped values that are not finite, first at {first:.10g}, since finite ones follow")
    if len(finite) > POINTS:
        remarks.append(f"thinned to at most {POINTS} points, keeping the highest and lowest of each stretch")
    kept = _part(run, np.append(finite[thinned(run.values[finite])], np.arange(end, len(run.values))[:1]))
    is_whole = np.all(kept.steps == np.rint(kept.steps)) and np.abs(kept.steps).max() < 2**53
    return Series.of(kept.steps.astype(np.int64) if is_whole else kept.steps, kept.values, DIGITS)
