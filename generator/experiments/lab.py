"""The lab's NumPy programs: what each prints, and that each follows the PyTorch run it stands for."""

from pathlib import Path

import numpy as np
from torch import nn

from callthecurve.recording import LabBook
from callthecurve.training import train
from experiments import loan_grid, one_weight, zero_trace
from experiments.data.loans import loans

PROGRAMS = Path(__file__).parent / "programs"
TOLERANCE = 1e-5


def record(book: LabBook) -> None:
    book.settings(seeds=[0], tolerance=TOLERANCE)
    (loan_run,) = train([loan_grid.setup(loans(), "xavier", "32", seed=0)], loan_grid.STEPS, every=loan_grid.EVERY)
    trace = zero_trace.trace(2, nn.Sigmoid(), zero_trace.EXAMPLE)
    in_pytorch = {
        "descent": ("one-weight", one_weight.descend(one_weight.RATE)["loss"]),
        "two_two_one": ("2-2-1", np.array([step["loss"] for step in trace])),
        "loan_network": ("loan", loan_run["loss"].values),
    }
    for name, (title, expected) in in_pytorch.items():
        losses = book.program(name, PROGRAMS / f"{name}.py")["losses"]
        gap = np.abs(expected - (list(losses.values()) if isinstance(losses, dict) else losses)).max()
        book.claim(f"The {title} program's losses are within {TOLERANCE:.5f} of PyTorch's.", gap < TOLERANCE)
