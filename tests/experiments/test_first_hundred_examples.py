import numpy as np
import pytest

from experiments.data.robot_cell import SHINE, SUCTION, simulate
from experiments.first_hundred_examples import chance_to_meet, first_log, kinds_seen, labelled


@pytest.mark.parametrize(
    ("share", "opened", "chance"), [(0.05, 10, 40.1), (0.05, 30, 78.5), (0.05, 100, 99.4), (0.02, 100, 86.7)]
)
def test_the_chance_of_meeting_a_fault(share, opened, chance):
    assert chance_to_meet(share, opened) == pytest.approx(chance, abs=0.05)


def test_each_part_is_counted_under_its_own_kind():
    parts = simulate().one_per_part()
    counts = kinds_seen(parts)
    assert counts.sum() == len(parts)
    assert counts[SUCTION, 1, 0] == ((parts.grip == SUCTION) & (parts.surface == 1) & (parts.top == 0)).sum()


@pytest.mark.parametrize("seed", range(3))
def test_each_planted_fault_changes_only_what_the_lesson_says(seed):
    cell = simulate(seed)
    clean, labels, stuck, repeats = (first_log(cell, fault, seed) for fault in ("none", "labels", "stuck", "repeats"))
    assert np.array_equal(clean.readings, cell.one_per_part().readings[:96])

    assert np.array_equal(labels.readings, clean.readings)
    assert labels.labels[labels.labels != clean.labels].tolist() == [SUCTION] * 10

    rows, columns = np.nonzero(stuck.readings != clean.readings)
    assert {*columns} == {SHINE}
    assert len(rows) == np.ptp(rows) + 1 == 8 * 6
    assert np.array_equal(stuck.labels, clean.labels)

    assert np.array_equal(repeats.readings[::4], clean.readings[:24])
    assert np.array_equal(repeats.labels, clean.labels[:24].repeat(4))


def test_a_labeller_errs_only_on_close_calls():
    parts = simulate().one_per_part()
    wrong = labelled(parts, [0]) != parts.grip
    assert wrong.any()
    assert parts.clarity[wrong].max() < np.median(parts.clarity)
