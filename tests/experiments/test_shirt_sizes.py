import numpy as np
import pytest
import torch
from matplotlib.path import Path

from callthecurve.recording.shelf import Shelf
from experiments import shirt_sizes as shop
from experiments.shirt_sizes import L, M, S
from support import ROOT


@pytest.fixture(scope="module")
def recorded():
    return Shelf(ROOT / "generator/experiments", ROOT / "recordings").read("shirt_sizes")


@pytest.fixture(scope="module")
def trained():
    (model, *_), (history, *_) = shop.fit(shop.network, shop.prepared(shop.customers(80, seed=0)))
    return model, history


def test_training_reproduces_the_reference_run(trained):
    model, history = trained
    losses = dict(zip(*shop.logged_loss(history), strict=True))
    assert [losses[step] for step in (1, 100, 500, 3000)] == pytest.approx([1.1, 0.207, 0.046, 0.006], abs=5e-4)
    assert shop.count_right(model, shop.customers(80, seed=0)) == 80
    assert shop.count_right(model, shop.customers(200, seed=99)) == 190


def test_the_recording_holds_the_reference_values(recorded):
    values = recorded.values
    before, after = (values[when]["taps"]["178/70"] for when in ("before", "after"))
    assert before["chances"] == pytest.approx([0.2599, 0.297, 0.4431], abs=1e-4)
    assert after["chances"] == pytest.approx([0, 0.98, 0.02], abs=5e-3)
    assert after["sums"] == pytest.approx([2.243, 0.275, 0.873, -1.447], abs=1e-3)
    assert (values["right"][0], values["misses"][0], values["misses_in_strip"][0]) == (80, 10, 9)


def test_the_rule_leaves_its_own_thresholds_medium():
    people = torch.tensor([[180, 85], [180.1, 50], [150, 85.1], [165, 50], [150, 60], [164.9, 59.9]])
    assert shop.shop_rule(people).tolist() == [M, L, L, M, M, S]


def test_the_regions_hold_the_customers_that_the_network_puts_in_them(trained):
    model, _ = trained
    new = shop.customers(200, seed=99)
    top, second = model(shop.scaled(new.inputs)).topk(2).values.T
    # An outline is true only to a pixel.
    clear = (top - second > 0.5).numpy()
    assert clear.sum() > 180
    for size, rings in enumerate(shop.regions(model)):
        inside = np.logical_xor.reduce([Path(ring).contains_points(new.inputs) for ring in rings])
        assert (inside == (shop.calls(model, new) == size).numpy())[clear].all()


def test_a_neuron_is_zero_on_its_line_and_on_where_its_number_stands(trained):
    model, _ = trained
    for k, line in enumerate(shop.neuron_lines(model)):
        people = torch.tensor(np.vstack([line["ends"].T, line["label"]]), dtype=torch.float32)
        *ends, at_label = model[0](shop.scaled(people))[:, k].tolist()
        assert ends == pytest.approx([0, 0], abs=1e-4)
        assert at_label > 0


def test_no_frame_hides_one_neurons_number_under_anothers(recorded):
    for frame in recorded.values["maps"]:
        places = torch.tensor([line["label"] for line in frame["lines"]]) / shop.RANGE
        assert torch.pdist(places).min() > 0.06
