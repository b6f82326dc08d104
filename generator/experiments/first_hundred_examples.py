"""What the first hundred examples cover, what can be wrong with them, and how far their labels can be trusted."""

from typing import Any, NamedTuple

import numpy as np

from callthecurve.recording import LabBook
from experiments.data.robot_cell import (
    FLATNESS,
    FRAMES_PER_PART,
    GRIPS,
    PARTS_PER_TRAY,
    SHINE,
    SUCTION,
    SURFACES,
    TOPS,
    WIDTH,
    Frames,
    simulate,
)
from experiments.methods.networks import networks
from experiments.methods.scores import accuracy, clearly_above, grip_score, over_draws

# Each seed simulates the cell afresh. Pictures show the first, and the logs to inspect come from cells of their own.
SEEDS, FIRST_INSPECTED = range(100), 1000
KINDS = (len(GRIPS), len(SURFACES), len(TOPS))
RECORDED, ENOUGH = np.arange(0, 241, 10), 2
FAULT_SHARES, OPENED = (0.01, 0.02, 0.05, 0.1), (0, 1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100)
ROWS, WRONG_LABELS, STUCK_TRAYS, STUCK_AT, REPEATS = 96, 10, 8, 0.5, 4
PLAINLY_CURVED = 0.3
FAULTS = ("none", "labels", "stuck", "repeats")
# A labeller misjudges how well each grip suits a part by about this much.
MISJUDGEMENT, CLARITY_BANDS, TEST_PARTS = 0.3, 5, 48


def chance_to_meet(share: float, opened: int) -> float:
    all_fine = (1 - share) ** opened
    return 100 * (1 - all_fine)


def kinds_seen(parts: Frames) -> np.ndarray:
    counts = np.zeros(KINDS, dtype=int)
    kind = parts.grip, parts.surface, parts.top
    np.add.at(counts, kind, 1)
    return counts


