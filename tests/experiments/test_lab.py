"""The lab's programs follow PyTorch's recordings, unedited and with the edits that the page invites."""

import re

import pytest

from callthecurve.site.options import shelf_of
from support import ROOT

SHELF = shelf_of(ROOT / "mkdocs.yml")


def losses(program, **settings):
    source = (SHELF.experiments / "programs" / f"{program}.py").read_text(encoding="utf-8")
    for name, value in settings.items():
        source = re.sub(rf"(?m)^{name} = .*", f"{name} = {value!r}", source)
    exec(source, variables := {})
    return variables["losses"]


@pytest.mark.parametrize("program", ["descent", "two_two_one", "loan_network"])
def test_the_recorded_output_is_what_the_program_prints(program, capsys):
    losses(program)
    assert capsys.readouterr().out == SHELF.read_fresh("lab").values[program]


def test_descent_follows_every_recorded_rate():
    for rate, run in SHELF.read_fresh("one_weight").runs.items():
        assert losses("descent", RATE=float(rate)) == pytest.approx(run["loss"].values, rel=1e-5)


def test_the_trace_follows_its_recording():
    recorded = [step["loss"] for step in SHELF.read_fresh("zero_trace").values["trace"]]
    assert list(losses("two_two_one").values()) == pytest.approx(recorded, rel=1e-5)


@pytest.mark.parametrize("cell", ["zeros/1/3", "xavier/1/31", "xavier/32/0", "large/32/5", "large/all/1"])
def test_the_loan_network_follows_the_grid(cell):
    start, batch, seed = cell.split("/")
    recorded = SHELF.read_fresh("loan_grid").runs[cell]["loss"]
    ours = losses("loan_network", START=start, BATCH=1200 if batch == "all" else int(batch), SEED=int(seed))
    # The recording keeps four significant digits.
    assert ours == pytest.approx(dict(zip(recorded.steps, recorded.values, strict=True)), rel=6e-4)
