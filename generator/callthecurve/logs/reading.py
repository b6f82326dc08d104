"""Choosing the reader for a log."""

from pathlib import Path

import charset_normalizer

from callthecurve.errors import CourseError
from callthecurve.logs.delimited import delimited_table
from callthecurve.logs.log import Log, check_size
from callthecurve.logs.records import json_table
from callthecurve.logs.table import Layout, log_of

FORMATS = "CSV, TSV, JSON Lines, trainer_state.json or TensorBoard's event files"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read(path: Path, layout: Layout, notes: list[str]) -> Log:
    """The log at `path`. Each choice made in reading it is added to `notes`."""
    if not path.is_dir() and "tfevents" not in path.name:
        text = _text(path)
        is_json = path.suffix.lower() in {".json", ".jsonl", ".ndjson"} or text[:100].lstrip().startswith("{")
        return log_of((json_table if is_json else delimited_table)(text, notes), layout, notes)
    if layout != Layout():
        raise CourseError("Event files name their own steps and runs. Leave out --step and --by.")
    # Only this format pays for loading TensorBoard.
    from callthecurve.logs.events import events_log

    return events_log(_event_files(path), path, notes)


def _text(path: Path) -> str:
    if not path.is_file():
        raise CourseError("There is no such file or folder.")
    check_size(path.stat().st_size)
    text = str(charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=100).best() or "\0")
    if "\0" in text:
        raise CourseError(f"It is not plain text. Unpack an archive, or save a workbook as CSV. A log is {FORMATS}.")
    if not text or text.isspace():
        raise CourseError("It is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _event_files(path: Path) -> list[Path]:
    files = sorted(file for file in path.rglob("[!.]*tfevents*") if file.is_file()) if path.is_dir() else [path]
    if not files:
        others = (file for name in ("trainer_state.json", "*.csv", "*.jsonl") for file in path.rglob(name))
        example = next(others, None)
        advice = f"Name the log itself, such as {example}" if example else f"A log is {FORMATS}."
        raise CourseError(f"The folder has no TensorBoard event files. {advice}")
    check_size(sum(file.stat().st_size for file in files))
    return files
