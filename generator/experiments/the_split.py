"""How the unit of a split changes a score, and how large a test must be to tell two models apart."""

from typing import Any, get_args

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import binom
from sklearn.preprocessing import StandardScaler

from callthecurve.recording import LabBook
from experiments.data.robot_cell import FRAMES_PER_PART, PARTS_PER_TRAY, WIDTH, Frames, simulate
from experiments.methods.baselines import neighbour
from experiments.methods.networks import networks
from experiments.methods.scores import clearly_above, grip_score, over_draws
from experiments.methods.splits import Split, Unit, split

# Each seed simulates the cell afresh. Pictures show the first.
SEEDS = range(40)
# Added to a seed, this gives the trays that arrive once the model is at work.
IN_USE = 100
UNITS: tuple[Unit, ...] = get_args(Unit)
PICTURED_TRAYS = 4
WORSE, BETTER, TEST_SIZES = 70, (72, 75, 80), (10, 20, 40, 80, 160, 320, 640, 1280)


def chance_to_win(better: float, worse: float, cases: int) -> float:
    """How often, in per cent, the better model scores higher on independent trials. A tie counts as half."""
    right = np.arange(cases + 1)
    rival = binom(cases, worse)
    beaten = rival.cdf(right - 1) + rival.pmf(right) / 2
    return 100 * float(binom.pmf(right, cases, better) @ beaten)


def record(book: LabBook) -> None:
    book.settings(seeds=SEEDS, draws=len(SEEDS), frames=FRAMES_PER_PART, worse=WORSE, test_sizes=TEST_SIZES)
    cells = [simulate(seed) for seed in SEEDS]
    splits = {unit: [split(cell, unit, seed) for seed, cell in enumerate(cells)] for unit in UNITS}
    scores(book, splits)
    twins(book, splits["frame"])
    offsets(book, cells)
    book.value("dealt", {unit: dealt(own[0]) for unit, own in splits.items()})
    book.value("trays", {name: np.unique(frames.tray) + 1 for name, frames in splits["tray"][0]._asdict().items()})
    contests(book)


def scores(book: LabBook, splits: dict[Unit, list[Split]]) -> None:
    """What each split's test set promises, and what the same model then scores on trays that arrive later."""
    later = [simulate(IN_USE + seed).one_per_part() for seed in SEEDS]
    tested, used = {}, {}
    for unit, cells in splits.items():
        examples = [cell.training.examples for cell in cells]
        methods = {"neighbour": [neighbour(*each, scaled=True) for each in examples], "network": networks(examples)}
        for name, own in methods.items():
            tested[unit, name] = np.array(list(map(grip_score, own, (cell.test for cell in cells))))
            used[unit, name] = np.array(list(map(grip_score, own, later)))
    for label, found in {"tested": tested, "used": used}.items():
        table = {unit: {name: over_draws(found[unit, name]) for name in methods} for unit in UNITS}
        book.value(label, table, digits=3)

    book.claim("Split by frame, the neighbour scores over 99% in every draw.", tested["frame", "neighbour"].min() > 99)
    book.claim(
        "For both methods, the frame split scores clearly above the other splits, and above later trays.",
        all(
            clearly_above(tested["frame", name], lower)
            for name in methods
            for lower in (tested["part", name], tested["tray", name], used["frame", name])
        ),
    )
    book.claim(
        "The frame split ranks the neighbour first, but on later trays the network is clearly ahead.",
        clearly_above(tested["frame", "neighbour"], tested["frame", "network"])
        and clearly_above(used["frame", "network"], used["frame", "neighbour"]),
    )
    book.claim(
        "The part and tray splits both rank the network first, and their means are within 5 points of each other.",
        all(clearly_above(tested[unit, "network"], tested[unit, "neighbour"]) for unit in ("part", "tray"))
        and all(abs((tested["part", name] - tested["tray", name]).mean()) < 5 for name in methods),
    )
    book.claim(
        "The tray split's mean is within 2 points of the mean on later trays.",
        all(abs((tested["tray", name] - used["tray", name]).mean()) < 2 for name in methods),
    )


def twins(book: LabBook, cells: list[Split]) -> None:
    """How far a test frame is from the nearest training frame of its own part, and of any other."""
    own, other = [], []
    for training, _, test in cells:
        scale = StandardScaler().fit(training.readings).transform
        distances = cdist(scale(test.readings), scale(training.readings))
        same_part = test.part[:, None] == training.part
        own.append(np.median(np.where(same_part, distances, np.inf).min(axis=1)))
        other.append(np.median(np.where(same_part, np.inf, distances).min(axis=1)))
    book.value("distances", {"twin": np.mean(own), "other": np.mean(other)}, digits=3)
    book.claim("In every draw, a twin is typically over 8 times nearer.", (np.divide(other, own) > 8).all())


def offsets(book: LabBook, cells: list[Frames]) -> None:
    """How wrong each width reads, as [draw, tray, frame]."""
    errors = np.array([(cell.readings - cell.actual)[:, WIDTH] for cell in cells])
    errors = errors.reshape(len(cells), -1, PARTS_PER_TRAY * FRAMES_PER_PART)
    between, within = errors.mean(axis=2).std(axis=1), errors.std(axis=2).mean(axis=1)
    book.value("width_errors", np.column_stack([errors[0].min(axis=1), errors[0].max(axis=1)]), digits=3)
    book.value("spreads", {"trays": between.mean(), "frames": within.mean()}, digits=2)
    book.claim("In every draw, trays differ over 10 times as much as frames.", (between > 10 * within).all())


def dealt(cell: Split) -> dict[str, Any]:
    """Which parts of the first few trays each set holds frames of, and how much of the test set training has met."""
    parts = PICTURED_TRAYS * PARTS_PER_TRAY
    return {
        "frames": {name: np.bincount(own.part, minlength=parts)[:parts] for name, own in cell._asdict().items()},
        "known_parts": 100 * np.isin(cell.test.part, cell.training.part).mean(),
        "known_trays": 100 * np.isin(cell.test.tray, cell.training.tray).mean(),
    }


def contests(book: LabBook) -> None:
    wins = {better: {n: chance_to_win(better / 100, WORSE / 100, n) for n in TEST_SIZES} for better in BETTER}
    book.value("wins", wins)
    book.claim("On 20 cases, a model 10 points better loses about one test in four.", 72 < wins[80][20] < 78)
    book.claim("Half the gap needs about four times the cases.", abs(wins[80][80] - wins[75][320]) < 2)
