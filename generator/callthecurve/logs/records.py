"""JSON Lines, Hugging Face's trainer_state.json, and a saved list of rows or Keras history.

The standard library parses them because Python writes a diverged loss as NaN, which stricter parsers refuse.
"""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import polars as pl

from callthecurve.errors import CourseError
from callthecurve.logs.cells import Table
from callthecurve.logs.log import check_count

# Rows become columns this many at a time, since Python's objects are ten times the size of their text.
BATCH = 20_000
MAX_CELLS = 200_000_000

Rows = list[dict[str, Any]]


def json_table(text: str, notes: list[str]) -> Table:
    try:
        if re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):
            lines = text.split("\n")
            places = np.flatnonzero([bool(line.strip()) for line in lines]) + 1
            columns = _columns(_line_batches(lines, places, notes))
            return Table(columns, places[: len(next(iter(columns.values())))])
        rows = _rows_of(json.loads(text))
        columns = _columns(rows[start : start + BATCH] for start in range(0, len(rows), BATCH))
        return Table(columns, np.arange(len(rows)) + 1, place="entry")
    except json.JSONDecodeError as error:
        raise _not_json(error.lineno, error) from None
    except RecursionError:
        raise CourseError("Its JSON is nested too deeply to be a log.") from None


def _not_json(line: int, error: json.JSONDecodeError) -> CourseError:
    return CourseError(f"Line {line:,} is not valid JSON ({error.msg}, column {error.colno}). Mend or remove it.")


def _rows_of(document: Any) -> Rows:
    if isinstance(document, dict) and isinstance(document.get("log_history"), list):
        document = document["log_history"]
    elif isinstance(document, dict):
        lists = {name: values for name, values in document.items() if isinstance(values, list)}
        if len({len(values) for values in lists.values()}) > 1:
            raise CourseError("Its lists differ in length, so their steps are unknown. Save one object a step.")
        document = [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    if not (isinstance(document, list) and document and all(isinstance(row, dict) for row in document)):
        raise CourseError('It holds no rows such as {"step": 10, "loss": 1.2}, in a list or one a line.')
    return list(_until_summary(document))


def _until_summary(rows: Rows) -> Iterator[dict[str, Any]]:
    """Blanks the Trainer's closing averages, and what it then measures at that step on the best checkpoint."""
    closed_at = []
    for row in rows:
        if "train_runtime" in row:
            closed_at = [row.get("step")]
        yield {} if row.get("step") in closed_at else row


def _line_batches(lines: list[str], places: np.ndarray, notes: list[str]) -> Iterator[Rows]:
    for start in range(0, len(places), BATCH):
        numbers = places[start : start + BATCH].tolist()
        try:
            rows = json.loads(f"[{','.join([lines[number - 1] for number in numbers])}]")
        except json.JSONDecodeError:
            rows = []
        if len(rows) != len(numbers) or set(map(type, rows)) != {dict}:
            rows = [_row(lines[number - 1], number, number == places[-1], notes) for number in numbers]
        yield rows


def _row(line: str, number: int, is_last: bool, notes: list[str]) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except json.JSONDecodeError as error:
        if not is_last or line.rstrip().endswith("}"):
            raise _not_json(number, error) from None
        notes.append(f"Skipped the last line, {line[:60]!r}, which is cut short.")
        return {}
    if not isinstance(row, dict):
        raise CourseError(f'Line {number:,} is not an object such as {{"step": 10, "loss": 1.2}}.')
    return row


def _columns(batches: Iterable[Rows]) -> dict[str, pl.Series]:
    pieces: dict[str, list[pl.Series]] = {}
    length = 0
    for rows in batches:
        found = dict(_fields(rows, ""))
        for name in found:
            pieces.setdefault(name, [_blank(length)])
        check_count(len(pieces), "keys")
        length += len(rows)
        if length * len(pieces) > MAX_CELLS:
            raise CourseError(f"Its rows times its keys pass the limit of {MAX_CELLS:,}. Export fewer of either.")
        for name, column in pieces.items():
            column.append(found[name] if name in found else _blank(len(rows)))
    if not pieces:
        raise CourseError("Its rows are empty.")
    return {name: _joined(column) for name, column in pieces.items()}


def _fields(rows: Rows, prefix: str) -> Iterator[tuple[str, pl.Series]]:
    """Each key's values, with {"train": {"loss": …}} as "train/loss"."""
    keys = dict.fromkeys(itertools.chain.from_iterable(rows))
    check_count(len(keys), "keys")
    for key in keys:
        values = [row.get(key) for row in rows]
        kinds = set(map(type, values)) - {type(None)}
        if dict in kinds:
            yield from _fields([value if isinstance(value, dict) else {} for value in values], f"{prefix}{key}/")
            values = [None if isinstance(value, dict) else value for value in values]
        if kinds <= {int, float}:
            yield prefix + key, pl.Series(values, dtype=pl.Float64)
        elif kinds != {dict}:
            text = values if kinds == {str} else [None if value is None else str(value) for value in values]
            yield prefix + key, pl.Series(text, dtype=pl.String)


def _blank(length: int) -> pl.Series:
    return pl.Series(dtype=pl.Float64).clear(length)


def _joined(pieces: list[pl.Series]) -> pl.Series:
    kind = pl.String if any(piece.dtype == pl.String for piece in pieces) else pl.Float64
    return pl.concat([piece.cast(kind) for piece in pieces], rechunk=True)
