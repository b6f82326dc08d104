"""A network memorises a hundred pictures of mugs and bowls. Then each remedy, and a saved checkpoint."""

import tempfile
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn.functional import avg_pool2d, binary_cross_entropy, pad
from torch.optim import Adam

from callthecurve.recording import LabBook
from callthecurve.training import Examples, History, Setup, probes, train
from experiments.data.crockery import (
    DISH,
    JUG,
    PIXELS,
    SIDE,
    SIZES,
    Sets,
    crockery,
    greys,
    mugs_and_bowls,
    photographed,
)

HIDDEN, RATE, BATCH, STEPS, EVERY = 32, 0.0015, 20, 1500, 25
SEEDS = range(8)
# For the plain loop that saves a checkpoint.
EPOCHS = 400
FEW, WRONG_EVERY = 100, 10
HANDFUL, RELATED = 20, 2000
# The check's runs are judged against this validation loss.
GOOD_ENOUGH = 0.15
LOSSES = {"training": probes.training_loss, "validation": probes.validation_loss}
loss_fn = nn.BCEWithLogitsLoss()


def network(seed: int) -> nn.Sequential:
    torch.manual_seed(seed)
    return nn.Sequential(nn.Linear(PIXELS, HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1))


def neuron(seed: int, inputs: int = PIXELS) -> nn.Sequential:
    torch.manual_seed(seed)
    return nn.Sequential(nn.Linear(inputs, 1))


def setup(model: nn.Module, data: Examples, validation: Examples, seed: int, rate: float = RATE) -> Setup:
    return Setup(model, data, loss_fn, rate=rate, batch_size=BATCH, optimiser="adam", seed=seed, validation=validation)


def share_of(data: Examples, count: int, seed: int) -> Examples:
    """Each seed gets pictures of its own."""
    return Examples(*(each[seed * count : (seed + 1) * count] for each in data))


def mislabelled(data: Examples) -> Examples:
    """Swaps the labels of one mug and one bowl in every `WRONG_EVERY` of each."""
    wrong = torch.arange(len(data.targets))[:, None] // 2 % WRONG_EVERY == WRONG_EVERY - 1
    return Examples(data.inputs, torch.where(wrong, 1 - data.targets, data.targets))


def augmented(data: Examples) -> Examples:
    """Every picture and its mirror image, moved by up to a pixel each way."""
    framed = pad(data.inputs.view(-1, SIDE, SIDE), (1, 1, 1, 1), mode="replicate")
    copies = [
        view[:, top : top + SIDE, left : left + SIDE]
        for view in (framed, framed.flip(2))
        for top in range(3)
        for left in range(3)
    ]
    return Examples(torch.cat(copies).flatten(1), data.targets.repeat(len(copies), 1))


def with_borrowed_layer(model: nn.Sequential, lender: History) -> nn.Sequential:
    model.load_state_dict({name: lender.weights[name] for name in ("0.weight", "0.bias")}, strict=False)
    model[0].requires_grad_(False)
    return model


def trained(setups: dict[str, list[Setup]]) -> dict[str, list[History]]:
    return {name: train(each, STEPS, every=EVERY, probes=LOSSES) for name, each in setups.items()}


def measured(histories: list[History], probe: str) -> np.ndarray:
    """Indexed [seed, measurement]."""
    return np.array([history[probe].values for history in histories])


def record(book: LabBook) -> None:
    sets = mugs_and_bowls()
    book.settings(seeds=SEEDS, sizes=SIZES, pixels=PIXELS, hidden=HIDDEN, steps=STEPS, few=FEW, wrong_every=WRONG_EVERY)
    book.settings(handful=HANDFUL, related=RELATED, good_enough=GOOD_ENOUGH)
    leak(book, sets.validation)
    cases(book, sets, overfit=remedies(book, sets))
    checkpoint(book, sets)


