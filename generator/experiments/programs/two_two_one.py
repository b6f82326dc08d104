"""A 2-2-1 network, from zeros."""

import numpy as np

RATE = 1.0
STEPS = 3

x, target = np.array([1, 0.5]), 1
# A row of w for each hidden unit.
w = np.array([[0.0, 0], [0, 0]])
b = np.array([0.0, 0])
# The output's weights and bias.
v = np.array([0.0, 0])
c = np.array(0.0)


def sigmoid(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


losses = {}
for step in range(1, STEPS + 1):
    # Forward.
    h = sigmoid(w @ x + b)
    y = sigmoid(v @ h + c)
    error = y - target
    losses[step] = 0.5 * error**2

    # Back: the slope at each sum.
    at_y = error * y * (1 - y)
    at_h = at_y * v * h * (1 - h)

    # Update.
    v = v - RATE * at_y * h
    c = c - RATE * at_y
    w = w - RATE * np.outer(at_h, x)
    b = b - RATE * at_h

    print(f"step {step}: output {y:.4f}")
    print("  v", v.round(4))
    print("  w11, w21", w[:, 0].round(4))
