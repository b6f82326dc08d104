"""Which column of a table counts the steps, which tell runs apart, and which are measures."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from callthecurve.errors import CourseError, unknown
from callthecurve.logs.cells import Table
from callthecurve.logs.columns import counters, is_label, wandb_measures
from callthecurve.logs.log import Log, Measure, check_count, is_housekeeping

# What --step takes to mean the rows' own order.
ROW = "row"


@dataclass(frozen=True)
class Layout:
    """What the author said about the columns. Whatever is left out is worked out from the table."""

    step: str | None = None
    by: tuple[str, ...] = ()


def log_of(table: Table, layout: Layout, notes: list[str]) -> Log:
    for name in (*layout.by, *([layout.step] if layout.step not in (None, ROW) else [])):
        if name not in table.columns:
            raise unknown("column", name, table.columns)
    if {"Name", "State", "Runtime"} <= table.columns.keys():
        raise CourseError("It is W&B's table of runs, which has no curves. Export the CSV of a chart instead.")
    numeric = [name for name in table.columns if table.holds_numbers(name)]
    counter = layout.step or _counter(table, numeric, notes)
    unit = counters([counter]).get(counter, counter)
    others = [name for name in table.columns if name != counter and name not in layout.by]
    names = wandb_measures(others) or {name: name for name in others if not is_label(name)}
    names = {name: shown for name, shown in names.items() if not (is_housekeeping(name) or _is_index(name, table))}
    columns = {shown: table.numbers(name) for name, shown in names.items() if name in numeric}
    if not columns:
        raise CourseError(
            f"It has no measure, such as a loss, with a number in each row. Its columns are {_listed(table.columns)}."
        )
    steps = _steps(table, counter, list(columns.values()), notes)
    if unit != "epoch":
        steps = _through_epochs(steps, table, counter, notes)
    text = [name for name in names if name not in numeric]
    labels = list(layout.by) or _labels(table, others, text, steps, columns)
    if labels:
        notes.append(f"Made separate series for each {_listed(labels)}.")
    if unused := [name for name in text if name not in labels]:
        notes.append(f"Left out {_listed(unused)}, with nothing logged or mostly text.")
    return Log(unit, list(_measures(steps, columns, [table.columns[name] for name in labels])))


def _listed(names: dict[str, pl.Series] | list[str]) -> str:
    return ", ".join(repr(name[:60]) for name in list(names)[:12]) + (", …" if len(names) > 12 else "")


def _is_index(name: str, table: Table) -> bool:
    """pandas writes its row numbers in a first column with no name."""
    return name in ("column 1", "Unnamed: 0") and _counts_up(table, name)


def _counts_up(table: Table, name: str) -> bool:
    numbers = table.parsed(name)[0].drop_nulls().to_numpy()
    return len(numbers) > 1 and bool(np.all(np.diff(numbers) >= 0) and np.all(numbers == np.rint(numbers)))


def _counter(table: Table, numeric: list[str], notes: list[str]) -> str:
    first = next(iter(table.columns))
    if wandb_measures(table.columns):
        return first
    if known := counters(table.columns):
        if counter := next((name for name in known if name in numeric), None):
            return counter
        raise CourseError(
            f"The column {next(iter(known))!r} holds no step numbers. "
            "Put each step in a row of its own, or name another column with --step."
        )
    if len(numeric) > 1 and first in numeric and not (is_label(first) or _is_index(first, table)):
        steps = table.parsed(first)[0].drop_nulls().to_numpy()
        if np.all(steps == np.rint(steps)) and np.median(np.diff(steps, prepend=-1)) > 0:
            notes.append(f"Took {first!r} as the step. Name another column with --step.")
            return first
    notes.append("No column is named step or epoch, so rows are counted from 1. Name one with --step.")
    return ROW


def _steps(table: Table, counter: str, measures: list[pl.Series], notes: list[str]) -> np.ndarray:
    """Each row's step, or NaN for a row that is not a point: a blank, a remark or a closing average."""
    has_value = np.logical_or.reduce([values.is_not_null().to_numpy() for values in measures])
    if counter not in table.columns:
        return np.where(has_value, np.cumsum(has_value), np.nan)
    numbers, text = table.parsed(counter)
    steps = numbers.to_numpy()
    has_step = np.isfinite(steps)
    last = int(np.flatnonzero(has_step).max(initial=len(steps) if not has_step.any() else 0))
    for row in text:
        if has_value[row] and row < last:
            raise table.not_a_number(counter, row)
    if len(lost := np.flatnonzero(has_value & ~has_step)):
        more = f" and {len(lost) - 1:,} more" if len(lost) > 1 else ""
        notes.append(f"Skipped {table.where(lost[0])}{more}, with values but no number for {counter!r}.")
    return np.where(has_step, steps, np.nan)


