"""The whole `import` command on a million rows, against pandas reading the same file."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.row import Row
from callthecurve.logs.log import MAX_BYTES

ROWS, ROUNDS = 1_000_000, 3
CONFIG = "site_name: Benchmark\nplugins: [macros, callthecurve]\n"
# A child inherits its parent's peak memory, so a small process starts the command and reports on it.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-c", "from callthecurve.cli import app; app()", *sys.argv[1:]], capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def training_log(rows: int) -> pd.DataFrame:
    steps = np.arange(rows)
    loss = 2 / (1 + steps / 1e4) + np.random.default_rng(0).exponential(0.05, rows)
    validation = np.where(steps % 100 == 0, loss + 0.1, np.nan)
    return pd.DataFrame({"epoch": steps // 10_000, "step": steps, "loss": loss, "val_loss": validation})


def command(log: Path, *, succeeds: bool = True) -> Cost:
    recording = log.parent / "recordings" / "run.json"
    recording.unlink(missing_ok=True)
    arguments = ["import", str(log), "--name", "run", "-f", str(log.parent / "mkdocs.yml")]
    printed = subprocess.check_output([sys.executable, "-c", LAUNCHER, *arguments])
    if recording.exists() != succeeds:
        raise RuntimeError(f"Importing {log.name} {'failed' if succeeds else 'was not refused'}.")
    return Cost(*map(float, printed.split()))


def timed(what: str, log: Path, read: Callable[[Path], object]) -> Row:
    """The sides take turns, and each keeps its best round."""
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(command(log).seconds)
        began = time.process_time()
        read(log)
        theirs.append(time.process_time() - began)
    best, baseline = min(ours), min(theirs)
    return Row(f"Import: a million rows of {what}", best, baseline, "s", "≤ 2 × pandas + 1", best <= 2 * baseline + 1)


def measure() -> Iterator[Row]:
    table = training_log(ROWS)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "docs").mkdir()
        (folder / "mkdocs.yml").write_text(CONFIG, encoding="utf-8")
        log, lines = folder / "log.csv", folder / "log.jsonl"

        table.to_csv(log, index=False, sep=";", decimal=",")
        yield timed("CSV with decimal commas", log, partial(pd.read_csv, sep=";", decimal=","))
        table.to_json(lines, orient="records", lines=True)
        yield timed("JSON Lines", lines, partial(pd.read_json, lines=True))
        table.to_csv(log, index=False)
        yield timed("CSV", log, pd.read_csv)

        one = command(log)
        training_log(4 * ROWS).to_csv(log, index=False)
        four = command(log).megabytes
        is_linear = four <= 4 * one.megabytes
        yield Row("Import: memory for four million rows, against one", four, one.megabytes, "MB", "≤ 4 ×", is_linear)

        os.truncate(log, MAX_BYTES + 1)
        refusal = command(log, succeeds=False).seconds
        yield Row("Import: refusing a file past the limit", refusal, one.seconds, "s", "≤ 1", refusal <= 1)
