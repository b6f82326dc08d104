import torch

from callthecurve.recording import LabBook
from callthecurve.training import Examples, train
from experiments import overfitting
from experiments.data.crockery import SIDE, crockery, mugs_and_bowls


def test_one_label_in_ten_is_swapped_in_each_class():
    data = crockery(100, seed=0)
    swapped = data.targets[overfitting.mislabelled(data).targets != data.targets]
    assert sorted(swapped.tolist()) == [0] * 5 + [1] * 5


def test_augmentation_moves_and_mirrors_a_picture_and_keeps_its_label():
    pictures = torch.zeros(2, SIDE, SIDE)
    pictures[1, 5, 3] = 1
    copies, labels = overfitting.augmented(Examples(pictures.flatten(1), torch.tensor([[0.0], [1.0]])))
    assert copies.sum(dim=1).equal(labels[:, 0])
    spots = {divmod(int(spot), SIDE) for spot in copies.nonzero()[:, 1]}
    assert spots == {(row, column) for row in (4, 5, 6) for column in (2, 3, 4, 15, 16, 17)}


def test_fine_tuning_leaves_the_borrowed_layer_alone():
    data = crockery(20, seed=0)
    (lender,) = train([overfitting.setup(overfitting.network(0), data, data, seed=0)], 5)
    model = overfitting.with_borrowed_layer(overfitting.network(1), lender)
    (tuned,) = train([overfitting.setup(model, data, data, seed=1)], 5)
    assert tuned.weights["0.weight"].equal(lender.weights["0.weight"])
    assert not tuned.weights["2.weight"].equal(model[2].weight)


def test_the_saved_files_hold_four_bytes_a_parameter_and_the_best_weights():
    overfitting.checkpoint(book := LabBook(), mugs_and_bowls())
    values = book.recording.values
    assert not book.false_claims
    assert values["parameters"] == 12_865
    assert 51_460 < values["files"]["safetensors"] < values["files"]["pt"]
