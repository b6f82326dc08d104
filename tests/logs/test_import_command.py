"""`callthecurve import`, from a log to a built page."""

import csv
import gzip
import json
import subprocess
import sys

import numpy as np
import pytest
from typer.testing import CliRunner

from callthecurve.cli import app
from support import ROOT

PLAIN, DIVERGED = (ROOT / "tests/logs/samples" / name for name in ("plain.csv", "diverged.csv"))


@pytest.fixture
def run(course):
    def invoke(*arguments):
        return CliRunner().invoke(app, [*map(str, arguments), "-f", str(course.config)])

    return invoke


def pasted(result):
    assert result.exit_code == 0, result.output
    return result.output.partition("Paste this into a lesson:")[2]


def test_the_series_are_listed_and_the_printed_macro_builds_a_player(course, run):
    result = run("import", PLAIN, "--name", "mine")
    assert "val_loss  6 points, from 1.113 at step 10 to 0.719 at 60" in result.output
    question = '{{ answer("end", number("Where does it end?", log.loss.last)) }}'
    page = course.build(f"{pasted(result)}\n{question}")
    assert "0.719" in page.css_first("ctc-player table").text()
    assert "0.441" in page.css_first("ctc-answer").html
    assert str(ROOT) not in course.shelf.path("mine").read_text()


def test_a_diverged_run_says_so_on_the_page(course, run):
    assert "diverged" in course.build(pasted(run("import", DIVERGED, "--name", "mine"))).text().lower()


@pytest.mark.parametrize(
    "name",
    [
        "<img src=x onerror=alert(1)>",
        "{{ 7 * 7 }} {% raw %}",
        '"}} \\ {#',
        "*a* [b](c) `d` $e$ &amp;",
        "損失 😀",
        "items",
    ],
)
@pytest.mark.parametrize("suffix", ["", " loss"])
def test_series_names_stay_text(course, run, name, suffix):
    with (log := course.folder / "log.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["step", f"\ufdd1{name}\ufdd0\ufdef{suffix}"], [1, 0.9], [2, 0.5]])
    player = course.build(pasted(run("import", log, "--name", "mine"))).css_first("ctc-player")
    assert player.css_first(".ctc-key span").text() == name + suffix
    assert name + suffix in [cell.text() for cell in player.css("th")]
    assert not player.css("img, em, code, math")


def test_a_long_log_thins_to_a_light_page_that_keeps_its_spike(course, run):
    losses = np.random.default_rng(0).exponential(1, (100_000, 4)).round(4)
    losses[61_803, 0] = 77
    rows = (f"{step},{','.join(map(str, row))}\n" for step, row in enumerate(losses.tolist()))
    course.write("log.csv", "step,loss,loss b,loss c,loss d\n" + "".join(rows))
    course.build(pasted(run("import", course.folder / "log.csv", "--name", "mine")))
    loss = course.shelf.read_fresh("mine").runs["log"]["loss"]
    assert dict(zip(loss.steps, loss.values, strict=True))[61_803] == 77
    # The page's 58 KB, less 15 for its script.
    assert len(gzip.compress((course.site / "index.html").read_bytes())) < 43_000


def test_only_replace_overwrites_and_only_with_a_good_log(course, run):
    run("import", PLAIN, "--name", "mine")
    first = course.shelf.path("mine").read_bytes()
    course.write("empty.csv", "")
    for name in "mine", "MINE":
        assert "--name mine --replace" in run("import", DIVERGED, "--name", name).output
    assert run("import", course.folder / "empty.csv", "--name", "mine", "--replace").exit_code == 1
    assert course.shelf.path("mine").read_bytes() == first
    run("import", DIVERGED, "--name", "mine", "--replace")
    assert course.shelf.read_fresh("mine").runs["log"]["loss"].diverged_at == 40


def test_imports_and_experiments_leave_each_others_names_alone(course, run):
    run("import", PLAIN, "--name", "mine")
    imported = course.shelf.path("mine").read_bytes()
    course.write("experiments/mine.py", "def record(book): ...")
    assert "was imported from a log" in run("record", "mine").output
    assert "An experiment is named" in run("import", DIVERGED, "--name", "mine", "--replace").output
    assert course.shelf.path("mine").read_bytes() == imported


@pytest.mark.parametrize("name", ["../outside", "", "my run", "CON"])
def test_a_name_must_suit_a_file(run, name):
    assert "cannot name a file" in run("import", PLAIN, "--name", name).output


@pytest.mark.parametrize("plugins", [[{"callthecurve": {"recordings": "x"}}], {"callthecurve": {"recordings": "x"}}])
def test_the_recording_goes_where_the_plugin_says(course, run, plugins):
    course.write("base.yml", json.dumps({"plugins": plugins}))
    course.write("mkdocs.yml", "INHERIT: base.yml")
    run("import", PLAIN, "--name", "mine")
    assert (course.folder / "x/mine.json").is_file()


@pytest.mark.parametrize(
    ("config", "cause"),
    [("site_name: A", "Add 'macros'"), ("plugins: [", "cannot be read"), ("plugins: {callthecurve: {x: 1}}", "'x'")],
)
def test_a_fault_in_the_configuration_is_named(course, run, config, cause):
    course.write("mkdocs.yml", config)
    assert cause in run("import", PLAIN, "--name", "mine").output


def test_help_loads_no_heavy_library():
    program = (
        "import sys; from callthecurve.cli import app; app(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT / "generator", text=True).split()
    assert "import" in printed
    assert not {"torch", "pandas", "polars", "tensorboard", "numpy"} & set(printed)
