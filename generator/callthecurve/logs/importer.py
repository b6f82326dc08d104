"""Putting a log on a course's shelf."""

import re
from dataclasses import dataclass
from pathlib import Path

from callthecurve.errors import CourseError
from callthecurve.logs.curves import curves_of, plain_name
from callthecurve.logs.reading import read
from callthecurve.logs.table import Layout
from callthecurve.recording.format import Imported, Recording, Series
from callthecurve.recording.shelf import Shelf

RUN = "log"

_SAFE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.I)


@dataclass(frozen=True)
class Reading:
    """A log's curves, what their steps count, and each choice that was made in reading them."""

    curves: dict[str, Series]
    unit: str
    notes: list[str]


def read_log(path: Path, layout: Layout) -> Reading:
    notes: list[str] = []
    try:
        log = read(path, layout, notes)
        curves = curves_of(log, notes)
        if not curves:
            raise CourseError("\n  ".join(["It holds no curve.", *notes]))
    except CourseError as error:
        raise CourseError(f"{path} cannot be imported. {error}") from None
    except OSError as error:
        raise CourseError(f"{error.filename} cannot be read: {error.strerror}.") from None
    return Reading(curves, plain_name(log.unit), notes)


def import_log(path: Path, shelf: Shelf, name: str, layout: Layout, *, replace: bool) -> Reading:
    _check_name(name, shelf, replace)
    reading = read_log(path, layout)
    # Recordings are published, and the folders above a log are nobody else's business.
    origin = Imported(plain_name(path.resolve().name), reading.unit)
    try:
        shelf.write(name, Recording(origin=origin, runs={RUN: reading.curves}))
    except OSError as error:
        raise CourseError(f"{shelf.path(name)} cannot be written: {error.strerror}.") from None
    return reading


def _check_name(name: str, shelf: Shelf, replace: bool) -> None:
    if not _SAFE_NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise CourseError(
            f"{name!r} cannot name a file on every system. Use up to 64 letters, digits, '_' and '-', such as my_run."
        )
    # Windows and macOS take names that differ only in case for the same file.
    if name.lower() in map(str.lower, shelf.experiment_names()):
        raise CourseError(f"An experiment is named '{name}', and records under that name. Choose another --name.")
    for taken in (path.stem for path in shelf.recordings.glob("*.json") if path.stem.lower() == name.lower()):
        if taken != name or not replace:
            raise CourseError(
                f"There is already a recording named '{taken}'. "
                f"Choose another --name, or overwrite it with: --name {taken} --replace"
            )
