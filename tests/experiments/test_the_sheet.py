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
    recorded = json.loads((ROOT / "recordings/the_sheet.json").read_text(encoding="utf-8"))["values"]["output"]
    assert printed == recorded
