"""The clinic's committed cases are many, fair and real."""

import copy
import math
from collections import Counter

import msgspec
import pytest
import torch
from torch import nn
from torch.nn.functional import cross_entropy

from callthecurve.recording.casebook import Casebook
from callthecurve.recording.format import decode
from experiments import clinic_digits, clinic_pumps, clinic_spirals
from experiments.clinic import recipes, treatments, wards
from experiments.clinic.examinations import examine, run_all
from experiments.clinic.faults import FAULTS
from experiments.clinic.fixes import FIXES
from experiments.clinic.plans import network, sets
from support import ROOT

# Imported now, because recording a test's own course replaces the `experiments` package.
EXPERIMENTS = {"clinic_digits": clinic_digits, "clinic_pumps": clinic_pumps, "clinic_spirals": clinic_spirals}
RECORDINGS = {path.stem: decode(path.read_bytes()) for path in (ROOT / "recordings").glob("clinic_*.json")}
BOOKS = {name: msgspec.convert(recording.values["casebook"], Casebook) for name, recording in RECORDINGS.items()}
DEALT = [(name, case) for name, book in BOOKS.items() for case in book.cases.values() if not case.specimen]


def ward_of(name):
    experiment, found = EXPERIMENTS[name], []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(experiment, "record_ward", lambda _, ward: found.append(ward))
        experiment.record(None)
    return found[0]


@pytest.fixture(scope="module")
def pumps():
    return ward_of("clinic_pumps")


def test_two_hundred_cases_cover_sixteen_kinds_on_three_data_sets_and_shapes():
    assert len(DEALT) >= 200
    assert len({(len(ward.columns), ward.depth, ward.classes) for ward in map(ward_of, BOOKS)}) >= 3
    wards_by_kind = Counter(kind for _, kind in {(name, case.kind) for name, case in DEALT})
    assert len(wards_by_kind) == 16
    assert min(wards_by_kind.values()) >= 2
    assert sum(path.stat().st_size for path in (ROOT / "recordings").iterdir()) < 15e6


def test_four_pairs_of_look_alikes_differ_in_the_test_that_is_named():
    pairs = set()
    for name, case in DEALT:
        if case.twin:
            twin, test = BOOKS[name].cases[case.twin.case], case.twin.test
            assert twin.kind != case.kind
            assert case.evidence[test].curves or case.evidence[test] != twin.evidence[test]
            pairs.add(frozenset((case.kind, twin.kind)))
    assert len(pairs) >= 4


def test_the_budget_settles_every_case_and_does_not_buy_every_test():
    for name, case in DEALT:
        assert 1 <= len(case.settled_by) <= BOOKS[name].budget < len(case.evidence)
        assert set(case.settled_by) <= set(case.evidence) == set(BOOKS[name].tests)
        assert case.kind in case.diagnoses
        assert len(case.diagnoses) >= 3


def test_every_fix_on_offer_has_its_own_run_unless_it_changes_nothing():
    for name in BOOKS:
        ward = ward_of(name)
        for case in BOOKS[name].cases.values():
            plan = FAULTS[case.kind].plant(ward.plan(int(case.run.split("/")[1])))
            assert case.treatments[FAULTS[case.kind].remedy].works
            assert sum(not treatment.works for treatment in case.treatments.values()) >= 2
            for fix, treatment in case.treatments.items():
                assert treatment.run == (case.run if FIXES[fix].apply(plan) == plan else f"{case.run}/{fix}")
                assert RECORDINGS[name].runs[treatment.run]["validation"].values


def test_a_fix_that_works_ends_below_every_fix_that_fails():
    # A healthy run has nothing to gain, and mending a leak makes the score worse.
    for name, case in [(name, case) for name, case in DEALT if case.kind not in ("healthy", "leakage")]:
        ends = {True: [], False: []}
        for treatment in case.treatments.values():
            curve = RECORDINGS[name].runs[treatment.run]["validation"]
            ends[treatment.works].append(math.inf if curve.diverged_at else sum(curve.values[-5:]) / 5)
        assert max(ends[True]) < min(ends[False]), (name, case.run)


