"""A log's rows and columns, before anything is known about what they mean."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from callthecurve.errors import CourseError
from callthecurve.logs.numbers import decimal_mark, is_ambiguous, parse, sample_of


@dataclass(frozen=True)
class Table:
    """Columns of numbers or text. Their names stay out of Polars, which would take some for patterns."""

    columns: dict[str, pl.Series]
    # Where each row is in the file, for messages.
    places: np.ndarray
    place: str = "line"
    usual_mark: str | None = None

    def where(self, row: int) -> str:
        return f"{self.place} {self.places[row]:,}"

    def rows(self, keep: np.ndarray) -> "Table":
        columns = {name: cells.filter(keep) for name, cells in self.columns.items()}
        return replace(self, columns=columns, places=self.places[keep])

    def holds_numbers(self, name: str) -> bool:
        """Whether the column has numbers, and no more text than numbers."""
        sample = self._samples[name]
        numbers, text = parse(sample, self._mark(name) or ".")
        return numbers.count() >= max(len(text), 1)

    def parsed(self, name: str) -> tuple[pl.Series, pl.Series]:
        return parse(self.columns[name], self._mark(name))

    def numbers(self, name: str) -> pl.Series:
        """The column, null where nothing was logged. Other text in it is an error."""
        numbers, text = self.parsed(name)
        if len(text):
            raise self.not_a_number(name, text[0])
        return numbers

    def not_a_number(self, name: str, row: int) -> CourseError:
        cell = self.columns[name][row].strip()
        if is_ambiguous(cell):
            fault = "whose comma could mark decimals or thousands. Write numbers as 1234.5"
        else:
            fault = "which is not a number like the rest of that column. Mend or empty the cell"
        return CourseError(f"On {self.where(row)}, {name!r} is {cell[:60]!r}, {fault}.")

    def _mark(self, name: str) -> str | None:
        return decimal_mark([self._samples[name]]) or self._commonest_mark

    @cached_property
    def _commonest_mark(self) -> str | None:
        return decimal_mark(self._samples.values()) or self.usual_mark

    @cached_property
    def _samples(self) -> dict[str, pl.Series]:
        return {name: sample_of(cells) for name, cells in self.columns.items()}
