"""What goes into the robot's model, what counts as success, and how many trials a score needs."""

import math

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from torch import nn

from callthecurve.recording import LabBook
from experiments.data.robot_cell import (
    PARTS_PER_TRAY,
    READINGS,
    SUCCESSES,
    WIDTH,
    WRAP,
    Checks,
    attempts,
    crack_checks,
    simulate,
)
from experiments.methods.baselines import Predictor, written_rule
from experiments.methods.networks import HIDDEN, networks
from experiments.methods.scores import accuracy, clearly_above, over_draws, recall, wilson
from experiments.methods.splits import Split, draws

# Each seed simulates the cell afresh. Pictures show the first.
SEEDS = range(20)
# Added to a seed, these give parts that nothing was fitted to.
UNSEEN, FOR_THE_CHECK = 100, 200
INPUTS = {"readings": (len(READINGS),), "picture": (3, 224, 224), "pictures": (4, 3, 224, 224)}
MM_PER_UNIT = {"mm": 1, "cm": 10, "tenths": 0.1}
ATTEMPTS = 200
RING_EDGES_MS, RING_CUTS_MS = np.arange(30, 161, 10), range(30, 121, 10)
RATE, TRIALS = 0.7, (20, 60, 200, 600)


def out_of_range(new: np.ndarray, seen: np.ndarray) -> np.ndarray:
    too_low = new < seen.min(axis=0)
    too_high = new > seen.max(axis=0)
    return np.asarray(too_low | too_high)


def record(book: LabBook) -> None:
    book.settings(seeds=SEEDS, draws=len(SEEDS), hidden=HIDDEN, attempts=ATTEMPTS, rate=100 * RATE)
    cells = draws(SEEDS)
    trained = networks([cell.training.examples for cell in cells])
    inputs(book)
    units(book, cells, trained)
    successes(book, trained)
    cracks(book)
    trials(book)
    check_cases(book, trained[0])


def inputs(book: LabBook) -> None:
    layers = {name: nn.Linear(math.prod(shape), HIDDEN, device="meta") for name, shape in INPUTS.items()}
    sizes = {name: {"numbers": layer.in_features, "weights": layer.weight.numel()} for name, layer in layers.items()}
    book.value("inputs", sizes)


def in_unit(readings: np.ndarray, column: int, per_unit: float) -> np.ndarray:
    return np.asarray(readings / np.where(np.arange(len(READINGS)) == column, per_unit, 1))


def units(book: LabBook, cells: list[Split], trained: list[Predictor]) -> None:
    """Train on widths in mm, then feed each method the same widths in another unit."""
    results: dict[str, dict[str, list[float]]] = {}
    for unit, per_unit in MM_PER_UNIT.items():
        found = results[unit] = {"rule": [], "network": [], "flagged": []}
        for (training, held_out, _), network in zip(cells, trained, strict=True):
            fed = in_unit(held_out.readings, WIDTH, per_unit)
            found["rule"].append(accuracy(written_rule(fed), held_out.grip))
            found["network"].append(accuracy(network(fed), held_out.grip))
            found["flagged"].append(100 * out_of_range(fed, training.readings)[:, WIDTH].mean())
    scores = {unit: {name: over_draws(each) for name, each in found.items()} for unit, found in results.items()}
    book.value("units", scores, digits=3)

    frame = cells[0].validation.readings[0]
    book.value("one_width", {unit: frame[WIDTH] / per_unit for unit, per_unit in MM_PER_UNIT.items()}, digits=3)
    right = results.pop("mm")
    for method in ("rule", "network"):
        hurt = all(clearly_above(right[method], wrong[method]) for wrong in results.values())
        book.claim(f"Every wrong unit clearly lowers the {method}'s score.", hurt)
        book.claim(
            f"Centimetres cost the {method} over 10 points.",
            np.mean(right[method]) > np.mean(results["cm"][method]) + 10,
        )
    book.claim("A range check flags under 5% of widths in mm.", np.mean(right["flagged"]) < 5)
    book.claim(
        "It flags over 90% in any wrong unit.", all(np.mean(wrong["flagged"]) > 90 for wrong in results.values())
    )
    calls = [written_rule(in_unit(cell.validation.readings, WIDTH, MM_PER_UNIT["cm"])) for cell in cells]
    book.claim("In centimetres every part looks narrow, so the rule never wraps.", WRAP not in np.array(calls))


def try_new_parts(network: Predictor, seed: int, count: int) -> dict[str, np.ndarray]:
    parts = simulate(seed, trays=math.ceil(count / PARTS_PER_TRAY)).one_per_part()[:count]
    return attempts(parts, network(parts.readings), seed)


def successes(book: LabBook, trained: list[Predictor]) -> None:
    tried = [try_new_parts(network, UNSEEN + seed, ATTEMPTS) for seed, network in zip(SEEDS, trained, strict=True)]
    scores = np.array([[100 * passed[success].mean() for success in SUCCESSES] for passed in tried])
    book.value("passed", {success: passed.astype(int) for success, passed in tried[0].items()}, chaotic=True)
    book.value("success", {success: over_draws(scores[:, k]) for k, success in enumerate(SUCCESSES)}, digits=3)
    book.claim("Each stricter definition scores lower, in every draw.", (np.diff(scores) < 0).all())
    book.claim("Loosest and strictest are 10 to 20 points apart on average.", 10 < np.ptp(scores.mean(axis=0)) < 20)


