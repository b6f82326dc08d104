"""Tests and fixes in plain PyTorch, as the atlas quotes them. Lines are short and untyped, to fit a phone."""

# mypy: allow-untyped-calls, allow-untyped-defs
# fmt: off
import torch
from torch import nn
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader, TensorDataset


def print_spreads(model, x):
    for layer in model:
        x = layer(x)
        spread = x.std(0).mean().item()
        print(spread, layer)


def restart(model):
    for m in model.modules():
        if isinstance(m, nn.Linear):
            nn.init.kaiming_normal_(
                m.weight)
            nn.init.zeros_(m.bias)


def reset(model):
    for m in model.modules():
        if isinstance(m, nn.Linear):
            m.reset_parameters()


def restart_for_tanh(model):
    for m in model.modules():
        if isinstance(m, nn.Linear):
            nn.init.normal_(m.weight,
                std=m.in_features**-0.5)
            nn.init.zeros_(m.bias)


def lower_rate(optimiser):
    for group in optimiser.param_groups:
        group["lr"] /= 10


def raise_rate(optimiser):
    for group in optimiser.param_groups:
        group["lr"] *= 20


def mixed_batches(x, y):
    return DataLoader(
        TensorDataset(x, y),
        batch_size=64, shuffle=True)


def standardise(x, x_val):
    mean, std = x.mean(0), x.std(0)
    # Spare constant columns.
    std[std == 0] = 1
    x = (x - mean) / std
    x_val = (x_val - mean) / std
    return x, x_val


def print_dead(model, x):
    for layer in model:
        x = layer(x)
        if isinstance(layer, nn.ReLU):
            dead = (x == 0).all(0)
            print(dead.float().mean())


def epoch(model, optimiser, loader):
    for x, y in loader:
        optimiser.zero_grad()
        loss = cross_entropy(model(x), y)
        loss.backward()
        optimiser.step()


def raw_scores(model):
    if isinstance(model[-1], nn.Softmax):
        del model[-1]


def shuffle_together(x, y):
    order = torch.randperm(len(x))
    return x[order], y[order]


def with_decay(model):
    return torch.optim.SGD(
        model.parameters(),
        lr=0.1, weight_decay=0.03)


def overfit_one_batch(model, x, y):
    x, y = x[:16], y[:16]
    sgd = torch.optim.SGD(
        model.parameters(), lr=0.1)
    for _ in range(400):
        sgd.zero_grad()
        loss = cross_entropy(model(x), y)
        loss.backward()
        sgd.step()
    return loss.item()


def wider(inputs, classes):
    return nn.Sequential(
        nn.Linear(inputs, 24), nn.ReLU(),
        nn.Linear(24, 24), nn.ReLU(),
        nn.Linear(24, classes))


def drop_copies(x, x_val, y_val):
    seen = set(map(tuple, x.tolist()))
    new = [tuple(row) not in seen
           for row in x_val.tolist()]
    return x_val[new], y_val[new]


def smoothed(losses):
    log = torch.tensor(losses)
    return log.unfold(0, 50, 1).mean(1)
