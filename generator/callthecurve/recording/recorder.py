"""Recording or checking many experiments side by side."""

import contextlib
import importlib.util
import time
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import joblib

from callthecurve.errors import CourseError, unknown
from callthecurve.recording.compare import differences
from callthecurve.recording.experiment import perform
from callthecurve.recording.format import Imported, Trained
from callthecurve.recording.shelf import Shelf

TORCH_MISSING = (
    "Recording needs PyTorch. Install its CPU build with:\n"
    "  python -m pip install torch --index-url https://download.pytorch.org/whl/cpu"
)


@dataclass(frozen=True)
class Outcome:
    name: str
    seconds: float
    fault: str = ""


def choose(shelf: Shelf, names: Sequence[str], *, only_stale: bool) -> list[str]:
    """The experiments to run: those named, or all of them."""
    known = shelf.experiment_names()
    if not known:
        raise CourseError(f"There are no experiments in {shelf.experiments}.")
    for name in names:
        if name not in known:
            raise unknown("experiment", name, known)
    return [name for name in dict.fromkeys(names or known) if not (only_stale and _is_fresh(shelf, name))]


def record_all(shelf: Shelf, names: Sequence[str], *, check: bool) -> Iterator[Outcome]:
    """Run each experiment in a one-thread process, so that the same machine always gives the same bytes."""
    if importlib.util.find_spec("torch") is None:
        raise CourseError(TORCH_MISSING)
    # The largest recordings tend to take longest, and starting them first keeps every core busy to the end.
    queue = sorted(names, key=lambda name: -shelf.path(name).stat().st_size if shelf.path(name).exists() else 0)
    # With one job, joblib would stay in this process, where it limits no threads.
    jobs = max(2, min(len(queue), joblib.cpu_count()))
    with joblib.parallel_config("loky", inner_max_num_threads=1):
        parallel = joblib.Parallel(jobs, return_as="generator_unordered", batch_size=1)
        yield from parallel(joblib.delayed(_attempt)(shelf, name, check) for name in queue)


def _attempt(shelf: Shelf, name: str, check: bool) -> Outcome:
    began, fault = time.perf_counter(), ""
    try:
        (_check if check else _record)(shelf, name)
    except CourseError as error:
        fault = str(error)
    except (Exception, SystemExit):
        fault = traceback.format_exc()
    return Outcome(name, time.perf_counter() - began, fault)


def _record(shelf: Shelf, name: str) -> None:
    if _origin(shelf, name) is Imported:
        raise CourseError(f"{shelf.path(name)} was imported from a log. Rename {name}.py, or delete that file first.")
    shelf.write(name, perform(shelf.experiments, name).recording)


def _check(shelf: Shelf, name: str) -> None:
    if moved := list(differences(shelf.read_fresh(name), perform(shelf.experiments, name))):
        listed = "".join(f"\n  - {line}" for line in moved[:10])
        raise CourseError(f"Training again changed {len(moved)} of its runs and values:{listed}")


def _origin(shelf: Shelf, name: str) -> type[Trained | Imported] | None:
    with contextlib.suppress(CourseError):
        return type(shelf.read(name).origin)
    return None


def _is_fresh(shelf: Shelf, name: str) -> bool:
    try:
        shelf.read_fresh(name)
    except CourseError:
        return False
    return True
