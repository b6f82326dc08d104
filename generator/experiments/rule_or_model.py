"""Two jobs in the robot cell: one that a short rule does, and one that needs a model."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy.stats import linregress
from sklearn.tree import DecisionTreeClassifier

from callthecurve.recording import LabBook
from experiments.data import robot_cell
from experiments.data.robot_cell import (
    CURRENT,
    GRIPS,
    MASS,
    PINCH,
    READINGS,
    SHINE,
    WRAP,
    Checks,
    Frames,
    holding_checks,
    simulate,
)
from experiments.methods.baselines import FLAT_ENOUGH, NARROW_MM, most_common, written_rule
from experiments.methods.networks import networks
from experiments.methods.scores import accuracy, clearly_above, grip_score, over_draws, recall
from experiments.methods.splits import draws

# Each seed simulates the cell afresh. Pictures of single readings show the first.
SEEDS = range(20)
# Added to a seed, these give checks that nothing was fitted to.
UNSEEN, LATER = 100, 200
LEAST_AMPS, LEAST_MM, MOST_MM = 0.45, 1.5, 34
CONDITIONS = np.arange(21)
DRIFTS, WORKED_DRIFT = np.linspace(0, 0.18, 7), 0.25
CHECKS, REMEASURED_ON, PICTURED = 1000, 200, 120
PICTURED_TRAY, SPACING_MM = 0, 10

Examples = tuple[np.ndarray, np.ndarray]


def is_holding(readings: np.ndarray, amps: float = LEAST_AMPS) -> np.ndarray:
    gap, current = readings.T
    pushing = current > amps
    open_a_bit = gap > LEAST_MM
    shut_a_bit = gap < MOST_MM
    return np.asarray(pushing & open_a_bit & shut_a_bit)


def search(examples: Examples, conditions: int) -> DecisionTreeClassifier:
    """Keep adding the cut that sorts best."""
    tree = DecisionTreeClassifier(max_leaf_nodes=conditions + 1, random_state=0)
    return tree.fit(*examples)


def searched_scores(training: Examples, held_out: Examples, most: int) -> list[float]:
    """From no conditions, which leaves only the most common answer, up to `most`."""
    rules = [most_common(training[1]), *(search(training, count).predict for count in range(1, most + 1))]
    readings, answers = held_out
    return [accuracy(rule(readings), answers) for rule in rules]


def record(book: LabBook) -> None:
    book.settings(seeds=SEEDS, draws=len(SEEDS), amps=LEAST_AMPS, gap=[LEAST_MM, MOST_MM], remeasured_on=REMEASURED_ON)
    book.settings(trays=robot_cell.TRAYS, parts=robot_cell.PARTS_PER_TRAY, frames=robot_cell.FRAMES_PER_PART)
    book.settings(flat_enough=FLAT_ENOUGH, narrow=NARROW_MM, drifts=DRIFTS, checks=CHECKS, conditions=CONDITIONS)
    book.value("tray", list(side_views(simulate().of_trays([PICTURED_TRAY]).one_per_part())), digits=3)
    holding(book)
    grip(book)
    other_jobs(book)


def side_views(parts: Frames) -> Iterator[dict[str, Any]]:
    """The parts in a row, each with its outline in mm. The less flat a top is, the more it is drawn as a dome."""
    angles, left = np.linspace(0, np.pi, 13), SPACING_MM
    for readings, kind in zip(parts.readings, parts.grip, strict=True):
        width, height, _, _, flatness = readings
        middle, dome = left + width / 2, height * (1 - flatness) ** 2
        top = np.column_stack([middle + width / 2 * np.cos(angles), height - dome * (1 - np.sin(angles))])
        outline = [(left, 0), (left + width, 0), *top]
        yield dict(zip(READINGS, readings, strict=True)) | {"grip": GRIPS[kind], "middle": middle, "outline": outline}
        left += width + SPACING_MM


def holding(book: LabBook) -> None:
    training = [holding_checks(seed, count=CHECKS) for seed in SEEDS]
    trained = networks(training, classes=2)

    # The threshold is [draw, drift], and so is each method's score.
    thresholds = np.array([[remeasure(seed, drift) for drift in DRIFTS] for seed in SEEDS])
    fixed, network, remeasured, current_alone = np.zeros((4, *thresholds.shape))
    for seed, step in itertools.product(SEEDS, range(len(DRIFTS))):
        readings, answers = holding_checks(UNSEEN + seed, drift=DRIFTS[step])
        fixed[seed, step] = accuracy(is_holding(readings), answers)
        network[seed, step] = accuracy(trained[seed](readings), answers)
        remeasured[seed, step] = accuracy(is_holding(readings, thresholds[seed, step]), answers)
        current_alone[seed, step] = accuracy(readings[:, CURRENT] > LEAST_AMPS, answers)

    book.value("holding_pictures", [picture(holding_checks(UNSEEN, drift=drift)) for drift in DRIFTS], digits=3)
    scores = {"fixed": fixed, "network": network, "remeasured": remeasured, "current_alone": current_alone}
    book.value("holding", {name: over_draws(each) for name, each in scores.items()}, digits=4)
    book.claim(
        "For holding, rule and network both score over 99 in every draw.", np.min([fixed, network], 0)[:, 0].min() > 99
    )
    book.claim("For holding, they are within 0.2 points on average.", abs((fixed - network)[:, 0].mean()) < 0.2)
    book.claim(
        "The most drift costs the fixed rule over 5 points in every draw.", (fixed[:, -1] < fixed[:, 0] - 5).all()
    )
    book.claim("It costs the network over 10 points more, in every draw.", (network[:, -1] < fixed[:, -1] - 10).all())
    book.claim(
        "Under drift the network stays within 8 points of a cut on the current alone.",
        abs((network - current_alone).mean(axis=0)).max() < 8,
    )
    book.claim("Re-measured, the rule averages over 99 at every drift.", remeasured.mean(axis=0).min() > 99)

    line = linregress(DRIFTS, thresholds.mean(axis=0))
    book.value("threshold", over_draws(thresholds), digits=3)
    book.value("threshold_line", {"start": line.intercept, "slope": line.slope}, digits=3)
    book.claim("The threshold follows drift in a straight line.", line.rvalue > 0.99 and abs(line.slope - 1) < 0.1)
    repair(book)

    searched = np.array(
        [searched_scores(training[seed], holding_checks(UNSEEN + seed), CONDITIONS[-1]) for seed in SEEDS]
    )
    book.value("searched_holding", over_draws(searched), digits=3)
    book.claim("For holding, one searched condition averages over 99.", searched[:, 1].mean() > 99)
    book.claim("More conditions add under 0.2 points to holding.", np.ptp(searched.mean(axis=0)[1:]) < 0.2)


def remeasure(seed: int, drift: float) -> float:
    """The best single cut on the current, from fresh checks whose answers are known."""
    readings, answers = holding_checks(LATER + 1000 * round(100 * drift) + seed, count=REMEASURED_ON, drift=drift)
    return float(search((readings[:, [CURRENT]], answers), 1).tree_.threshold[0])


def repair(book: LabBook) -> None:
    """Far beyond the chart, move the threshold by as much as an empty gripper's current has moved."""
    new, aged = holding_checks(UNSEEN), holding_checks(LATER, drift=WORKED_DRIFT)
    then, now = (round(readings[answers == 0, CURRENT].mean(), 2) for readings, answers in (new, aged))
    amps = LEAST_AMPS + now - then
    later = [holding_checks(UNSEEN + seed, drift=WORKED_DRIFT) for seed in SEEDS]
    before, after = ([accuracy(is_holding(r, cut), answers) for r, answers in later] for cut in (LEAST_AMPS, amps))
    found = {"then": then, "now": now, "amps": amps, "before": np.mean(before), "after": np.mean(after)}
    book.value("repair", found, digits=3)
    book.claim("Moving the threshold by the drift restores a score over 99, in every draw.", min(after) > 99)