def tally(reported: np.ndarray, checks: Checks) -> dict[str, float]:
    (passed, false_alarms), (missed, found) = confusion_matrix(checks.answers, reported)
    counts = {"found": found, "missed": missed, "false_alarms": false_alarms, "passed": passed}
    return counts | {"accuracy": accuracy(reported, checks.answers), "recall": recall(reported, checks.answers, 1)}


def cracks(book: LabBook) -> None:
    held_out = [crack_checks(UNSEEN + seed) for seed in SEEDS]
    detectors = [LogisticRegression().fit(*crack_checks(seed)) for seed in SEEDS]
    tallies = {
        "never": [tally(np.zeros_like(checks.answers), checks) for checks in held_out],
        "detector": [tally(d.predict(c.readings), c) for d, c in zip(detectors, held_out, strict=True)],
    }
    never, detector = (
        {score: np.array([each[score] for each in rows]) for score in ("accuracy", "recall")}
        for rows in tallies.values()
    )
    both = {"never": never, "detector": detector}
    book.value(
        "cracks", {name: {s: over_draws(v) for s, v in scores.items()} for name, scores in both.items()}, digits=3
    )
    book.claim(
        "Never reporting a crack is 90% accurate and finds none.",
        np.allclose(never["accuracy"], 90) and not never["recall"].any(),
    )
    book.claim("The detector adds 3 to 7 points of accuracy.", 93 < detector["accuracy"].mean() < 97)
    book.claim("The detector finds over 60% of cracks.", detector["recall"].mean() > 60)

    pictured = held_out[0]
    ring = pictured.readings[:, 0]
    sound, cracked = (np.histogram(ring[pictured.answers == answer], RING_EDGES_MS)[0] for answer in (0, 1))
    book.value("rings", {"from": RING_EDGES_MS[:-1], "sound": sound, "cracked": cracked})
    book.claim("The histogram holds every part.", sound.sum() + cracked.sum() == len(ring))
    cuts = [{"cut": cut, **tally(ring < cut, pictured)} for cut in RING_CUTS_MS]
    book.value("cuts", cuts, digits=4)
    thorough = next(row for row in cuts if not row["missed"])
    book.claim(
        "Finding every crack is less accurate than the best cut.",
        thorough["accuracy"] < max(row["accuracy"] for row in cuts),
    )


def interval(right: int, count: int) -> dict[str, float]:
    low, high = wilson(right, count)
    return {"right": right, "trials": count, "score": 100 * right / count, "low": low, "high": high}


def rough_margin(row: dict[str, float]) -> float:
    return 100 / math.sqrt(row["trials"])


def trials(book: LabBook) -> None:
    intervals = [interval(round(RATE * count), count) for count in TRIALS]
    book.value("intervals", intervals)
    widths = {row["trials"]: row["high"] - row["low"] for row in intervals}
    book.claim("Ten times the trials gives about a third of the width.", 2.8 < widths[20] / widths[200] < 3.3)
    reaches = [max(row["high"] - row["score"], row["score"] - row["low"]) / rough_margin(row) for row in intervals]
    book.claim("No interval reaches further from its score than 100 / √trials.", max(reaches) < 1)


# Each detector case is (parts, cut in ms). Each trial case is (trials, definition, promised score).
DETECTOR_CASES = ((150, 75), (400, 100), (300, 65), (500, 85), (250, 95))
TRIAL_CASES = (
    (20, "lifted", 85),
    (400, "lifted", 85),
    (25, "placed", 75),
    (600, "placed", 70),
    (500, "unmarked", 90),
    (16, "unmarked", 85),
    (900, "placed", 92),
)


def check_cases(book: LabBook, network: Predictor) -> None:
    """Cases that the lesson shows nowhere else, and one more detector for its worked answer."""
    tallies = []
    for seed, (count, cut) in enumerate([(200, 80), *DETECTOR_CASES], FOR_THE_CHECK):
        checks = crack_checks(seed, count=count)
        tallies.append({"parts": count, **tally(checks.readings[:, 0] < cut, checks)})
    book.value("worked_detector", tallies[0], digits=4)
    book.value("detector_cases", tallies[1:], digits=4)

    cases, rough = [], []
    for seed, (count, success, promised) in enumerate(TRIAL_CASES, FOR_THE_CHECK):
        row = interval(int(try_new_parts(network, seed, count)[success].sum()), count)
        verdict = "met" if row["low"] > promised else "missed" if row["high"] < promised else "open"
        cases.append({"success": success, "promised": promised, "verdict": verdict, **row})
        rough.append((abs(row["score"] - promised) < rough_margin(row)) == (verdict == "open"))
    book.value("trial_cases", cases, chaotic=True)
    book.claim("The trial cases hold every verdict.", {case["verdict"] for case in cases} == {"met", "missed", "open"})
    book.claim("The rule of thumb gives each trial case the interval's verdict.", all(rough))
