"""The scores that a network must beat, for choosing a grip and for judging a squeeze."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.preprocessing import StandardScaler

from callthecurve.recording import LabBook
from experiments.data.robot_cell import (
    FLATNESS,
    GRAVITY,
    GRIPS,
    MASS,
    MATT_FRICTION,
    PINCH,
    READINGS,
    SAFETY_FACTOR,
    SHINE,
    SUCTION,
    WIDTH,
    Frames,
)
from experiments.methods.baselines import Predictor, most_common, neighbour, written_rule
from experiments.methods.networks import networks
from experiments.methods.scores import clearly_above, grip_score, over_draws, recall
from experiments.methods.splits import Split, draws

# Each seed simulates the cell afresh. Pictures show the first.
SEEDS, CHECK_SEEDS = range(20), range(100, 105)
PLANE = [WIDTH, FLATNESS]
STORED, NEW = 36, 5
SIZES = np.array([4, 8, 16, 24, 32, 48, 72, 96, 144])
FRICTIONS = np.linspace(0.5, MATT_FRICTION, 7)
SHINE_EDGES = np.linspace(0, 1, 6)


def baselines(training: Frames) -> dict[str, Predictor]:
    seen = training.examples
    return {
        "common": most_common(training.grip),
        "rule": written_rule,
        "raw": neighbour(*seen, scaled=False),
        "scaled": neighbour(*seen, scaled=True),
    }


def formula(readings: np.ndarray, friction: float = MATT_FRICTION) -> np.ndarray:
    """The squeeze that lets two pads carry the part's weight, with the friction that their data sheet gives."""
    weight = readings[:, MASS] / 1000 * GRAVITY
    return np.asarray(SAFETY_FACTOR * weight / (2 * friction))


def record(book: LabBook) -> None:
    book.settings(seeds=SEEDS, draws=len(SEEDS), friction=MATT_FRICTION, safety=SAFETY_FACTOR, stored_parts=STORED)
    cells = draws(SEEDS)
    neighbours(book, cells[0])
    scores = grip(book, cells)
    sizes(book, cells, scores)
    force(book, cells)
    check_cases(book)


def neighbours(book: LabBook, cell: Split) -> None:
    """The method on two readings and a few parts, so that it can be drawn."""
    stored = cell.training.some_parts(STORED).one_per_part()
    new = cell.validation.some_parts(NEW).one_per_part()
    scaler = StandardScaler().fit(stored.readings[:, PLANE])
    points, new_points = (scaler.transform(frames.readings[:, PLANE]) for frames in (stored, new))
    book.value("stored", {name: points[stored.grip == kind].T for kind, name in enumerate(GRIPS)}, digits=3)

    rows = [{"at": point, "grip": GRIPS[kind]} for point, kind in zip(new_points, new.grip, strict=True)]
    for name, scaled in (("raw", False), ("scaled", True)):
        nearest = neighbour(stored.readings[:, PLANE], np.arange(STORED), scaled=scaled)(new.readings[:, PLANE])
        for row, index in zip(rows, nearest, strict=True):
            row[name] = {"at": points[index], "grip": GRIPS[stored.grip[index]]}
    book.value("new", rows, digits=3)
    spreads = cell.training.readings.std(axis=0)
    book.value("spreads", dict(zip(READINGS, spreads, strict=True)), digits=2)
    book.claim("Width spreads over 50 times as far as flatness.", spreads[WIDTH] > 50 * spreads[FLATNESS])


