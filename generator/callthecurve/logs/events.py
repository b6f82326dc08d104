"""TensorBoard's event files."""

import struct
from array import array
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import google_crc32c
import numpy as np
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.util.tensor_util import make_ndarray

from callthecurve.errors import CourseError
from callthecurve.logs.log import Log, Measure, check_count, is_housekeeping

_LENGTH, _CHECKSUM = struct.Struct("<QI"), struct.Struct("<I")


def events_log(files: list[Path], root: Path, notes: list[str]) -> Log:
    """Each folder is a run, as in TensorBoard. The files' names put them in the order written."""
    points: dict[tuple[Path, str], array[float]] = defaultdict(lambda: array("d"))
    # Hugging Face's Trainer closes with averages, and may then measure an earlier checkpoint at the same step.
    closed_at: dict[Path, int] = {}
    for file in files:
        folder = file.parent
        for tag, step, value in _scalars(file, notes):
            if tag == "train/train_runtime":
                closed_at[folder] = step
            if not closed_at or closed_at.get(folder) != step:
                points[folder, tag].extend((step, value))
        check_count(len(points), "series")
    if not points:
        raise CourseError("Its event files hold no scalars, such as a loss.")
    is_one_run = len({folder for folder, _ in points}) == 1
    measures = []
    for (folder, tag), pairs in points.items():
        if not is_housekeeping(tag):
            name = tag if is_one_run or folder == root else f"{folder.relative_to(root).as_posix()}/{tag}"
            measures.append(Measure(name, *np.array(pairs).reshape(-1, 2).T))
    return Log("step", measures)


def _scalars(file: Path, notes: list[str]) -> Iterator[tuple[str, int, float]]:
    """PyTorch writes a scalar as a simple value. TensorFlow writes a tensor, and may name its kind only once."""
    scalar_tags = set()
    for record in _records(file, notes):
        event = Event.FromString(record)
        for value in event.summary.value:
            if value.HasField("simple_value"):
                yield value.tag, event.step, value.simple_value
            elif value.tag in scalar_tags or value.metadata.plugin_data.plugin_name == "scalars":
                scalar_tags.add(value.tag)
                yield value.tag, event.step, make_ndarray(value.tensor).item()


def _records(file: Path, notes: list[str]) -> Iterator[bytes]:
    """The file's records. TensorBoard's own loader is far slower, and stops at damage without a word."""
    data, start = file.read_bytes(), 0
    while (body := start + _LENGTH.size) <= len(data):
        length, checksum = _LENGTH.unpack_from(data, start)
        _verify(data[start : start + 8], checksum, file)
        if (end := body + length) + _CHECKSUM.size > len(data):
            break
        record = data[body:end]
        _verify(record, _CHECKSUM.unpack_from(data, end)[0], file)
        yield record
        start = end + _CHECKSUM.size
    if start < len(data):
        notes.append(f"Skipped the last event of {file.name}, which is cut short.")


def _verify(data: bytes, checksum: int, file: Path) -> None:
    crc = google_crc32c.value(data)
    # The format stores each checksum rotated and offset.
    if ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF != checksum:
        raise CourseError(f"{file.name} is damaged, or is not an event file. Copy it again, or move it away.")
