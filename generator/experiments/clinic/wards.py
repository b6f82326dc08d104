"""Plants every fault in a ward, keeps the cases that are fair, and records them."""

import dataclasses
import hashlib
import random
from collections import Counter

import numpy as np

from callthecurve.recording import LabBook
from callthecurve.recording.casebook import Case, Casebook, Kind, Twin
from experiments.clinic import diagnoses, signs, treatments
from experiments.clinic.examinations import Examination, Run, examine, run_all
from experiments.clinic.faults import FAULTS, HEALTHY, look_alikes
from experiments.clinic.fixes import FIXES
from experiments.clinic.plans import STEPS, Ward
from experiments.clinic.tests import TAKINGS, TESTS, USUAL_RATE, looks_usual

SEEDS = range(7)
# Twins' curves differ by less than this factor, on average.
ALIKE = 1.3


def record_ward(book: LabBook, ward: Ward) -> None:
    plans = {
        (kind, seed): fault.plant(ward.plan(seed))
        for kind, fault in FAULTS.items()
        if kind not in ward.spared
        for seed in SEEDS
    }
    examined = examine(plans.values())
    trials = {key: {name: fix.apply(plan) for name, fix in FIXES.items()} for key, plan in plans.items()}
    treated = run_all(plan for tried in trials.values() for plan in tried.values() if plan not in examined) | examined

    cases: dict[str, Case] = {}
    runs, refusals = {}, Counter[str]()
    for (kind, seed), plan in plans.items():
        run, after = examined[plan], {fix: treated[tried] for fix, tried in trials[kind, seed].items()}
        _keep_runs(book, f"{kind}/{seed}", run, after)
        if reason := refusal(kind, run, after):
            refusals[f"{kind}: {reason}"] += 1
        else:
            key = case_id(ward, kind, seed)
            is_first = all(case.kind != kind for case in cases.values())
            cases[key], runs[key] = _case(key, kind, run, after, specimen=is_first), run
    cases = {key: dataclasses.replace(case, twin=_twin(key, cases, runs)) for key, case in cases.items()}

    kinds = {kind: Kind(fault.name, fault.means, fault.remedy) for kind, fault in FAULTS.items()}
    fixes = {key: fix.name for key, fix in FIXES.items()}
    book.settings(seeds=SEEDS, steps=STEPS, rate=ward.rate, planted=len(plans))
    # A run near a threshold can fall either side of it on another processor.
    book.value("casebook", Casebook(diagnoses.BUDGET, ward.chance, kinds, fixes, TESTS, cases), digits=4, chaotic=True)
    book.value("refusals", refusals, chaotic=True)
    _claims(book, ward, cases)
    sound = run_all(dataclasses.replace(ward.plan(seed), rate=rate) for seed in SEEDS for rate in USUAL_RATE)
    book.claim(
        "With no fault, at either end of the usual rates, every seed's validation loss ends under half of guessing.",
        all(run.settled("validation") < ward.chance / 2 for run in sound.values()),
    )


def case_id(ward: Ward, kind: str, seed: int) -> str:
    """Stays the same when the case is recorded again, and gives nothing away."""
    return hashlib.sha256(f"{ward.name}/{kind}/{seed}".encode()).hexdigest()[:6]


def refusal(kind: str, run: Examination, after: dict[str, Run]) -> str:
    """Why a run would make an unfair case, or nothing if it is fair."""
    for sign in FAULTS[kind].signs:
        if not sign.is_shown(run):
            return f"it does not clearly show {sign.expected}"
    if not treatments.is_cured(kind, run, after):
        return "a fix clearly improves it" if kind == HEALTHY else "the remedy helps too little"
    if kind == HEALTHY and any(fault.signs[0].is_shown(run) for other, fault in FAULTS.items() if other != kind):
        return "it shows a fault's telling sign"
    if kind == HEALTHY and not looks_usual(run):
        return "it starts outside the ranges given as usual"
    return ""


def _case(key: str, kind: str, run: Examination, after: dict[str, Run], *, specimen: bool) -> Case:
    name, dice = f"{kind}/{run.plan.seed}", random.Random(key)
    # Each diagnosis on offer comes with its remedy, so that remedy must clearly work or clearly fail.
    clear = [rival for rival, fault in FAULTS.items() if treatments.works(kind, run, after, fault.remedy) is not None]
    rivals = diagnoses.choose_rivals(run, kind, clear, 1 + run.plan.seed % 3, dice)
    fixes = treatments.offer(kind, run, after, rivals, dice)
    return Case(
        kind=kind,
        level=1 + min(2, sum(diagnoses.fits_the_curve(run, kind, rival) for rival in rivals)),
        story=_story(run),
        run=name,
        evidence={test: take(run) for test, take in TAKINGS.items()},
        diagnoses={choice: diagnoses.feedback(run, kind, choice) for choice in FAULTS if choice in (kind, *rivals)},
        settled_by=diagnoses.settling_tests(run, kind, rivals) or [],
        treatments={fix: treatments.treatment(kind, name, run, after, fix) for fix in fixes},
        specimen=specimen,
    )


