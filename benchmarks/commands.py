"""The commands that a maintainer waits for: recording everything, building the site, and asking for help."""

import gzip
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.row import Row
from benchmarks.sites import LESSONS, build, multiplied


def seconds(*command: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def heaviest_kilobytes(site: Path) -> float:
    return max(len(gzip.compress((site / lesson / "index.html").read_bytes(), 6)) for lesson in LESSONS) / 1000


def measure() -> Iterator[Row]:
    command = Path(sys.executable).with_name("callthecurve")
    ours, torch = seconds(command, "--help"), seconds(sys.executable, "-c", "import torch")
    yield Row("callthecurve --help, against importing torch", ours, torch, "s", "no torch", ours < torch)

    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        course, larger = multiplied(folder / "course", 1), multiplied(folder / "larger", 10)
        recording = seconds(command, "record", "-f", course)
        yield Row("Recording everything", recording, 180, "s", "≤ 180", recording <= 180)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        yield Row("Its largest process", peak, 2000, "MB", "≤ 2,000", peak <= 2000)

        once = min(build(course, folder / "site") for _ in range(2))
        yield Row("Building the site", once, 10, "s", "≤ 10", once <= 10)
        tenfold = build(larger, folder / "larger-site")
        yield Row("Building ten times the lessons", tenfold, once, "s", "≤ 12 ×", tenfold <= 12 * once)
        heavy, light = heaviest_kilobytes(folder / "larger-site"), heaviest_kilobytes(folder / "site")
        yield Row("Its heaviest lesson's HTML", heavy, light, "KB", "no heavier", round(heavy) <= round(light))
