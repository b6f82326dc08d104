"""Gradient descent on one weight."""

import numpy as np

START = -1.5
RATE = 0.35
STEPS = 6


def loss(w: float) -> float:
    return 0.6 * (w - 2) ** 2 + 0.3


def slope(w: float) -> float:
    return 1.2 * (w - 2)


w = START
losses = np.zeros(STEPS + 1)
print("step   weight     loss")
for step in range(STEPS + 1):
    losses[step] = loss(w)
    print(f"{step:4} {w:8.3f} {loss(w):8.3f}")
    w = w - RATE * slope(w)
