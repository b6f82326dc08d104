import pytest

from callthecurve.recording.compare import differences
from callthecurve.recording.experiment import perform
from callthecurve.site.options import shelf_of
from experiments.data.loans import loans
from support import ROOT

SHELF = shelf_of(ROOT / "mkdocs.yml")
TRACE = {
    "hidden": [0.5, 0.5, 0.500987],
    "output": [0.5, 0.546738, 0.588126],
    "loss": [0.125, 0.102723, 0.08482],
    "grad_w11": [0.0, -0.001755, -0.00296],
    "v_after": [0.0625, 0.118663, 0.168646],
}


def test_the_trace_is_trained_again_to_the_exact_values():
    book = perform(SHELF.experiments, "zero_trace")
    assert list(differences(SHELF.read_fresh("zero_trace"), book)) == []
    for name, exact in TRACE.items():
        assert [step[name] for step in book.recording.values["trace"]] == pytest.approx(exact, abs=1e-6)


def test_the_grid_holds_nine_cells_of_32_seeds_and_the_exact_spreads():
    grid = SHELF.read_fresh("loan_grid")
    assert len(grid.runs) == 9 * 32
    assert {(len(run["batch_loss"].values), len(run["loss"].values)) for run in grid.runs.values()} == {(600, 121)}
    assert grid.values["spreads"]["xavier"] == pytest.approx({"15": 0.258199, "8": 0.353553}, abs=1e-6)


def test_the_loans_are_wide_and_uneven():
    data = loans()
    assert data.inputs.shape == (1200, 15)
    assert 0.15 < data.targets.mean() < 0.35
