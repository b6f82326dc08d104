"""MNIST's threes against its sevens: the nearer mean image, then a linear model and a small network."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.autograd import grad
from torch.nn import functional as F

from callthecurve.recording import LabBook
from callthecurve.training import Examples, Setup, probes, train
from experiments.data import mnist

RATE, BATCH, STEPS, HIDDEN = 0.1, 64, 2000, 30
SEEDS = range(8)
READ_AT = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000, 1500, STEPS]
# The training image whose distances are given, and how many digits of each kind are pictured.
NUMBERED, PICTURED = 10_000, 8

# The images of each digit, stacked, or the mean image of each.
ByDigit = dict[int, Tensor]
Distance = Callable[[Tensor, Tensor], Tensor]


def l1(a: Tensor, b: Tensor) -> Tensor:
    gaps = (a - b).abs()
    return gaps.mean((-2, -1))


def rmse(a: Tensor, b: Tensor) -> Tensor:
    gaps = (a - b) ** 2
    return gaps.mean((-2, -1)).sqrt()


def signed(a: Tensor, b: Tensor) -> Tensor:
    return (a - b).mean((-2, -1)).abs()


DISTANCES = {"signed": signed, "l1": l1, "rmse": rmse}


def built_in(a: Tensor, b: Tensor) -> dict[str, Tensor]:
    return {
        "l1": F.l1_loss(a, b),
        "rmse": F.mse_loss(a, b).sqrt(),
    }


def mean_image(images: list[Tensor]) -> Tensor:
    stack = torch.stack(images)
    return stack.mean(0)


def calls(images: Tensor, means: ByDigit, distance: Distance) -> Tensor:
    to_3 = distance(images, means[3])
    to_7 = distance(images, means[7])
    return torch.where(to_3 < to_7, 3, 7)


def linear() -> nn.Sequential:
    return nn.Sequential(nn.Linear(784, 1))


def network() -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(784, HIDDEN),
        nn.ReLU(),
        nn.Linear(HIDDEN, 1),
    )


MODELS = {"linear": linear, "network": network}
LOSS = F.binary_cross_entropy_with_logits


def seven_stages(x: Tensor, y: Tensor) -> nn.Module:
    # 1. Initialise.
    model = nn.Linear(784, 1)
    weights = list(model.parameters())
    # 6. Repeat, then 7. stop.
    for _ in range(STEPS):
        k = torch.randint(len(x), [BATCH])
        # 2. Predict.
        scores = model(x[k])
        # 3. Loss.
        loss = LOSS(scores, y[k])
        # 4. Gradient.
        slopes = grad(loss, weights)
        # 5. Step.
        for i, slope in enumerate(slopes):
            weights[i].data -= RATE * slope
    return model


def by_digit(images: Tensor, labels: Tensor) -> ByDigit:
    return {digit: images[labels == digit] / 255 for digit in (3, 7)}


def examples(stacks: ByDigit) -> Examples:
    """Each image as one row of pixels, with the target 1 for a three."""
    targets = torch.cat([torch.full((len(stack), 1), float(digit == 3)) for digit, stack in stacks.items()])
    return Examples(torch.cat(list(stacks.values())).flatten(1), targets)


def record(book: LabBook) -> None:
    training, held_out, means = record_baseline(book)
    record_pictures(book, means)
    record_training(book, examples(training), examples(held_out), means)


def record_baseline(book: LabBook) -> tuple[ByDigit, ByDigit, ByDigit]:
    images, labels = mnist.digits("train")
    training, held_out = by_digit(images, labels), by_digit(*mnist.digits("t10k"))
    means = {digit: mean_image(list(stack)) for digit, stack in training.items()}
    book.value("train_count", {digit: len(stack) for digit, stack in training.items()})
    book.value("held_out_count", {digit: len(stack) for digit, stack in held_out.items()})
    book.value("means", means, digits=3)

    image = images[NUMBERED] / 255
    book.value("numbered", {"index": NUMBERED, "label": labels[NUMBERED], **distances(image, means)})
    book.claim(
        "L1 and RMSE by hand equal torch.nn.functional's.",
        all(DISTANCES[name](image, m).isclose(d) for m in means.values() for name, d in built_in(image, m).items()),
    )

    right = {
        name: {digit: int((calls(stack, means, distance) == digit).sum()) for digit, stack in held_out.items()}
        for name, distance in DISTANCES.items()
    }
    scores = {name: sum(counts.values()) / sum(map(len, held_out.values())) for name, counts in right.items()}
    book.value("held_out_right", right)
    book.value("scores", scores)
    book.claim("Signed differences get 55% to 70% of held-out digits right.", 0.55 < scores["signed"] < 0.7)
    book.claim("L1 gets over 95% right, and RMSE more.", 0.95 < scores["l1"] < scores["rmse"] < 0.98)
    book.claim("The mean 3 has more ink than the mean 7.", means[3].sum() > means[7].sum())
    return training, held_out, means


def record_pictures(book: LabBook, means: ByDigit) -> None:
    """The first few threes and sevens of the sample that the baseline gets right, and that it gets wrong."""
    sample = by_digit(*mnist.sample())
    shown: dict[str, dict[int, list[dict[str, Any]]]] = {"right": {}, "wrong": {}}
    for digit, stack in sample.items():
        is_right = calls(stack, means, rmse) == digit
        for kind, images in ("right", stack[is_right]), ("wrong", stack[~is_right]):
            shown[kind][digit] = [{"pixels": in_bytes(each), **distances(each, means)} for each in images[:PICTURED]]
    book.value("pictured", shown)

    # The plainest case of cancelling: the three whose ink is nearest in amount to the mean 7's.
    thin = sample[3][signed(sample[3], means[7]).argmin()]
    book.value("thin", {"pixels": in_bytes(thin), **distances(thin, means)})
    book.value("gaps", thin - means[7], digits=3)
    book.claim("A thin 3's signed differences from the mean 7 average under 0.001.", signed(thin, means[7]) < 0.001)


def record_training(book: LabBook, data: Examples, held_out: Examples, means: ByDigit) -> None:
    book.settings(seeds=SEEDS, rate=RATE, batch=BATCH, steps=STEPS, hidden=HIDDEN, read_at=READ_AT)
    book.value("parameters", {name: sum(p.numel() for p in build().parameters()) for name, build in MODELS.items()})
    direction = (means[3] - means[7]).flatten()
    book.value("difference", means[3] - means[7], digits=3)
    baseline_says_3 = calls(held_out.inputs.reshape(-1, 28, 28), means, rmse) == 3
    as_weights = held_out.inputs @ direction > (means[3] + means[7]).flatten() @ direction / 2
    book.claim("The RMSE baseline is a linear model: mean 3 minus mean 7.", as_weights.equal(baseline_says_3))
    to_beat = int((baseline_says_3 != held_out.targets[:, 0]).sum())

    def setup(name: str, seed: int) -> Setup:
        torch.manual_seed(seed)
        return Setup(MODELS[name](), data, LOSS, rate=RATE, batch_size=BATCH, seed=seed, validation=held_out)

    misses, passes = {}, {}
    for name in MODELS:
        runs = train(
            [setup(name, seed) for seed in SEEDS], STEPS, every=READ_AT, probes={"right": probes.validation_accuracy}
        )
        wrong = 1 - np.array([run["right"].values for run in runs])
        for seed in SEEDS:
            # In the network, rounding can switch a ReLU and so tip a borderline digit.
            book.run(f"{name}/{seed}", wrong=(READ_AT, 100 * wrong[seed]), chaotic=name == "network")
        misses[name] = (wrong * len(held_out.inputs)).round().astype(int)
        passes[name] = np.array([passing_step(counts, to_beat) for counts in misses[name]])
    book.value("to_beat", to_beat)
    book.value("passes", passes, chaotic=True)
    book.value("misses", {name: counts[:, -1] for name, counts in misses.items()}, chaotic=True)
    book.claim("Both pass the baseline for good within one epoch.", np.max([*passes.values()]) * BATCH < len(data[0]))
    medians = [np.median(steps) for steps in passes.values()]
    book.claim("Over the seeds, neither passes twice as soon as the other.", max(medians) < 2 * min(medians))
    gap = (misses["linear"][:, READ_AT.index(10)] - to_beat) / len(held_out.inputs)
    book.claim("By step 10 the linear model is within 1.5 points of the baseline.", abs(gap).max() < 0.015)
    lead = misses["network"] - misses["linear"]
    book.claim("At step 5 the linear model has fewer misses, for every seed.", lead[:, READ_AT.index(5)].min() > 0)
    book.claim("The network ends with fewer misses, for every seed.", lead[:, -1].max() < 0)

    probe = {"weights": probes.weight("0.weight")}
    runs = train([setup("linear", seed) for seed in SEEDS], STEPS, every=[0, *READ_AT], probes=probe)
    weights = np.array([run["weights"].values[:, 0] for run in runs])
    book.value("weights", weights[0].reshape(-1, 28, 28), digits=2)
    likeness = np.array([[np.corrcoef(each, direction)[0, 1] for each in run] for run in weights])
    book.claim("The starting weights are unlike mean 3 minus mean 7.", abs(likeness[:, 0]).max() < 0.2)
    early = likeness[:, 1 + READ_AT.index(50)]
    book.claim("By step 50 the weights correlate with mean 3 minus mean 7 at over 0.85.", early.min() > 0.85)
    book.claim("Later they move away from it.", (likeness[:, -1] < early - 0.05).all())

    torch.manual_seed(0)
    plain = seven_stages(*data)
    plain_misses = int(((plain(held_out.inputs) > 0) != held_out.targets).sum())
    book.value("plain_loop_misses", plain_misses, chaotic=True)
    book.claim("The plain loop beats the baseline too.", plain_misses < to_beat)
    record_sweep(book, plain, data)


@torch.no_grad()
def record_sweep(book: LabBook, model: nn.Module, data: Examples) -> None:
    """The metric and the loss on ten digits, as one parameter of a trained model is moved."""
    inputs, targets = (torch.cat([each[:5], each[-5:]]) for each in data)
    shifts = torch.arange(-120, 121, dtype=torch.float64) / 10
    scores = model(inputs) + shifts[:, None, None]
    wrong = ((scores > 0) != targets).sum((1, 2))
    losses = torch.stack([LOSS(each, targets) for each in scores])
    book.run("sweep", wrong=(shifts, wrong), loss=(shifts, losses))
    book.claim("Over nine nudges in ten leave the count of misses unchanged.", (wrong.diff() == 0).float().mean() > 0.9)
    book.claim("Every nudge changes the loss.", (losses.diff() != 0).all())


def distances(image: Tensor, means: ByDigit) -> dict[str, ByDigit]:
    return {name: {digit: each(image, mean) for digit, mean in means.items()} for name, each in DISTANCES.items()}


def passing_step(misses: np.ndarray, to_beat: int) -> float:
    """The first reading from which a run stays ahead of the baseline."""
    behind = np.flatnonzero(misses >= to_beat)
    return [*READ_AT, np.inf][behind[-1] + 1 if behind.size else 0]


def in_bytes(image: Tensor) -> Tensor:
    return (255 * image).round().int()