def picture(checks: Checks) -> dict[str, np.ndarray]:
    readings, answers = checks.readings[:PICTURED], checks.answers[:PICTURED]
    return {"empty": readings[answers == 0].T, "holding": readings[answers == 1].T}


def grip(book: LabBook) -> None:
    cells = draws(SEEDS)
    parts = cells[0].training.one_per_part()
    book.value("split_trays", [len(np.unique(frames.tray)) for frames in cells[0]])
    pictured = {name: parts.readings[parts.grip == kind].T for kind, name in enumerate(GRIPS)}
    book.value(
        "training_parts", {name: dict(zip(READINGS, rows, strict=True)) for name, rows in pictured.items()}, digits=3
    )

    trained = networks([cell.training.examples for cell in cells])
    held_out = [cell.validation for cell in cells]
    rule = [grip_score(written_rule, frames) for frames in held_out]
    network = [grip_score(predict, frames) for predict, frames in zip(trained, held_out, strict=True)]
    found = np.array([[recall(written_rule(f.readings), f.grip, kind) for kind in range(len(GRIPS))] for f in held_out])
    book.value("grip", {"rule": over_draws(rule), "network": over_draws(network)}, digits=3)
    book.value("rule_finds", {name: over_draws(found[:, kind]) for kind, name in enumerate(GRIPS)}, digits=3)
    book.claim("For grip, the network is clearly above the written rule.", clearly_above(network, rule))
    book.claim("The written rule misses over half of the pinches.", found[:, PINCH].mean() < 50)
    book.claim("It finds over three quarters of each other grip.", np.delete(found.mean(axis=0), PINCH).min() > 75)
    pinches, wraps = np.swapaxes([called_wraps(frames) for frames in held_out], 0, 1)
    book.claim(
        "Pinches that it calls wraps average clearly less mass and shine than wraps.", clearly_above(wraps, pinches)
    )

    searched = np.array([searched_scores(c.training.examples, c.validation.examples, CONDITIONS[-1]) for c in cells])
    mean = searched.mean(axis=0)
    book.value("searched_grip", over_draws(searched), digits=3)
    book.claim("For grip, the last ten conditions add under 2 points.", mean[-1] - mean[-11] < 2)
    book.claim(
        "The network is clearly above every searched rule.", all(clearly_above(network, each) for each in searched.T)
    )

    texts = ["\n".join(as_python(search(cell.training.examples, 3).tree_)) for cell in cells[:2]]
    book.value("searched_rules", texts)
    book.claim("Two draws give two different searched rules.", texts[0] != texts[1])


