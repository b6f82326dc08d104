"""Logs as people really save them: read like clean ones, or refused with the cause."""

import contextlib
import math
import os

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from callthecurve.errors import CourseError
from callthecurve.logs.importer import read_log
from callthecurve.logs.log import MAX_BYTES
from callthecurve.logs.table import Layout
from callthecurve.logs.thinning import POINTS, thinned

CLEAN = "step,loss\n1000,1.204\n2000,0.871\n3000,0.65\n"
reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

SAVED = {
    "by Excel": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "as Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "in a Windows code page": ("Essai numéro un\n" + CLEAN).encode("cp1252"),
    "with decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "with quoted decimal commas": 'step,loss\n1000,"1,204"\n2000,"0,871"\n3000,"0,65"\n',
    "with thousands marked": 'step,loss\n"1,000",1.204\n"2,000",0.871\n"3,000",0.65\n',
    "with thousands marked by points": "step;loss\n1.000;1,204\n2.000;0,871\n3.000;0,65\n",
    "as percentages": "step,loss\n1000,120.4%\n2000,87.1%\n3000,65%\n",
    "under a title": "My run, Tuesday\nrate,0.1\n\n" + CLEAN,
    "with an average below": CLEAN + "Average,0.908\n",
    "with spaces and blank lines": CLEAN.replace(",", " , ").replace("\n", "\n\n"),
    "by pandas": ",step,loss\n0,1000,1.204\n1,2000,0.871\n2,3000,0.65\n",
    "by NumPy": "# step,loss\n1.0e+03,1.204e+00\n2.0e+03,8.71e-01\n3.0e+03,6.5e-01\n",
    "as tensors": 'step,loss\n1000,tensor(1.204)\n2000,"tensor(0.871, grad_fn=<Mean>)"\n3000,tensor(0.65)\n',
    "in two sittings": CLEAN.replace("2000", "step,loss\n2000"),
    "newest first": "step,loss\n3000,0.65\n2000,0.871\n1000,1.204\n",
    "while being written": CLEAN + "40",
    "with NaN for not measured": "step,loss\n500,nan\n1000,1.204\n1500,nan\n2000,0.871\n2500,nan\n3000,0.65\n3500,nan",
}
REFUSED = {
    "": "It is empty",
    "PK\3\4\0\0\0": "not plain text",
    "1,0.9\n2,0.8\n": "no row of column names",
    "step,loss\n1,0.9\n2,#DIV/0!\n3,0.7\n": "line 3, 'loss' is '#DIV/0!'",
    "step,loss\n1,0,9\n2,0,8\n": "Line 2 has more cells",
    'step,loss\n1,"1,204"\n2,"1,100"\n3,2\n4,3\n': "decimals or thousands",
    "step,loss,loss\n1,0.9,0.8\n2,0.7,0.6\n": "named 'loss'",
    "step,loss\n1,0.9\n2,0.8\nstep,accuracy\n3,0.1\n": "second table",
    "epoch,loss\n0,0.9\n0,0.8\n1,0.7\n1,0.6\n2,0.5\n2,0.4\n": "several values for the same step",
    "step,loss\n1,nan\n2,nan\n": "no finite value",
    '{"step": 1, "loss": 1}\n{"step": 2, oops}\n{"step": 3, "loss": 1}\n': "Line 2 is not valid JSON",
    "step," + ",".join(f"c{n}" for n in range(1000)) + "\n1,2\n": "more than 1,000 columns",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_log_reads_the_same_however_it_was_saved(read, how):
    ((name, loss),) = read(SAVED[how]).curves.items()
    assert (name, [*loss.steps], loss.values, loss.diverged_at) == (
        "loss",
        [1000, 2000, 3000],
        [1.204, 0.871, 0.65],
        None,
    )


@pytest.mark.parametrize(("text", "cause"), REFUSED.items(), ids=REFUSED.values())
def test_what_cannot_be_read_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(CourseError, match=cause):
        read(text)


def test_a_file_past_the_limit_is_refused(tmp_path):
    (log := tmp_path / "log.csv").touch()
    os.truncate(log, MAX_BYTES + 1)
    with pytest.raises(CourseError, match="the limit is 1,000 MB"):
        read_log(log, Layout())


@pytest.mark.parametrize(
    ("text", "layout", "expected"),
    [
        ("step,split,loss\n1,a,9\n1,b,8\n2,a,7\n2,b,6\n", {}, {"a/loss": [9, 7], "b/loss": [8, 6]}),
        ("step,lr,loss\n1,1,9\n1,2,8\n2,1,7\n2,2,6\n", {"by": ("lr",)}, {"1/loss": [9, 7], "2/loss": [8, 6]}),
        ("step,loss\n1,9\n2,8\n1,7\n2,6\n", {}, {"loss (run 1)": [9, 8], "loss (run 2)": [7, 6]}),
        ("epoch,step,loss\n0,0,9\n0,1,8\n1,0,7\n1,1,6\n", {}, {"loss": [9, 8, 7, 6]}),
        ("epoch,loss\n0,9\n0,8\n1,7\n1,6\n", {"step": "row"}, {"loss": [9, 8, 7, 6]}),
    ],
)
def test_repeated_steps_are_told_apart(read, text, layout, expected):
    assert {name: curve.values for name, curve in read(text, **layout).curves.items()} == expected


@reusing_files
@given(st.lists(st.floats(-1e9, 1e9, allow_subnormal=False), min_size=2), st.sampled_from([",.", "\t.", ";,", ";."]))
def test_numbers_survive_each_spelling(read, values, marks):
    separator, decimal = marks
    rows = [f"{step}{separator}{f'{value:.6e}'.replace('.', decimal)}\n" for step, value in enumerate(values)]
    assert read(f"step{separator}loss\n" + "".join(rows)).curves["loss"].values == pytest.approx(values, rel=1e-5)


@settings(reusing_files, max_examples=300)
@given(
    st.sampled_from(["", "step,loss\n", "epoch;step;loss\n", "run,loss\n", '{"step":1,"loss":2}\n']),
    st.lists(st.sampled_from([*'12,,;.\n\n"-{}[] x', "nan", "1e999", "step", "1,2\n", '{"loss":3}\n', "0;1;2\n"])),
)
def test_any_text_gives_finite_curves_or_a_message(read, header, pieces):
    with contextlib.suppress(CourseError):
        for curve in read(header + "".join(pieces)).curves.values():
            assert all(map(math.isfinite, curve.values))
            assert list(curve.steps) == sorted(set(curve.steps))


@given(st.integers(POINTS - 2, 50_000), st.integers(0, 2**32))
def test_thinning_keeps_the_ends_and_lone_spikes(count, seed):
    generator = np.random.default_rng(seed)
    values = generator.random(count)
    spikes = np.linspace(0.1 * count, 0.8 * count, 6, dtype=int) + generator.integers(count // 20, size=6)
    values[spikes] = [9, -9] * 3
    kept = thinned(values)
    assert len(kept) <= POINTS
    assert {0, count - 1, *spikes} <= set(kept)
