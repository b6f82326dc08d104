"""What one small test set can show, what choosing on a set does to its score, and the whole routine in one program."""

from pathlib import Path

import numpy as np

from callthecurve.recording import LabBook
from experiments.data.robot_cell import PARTS_PER_TRAY, simulate
from experiments.methods.baselines import Predictor, written_rule
from experiments.methods.networks import networks
from experiments.methods.scores import clearly_above, grip_score, over_draws, wilson
from experiments.methods.splits import Split, draws, split

# Each seed simulates the cell afresh. The learner's candidates come from the first. Its test set must stay sealed,
# so the intervals leave it out.
SEEDS, INTERVAL_SEEDS, PROGRAM_SEEDS = range(20), range(1, 21), range(12)
# Added to a seed, this gives trays that no model has met.
UNSEEN = 100
TEST_PARTS, HIDDEN_SIZES = 48, (4, 16, 64)
CANDIDATES, OFFERED, CONTESTS = 20, 10, 25
PROGRAM = Path(__file__).parent / "programs" / "before_training.py"


def choose_then_test(validation: np.ndarray, test: np.ndarray) -> float:
    winner = validation.argmax()
    return float(test[winner])


def record(book: LabBook) -> None:
    book.settings(
        seeds=[*SEEDS, *INTERVAL_SEEDS],
        draws=len(INTERVAL_SEEDS),
        test_parts=TEST_PARTS,
        contests=CONTESTS * len(SEEDS),
    )
    best_of(book, draws(SEEDS))
    one_test(book, draws(INTERVAL_SEEDS))
    program(book)
    without_trays(book)


def interval(right: int) -> dict[str, float]:
    low, high = wilson(right, TEST_PARTS)
    return {"right": right, "score": 100 * right / TEST_PARTS, "low": low, "high": high, "margin": (high - low) / 2}


def one_test(book: LabBook, cells: list[Split]) -> None:
    """The rule and three sizes of network, on one frame of each held-out part."""
    methods: dict[str, list[Predictor]] = {"rule": [written_rule] * len(cells)}
    methods |= {str(size): networks([cell.training.examples for cell in cells], hidden=size) for size in HIDDEN_SIZES}
    held_out = [cell.test.one_per_part() for cell in cells]
    scores = np.array([list(map(grip_score, own, held_out)) for own in methods.values()])
    right = (scores * TEST_PARTS / 100).round().astype(int)
    intervals = [interval(count) for count in range(TEST_PARTS + 1)]
    book.value("intervals", intervals)
    book.value("right", dict(zip(methods, right, strict=True)), chaotic=True)
    book.value("mean_scores", dict(zip(methods, scores.mean(axis=1), strict=True)), digits=3)

    lows, highs = (np.array([row[end] for row in intervals])[right] for end in ("low", "high"))
    all_overlap = lows.max(axis=0) < highs.min(axis=0)
    book.value("all_overlap", all_overlap.sum(), chaotic=True)
    book.claim("The three networks' intervals overlap in every draw.", (lows[1:].max(0) < highs[1:].min(0)).all())
    book.claim("In most draws, so do all four.", all_overlap.mean() > 0.5)
    book.claim("The networks' means are within 2 points of each other.", np.ptp(scores[1:].mean(axis=1)) < 2)
    book.claim(
        "Over the draws, each network is clearly above the rule.",
        all(clearly_above(each, scores[0]) for each in scores[1:]),
    )


def best_of(book: LabBook, cells: list[Split]) -> None:
    """Small networks that differ only in their seed. Each contest has a fresh validation set and test set."""
    trained = networks([cell.training.examples for cell in cells for _ in range(CANDIDATES)], hidden=HIDDEN_SIZES[0])
    counts = np.arange(1, CANDIDATES + 1)
    chosen_on, untouched = [], []
    for seed in SEEDS:
        candidates = trained[seed * CANDIDATES : (seed + 1) * CANDIDATES]
        parts = simulate(UNSEEN + seed, trays=2 * CONTESTS * TEST_PARTS // PARTS_PER_TRAY).one_per_part()
        is_right = np.array([network(parts.readings) == parts.grip for network in candidates])
        sets = 100 * is_right.reshape(CANDIDATES, 2 * CONTESTS, TEST_PARTS).mean(axis=2).T
        # Each set takes a turn in both roles, so that neither role gets the easier parts.
        pairs = list(zip(sets, np.roll(sets, 1, axis=0), strict=True))
        chosen_on.append([sets[:, :n].max(axis=1).mean() for n in counts])
        untouched.append([np.mean([choose_then_test(v[:n], t) for v, t in pairs]) for n in counts])
    validation, test = np.array(chosen_on), np.array(untouched)
    book.run("best_of", validation=(counts, validation.mean(axis=0)), test=(counts, test.mean(axis=0)))
    gaps = validation - test
    book.value("gaps", {n: over_draws(gaps[:, n - 1]) for n in (OFFERED, CANDIDATES)}, digits=2)
    climb, gain = ((each[:, -1] - each[:, 0]).mean() for each in (validation, test))
    book.claim("With 20 candidates, the winner's validation score climbs over 2 points.", climb > 2)
    book.claim("Its test score moves by under half a point.", abs(gain) < 0.5)
    book.claim("With ten candidates, validation flatters the winner in every draw.", (gaps[:, OFFERED - 1] > 0).all())

    sets = {"validation": cells[0].validation.one_per_part(), "test": cells[0].test.one_per_part()}
    offered = [{name: grip_score(network, parts) for name, parts in sets.items()} for network in trained[:OFFERED]]
    book.value("candidates", offered, digits=3, chaotic=True)
    book.claim(
        "The learner's test trays are hard ones: every candidate falls by over twice what choosing explains.",
        all(each["validation"] - each["test"] > 2 * gaps[:, OFFERED - 1].mean() for each in offered),
    )


def program(book: LabBook) -> None:
    scores = book.program("output", PROGRAM)["scores"]
    runs = {by: [scores(by, seed) for seed in PROGRAM_SEEDS] for by in ("part", "frame")}
    part, frame = ({name: np.array([run[name] for run in own]) for name in own[0]} for own in runs.values())
    book.settings(program_draws=len(PROGRAM_SEEDS))
    book.value("program", {name: {"part": part[name].mean(), "frame": frame[name].mean()} for name in part}, digits=3)
    lead = {name: part["network"] - part[f"{name} neighbour"] for name in ("raw", "scaled")}
    book.claim("In the program, the network leads the raw neighbour by over 25 points.", lead["raw"].min() > 25)
    book.claim("Its mean lead over the scaled neighbour is under 10 points.", 0 < lead["scaled"].mean() < 10)
    book.claim(
        "Split by frame, both neighbours pass 98% in every draw, and the network's score clearly rises.",
        all(frame[f"{name} neighbour"].min() > 98 for name in lead)
        and clearly_above(frame["network"], part["network"]),
    )


def without_trays(book: LabBook) -> None:
    """The same parts, split and network, with and without the trays' shifts."""
    scores = {}
    for name, shifted in {"with": True, "without": False}.items():
        cells = [split(simulate(seed, shifted=shifted), "tray", seed) for seed in SEEDS]
        trained = networks([cell.training.examples for cell in cells])
        scores[name] = np.array(list(map(grip_score, trained, (cell.test for cell in cells))))
    book.value("shifts_cost", (scores["without"] - scores["with"]).mean(), digits=2)
    book.claim(
        "Without the trays' shifts, the network scores clearly higher.",
        clearly_above(scores["without"], scores["with"]),
    )