def called_wraps(frames: Frames) -> list[np.ndarray]:
    """Among the frames that the written rule wraps, the mean mass and shine of real pinches and of real wraps."""
    wrapped = frames[written_rule(frames.readings) == WRAP]
    return [wrapped.readings[wrapped.grip == kind].mean(axis=0)[[MASS, SHINE]] for kind in (PINCH, WRAP)]


def as_python(tree: Any, node: int = 0, indent: str = "") -> Iterator[str]:
    below, above = tree.children_left[node], tree.children_right[node]
    if below == above:
        yield f'{indent}grip = "{GRIPS[tree.value[node].argmax()]}"'
        return
    yield f"{indent}if {READINGS[tree.feature[node]]} > {tree.threshold[node]:.3g}:"
    yield from as_python(tree, above, indent + "    ")
    yield f"{indent}else:"
    yield from as_python(tree, below, indent + "    ")


class Job(NamedTuple):
    question: str
    needs: Literal["one", "few", "model"]
    answer: Callable[..., np.ndarray]  # Given the five readings by name.

    def examples(self, parts: Frames) -> Examples:
        return parts.readings, self.answer(**dict(zip(READINGS, parts.actual.T, strict=True))).astype(int)


# Yes-or-no jobs for the lesson's check, on parts read by freshly calibrated sensors.
OTHER_JOBS = {
    "belt": Job("Can the small belt carry it?", "one", lambda mass, **_: mass < 85),
    "scanner": Job("Will it dazzle the label scanner?", "one", lambda shine, **_: shine > 0.55),
    "bin": Job("Does it go to the left-hand bin?", "one", lambda height, **_: height > 36),
    "chute": Job("Will it go through the chute?", "few", lambda width, height, **_: (width < 62) & (height > 24)),
    "laser": Job("Can the laser mark it?", "few", lambda shine, flatness, **_: (shine < 0.6) & (flatness > 0.35)),
    "box": Job("Does it go in the standard box?", "few", lambda mass, **_: (mass > 45) & (mass < 150)),
    "topple": Job("Will it topple on the belt?", "model", lambda width, height, **_: height > 0.75 * width),
    "dense": Job("Is it the denser stock?", "model", lambda width, height, mass, **_: mass > 0.048 * width * height),
    "sticker": Job(
        "Will a sticker stay on?", "model", lambda width, shine, flatness, **_: flatness + shine + width / 80 > 1.6
    ),
}
JOB_SEEDS, JOB_CONDITIONS, JOB_TRAYS = range(3), 6, 100
# A rule this close to the network is as good; one this far behind is not.
CLOSE, FAR = 1.5, 5


def other_jobs(book: LabBook) -> None:
    seen, unseen = (
        [simulate(first + seed, trays=JOB_TRAYS, shifted=False).one_per_part() for seed in JOB_SEEDS]
        for first in (0, UNSEEN)
    )
    training, held_out = (
        [job.examples(parts) for job in OTHER_JOBS.values() for parts in cells] for cells in (seen, unseen)
    )
    trained = networks(training, classes=2)
    scores = [
        [*searched_scores(examples, (readings, answers), JOB_CONDITIONS), accuracy(predict(readings), answers)]
        for examples, (readings, answers), predict in zip(training, held_out, trained, strict=True)
    ]
    means = np.reshape(scores, (len(OTHER_JOBS), len(JOB_SEEDS), -1)).mean(axis=1)
    cases, fair = {}, []
    for (name, job), (*searched, network) in zip(OTHER_JOBS.items(), means, strict=True):
        behind = network - np.array(searched)
        shows = {"one": behind[1] < CLOSE, "few": behind[1] > FAR and behind[2] < CLOSE, "model": behind.min() > FAR}
        fair.append(shows[job.needs])
        cases[name] = {"question": job.question, "needs": job.needs, "searched": searched, "network": network}
    book.value("other_jobs", cases, digits=3)
    book.claim("In each job of the check, the scores plainly call for one answer.", all(fair))