def leak(book: LabBook, unseen: Examples) -> None:
    """Train on a handful of pieces; score on second photographs of those pieces, and on other pieces."""
    pieces = crockery(HANDFUL * len(SEEDS), seed=2)
    first, second = photographed(pieces, seed=3), photographed(pieces, seed=4, light=0.95)
    setups = [
        setup(network(seed), share_of(first, HANDFUL, seed), test, seed)
        for seed in SEEDS
        for test in (share_of(second, HANDFUL, seed), unseen)
    ]
    histories = train(setups, 200, every=200, probes={"accuracy": probes.validation_accuracy})
    retaken, new = measured(histories, "accuracy")[:, -1].reshape(-1, 2).T
    book.value("leak", {"retaken": retaken, "new": new})
    book.value("retake", greys(torch.stack([first.inputs[1], second.inputs[1], unseen.inputs[3]])))
    book.claim("Second photographs of the training pieces all score 100%.", retaken.min() == 1)
    book.claim(
        "New pieces score lower with every seed, and by over 5 points on average.", new.max() < 1 and new.mean() < 0.95
    )


def remedies(book: LabBook, sets: Sets) -> list[History]:
    """Returns the runs without a remedy."""
    hurried = mislabelled(sets.training)
    few = [share_of(hurried, FEW, seed) for seed in SEEDS]
    related = photographed(crockery(RELATED, seed=5, kinds=(DISH, JUG)), seed=6)
    (lender,) = train([setup(network(0), related, sets.validation, 0)], STEPS, probes={})
    recipes = {
        "none": [(network(seed), few[seed]) for seed in SEEDS],
        "more": [(network(seed), hurried) for seed in SEEDS],
        "augment": [(network(seed), augmented(few[seed])) for seed in SEEDS],
        "smaller": [(neuron(seed), few[seed]) for seed in SEEDS],
        "tune": [(with_borrowed_layer(network(seed), lender), few[seed]) for seed in SEEDS],
    }
    runs = trained(
        {
            name: [setup(*recipe, sets.validation, seed) for seed, recipe in zip(SEEDS, each, strict=True)]
            for name, each in recipes.items()
        }
    )
    for name, histories in runs.items():
        book.run(name, digits=3, chaotic=True, training=histories[0]["training"], validation=histories[0]["validation"])
    copies = augmented(few[0]).inputs.view(-1, FEW, PIXELS)[:, 1]
    book.value("copies", {"count": len(copies), "pictures": greys(copies[[4, 0, 13, 17]])})
    book.value("related_pictures", greys(related.inputs[:4]))

    training, validation = measured(runs["none"], "training"), measured(runs["none"], "validation")
    best_steps = runs["none"][0]["validation"].steps[validation.argmin(axis=1)]
    ends = {name: measured(histories, "validation")[:, -1] for name, histories in runs.items()}
    ends["stop"] = validation.min(axis=1)
    book.value("best_steps", best_steps, chaotic=True)
    book.value("ends", ends, digits=3, chaotic=True)

    book.claim(
        "With no remedy, the training loss ends near its lowest.", (training[:, -1] < training.min(axis=1) + 0.01).all()
    )
    book.claim("Its validation loss turns upward, with every seed.", (ends["none"] > ends["stop"] + 0.01).all())
    book.claim(
        "By the end, that loss has about doubled, on average.", 1.7 < ends["none"].mean() / ends["stop"].mean() < 2.5
    )
    book.claim(
        "Every remedy lowers the validation loss, on average.",
        all(end.mean() < ends["none"].mean() for name, end in ends.items() if name != "none"),
    )
    book.claim(
        "More data and augmentation beat early stopping, with every seed.",
        (np.maximum(ends["more"], ends["augment"]) < ends["stop"]).all(),
    )
    book.claim("The seed that is played overfits most.", ends["none"].argmax() == 0)
    ranking = sorted(ends, key=lambda name: ends[name].mean())
    book.claim("On average, more data helps most and augmentation next.", ranking[:2] == ["more", "augment"])
    book.claim("The seed that is played ends worse than it began.", validation[0, -1] > validation[0, 0])
    book.claim(
        "Stopping early leaves a higher training loss.",
        (training[SEEDS, validation.argmin(axis=1)] > training[:, -1]).all(),
    )
    book.claim(
        "So does every other remedy.",
        all((measured(runs[name], "training") > training)[:, -1].all() for name in runs if name != "none"),
    )
    return runs["none"]


