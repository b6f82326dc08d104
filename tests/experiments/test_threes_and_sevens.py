import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from callthecurve.recording import LabBook
from callthecurve.recording.shelf import Shelf
from experiments.data import mnist
from experiments.threes_and_sevens import READ_AT, built_in, l1, passing_step, record_baseline, rmse, signed
from support import ROOT

needs_mnist = pytest.mark.skipif(
    not all((mnist.folder() / name).exists() for name in mnist.SHA256),
    reason="needs MNIST: run `nox -s record -- threes_and_sevens` once, or set CALLTHECURVE_DATA",
)


@pytest.fixture(scope="module")
def recorded():
    return Shelf(ROOT / "generator/experiments", ROOT / "recordings").read_fresh("threes_and_sevens").values


def assert_exact(values):
    assert values["train_count"] == {"3": 6131, "7": 6265}
    assert values["held_out_count"] == {"3": 1010, "7": 1028}
    assert values["numbered"]["l1"] == pytest.approx({"3": 0.1114, "7": 0.1586}, abs=5e-5)
    assert values["numbered"]["rmse"] == pytest.approx({"3": 0.2021, "7": 0.3021}, abs=5e-5)
    assert values["held_out_right"]["l1"] == {"3": 926, "7": 1013}
    assert values["held_out_right"]["rmse"] == {"3": 968, "7": 1001}


def test_the_recording_holds_the_exact_values(recorded):
    assert_exact(recorded)


@needs_mnist
def test_mnist_gives_the_exact_values():
    record_baseline(book := LabBook())
    assert_exact(book.recording.values)


@needs_mnist
def test_pictured_digits_are_training_images_from_the_sample(recorded):
    def labelled(images, labels):
        return {image.tobytes(): str(label) for image, label in zip(images.numpy(), labels.tolist(), strict=True)}

    sample = labelled(*mnist.sample())
    assert sample.items() <= labelled(*mnist.digits("train")).items()
    for kind in recorded["pictured"].values():
        for label, digits in kind.items():
            assert {sample[np.uint8(digit["pixels"]).tobytes()] for digit in digits} == {label}
    assert sample[np.uint8(recorded["thin"]["pixels"]).tobytes()] == "3"


@given(st.integers(0, 1000))
def test_distances_broadcast_and_match_pytorch(seed):
    *images, mean = torch.rand(4, 5, 6, generator=torch.Generator().manual_seed(seed))
    stack = torch.stack(images)
    for name, distance in ("l1", l1), ("rmse", rmse):
        assert distance(stack, mean).allclose(torch.stack([built_in(each, mean)[name] for each in images]))
    assert signed(mean.flip(0), mean) < 1e-6


def test_a_run_passes_only_once_it_stays_ahead():
    ahead = [9] * len(READ_AT)
    assert passing_step(np.array(ahead), 10) == READ_AT[0]
    assert passing_step(np.array([20, 9, 10, *ahead[3:]]), 10) == READ_AT[3]
    assert passing_step(np.array([*ahead[1:], 11]), 10) == math.inf
