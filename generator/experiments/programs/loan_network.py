"""The 15-8-1 loan network."""

from collections.abc import Iterator

import numpy as np

# "zeros", "large" or "xavier"
START = "xavier"
BATCH = 32  # from 1 to 1200
RATE = 0.1
STEPS = 600
SEED = 0


def spread(fan_in: int) -> float:
    return {
        "zeros": 0.0,
        "large": 3.0,
        "xavier": np.sqrt(1 / fan_in),
    }[START]


def train() -> dict[int, float]:
    x, y = loans()
    draws = normal_draws(16 * 8).reshape(16, 8)
    w = spread(15) * draws[:15].reshape(8, 15).T
    v = spread(8) * draws[15]
    b, c = np.zeros(8), 0.0

    def loss() -> float:
        """Cross-entropy on all the loans."""
        z = np.tanh(x @ w + b) @ v + c
        return float(np.mean(np.logaddexp(0, z) - y * z))

    losses = {0: loss()}
    order = batches(len(x))
    for step in range(1, STEPS + 1):
        rows = next(order)
        # Forward. p is sigmoid(z).
        h = np.tanh(x[rows] @ w + b)
        z = h @ v + c
        p = (1 + np.tanh(z / 2)) / 2

        # Back: the slope at each sum.
        at_z = (p - y[rows]) / len(rows)
        at_h = np.outer(at_z, v) * (1 - h**2)

        # Update.
        v -= RATE * h.T @ at_z
        c -= RATE * at_z.sum()
        w -= RATE * x[rows].T @ at_h
        b -= RATE * at_h.sum(axis=0)
        if step % 5 == 0:
            losses[step] = loss()
    return losses


def batches(count: int) -> Iterator[np.ndarray]:
    """Shuffled afresh for each epoch."""
    if BATCH < 1:
        raise ValueError("BATCH must be at least 1")
    rng = np.random.default_rng(SEED)
    while True:
        rows = rng.permutation(count)
        for first in range(0, count, BATCH):
            yield rows[first : first + BATCH]


# The rest makes the lesson's own data
# and starting weights.


def loans() -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(7)
    amounts = rng.standard_normal((1200, 6))
    kinds = rng.integers(3, size=(1200, 3))
    one_hot = np.eye(3)[kinds].reshape(1200, 9)
    _, size, _, age, _, debts = amounts.T
    risk = amounts @ [-0.9, 0.9, -1.3, 0, -0.4, 0.5]
    risk += 0.9 * size * debts + abs(age) - 3.2
    risk += (kinds == [0, 2, 2]) @ [0.5, 0.6, 0.7]
    defaulted = rng.random(1200) < 1 / (1 + np.exp(-risk))
    return np.hstack([amounts, one_hot]), defaulted


def normal_draws(count: int) -> np.ndarray:
    """mulberry32, then Box and Muller's transform."""
    ticks = np.arange(1, 2 * count + 1, dtype=np.uint32)
    bits = ticks * 0x6D2B79F5 + SEED
    bits = (bits ^ bits >> 15) * (bits | 1)
    bits ^= bits + (bits ^ bits >> 7) * (bits | 61)
    u = ((bits ^ bits >> 14) + 0.5) / 2**32
    return np.sqrt(-2 * np.log(u[::2])) * np.cos(2 * np.pi * u[1::2])


losses = train()
for step in list(losses)[::20]:
    print(f"step {step:3}: loss {losses[step]:.3f}")