def cases(book: LabBook, sets: Sets, overfit: list[History]) -> None:
    """Runs for the check, which the lesson has not shown. Apart from the overfit ones, all their labels are right."""
    training, validation, _ = sets
    blurred_training, blurred_validation = (
        Examples(avg_pool2d(inputs.view(-1, SIDE, SIDE), SIDE // 2).flatten(1), targets)
        for inputs, targets in (training, validation)
    )
    seeds = SEEDS[1:3]
    runs = {"overfit": [overfit[seed] for seed in seeds]} | trained(
        {
            "healthy": [setup(network(seed), training, validation, seed) for seed in seeds],
            "unfinished": [setup(network(seed), training, validation, seed, RATE / 40) for seed in seeds],
            "weak": [setup(neuron(seed, 4), blurred_training, blurred_validation, seed, 100 * RATE) for seed in seeds],
        }
    )
    for name, histories in runs.items():
        for seed, run in zip(seeds, histories, strict=True):
            book.run(f"{name}/{seed}", digits=3, chaotic=True, training=run["training"], validation=run["validation"])

    loss = {name: measured(histories, "validation") for name, histories in runs.items()}
    late_fall = {name: each[:, -20:-10].mean(axis=1) - each[:, -10:].mean(axis=1) for name, each in loss.items()}
    book.claim(
        "Of the check's runs, only the healthy ones are ever good enough.",
        all(((each.min(axis=1) < GOOD_ENOUGH) == (name == "healthy")).all() for name, each in loss.items()),
    )
    book.claim("Its unfinished runs are still falling.", late_fall["unfinished"].min() > 0.03)
    book.claim("Its weak models have levelled off.", abs(late_fall["weak"]).max() < 0.015)


def keep_the_best(model: nn.Module, data: Examples, held_out: Examples, file: Path) -> None:
    (x, y), (x_val, y_val) = data, held_out
    adam = Adam(model.parameters(), RATE)
    best = float("inf")
    for _ in range(EPOCHS):
        model.train()
        adam.zero_grad()
        loss_fn(model(x), y).backward()
        adam.step()

        model.eval()
        with torch.no_grad():
            scores = model(x_val)
        loss = loss_fn(scores, y_val)
        if loss < best:
            best = loss.item()
            state = model.state_dict()
            torch.save(state, file)


def infer(file: Path, pictures: Tensor) -> Tensor:
    model = network(seed=0)
    state = torch.load(file)
    model.load_state_dict(state)
    model.eval()
    with torch.no_grad():
        scores = model(pictures)
    return torch.sigmoid(scores)


def checkpoint(book: LabBook, sets: Sets) -> None:
    """Stop early for real, save the network three ways, and read the test set through the saved file."""
    model, few = network(seed=0), share_of(mislabelled(sets.training), FEW, seed=0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        keep_the_best(model, few, sets.validation, folder / "best.pt")
        safetensors.torch.save_file(torch.load(folder / "best.pt"), folder / "best.safetensors")
        chances = infer(folder / "best.pt", sets.test.inputs)
        files = {file.suffix[1:]: file.stat().st_size for file in sorted(folder.iterdir())}

    parameters = sum(each.numel() for each in model.parameters())
    book.value("parameters", parameters)
    book.value("files", files)
    book.value("inferred", {"pictures": greys(sets.test.inputs[:3]), "chances": chances[:3, 0]}, chaotic=True)
    book.value("test_accuracy", ((chances > 0.5) == sets.test.targets).float().mean(), chaotic=True)
    book.claim(
        "Each file is 4 bytes a parameter, and under 5% more.", all(4 < n / parameters < 4.2 for n in files.values())
    )
    book.claim(
        "The saved network beats the last one on the test set.",
        binary_cross_entropy(chances, sets.test.targets) < loss_fn(model(sets.test.inputs), sets.test.targets),
    )