def test_no_story_names_its_fault():
    for name, case in DEALT:
        assert BOOKS[name].kinds[case.kind].name.lower() not in case.story.lower()


def test_a_case_trained_again_matches_its_recording_and_is_fair(pumps):
    # Training is stable at a low rate, so these runs agree across processors.
    plan, recorded = FAULTS["rate-too-low"].plant(pumps.plan(1)), RECORDINGS["clinic_pumps"].runs
    run = examine([plan])[plan]
    treated = run_all(fix.apply(plan) for fix in FIXES.values())
    after = {name: treated[fix.apply(plan)] for name, fix in FIXES.items()}
    assert list(run.loss) == pytest.approx(recorded["rate-too-low/1"]["loss"].values, rel=0.01)
    slower = after["lower-rate"].history["validation"].values
    assert list(slower) == pytest.approx(recorded["rate-too-low/1/lower-rate"]["validation"].values, rel=0.01)
    assert wards.refusal("rate-too-low", run, after) == ""
    assert wards.refusal("rate-too-high", run, after).startswith("it does not clearly show")
    assert wards.refusal("rate-too-low", run, after | {"raise-rate": run}) == "the remedy helps too little"
    assert treatments.works("rate-too-low", run, after, "lower-rate") is False


def test_a_lower_rate_leaves_a_zero_start_flat():
    for recording in RECORDINGS.values():
        curve = recording.runs["zero-start/1/lower-rate"]["validation"]
        assert max(curve.values) - min(curve.values) < 0.02


def start(ward, kind):
    """A fresh copy of a faulty network, with its training rows."""
    plan = FAULTS[kind].plant(ward.plan(0))
    return copy.deepcopy(network(plan)), *sets(plan).training


@pytest.mark.parametrize(
    ("kind", "recipe"),
    [
        ("zero-start", recipes.restart),
        ("start-too-small", recipes.restart_for_tanh),
        ("start-too-large", recipes.reset),
        ("dead-relus", recipes.restart),
        ("softmax-twice", recipes.raw_scores),
    ],
)
def test_the_atlas_code_for_a_network_makes_it_trainable(pumps, kind, recipe):
    torch.manual_seed(0)
    model, x, y = start(pumps, kind)
    recipe(model)
    optimiser = torch.optim.SGD(model.parameters(), lr=0.2)
    for _ in range(20):
        recipes.epoch(model, optimiser, recipes.mixed_batches(x, y))
    assert cross_entropy(model(x), y) < pumps.chance / 3


def test_the_atlas_code_for_tests_tells_faults_from_health(pumps, capsys):
    torch.manual_seed(0)
    model, x, y = start(pumps, "zero-start")
    recipes.print_spreads(model, x)
    assert {line.split()[0] for line in capsys.readouterr().out.splitlines()} == {"0.0"}
    recipes.print_dead(model, x)
    assert capsys.readouterr().out.split() == ["tensor(1.)"] * 3
    assert recipes.overfit_one_batch(recipes.wider(8, 4), x, y) < 0.1 < recipes.overfit_one_batch(model, x, y)
    assert recipes.smoothed([0.0, 2.0] * 26).tolist() == [1, 1, 1]


def test_the_atlas_code_for_data_and_rates_does_what_it_says():
    x, y = torch.tensor([[1.0, 7], [3, 7], [5, 7]]), torch.tensor([1, 3, 5])
    assert recipes.standardise(x, x[:1] + 2)[1].tolist() == [[0, 2]]
    assert recipes.drop_copies(x[:2], x, y)[1].tolist() == [5]
    rows, labels = recipes.shuffle_together(x, y)
    assert rows[:, 0].tolist() == labels.tolist()
    optimiser = recipes.with_decay(nn.Linear(1, 1))
    recipes.lower_rate(optimiser)
    recipes.raise_rate(optimiser)
    assert optimiser.param_groups[0]["lr"] == pytest.approx(0.2)
