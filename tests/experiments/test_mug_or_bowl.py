import pytest
import torch

from callthecurve.recording import LabBook
from callthecurve.training import Examples
from experiments import mug_or_bowl
from experiments.data.crockery import crockery, mugs_and_bowls, photographed


def test_cross_entropy_of_forty_and_forty_six_per_cent():
    mug_or_bowl.losses(book := LabBook())
    losses = dict(zip(book.recording.values["percents"], book.recording.values["cross_entropy"], strict=True))
    assert (round(losses[40], 2), round(losses[46], 2)) == (0.92, 0.78)


def test_the_step_on_one_mug_goes_from_forty_to_forty_six_per_cent():
    training = mugs_and_bowls().training
    torch.manual_seed(mug_or_bowl.SHOWN)
    mug_or_bowl.one_step(book := LabBook(), mug_or_bowl.prepare(training)[0], training)
    step = book.recording.values["step"]
    assert not book.false_claims
    assert [round(step[when][name], 2) for when in ("before", "after") for name in ("chance", "loss")] == [
        0.4,
        0.92,
        0.46,
        0.78,
    ]


def test_the_loop_subtracts_rate_times_a_fresh_gradient():
    pictures, labels = photographed(crockery(mug_or_bowl.BATCH, seed=0), seed=1)
    model, loader, sgd = mug_or_bowl.prepare(Examples(pictures, labels))
    for _ in range(3):
        with torch.no_grad():
            errors = model(pictures).sigmoid() - labels
            expected = model.weight[0] - mug_or_bowl.RATE * (errors * pictures).mean(dim=0)
        mug_or_bowl.one_epoch(model, loader, sgd)
        assert model.weight[0].tolist() == pytest.approx(expected.tolist(), abs=1e-7)