def grip(book: LabBook, cells: list[Split]) -> dict[str, np.ndarray]:
    trained = networks([cell.training.examples for cell in cells])
    methods = [baselines(cell.training) | {"network": network} for cell, network in zip(cells, trained, strict=True)]
    scores, recalls = {}, {}
    for name in methods[0]:
        pairs = [(own[name], cell.validation) for own, cell in zip(methods, cells, strict=True)]
        scores[name] = np.array([grip_score(predict, frames) for predict, frames in pairs])
        recalls[name] = np.array([[recall(p(f.readings), f.grip, k) for k in range(len(GRIPS))] for p, f in pairs])
    book.value("scores", {name: over_draws(each) for name, each in scores.items()}, digits=3)
    book.value("network_wins", (scores["network"] > scores["scaled"]).sum(), chaotic=True)
    # The most common grip changes from draw to draw, so its mean would hide that it finds one grip and no other.
    found = {name: each[0] if name == "common" else each.mean(axis=0) for name, each in recalls.items()}
    book.value("recalls", {name: dict(zip(GRIPS, each, strict=True)) for name, each in found.items()}, digits=3)

    order = [scores[name] for name in ("common", "raw", "rule", "scaled", "network")]
    book.claim(
        "Most common, raw neighbour, rule, scaled neighbour, network: each is clearly above the last.",
        all(map(clearly_above, order[1:], order)),
    )
    book.claim("Scaling gains the neighbour over 20 points.", (scores["scaled"] - scores["raw"]).mean() > 20)
    book.claim(
        "The most common answer finds all of one grip and none of the others.",
        (np.sort(recalls["common"]) == [0, 0, 100]).all(),
    )
    gains = found["network"] - found["rule"]
    book.claim("The network gains over 30 points on the rule for pinches.", gains[PINCH] > 30)
    book.claim("On the other grips the two are within 10 points.", abs(np.delete(gains, PINCH)).max() < 10)
    book.claim(
        "Only the network and the scaled neighbour find over 70% of every grip.",
        {name for name in found if found[name].min() > 70} == {"scaled", "network"},
    )
    book.claim("The raw neighbour is worst at suction.", found["raw"].argmin() == SUCTION)
    behind = found["network"] - found["scaled"]
    book.claim(
        "The scaled neighbour trails the network by under 10 points on each grip.", 0 < min(behind) < max(behind) < 10
    )
    return scores


def sizes(book: LabBook, cells: list[Split], fixed: dict[str, np.ndarray]) -> None:
    """Give the network fewer parts, while the baselines keep all of theirs."""
    columns = []
    for size in SIZES[:-1]:
        trained = networks([cell.training.some_parts(size, seed).examples for seed, cell in enumerate(cells)])
        columns.append([grip_score(network, cell.validation) for network, cell in zip(trained, cells, strict=True)])
    scores = np.column_stack([*columns, fixed["network"]])
    mean = scores.mean(axis=0)
    book.value("sizes", {"parts": SIZES, **over_draws(scores)}, digits=3)
    book.value("crossings", {name: crossing(mean, fixed[name].mean()) for name in ("rule", "scaled")}, digits=2)
    book.claim(
        "With the fewest parts, the rule is clearly above the network.", clearly_above(fixed["rule"], scores[:, 0])
    )
    book.claim(
        "The network passes the scaled neighbour with under half of its parts.",
        8 < crossing(mean, fixed["scaled"].mean()) < SIZES[-1] / 2,
    )
    book.claim("The last doubling of parts adds under 3 points.", mean[-1] - mean[SIZES[-1] / 2 == SIZES] < 3)


def crossing(scores: np.ndarray, level: float) -> float:
    """Where the line through `scores` climbs past `level` for the last time."""
    below = np.flatnonzero(scores < level)[-1]
    return float(np.interp(level, scores[below : below + 2], SIZES[below : below + 2]))


