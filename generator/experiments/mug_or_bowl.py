"""One neuron learns to tell mugs from bowls, in an ordinary PyTorch loop."""

import copy
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import SGD
from torch.utils.data import DataLoader, TensorDataset

from callthecurve.recording import LabBook
from callthecurve.training import Examples, Setup, probes, train
from experiments.data.crockery import PIXELS, SIDE, SIZES, greys, mugs_and_bowls

RATE, BATCH, EPOCHS = 0.03, 32, 10
SEEDS = range(5)
# The lesson follows this run, whose start offers a mug at 40%. The claims cover every seed.
SHOWN, FIRST_GUESS = 4, 0.4
# A single picture is a poor guide to the rest, so the step that it gets is gentler.
SINGLE_RATE = 0.01
LIGHTS, DIM = (100, 90, 80, 70, 60, 50, 40), 40
PICTURED = 6

loss_fn = nn.BCEWithLogitsLoss()
Loader = DataLoader[tuple[Tensor, ...]]


def prepare(data: Examples) -> tuple[nn.Linear, Loader, SGD]:
    model = nn.Linear(PIXELS, 1)
    loader = DataLoader(
        TensorDataset(*data),
        batch_size=BATCH,
        shuffle=True,
    )
    sgd = SGD(model.parameters(), RATE)
    return model, loader, sgd


def one_epoch(model: nn.Module, loader: Loader, sgd: SGD) -> None:
    for pictures, labels in loader:
        scores = model(pictures)
        loss = loss_fn(scores, labels)
        sgd.zero_grad()
        loss.backward()
        sgd.step()


class Marks(NamedTuple):
    loss: float
    accuracy: float


@torch.no_grad()
def marks(model: nn.Module, data: Examples) -> Marks:
    scores = model(data.inputs)
    return Marks(float(loss_fn(scores, data.targets)), float(((scores > 0) == data.targets).float().mean()))


@torch.no_grad()
def chance_of_mug(model: nn.Module, pictures: Tensor) -> Tensor:
    return torch.sigmoid(model(pictures))[:, 0]


def models_by_epoch(data: Examples, seed: int) -> list[nn.Linear]:
    torch.manual_seed(seed)
    model, loader, sgd = prepare(data)
    models = [copy.deepcopy(model)]
    for _ in range(EPOCHS):
        one_epoch(model, loader, sgd)
        models.append(copy.deepcopy(model))
    return models


def record(book: LabBook) -> None:
    training, unseen, _ = mugs_and_bowls()
    book.settings(seeds=SEEDS, rate=RATE, batch=BATCH, epochs=EPOCHS, side=SIDE, pixels=PIXELS, dim=DIM)
    book.settings(examples=len(training.inputs), unseen=len(unseen.inputs))
    book.value("examples_pictured", greys(training.inputs[:PICTURED]))
    runs = [models_by_epoch(training, seed) for seed in SEEDS]
    losses(book)
    one_step(book, runs[SHOWN][0], training)
    epochs(book, runs, training, unseen)
    dim_light(book, runs)
    uncentred(book, training)


def losses(book: LabBook) -> None:
    """Cross-entropy against the percentage given to the right answer."""
    percents = [1, 2, 3, 5, *range(10, 45, 5), 46, *range(50, 100, 5), 99]
    scores = (torch.tensor(percents) / 100).logit()
    book.value("percents", percents)
    book.value("cross_entropy", [loss_fn(score, torch.tensor(1.0)) for score in scores])


def one_step(book: LabBook, start: nn.Linear, training: Examples) -> None:
    """The loop once, on the mug for which the start's guess is nearest to `FIRST_GUESS`."""
    mugs = training.inputs[training.targets[:, 0] == 1]
    mug = Examples(mugs[(chance_of_mug(start, mugs) - FIRST_GUESS).abs().argmin()][None], torch.ones(1, 1))
    model = copy.deepcopy(start)
    one_epoch(model, DataLoader(TensorDataset(*mug)), SGD(model.parameters(), SINGLE_RATE))
    before, after = (
        {"score": each(mug.inputs).item(), "chance": chance_of_mug(each, mug.inputs)[0], "loss": marks(each, mug).loss}
        for each in (start, model)
    )
    nudge = (model.weight - start.weight).detach()
    book.value("step", {"picture": greys(mug.inputs[0]), "before": before, "after": after}, digits=4)
    book.value("nudge", nudge.view(SIDE, SIDE), digits=3)
    book.claim("One step on a mug lowers the loss on that mug.", after["loss"] < before["loss"])
    book.claim("That step raises the weights of its bright pixels only.", (nudge.sign() == mug.inputs.sign()).all())


