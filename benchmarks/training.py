"""The trainer's CPU time against a plain PyTorch loop doing the same work, and its memory as seeds grow."""

import itertools
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from benchmarks.plain_loop import plain_loop
from benchmarks.row import Row
from callthecurve.training import Examples, Setup, train
from experiments import loan_grid
from experiments.data.loans import loans

ROUNDS = 3
GRID_SPEED_UP = 15


class Job(NamedTuple):
    what: str
    setups: Sequence[Setup]
    steps: int
    every: int
    # The loop's cost is the same for each run of a kind, so it trains only every n-th.
    sampled_every: int
    speed_up: float = 1


class Residual(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.inner, self.last = dense(20, 32, 20), nn.Linear(20, 10)

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.last(inputs + self.inner(inputs))
        return outputs


def dense(*widths: int) -> nn.Sequential:
    layers = [layer for pair in itertools.pairwise(widths) for layer in (nn.Linear(*pair), nn.ReLU())]
    return nn.Sequential(*layers[:-1])


def convolutional() -> nn.Sequential:
    blocks = [part for pair in ((1, 8), (8, 16)) for part in (nn.Conv2d(*pair, 3), nn.ReLU(), nn.MaxPool2d(2))]
    return nn.Sequential(*blocks, nn.Flatten(), nn.Linear(400, 10))


def noise(*shape: int) -> Examples:
    return Examples(torch.rand(shape), torch.randint(10, shape[:1]))


def runs(count: int, model: Callable[[], nn.Module], data: Examples, **settings: Any) -> list[Setup]:
    return [Setup(model(), data, cross_entropy, rate=0.01, batch_size=64, seed=n, **settings) for n in range(count)]


def jobs() -> Iterator[Job]:
    torch.manual_seed(0)
    grid, table = [*loan_grid.grid(loans()).values()], noise(1000, 20)
    yield Job("Loan grid, 288 runs", grid, loan_grid.STEPS, loan_grid.EVERY, len(loan_grid.SEEDS), GRID_SPEED_UP)
    yield Job("One loan run", grid[-1:], loan_grid.STEPS, loan_grid.EVERY, 1)
    yield Job("Eight hidden layers", runs(32, lambda: dense(20, *[32] * 8, 10), table), 100, 20, 16)
    yield Job("Two layers of 512", runs(4, lambda: dense(20, 512, 512, 10), table), 40, 20, 2)
    yield Job("Adam", runs(32, lambda: dense(20, 64, 10), table, optimiser="adam"), 200, 20, 16)
    yield Job("MNIST-sized", runs(4, lambda: dense(784, 64, 10), noise(60_000, 784)), 300, 300, 2)
    yield Job("Residual network", runs(32, Residual, table), 100, 20, 16)
    yield Job("One residual run", runs(1, Residual, table), 300, 5, 1)
    yield Job("Dropout", runs(2, lambda: dense(20, 64, 10).insert(2, nn.Dropout()), table), 300, 20, 1)
    yield Job("Convolutions", runs(2, convolutional, noise(500, 1, 28, 28)), 30, 30, 1)


def timed(job: Job) -> Row:
    """Microseconds of CPU for a step of a run. The sides take turns, and each keeps its best round."""
    sample = job.setups[:: job.sampled_every]
    ours, loop = [], []
    for _ in range(ROUNDS):
        began = time.process_time()
        train(job.setups, job.steps, every=job.every)
        between = time.process_time()
        for setup in sample:
            plain_loop(setup, job.steps, job.every)
        ours.append((between - began) / len(job.setups))
        loop.append((time.process_time() - between) / len(sample))
    best, baseline = (1e6 * min(times) / job.steps for times in (ours, loop))
    budget = f"≤ 1/{job.speed_up} of the loop" if job.speed_up > 1 else "≤ the loop"
    return Row(f"Training: {job.what}", best, baseline, "µs a step", budget, best * job.speed_up <= baseline)


def peak_megabytes(seeds: int) -> float:
    """The most memory that this process has held, once it has trained so many runs on MNIST-sized data."""
    torch.set_num_threads(1)
    train(runs(seeds, lambda: dense(784, 16, 10), noise(60_000, 784)), steps=20, every=[20])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def memory() -> Row:
    # A fork server's children are the only ones that do not inherit this process's peak.
    with multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1) as fresh:
        many, few = fresh.map(peak_megabytes, (128, 4), chunksize=1)
    return Row("Training: memory for 128 MNIST-sized runs, against 4", many, few, "MB", "≤ 2,000", many <= 2000)


def measure() -> Iterator[Row]:
    torch.set_num_threads(1)
    yield from map(timed, jobs())
    yield memory()