def _through_epochs(steps: np.ndarray, table: Table, counter: str, notes: list[str]) -> np.ndarray:
    """Steps that start again at each epoch, numbered straight through."""
    rows = np.flatnonzero(~np.isnan(steps))
    column = next((name for name, unit in counters(table.columns).items() if unit == "epoch"), None)
    goes_back = np.diff(steps[rows]) < 0
    if column is None or not goes_back.any():
        return steps
    epochs = table.parsed(column)[0].to_numpy()[rows]
    turns = np.diff(epochs) > 0
    # A run that resumes goes back too, but not at every new epoch.
    if not turns.any() or not np.all(goes_back[turns]):
        return steps
    length = steps[rows].max() + (steps[rows].min() == 0)
    notes.append(f"{counter!r} starts again at each epoch, so it is counted straight through, {length:g} an epoch.")
    steps = steps.copy()
    steps[rows] += (epochs - np.nanmin(epochs)) * length
    return steps


def _labels(
    table: Table, names: list[str], text: list[str], steps: np.ndarray, columns: dict[str, pl.Series]
) -> list[str]:
    """The columns that tell runs apart: those named so, or else a column of text that explains repeated steps."""
    is_point = ~np.isnan(steps)

    def kinds(name: str) -> int:
        return table.columns[name].filter(is_point).drop_nulls().n_unique()

    if named := [name for name in names if is_label(name) and 1 < kinds(name) <= is_point.sum() / 2]:
        return named
    if not text:
        return []
    rows = is_point & max(columns.values(), key=pl.Series.count).is_not_null().to_numpy()
    points = pl.DataFrame({"step": steps[rows]})
    if points["step"].n_unique() == len(points):
        return []
    for name in text:
        label = table.columns[name].filter(rows)
        is_group = not label.has_nulls() and label.n_unique() <= len(points) / 2
        if is_group and points.with_columns(label=label).n_unique() == len(points):
            return [name]
    return []


def _measures(steps: np.ndarray, columns: dict[str, pl.Series], labels: list[pl.Series]) -> Iterator[Measure]:
    groups = _groups(labels, np.flatnonzero(~np.isnan(steps)))
    for name, column in columns.items():
        values, is_logged = column.to_numpy(), column.is_not_null().to_numpy()
        parts = {label: logged for label, rows in groups.items() if len(logged := rows[is_logged[rows]])}
        for label, rows in parts.items():
            if label and name.lower() == "value":
                yield Measure(label, steps[rows], values[rows])
            else:
                yield Measure(f"{label}/{name}" if label and len(parts) > 1 else name, steps[rows], values[rows])


def _groups(labels: list[pl.Series], rows: np.ndarray) -> dict[str, np.ndarray]:
    """The rows under each combination of labels."""
    if not labels:
        return {"": rows}
    # JSON's whole numbers arrive as floats.
    words = [cells.gather(rows).cast(pl.String).str.strip_chars().str.replace(r"^(\d+)\.0$", "$1") for cells in labels]
    frame = pl.DataFrame({str(index): each for index, each in enumerate(words)})
    frame = frame.select(label=pl.concat_str(pl.all(), separator="/", ignore_nulls=True), row=pl.Series(rows))
    groups = frame.group_by("label", maintain_order=True).agg("row")
    check_count(len(groups), "runs")
    return {label: members.to_numpy() for label, members in zip(groups["label"], groups["row"], strict=True)}