def _story(run: Examination) -> str:
    """Told from the loss curve alone, so that it gives away no more than the chart does."""
    ward = run.plan.ward
    if np.isinf(run.loss[-1]):
        worry = "The loss turns into NaN."
    elif run.settled("loss") < 0.1 * ward.chance:
        worry = "The loss falls almost to zero. Is that too good to be true?"
    elif signs.ENDS_LOW.is_shown(run):
        worry = "The loss falls, but jumps about from batch to batch. Can the result be trusted?"
    elif signs.STARTS_HIGH.is_shown(run):
        worry = "The loss starts very high and never gets low."
    elif signs.JUMPS.is_shown(run):
        worry = "The loss will not stay down."
    elif signs.LEARNS_A_LITTLE.is_shown(run):
        worry = "The loss falls, but not far enough."
    else:
        worry = "The loss ends near that of guessing."
    return f"A network with {ward.depth} hidden {ward.activation} layers is trained to {ward.job}. {worry}"


def _twin(key: str, cases: dict[str, Case], runs: dict[str, Examination]) -> Twin | None:
    """The look-alike with the closest curve, among those that one test tells from this case."""
    run, kind = runs[key], cases[key].kind
    twins = {
        Twin(other, sign.measure.test): _unlikeness(run, runs[other])
        for other, case in cases.items()
        if case.kind in look_alikes(kind)
        for sign in (FAULTS[kind].signs[0], FAULTS[case.kind].signs[0])
        if (sign.is_shown(run) and sign.is_absent(runs[other])) or (sign.is_absent(run) and sign.is_shown(runs[other]))
    }
    return min((twin for twin in twins if twins[twin] < ALIKE), key=twins.__getitem__, default=None)


def _unlikeness(one: Examination, other: Examination) -> float:
    # The offset keeps differences among losses near zero from counting for much.
    curves = [np.log(np.minimum(run.loss, 1e6) + 0.1 * run.plan.ward.chance) for run in (one, other)]
    return float(np.exp(np.abs(curves[0] - curves[1]).mean()))


def _keep_runs(book: LabBook, name: str, run: Examination, after: dict[str, Run]) -> None:
    # A ReLU that flips on a rounding error sends even a healthy run its own way, so no run here is compared by value.
    book.run(name, digits=3, chaotic=True, one_batch=run.one_batch, **run.history.curves)
    for fix, treated in after.items():
        if treated.plan != run.plan:
            book.run(f"{name}/{fix}", digits=3, chaotic=True, validation=treated.history["validation"])


def _claims(book: LabBook, ward: Ward, cases: dict[str, Case]) -> None:
    dealt = [case for case in cases.values() if not case.specimen]
    counts = Counter(case.kind for case in cases.values())
    for kind, fault in FAULTS.items():
        if kind not in ward.spared:
            shown = "; ".join(sign.expected for sign in fault.signs)
            cure = "no fix clearly helps" if kind == HEALTHY else "the remedy clearly helps"
            book.claim(f"{fault.name}: in three or more runs {cure}, and you see {shown}.", counts[kind] >= 3)
    book.claim("At least 67 cases are fair.", len(dealt) >= 67)
    book.claim("Every case offers at least three diagnoses.", all(len(case.diagnoses) >= 3 for case in dealt))
    book.claim("The budget settles every case.", all(0 < len(case.settled_by) <= diagnoses.BUDGET for case in dealt))
    verdicts = [[treatment.works for treatment in case.treatments.values()] for case in dealt]
    book.claim(
        "Every case offers a fix that works and two that fail.", all(any(v) and v.count(False) >= 2 for v in verdicts)
    )
    book.claim("There are cases at every level.", {case.level for case in dealt} == set(diagnoses.RIVALS))
    pairs = {frozenset((case.kind, cases[case.twin.case].kind)) for case in dealt if case.twin}
    book.claim("At least four pairs of kinds look alike on the curve and differ in one test.", len(pairs) >= 4)