def record(book: LabBook) -> None:
    book.settings(seeds=SEEDS, draws=len(SEEDS), rows=ROWS, wrong_labels=WRONG_LABELS, stuck_trays=STUCK_TRAYS)
    book.settings(trays=ROWS // PARTS_PER_TRAY, repeats=REPEATS, test_parts=TEST_PARTS, curved=PLAINLY_CURVED)
    cells = [simulate(seed) for seed in SEEDS]
    parts = [cell.one_per_part() for cell in cells]
    coverage(book, parts)
    chances(book)
    faults(book, cells)
    labellers(book, parts)


def coverage(book: LabBook, cells: list[Frames]) -> None:
    counts = np.array([[kinds_seen(parts[:count]) for count in RECORDED] for parts in cells])
    covered = (counts >= ENOUGH).sum(axis=(2, 3, 4))
    book.value("counts", dict(zip(RECORDED, counts[0], strict=True)))
    book.run("coverage", pictured=(RECORDED, covered[0]))
    book.value("usual_coverage", over_draws(covered), digits=3)
    mean = dict(zip(RECORDED, covered.mean(axis=0), strict=True))
    book.value("covered", mean, digits=3)
    book.claim("The first 50 parts cover more kinds than the next 190 add.", mean[50] > mean[240] - mean[50])
    book.claim("After 100 parts, two to four kinds lack a second example, on average.", 8 < mean[100] < 10)
    book.claim("No cell covers all twelve kinds in 240 parts.", covered.max() < np.prod(KINDS))
    shares = counts[:, -1].mean(axis=0) / RECORDED[-1]
    book.claim("Suction on a matt, curved top suits under one part in 1,000.", shares[SUCTION, 0, 0] < 0.001)
    book.claim("Two more kinds are each about one part in 100.", ((shares > 0.005) & (shares < 0.015)).sum() == 2)


# Each is (share of the examples that are faulty, examples opened).
WORKED_CHANCE, SMALLER_CHANCE, CHANCE_CASES = (0.02, 100), (0.2, 3), ((0.1, 5), (0.04, 20), (0.01, 50))


def chances(book: LabBook) -> None:
    def case(share: float, opened: int) -> dict[str, float]:
        return {"percent": round(100 * share), "opened": opened, "chance": chance_to_meet(share, opened)}

    book.value("opened", OPENED)
    book.value("chances", {round(100 * s): {n: chance_to_meet(s, n) for n in OPENED} for s in FAULT_SHARES})
    book.value("worked_chance", case(*WORKED_CHANCE))
    book.value("smaller_chance", case(*SMALLER_CHANCE))
    book.value("chance_cases", [case(*each) for each in CHANCE_CASES])
    book.claim("Ten examples usually miss a fault that is in one in 20.", chance_to_meet(0.05, 10) < 50)
    book.claim("A hundred meet it over 99 times in 100.", chance_to_meet(0.05, 100) > 99)


class Log(NamedTuple):
    """Examples in the order that they were recorded."""

    readings: np.ndarray
    labels: np.ndarray


def first_log(cell: Frames, fault: str, seed: int) -> Log:
    """The cell's first ROWS examples, with one of FAULTS planted in them."""
    generator = np.random.default_rng([seed, 6])
    frames_kept = REPEATS if fault == "repeats" else 1
    frames = cell[np.arange(len(cell)) % FRAMES_PER_PART < frames_kept][:ROWS]
    readings, labels = frames.readings.copy(), frames.grip
    if fault == "labels":
        # The labelling form offers suction first, and these parts were left at that.
        labels[generator.choice(np.flatnonzero(labels != SUCTION), WRONG_LABELS, replace=False)] = SUCTION
    if fault == "stuck":
        first = generator.integers(ROWS // PARTS_PER_TRAY - STUCK_TRAYS + 1)
        readings[np.isin(frames.tray, range(first, first + STUCK_TRAYS)), SHINE] = STUCK_AT
    return Log(readings, labels)


def faults(book: LabBook, cells: list[Frames]) -> None:
    scores = {}
    for fault in FAULTS:
        trained = networks([first_log(cell, fault, seed) for seed, cell in enumerate(cells)])
        later = (cell.one_per_part()[ROWS:] for cell in cells)
        scores[fault] = np.array([grip_score(network, parts) for network, parts in zip(trained, later, strict=True)])
    clean = scores.pop("none")
    costs = {fault: clean - each for fault, each in scores.items()}
    book.value("clean_score", clean.mean(), digits=3)
    book.value("costs", {fault: over_draws(cost) for fault, cost in costs.items()}, digits=2)
    book.claim("Each fault clearly lowers the score.", all(clearly_above(clean, each) for each in scores.values()))
    book.claim(
        "The stuck sensor clearly costs the least.",
        clearly_above(costs["labels"], costs["stuck"]) and clearly_above(costs["repeats"], costs["stuck"]),
    )

    logs = [inspected(fault, seed) for seed, fault in enumerate(FAULTS * 3, FIRST_INSPECTED)]
    book.value("logs", {log["fault"]: log for log in logs[: len(FAULTS)]}, digits=3)
    book.value("log_cases", logs[len(FAULTS) :], digits=3)
    book.claim(
        "Each log with wrong labels shows suction on over three plainly curved tops, and no other log on over one.",
        all(log["strays"] > 3 if log["fault"] == "labels" else log["strays"] <= 1 for log in logs),
    )


def inspected(fault: str, seed: int) -> dict[str, Any]:
    readings, labels = first_log(simulate(seed), fault, seed)
    return {
        "fault": fault,
        "plane": {grip: readings[labels == kind][:, [WIDTH, FLATNESS]].T for kind, grip in enumerate(GRIPS)},
        "shine": readings[:, SHINE],
        "head": [[*row, GRIPS[label]] for row, label in zip(readings[:8].tolist(), labels[:8], strict=True)],
        "strays": (readings[labels == SUCTION, FLATNESS] < PLAINLY_CURVED).sum(),
    }


def labelled(parts: Frames, seed: list[int]) -> np.ndarray:
    """A simulated labeller's answers: the grip that seems best, after misjudging each a little."""
    return np.asarray(np.random.default_rng(seed).normal(parts.suitability, MISJUDGEMENT).argmax(axis=1))


def labellers(book: LabBook, cells: list[Frames]) -> None:
    a, b = (np.array([labelled(parts, [seed, who]) for seed, parts in enumerate(cells)]) for who in (7, 8))
    agree = 100 * (a == b)
    clarity = np.array([parts.clarity for parts in cells])
    band = np.digitize(clarity, np.quantile(clarity, np.arange(1, CLARITY_BANDS) / CLARITY_BANDS))
    by_clarity = np.array([agree[band == k].mean() for k in range(CLARITY_BANDS)])
    borderline_share = 100 * (band[a != b] == 0).mean()
    book.value("agreement", agree.mean(), digits=3)
    book.value("agreement_by_clarity", by_clarity, digits=3)
    book.value("borderline_share", borderline_share, digits=3)
    book.claim("The labellers agree on 85 to 95% of parts.", 85 < agree.mean() < 95)
    book.claim("The least clear fifth of the parts holds over 75% of their disagreements.", borderline_share > 75)
    book.claim("On the clearest three fifths they agree over 99% of the time.", by_clarity[2:].min() > 99)

    # The network learns the true grips, so that it owes nothing to either labeller.
    trained = networks([parts[:ROWS].examples for parts in cells])
    tests = [parts[-TEST_PARTS:] for parts in cells]
    calls = {
        "network": [network(parts.readings) for network, parts in zip(trained, tests, strict=True)],
        "perfect": [parts.grip for parts in tests],
    }
    marks = {
        model: np.array([list(map(accuracy, own, labels[:, -TEST_PARTS:])) for labels in (a, b)])
        for model, own in calls.items()
    }
    book.value("marks", {model: list(map(over_draws, each)) for model, each in marks.items()}, digits=3)
    test_agreement = agree[:, -TEST_PARTS:].mean(axis=1)
    book.value("test_agreement", over_draws(test_agreement), digits=3)
    apart = abs(marks["network"][0] - marks["network"][1])
    book.value("marks_apart", {"mean": apart.mean(), "most": apart.max()}, digits=2, chaotic=True)
    book.claim(
        "Marked by either labeller, a perfect model averages 90 to 96%.",
        all(90 < each.mean() < 96 for each in marks["perfect"]),
    )
    book.claim(
        "That is clearly above their agreement, which has both labellers' mistakes in it.",
        all(clearly_above(each, test_agreement) for each in marks["perfect"]),
    )
    book.claim("Changing the labeller moves the network's score by over 2 points, on average.", apart.mean() > 2)