def force(book: LabBook, cells: list[Split]) -> None:
    trained = networks([(cell.training.readings, cell.training.force) for cell in cells], classes=None)
    guesses = [
        {
            "mean": training.force.mean(),
            "formula": formula(held_out.readings),
            "neighbour": neighbour(training.readings, training.force, scaled=True)(held_out.readings),
            "network": network(held_out.readings),
        }
        for (training, held_out, _), network in zip(cells, trained, strict=True)
    ]
    readings = np.array([cell.validation.readings for cell in cells]).reshape(-1, len(READINGS))
    needed = np.array([cell.validation.force for cell in cells])
    # Each is [draw, frame], in newtons; below zero, the squeeze is too light.
    misses = {
        name: np.array([own[name] - row for own, row in zip(guesses, needed, strict=True)]) for name in guesses[0]
    }
    errors = {name: abs(each).mean(axis=1) for name, each in misses.items()}
    book.value("force", {name: over_draws(each) for name, each in errors.items()}, digits=3)
    book.value("typical_force", needed.mean(), digits=3)
    book.claim(
        "The formula removes over half of the mean's error.", errors["formula"].mean() < errors["mean"].mean() / 2
    )
    book.claim("Formula and neighbour are within 0.05 N.", abs((errors["formula"] - errors["neighbour"]).mean()) < 0.05)
    book.claim(
        "The network's error is clearly the lowest.",
        all(clearly_above(errors[name], errors["network"]) for name in ("formula", "neighbour")),
    )

    band = np.digitize(readings[:, SHINE], SHINE_EDGES[1:-1])

    def by_shine(miss: np.ndarray) -> np.ndarray:
        return np.asarray(np.bincount(band, miss.ravel()) / np.bincount(band))

    tuned = [formula(readings, friction) - needed.ravel() for friction in FRICTIONS]
    rows = [
        {"friction": f, "miss": by_shine(miss), "error": abs(miss).mean()}
        for f, miss in zip(FRICTIONS, tuned, strict=True)
    ]
    book.value("shines", (SHINE_EDGES[:-1] + SHINE_EDGES[1:]) / 2)
    book.value("frictions", rows, digits=3)
    book.value("network_miss", by_shine(misses["network"]).round(2), chaotic=True)
    book.claim(
        "The formula falls further short with each band of shine.",
        (np.diff(by_shine(misses["formula"])) < 0).all() and by_shine(misses["formula"]).max() < 0,
    )
    book.claim("No single friction removes the slope.", all(np.ptp(by_shine(miss)) > 0.2 for miss in tuned))
    book.claim(
        "The network's miss is under 0.05 N in every band of shine.", abs(by_shine(misses["network"])).max() < 0.05
    )
    book.claim(
        "The best single friction still trails the network.",
        min(abs(miss).mean() for miss in tuned) > errors["network"].mean(),
    )


# How many parts every method learns from, in each of the check's score cases.
CHECK_PARTS = (6, 144, 12, 96, 24)


def check_cases(book: LabBook) -> None:
    """Cases from cells that the lesson shows nowhere else, and one more for its worked answer."""
    cells = draws(CHECK_SEEDS)
    leads = []
    for cell, count in zip(cells, CHECK_PARTS, strict=True):
        training = cell.training.some_parts(count)
        methods = baselines(training) | {"network": networks([training.examples])[0]}
        scores = {name: round(grip_score(predict, cell.validation)) for name, predict in methods.items()}
        best = max(list(scores)[:-1], key=lambda name: scores[name])
        leads.append({"parts": count, "scores": scores, "best": best, "lead": scores["network"] - scores[best]})
    book.value("lead_cases", leads, chaotic=True)
    worked, *others = [disagreement(cell) for cell in draws([CHECK_SEEDS.stop, *CHECK_SEEDS])]
    book.value("worked_neighbour", worked, digits=3)
    book.value("neighbour_cases", dict(zip(CHECK_SEEDS, others, strict=True)), digits=3)


def disagreement(cell: Split) -> dict[str, Any]:
    """A new part, and one stored part of each grip, for which scaling plainly changes the nearest.

    Readings and spreads are rounded first, so that the sums can be done by hand.
    """

    def rounded(readings: np.ndarray) -> np.ndarray:
        return np.column_stack([readings[:, WIDTH].round(), readings[:, FLATNESS].round(2)])

    parts = cell.training.one_per_part()
    (spreads,) = rounded(parts.readings.std(axis=0, keepdims=True))
    trios = zip(*(rounded(parts.readings[parts.grip == kind]) for kind in range(len(GRIPS))), strict=False)
    for trio in map(np.array, trios):
        for new in rounded(cell.validation.one_per_part().readings):
            raw, scaled = cdist([new], trio)[0], cdist([new / spreads], trio / spreads)[0]
            first, second, _ = np.sort(scaled)
            if raw.argmin() != scaled.argmin() and second > 1.7 * first:
                stored = dict(zip(GRIPS, trio, strict=True))
                distances = {"raw": dict(zip(GRIPS, raw, strict=True)), "scaled": dict(zip(GRIPS, scaled, strict=True))}
                nearest = {"raw": GRIPS[raw.argmin()], "scaled": GRIPS[scaled.argmin()]}
                return {"new": new, "stored": stored, "spreads": spreads, "distances": distances, "nearest": nearest}
    raise LookupError("Scaling changes no neighbour in this cell.")
