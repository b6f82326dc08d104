import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from experiments.data.robot_cell import FRAME_NOISE, simulate
from experiments.methods.baselines import written_rule
from experiments.programs import before_training
from experiments.the_sheet import PROGRAM, choose_then_test, interval
from support import ROOT


def values(recording):
    return json.loads((ROOT / f"recordings/{recording}.json").read_text(encoding="utf-8"))["values"]


@pytest.mark.parametrize(("right", "ends"), [(36, (61.2, 85.1)), (41, (72.8, 92.8))])
def test_intervals_on_48_parts(right, ends):
    row = interval(right)
    assert (row["low"], row["high"]) == pytest.approx(ends, abs=0.05)


def test_the_test_set_has_no_say_in_the_choice():
    assert choose_then_test(np.array([80, 90, 85]), np.array([99, 70, 75])) == 70


@pytest.mark.parametrize("seed", range(3))
def test_the_program_makes_the_cell_s_own_parts(seed):
    cell = simulate(seed, shifted=False).one_per_part()
    parts = before_training.make_parts(seed)
    assert parts == pytest.approx(cell.actual)
    assert np.array_equal(before_training.right_grip(parts), cell.grip)
    assert np.array_equal(before_training.rule(parts), written_rule(parts))
    assert tuple(before_training.NOISE) == FRAME_NOISE


def test_the_program_runs_alone_and_prints_what_the_lesson_shows(tmp_path):
    copy = shutil.copy(PROGRAM, tmp_path)
    printed = subprocess.run([sys.executable, "-I", copy], capture_output=True, text=True, check=True).stdout
    assert printed == values("the_sheet")["output"]


def test_what_the_lesson_says_of_other_lessons_findings():
    sheet, job, cell, base = map(values, ("the_sheet", "define_the_job", "the_split", "baselines"))
    frames = cell["tested"]["frame"]["neighbour"]["mean"] - cell["used"]["frame"]["neighbour"]["mean"]
    success = job["success"]["lifted"]["mean"] - job["success"]["unmarked"]["mean"]
    accuracy = job["cracks"]["detector"]["accuracy"]["mean"] - job["cracks"]["detector"]["recall"]["mean"]
    assert 0 < sheet["gaps"]["10"]["mean"] < min(frames, success) <= max(frames, success) < accuracy

    network, neighbour = (base["scores"][name]["mean"] for name in ("network", "scaled"))
    assert 0 < network - neighbour < interval(round(network * 48 / 100))["margin"]
