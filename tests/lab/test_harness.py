"""What the lab makes of a learner's program. The same file runs in the browser."""

import json

import pytest

from callthecurve.lab import harness

AXIS = {"low": 0, "high": 2, "log": False}
CHART = {"draws": "losses", "x": AXIS, "y": AXIS, "curves": {"Known": [[0, 2], [2, 1]]}}


def run(source, **chart):
    printed = []
    return json.loads(harness.run(source, json.dumps(CHART | chart), printed.append)) | {"printed": "".join(printed)}


@pytest.mark.parametrize("curve", ["[2, 1.5, 1]", "{2: 1, 0: 2, 1: 1.5}", "np.array([[2], [1.5], [1]])"])
def test_a_curve_is_placed_on_the_axes_and_named_if_it_matches(curve):
    outcome = run(f"import numpy as np\nlosses = {curve}")
    assert outcome["path"] == "M0.00,0.00 50.00,25.00 100.00,50.00h.01"
    assert outcome["summary"] == "Your curve ends at 1, at step 2. It matches the recording “Known”."


def test_a_log_axis_is_followed():
    assert run("losses = [10]", y={"low": 1, "high": 100, "log": True})["path"] == "M0.00,50.00h.01"


@pytest.mark.parametrize(
    ("curve", "summary"),
    {
        "[2, 1.5, 1.01]": "ends at 1.01, at step 2.",
        "[2, 1.5]": "ends at 1.5, at step 1.",
        "[1, 1e308, float('inf'), 1]": "diverged at step 2. Part of it is outside the chart.",
        "[float('nan')]": "diverged at step 0.",
        "[-5, -6]": "ends at -6, at step 1. All of it is outside the chart.",
    }.items(),
)
def test_the_summary_says_how_a_curve_ended(curve, summary):
    assert run(f"losses = {curve}")["summary"] == f"Your curve {summary}"


def test_a_long_curve_is_thinned():
    assert run("losses = [1] * 20_000")["path"].count(",") == harness.MAX_POINTS


@pytest.mark.parametrize("source", ["", "losses = []", "losses = 3", "losses = 'low'", "losses = [[1, 2]]", "exit(0)"])
def test_what_is_no_curve_gets_advice(source):
    assert "nothing to draw. Make “losses” a list" in run(f"from sys import exit\n{source}")["summary"]


def test_a_traceback_holds_only_the_learners_lines():
    outcome = run("import json\ndef read():\n    return json.loads('')\nprint('before')\nread()")
    assert outcome["summary"].startswith("JSONDecodeError: Expecting value")
    assert outcome["traceback"] == "Line 5:\n  read()\nLine 3, in read:\n  return json.loads('')"
    assert (outcome["line"], outcome["printed"]) == (3, "before\n")


@pytest.mark.parametrize(
    ("source", "summary"),
    {
        "x = (1,": "SyntaxError: '(' was never closed",
        "import absent": "ModuleNotFoundError: No module named 'absent'. The lab has NumPy",
        "(f := lambda: f())()": "RecursionError",
        "raise SystemExit('enough')": "SystemExit: enough",
    }.items(),
)
def test_an_error_is_named_with_its_line(source, summary):
    outcome = run(f"# A comment.\n{source}")
    assert outcome["summary"].startswith(summary)
    assert outcome["line"] == 2
    assert outcome["traceback"].count("Line") <= 2


def test_output_is_capped_and_the_program_goes_on():
    outcome = run("for n in range(9999): print('xx')\nlosses = [1]")
    assert outcome["printed"] == ("xx\n" * 9999)[:10_000] + "\n… Output is cut at 10,000 characters.\n"
    assert outcome["path"]


def test_a_run_does_not_see_the_variables_of_the_last():
    run("left = 1")
    assert run("print(left)")["summary"].startswith("NameError")
