"""CSV and TSV: finding the header and the separator, and splitting the rows into cells."""

import collections
import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from callthecurve.errors import CourseError
from callthecurve.logs.cells import Table
from callthecurve.logs.columns import counters
from callthecurve.logs.log import check_count
from callthecurve.logs.numbers import PADDING, looks_numeric

SEPARATORS = ",;\t|"
# The header is sought in this many lines and characters.
OPENING_LINES, OPENING_SIZE = 100, 130_000


class Header(NamedTuple):
    names: list[str]
    separator: str
    last_line: int

    def likelihood(self) -> tuple[bool, int]:
        """A title or a setting above the table names no counter, or fewer things than the header does."""
        words = [name for name in self.names if name and not looks_numeric(name)]
        return bool(counters(words)) and len(self.names) > 1, len(words)


def delimited_table(text: str, notes: list[str]) -> Table:
    header = max(_possible_headers(text), key=Header.likelihood, default=None)
    if header is None:
        raise CourseError(
            "It has no row of column names, such as 'step,loss', with rows of numbers below it. "
            "Columns are separated by commas, semicolons, tabs or bars."
        )
    check_count(len(header.names), "columns")
    *columns, overflow = _split(_without_cut_line(text, header, notes), header)
    lines = np.arange(len(overflow)) + header.last_line + 1
    if len(spilt := (overflow.str.strip_chars(PADDING) != "").arg_true()):
        raise CourseError(
            f"Line {lines[spilt[0]]:,} has more cells than the header on line {header.last_line} has names. "
            "Name every column, and if numbers have decimal commas, separate the columns with semicolons."
        )
    # Spreadsheets separate with semicolons where the comma is the decimal mark.
    table = Table(_named(columns, header), lines, usual_mark="," if header.separator == ";" else None)
    return _without_repeated_headers(table)


def _possible_headers(text: str) -> Iterator[Header]:
    """For each separator, each opening row that has names in it and numbers somewhere below."""
    lines = [f"{line}\n" for line in text[:OPENING_SIZE].split("\n")[:OPENING_LINES]]
    for separator in SEPARATORS:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        waiting: list[Header] = []
        for row in reader:
            cells = [cell.strip() for cell in row]
            has_numbers = any(looks_numeric(cell.strip(PADDING)) for cell in cells)
            if has_numbers:
                yield from waiting
                waiting = []
            if cells:
                # NumPy's savetxt writes its header as a comment.
                cells[0] = cells[0].removeprefix("# ")
            if any(cells) and (not has_numbers or counters(cells)):
                waiting.append(Header(cells, separator, reader.line_num))


def _without_cut_line(text: str, header: Header, notes: list[str]) -> str:
    """A run that is killed, or still going, can leave half a row with no line end."""
    end = text.rfind("\n") + 1
    last, before = text[end:], text[text.rfind("\n", 0, end - 1) + 1 : end - 1]
    if not last[:1].strip(PADDING + "#").isalnum() and not last.startswith(('"', header.separator)):
        return text
    is_short = last.count(header.separator) < min(before.count(header.separator), len(header.names) - 1)
    if is_short or last.count('"') % 2 or re.search(r"\d[eE][-+]?$", last):
        notes.append(f"Skipped the last line, {last[:60]!r}, which is cut short.")
        return text[:end]
    cell, cell_above = (line.rpartition(header.separator)[2] for line in (last, before))
    if len(cell) < len(cell_above) and looks_numeric(cell):
        notes.append(f"The file stops at {cell!r} with no line end. Check that this number is whole.")
    return text


def _split(text: str, header: Header) -> list[pl.Series]:
    """The cells under each name, and one more column for any that spill over."""
    if f'{header.separator} "' in text[:OPENING_SIZE]:
        text = text.replace(f'{header.separator} "', f'{header.separator}"')
    try:
        return pl.read_csv(
            text.encode(),
            has_header=False,
            separator=header.separator,
            skip_lines=header.last_line,
            schema={str(index): pl.String for index in range(len(header.names) + 1)},
            truncate_ragged_lines=True,
            missing_columns="insert",
            extra_columns="ignore",
            raise_if_empty=False,
        ).get_columns()
    except pl.exceptions.ComputeError:
        lines = enumerate(text.split("\n"), 1)
        where = next((f"Line {number:,}" for number, line in lines if line.count('"') % 2), "A cell")
        raise CourseError(f"{where} has a stray quotation mark. Remove it.") from None


def _named(columns: list[pl.Series], header: Header) -> dict[str, pl.Series]:
    pairs = enumerate(zip(header.names, columns, strict=True), 1)
    named = [(name or f"column {number}", cells) for number, (name, cells) in pairs if name or cells.count()]
    name, count = collections.Counter(name for name, _ in named).most_common(1)[0]
    if count > 1:
        raise CourseError(f"{count} columns on line {header.last_line} are named {name!r}. Give each its own name.")
    return dict(named)


def _without_repeated_headers(table: Table) -> Table:
    """Appending to a log, or joining two, repeats the header. That is harmless if the columns stay the same."""
    names = list(table.columns)
    counter = next(iter(counters(names)), None)
    if counter is None:
        return table
    found = [cells.str.ends_with(counter).fill_null(False) for cells in table.columns.values()]
    is_header = np.logical_or.reduce([each.to_numpy() for each in found])
    keep = np.ones(len(is_header), dtype=bool)
    for row in np.flatnonzero(is_header)[:OPENING_LINES].tolist():
        cells = [(column[row] or "").strip(PADDING + "\ufeff") for column in table.columns.values()]
        if counter not in cells or any(map(looks_numeric, cells)):
            continue
        if any(cell and cell != name for cell, name in zip(cells, names, strict=True)):
            raise CourseError(f"A second table with other columns starts on {table.where(row)}. Save it apart.")
        keep[row] = False
    return table if keep.all() else table.rows(keep)