def epochs(book: LabBook, runs: list[list[nn.Linear]], training: Examples, unseen: Examples) -> None:
    loss = np.array([[marks(model, training).loss for model in run] for run in runs])
    accuracy = np.array([[marks(model, unseen).accuracy for model in run] for run in runs])
    book.run("shown", loss=(range(EPOCHS + 1), loss[SHOWN]), accuracy=(range(EPOCHS + 1), accuracy[SHOWN]))
    book.value("weights", [model.weight.detach().view(SIDE, SIDE).round(decimals=3) for model in runs[SHOWN]], digits=3)
    book.value("chances", [chance_of_mug(model, unseen.inputs[:PICTURED]) for model in runs[SHOWN]], digits=3)
    book.value("accuracy", {"start": accuracy[:, 0], "end": accuracy[:, -1]})

    falls = -np.diff(loss)
    book.claim("Untrained, the model is within 10 points of a coin toss.", (abs(accuracy[:, 0] - 0.5) < 0.1).all())
    book.claim("The loss falls in every epoch, and most in the first.", falls.min() > 0 and not falls.argmax(1).any())
    mugs, bowls = (training.inputs[training.targets[:, 0] == label].mean(dim=0) for label in (1, 0))
    likeness = [np.corrcoef(run[-1].weight[0].detach(), mugs - bowls)[0, 1] for run in runs]
    book.claim("Its weights come to resemble the average mug minus the average bowl.", min(likeness) > 0.8)
    book.claim("Trained, it gets over 90% of unseen pictures right.", accuracy[:, -1].min() > 0.9)


def dim_light(book: LabBook, runs: list[list[nn.Linear]]) -> None:
    """The same unseen pieces in less and less light; then training again with every light in the data."""
    dimmed = {light: mugs_and_bowls(light / 100).validation for light in LIGHTS}
    accuracy = {light: [marks(run[-1], data).accuracy for run in runs] for light, data in dimmed.items()}
    rows = {
        light: {
            "pictures": greys(data.inputs[:PICTURED]),
            "chances": chance_of_mug(runs[SHOWN][-1], data.inputs[:PICTURED]),
            "accuracy": accuracy[light][SHOWN],
        }
        for light, data in dimmed.items()
    }
    book.value("lights", rows, digits=3)

    torch.manual_seed(0)
    mixed = mugs_and_bowls(light=torch.empty(sum(SIZES), 1).uniform_(DIM / 100, 1))
    setups = [
        Setup(run[0], mixed.training, loss_fn, rate=RATE, batch_size=BATCH, seed=seed, validation=dimmed[DIM])
        for seed, run in zip(SEEDS, runs, strict=True)
    ]
    steps = EPOCHS * SIZES[0] // BATCH
    histories = train(setups, steps, every=steps, probes={"accuracy": probes.validation_accuracy})
    mended = [history["accuracy"].values[-1] for history in histories]
    book.value("mended", mended[SHOWN])
    calls = torch.cat([chance_of_mug(run[-1], dimmed[DIM].inputs) for run in runs])
    book.claim("In the dimmest light, it does no better than 55%.", max(accuracy[DIM]) < 0.55)
    book.claim("There, it calls over 95% of the pictures bowls.", (calls < 0.5).float().mean() > 0.95)
    book.claim("It is sure of them, giving mug under 20% on average.", calls.mean() < 0.2)
    book.claim("Trained in all lights, it gets over 85% right in the dimmest.", min(mended) > 0.85)


def uncentred(book: LabBook, training: Examples) -> None:
    """The same bright pictures, with black at 0 and not at −0.5."""
    bright, dim = (Examples(x + 0.5, y) for x, y in (training, mugs_and_bowls(DIM / 100).validation))
    accuracy = [marks(models_by_epoch(bright, seed)[-1], dim).accuracy for seed in SEEDS]
    book.claim("With pixels from 0 to 1, it gets over 85% right in the dimmest light.", min(accuracy) > 0.85)
