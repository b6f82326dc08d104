import json
import math
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from callthecurve.cli import app
from callthecurve.errors import CourseError
from callthecurve.recording.experiment import perform
from callthecurve.recording.format import Imported, Recording, Series, decode, encode

EXPERIMENT = """
from experiments._shared import SCALE

def record(book):
    book.settings(seeds=[1, 0], rate=0.1)
    book.value("peak", {peak} * SCALE, chaotic={chaotic})
    book.run("a", loss=([0, 1, 2], [3.0, 2.0, 1.0]))
    book.claim("It falls.", {holds})
"""


def write(course, name="fall", peak="2.0", holds="True", chaotic=False):
    course.write("experiments/_shared.py", "SCALE = 1\n")
    course.write(f"experiments/{name}.py", EXPERIMENT.format(peak=peak, holds=holds, chaotic=chaotic))


def record(course, *arguments):
    return CliRunner().invoke(app, ["record", "-f", str(course.config), *arguments])


@given(st.lists(st.floats(width=32), min_size=1, max_size=30), st.integers(1, 9))
def test_a_series_survives_as_strict_json_and_ends_where_it_diverged(values, every):
    steps = [every * k for k in range(len(values))]
    data = encode(Recording(origin=Imported("log"), runs={"a": {"loss": Series.of(steps, values, 4)}}))
    json.loads(data, parse_constant=pytest.fail)
    series = decode(data).runs["a"]["loss"]
    end = next((k for k, value in enumerate(values) if not math.isfinite(value)), len(values))
    assert series.values == pytest.approx(values[:end], rel=1e-3)
    assert list(series.steps) == steps[:end]
    assert series.diverged_at == (steps[end] if end < len(values) else None)


def test_the_saved_sample_of_format_1_opens_whole():
    data = (Path(__file__).parent / "format-1.json").read_bytes()
    recording = decode(data)
    assert json.loads(encode(recording)) == json.loads(data)
    assert list(recording.runs["a"]["loss"].steps) == [0, 5, 10]
    assert recording.runs["b"]["loss"].diverged_at == 7


def test_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(CourseError, match=r"version 2.*Upgrade"):
        decode(b'{"version": 2, "curves": []}')


def test_recording_twice_gives_the_same_bytes(course):
    write(course)
    assert record(course).exit_code == 0
    first = course.shelf.path("fall").read_bytes()
    assert record(course, "fall").exit_code == 0
    assert course.shelf.path("fall").read_bytes() == first
    recording = course.shelf.read_fresh("fall")
    assert (recording.seeds, recording.claims, recording.values) == ([0, 1], ["It falls."], {"peak": 2.0})


def test_an_edit_to_an_imported_file_stales_a_recording_but_line_endings_do_not(course):
    write(course)
    course.shelf.write("fall", perform(course.shelf.experiments, "fall").recording)
    shared = course.shelf.experiments / "_shared.py"
    shared.write_bytes(b"SCALE = 1\r\n")
    course.shelf.read_fresh("fall")
    shared.write_bytes(b"SCALE = 2\n")
    with pytest.raises(CourseError, match=r"stale: _shared\.py has changed.*callthecurve record fall"):
        course.shelf.read_fresh("fall")


def test_stale_records_only_what_changed(course):
    write(course, "fall"), write(course, "rise")
    record(course)
    assert "up to date" in record(course, "--stale").output
    write(course, "rise", peak="3.0")
    output = record(course, "--stale").output
    assert "rise: done" in output and "fall" not in output


@pytest.mark.parametrize(
    ("fault", "message"),
    [({"holds": "False"}, "It falls."), ({"peak": "1 / 0"}, "ZeroDivisionError"), ({"peak": "1e999"}, "holds inf")],
)
def test_a_failed_experiment_keeps_its_recording_and_lets_the_others_finish(course, fault, message):
    write(course)
    record(course)
    before = course.shelf.path("fall").read_bytes()
    write(course, **fault), write(course, "other")
    result = record(course)
    assert result.exit_code == 1 and message in result.output
    assert course.shelf.path("fall").read_bytes() == before
    assert course.shelf.read_fresh("other")


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_an_interrupted_record_leaves_the_old_recording_whole(course):
    write(course)
    record(course)
    before, began = course.shelf.path("fall").read_bytes(), course.folder / "began"
    slow = f"import pathlib, time\ndef record(book):\n    pathlib.Path({str(began)!r}).touch()\n    time.sleep(60)"
    course.write("experiments/fall.py", slow)
    command = [sys.executable, "-c", "from callthecurve.cli import app; app()", "record"]
    with subprocess.Popen(command, cwd=course.folder, start_new_session=True, stderr=subprocess.DEVNULL) as process:
        while not began.exists() and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
    assert began.exists() and process.returncode != 0
    assert course.shelf.path("fall").read_bytes() == before
    assert sorted(path.name for path in course.shelf.recordings.iterdir()) == ["demo.json", "fall.json"]


@pytest.mark.parametrize(("peak", "chaotic", "passes"), [(2.001, False, True), (2.1, False, False), (9.0, True, True)])
def test_check_compares_stable_values_and_writes_nothing(course, peak, chaotic, passes):
    write(course, chaotic=chaotic)
    recording = perform(course.shelf.experiments, "fall").recording
    recording.values["peak"] = peak
    course.shelf.write("fall", recording)
    result = record(course, "--check")
    assert (result.exit_code == 0) == passes
    assert passes or "peak was 2.1 and is now 2.0" in result.output
    assert course.shelf.read("fall").values["peak"] == peak


def test_a_misspelt_experiment_suggests_the_nearest(course):
    write(course)
    assert "Did you mean 'fall'?" in record(course, "fal").output
