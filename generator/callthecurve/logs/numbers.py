"""Cells of text as numbers, however a tool or a spreadsheet spelt them."""

import re
from collections.abc import Iterable

import polars as pl

PADDING = " \t\"'\u00a0"
NOT_LOGGED = ["", "-", "–", "—", "na", "n/a", "#n/a", "<na>", "null", "none"]
SAMPLE = 1000

_OTHER_MARK = {".": ",", ",": "."}
# "1,204" may be a little over one, or a little over a thousand.
_EITHER_WAY = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}%?$"
_WRAPPED = r"^(?:tensor\(|tf\.Tensor\(|np\.float\d+\(|\[)([^,)\]]+)(?:, \w+=.*)?[)\]]$"
_LOOKS_NUMERIC = re.compile(r"[-+−]?[\d.,\s'’]*\d\.?(e[-+]?\d+)?\s?%?|[-+]?(nan|inf)|tensor\(.*", re.I)


def looks_numeric(cell: str) -> bool:
    return bool(_LOOKS_NUMERIC.fullmatch(cell))


def sample_of(cells: pl.Series) -> pl.Series:
    filled = cells.drop_nulls()
    return filled.gather_every(len(filled) // SAMPLE + 1).cast(pl.String).str.strip_chars(PADDING)


def decimal_mark(samples: Iterable[pl.Series]) -> str | None:
    """The mark that most cells must be using, or None if no cell settles it."""
    cells = pl.concat([sample.rename("") for sample in samples])
    cells = cells.filter(~cells.str.contains(_EITHER_WAY))
    points = cells.str.contains(r"^[-+−]?[\d, '’]*\.\d+(?:[eE][-+]?\d+)? ?%?$").sum()
    commas = cells.str.contains(r"^[-+−]?[\d. '’]*,\d+(?:[eE][-+]?\d+)? ?%?$").sum()
    return "," if commas > points else "." if points else None


def is_ambiguous(cell: str) -> bool:
    return bool(re.match(_EITHER_WAY, cell))


def parse(cells: pl.Series, mark: str | None) -> tuple[pl.Series, pl.Series]:
    """The numbers, null where a cell holds none, and the positions of the cells that hold other text."""
    if cells.dtype != pl.String:
        return cells, pl.Series(dtype=pl.UInt32)
    numbers = _plain(cells, mark)
    rest = (numbers.is_null() & cells.is_not_null()).arg_true()
    # Each way of reading is slower than the last, and sees only the cells that are still unread.
    for read in (_plain, _formatted):
        if rest.is_empty():
            break
        text = cells.gather(rest).str.strip_chars(PADDING)
        found = read(text, mark)
        numbers = numbers.scatter(rest, found)
        rest = rest.filter(found.is_null())
        rest = rest.filter(~text.filter(found.is_null()).str.to_lowercase().is_in(NOT_LOGGED))
    return numbers, rest


def _plain(cells: pl.Series, mark: str | None) -> pl.Series:
    if mark == ",":
        cells = cells.str.replace_many([",", "."], [".", ","])
    return cells.cast(pl.Float64, strict=False)


def _formatted(cells: pl.Series, mark: str | None) -> pl.Series:
    """Numbers with thousands separators, per cent signs or typeset minus signs, and printed tensors."""
    separator = rf"[\s'’{_OTHER_MARK[mark] if mark else ''}]"
    bare = pl.first().str.replace(_WRAPPED, "$1").str.replace_all("−", "-").str.replace(r"\s?%$", "")
    is_grouped = bare.str.contains(rf"^[-+]?[1-9]\d{{0,2}}(?:{separator}\d{{3}})+(?:[{mark or '.'}]\d+)?$")
    digits = pl.when(is_grouped).then(bare.str.replace_all(separator, "")).otherwise(bare)
    numbers = _plain(cells.to_frame().select(digits).to_series(), mark)
    return (numbers / 100).zip_with(cells.str.ends_with("%"), numbers)
