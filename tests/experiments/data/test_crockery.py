import pytest
import torch

from experiments.data.crockery import NOISE, SIDE, crockery, greys, mugs_and_bowls, photographed


def test_the_sets_are_balanced_and_share_no_picture():
    sets = mugs_and_bowls()
    assert [(len(labels), labels.mean()) for _, labels in sets] == [(3200, 0.5), (400, 0.5), (400, 0.5)]
    assert len(torch.cat([pictures for pictures, _ in sets]).unique(dim=0)) == 4000


def test_mugs_are_taller_than_bowls():
    pictures, labels = crockery(200, seed=0)
    heights = (pictures.view(-1, SIDE, SIDE) > 0.4).any(dim=2).sum(dim=1).float()
    assert heights[labels[:, 0] == 1].mean() > heights[labels[:, 0] == 0].mean() + 1


def test_dim_light_darkens_the_picture_and_keeps_the_noise():
    pieces = crockery(50, seed=0)
    noise = photographed(pieces, seed=1, light=0.6).inputs + 0.5 - 0.6 * pieces.inputs
    assert (noise.mean(), noise.std()) == pytest.approx((0, NOISE), abs=0.002)


def test_greys_run_from_black_to_white():
    rows = greys(torch.linspace(-0.5, 0.5, SIDE * SIDE))
    assert (rows.shape, rows[0, 0], rows[-1, -1]) == ((SIDE, SIDE), 0, 100)
