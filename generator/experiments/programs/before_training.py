import numpy as np
import torch
from sklearn.neighbors import KDTree
from torch import nn

Array = np.ndarray
PARTS, FRAMES = 240, 12
NOISE = [0.3, 0.3, 0.5, 0.01, 0.01]


def make_parts(seed: int) -> Array:
    rng = np.random.default_rng(seed)
    width = rng.uniform(20, 80, PARTS)
    height = width * rng.uniform(0.45, 1.05, PARTS)
    volume = width * height * 30 / 1000
    mass = volume * rng.uniform(1, 2.2, PARTS)
    level = rng.choice([0.28, 0.72], (2, PARTS))
    shine, flat = rng.normal(level, 0.12).clip(0, 1)
    return np.stack([width, height, mass, shine, flat], 1)


def right_grip(parts: Array) -> Array:
    """0 is pinch, 1 wrap and 2 suction."""
    width, height, mass, shine, flat = parts.T
    light = (105 - mass) / 45 + 5 * (0.3 - shine)
    pinch = np.maximum((38 - width) / 8, light)
    wrap = (height - 32) / 25
    seal = 7 * (flat - 0.55) + 2 * (shine - 0.5)
    suction = seal + (150 - mass) / 200
    return np.array(np.argmax([pinch, wrap, suction], 0))


def rule(x: Array) -> Array:
    flat, narrow = x[:, 4] > 0.6, x[:, 0] < 35
    return np.select([flat, narrow], [2, 0], 1)


def neighbour(x: Array, y: Array, new: Array) -> Array:
    _, nearest = KDTree(x).query(new)
    return np.array(y[nearest[:, 0]])


def network(x: Array, y: Array, new: Array) -> Array:
    hidden, output = nn.Linear(5, 16), nn.Linear(16, 3)
    net = nn.Sequential(hidden, nn.ReLU(), output)
    adam = torch.optim.Adam(net.parameters(), 0.03)
    inputs, targets = torch.Tensor(x), torch.tensor(y)
    for _ in range(100):
        loss = nn.CrossEntropyLoss()(net(inputs), targets)
        adam.zero_grad()
        loss.backward()
        adam.step()
    return np.array(net(torch.Tensor(new)).argmax(1).tolist())


def scores(by: str, seed: int = 0) -> dict[str, float]:
    torch.manual_seed(seed)
    rng = np.random.default_rng([seed, 1])
    parts = make_parts(seed)
    part = np.repeat(range(PARTS), FRAMES)
    x = rng.normal(parts[part], NOISE)
    y = right_grip(parts)[part]

    # Hold out one in five of the parts, or of the frames.
    unit = part if by == "part" else np.arange(len(x))
    held = rng.permutation(unit.max() + 1)[unit] % 5 == 0
    seen = ~held

    # Scale by the training set alone.
    z = (x - x[seen].mean(0)) / x[seen].std(0)
    calls = {
        "most common": np.bincount(y[seen]).argmax(),
        "written rule": rule(x[held]),
        "raw neighbour": neighbour(x[seen], y[seen], x[held]),
        "scaled neighbour": neighbour(z[seen], y[seen], z[held]),
        "network": network(z[seen], y[seen], z[held]),
    }
    return {k: 100 * np.mean(calls[k] == y[held]) for k in calls}


if __name__ == "__main__":
    by_part, by_frame = scores("part"), scores("frame")
    print(f"{'split by':16}  part frame")
    for k in by_part:
        print(f"{k:16}{by_part[k]:6.1f}{by_frame[k]:6.1f}")
