"""Which wrong diagnoses a case can fairly offer, and what to tell a learner about each."""

import itertools
import random

from experiments.clinic.examinations import Examination
from experiments.clinic.faults import FAULTS, HEALTHY, look_alikes
from experiments.clinic.signs import CURVE, Sign
from experiments.clinic.tests import TESTS

BUDGET, FEWEST_RIVALS = 3, 2
# By level: how many wrong diagnoses are offered, and how many of them may fit the loss curve.
RIVALS = {1: (2, 0), 2: (3, 1), 3: (4, 4)}


def objections(run: Examination, kind: str, rival: str) -> list[Sign]:
    """The signs that clearly rule out `rival` for a run whose fault is `kind`."""
    missing = [sign for sign in FAULTS[rival].signs if sign.is_absent(run)]
    return [*missing, FAULTS[kind].signs[0]] if rival == HEALTHY else missing


def is_refutable(run: Examination, kind: str, rival: str) -> bool:
    """A rival whose telling sign shows is partly true, so only a declared look-alike may be offered despite it."""
    if rival in (kind, *FAULTS[kind].entails, *run.plan.ward.spared):
        return False
    against = objections(run, kind, rival)
    return rival == HEALTHY or FAULTS[rival].signs[0] in against or (rival in look_alikes(kind) and bool(against))


def fits_the_curve(run: Examination, kind: str, rival: str) -> bool:
    return all(sign.measure.test != CURVE for sign in objections(run, kind, rival))


def matches_the_curve(run: Examination, rival: str) -> bool:
    """More than fitting: the curve clearly shows all that this fault would make it show."""
    return all(sign.is_shown(run) for sign in FAULTS[rival].signs if sign.measure.test == CURVE)


def settling_tests(run: Examination, kind: str, rivals: list[str]) -> list[str] | None:
    """The fewest tests that show the fault's telling sign and rule out every rival, if the budget covers them."""
    telling = FAULTS[kind].signs[0].measure.test
    against = [{sign.measure.test for sign in objections(run, kind, rival)} for rival in rivals]
    # Telling signs come first, so that the tests named are those that a learner would think of.
    candidates = dict.fromkeys([*(FAULTS[rival].signs[0].measure.test for rival in rivals), *TESTS])
    for count in range(BUDGET):
        for others in itertools.combinations(candidates, count):
            if all(tests & {CURVE, telling, *others} for tests in against):
                return [telling, *others]
    return None


def is_findable(run: Examination, kind: str, rivals: list[str]) -> bool:
    """Someone who does not know the answer can afford the telling test of every diagnosis that fits the curve."""
    suspects = [kind, *(rival for rival in rivals if fits_the_curve(run, kind, rival))]
    tests = {FAULTS[suspect].signs[0].measure.test for suspect in suspects}
    return len(tests) <= BUDGET and bool(settling_tests(run, kind, rivals))


def choose_rivals(run: Examination, kind: str, candidates: list[str], level: int, dice: random.Random) -> list[str]:
    count, fitting = RIVALS[level]
    pool = [rival for rival in candidates if is_refutable(run, kind, rival)]
    dice.shuffle(pool)
    pool.sort(key=lambda rival: (rival not in look_alikes(kind), not matches_the_curve(run, rival)))
    near = [rival for rival in pool if fits_the_curve(run, kind, rival)]
    chosen: list[str] = []
    far = [rival for rival in pool if rival not in near]
    # Where the curve rules out too few, the case gets harder rather than offer a coin toss.
    for rivals, limit in ((near, fitting), (far, count), (near, FEWEST_RIVALS)):
        for rival in rivals:
            if len(chosen) < limit and rival not in chosen and is_findable(run, kind, [*chosen, rival]):
                chosen.append(rival)
    return chosen


def feedback(run: Examination, kind: str, choice: str) -> str:
    """Why `choice` fits the run or does not, in terms of the evidence."""
    telling = FAULTS[kind].signs[0]
    if choice == kind == HEALTHY:
        return f"No one sign proves health, but no test finds a fault. {_here(run, telling)}"
    if choice == kind:
        return f"The telling sign is {telling.expected}. {_here(run, telling)}"
    if choice == HEALTHY:
        return f"A healthy run would not show {telling.expected}. {_here(run, telling)}"
    against = objections(run, kind, choice)
    # The curve was there for all to see, so mention it when it disagrees.
    cited = [against[0], *[sign for sign in against[1:] if sign.measure.test == CURVE][:1]]
    text = " Also, you".join(f" would see {sign.expected}. {_here(run, sign)}" for sign in cited)
    if matches_the_curve(run, choice):
        return f"It could draw this curve. But you{text}"
    if fits_the_curve(run, kind, choice):
        return f"The curve alone does not quite rule it out. But you{text}"
    return f"With that fault you{text}"


def _here(run: Examination, sign: Sign) -> str:
    test = sign.measure.test
    return f"Here {sign.reading(run)}" + ("." if test == CURVE else f" (see {TESTS[test].name}).")
