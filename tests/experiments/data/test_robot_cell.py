import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from experiments.data import robot_cell
from experiments.data.robot_cell import CURRENT, GAP, WIDTH, attempts, crack_checks, holding_checks, simulate

seeds = st.integers(0, 2**32 - 1)
quick = settings(derandomize=True, max_examples=10, deadline=None)


def test_forty_trays_hold_six_parts_seen_in_twelve_frames():
    cell = simulate()
    assert cell.readings.shape == (2880, 5)
    assert np.bincount(cell.part).tolist() == [12] * 240
    assert np.bincount(cell.one_per_part().tray).tolist() == [6] * 40


def test_the_seed_decides_the_cell():
    assert np.array_equal(simulate().readings, simulate().readings)
    assert not np.array_equal(simulate().readings, simulate(1).readings)


@quick
@given(seeds)
def test_trays_shift_readings_far_more_than_frames_differ(seed):
    cell = simulate(seed)
    flicker = (cell.readings - cell.actual - cell.shift)[:, WIDTH].std()
    assert flicker == pytest.approx(0.3, abs=0.03)
    assert cell.shift[:, WIDTH].std() > 10 * flicker
    assert not np.ptp(cell.of_trays([3]).shift, axis=0).any()


@quick
@given(seeds)
def test_readings_are_physically_possible(seed):
    readings = simulate(seed).readings
    assert readings.min() >= 0
    assert readings[:, robot_cell.SHINE :].max() <= 1


def test_a_cell_without_trays_has_the_same_parts():
    plain = simulate(shifted=False)
    assert np.array_equal(plain.actual, simulate().actual)
    assert not plain.shift.any()


@pytest.mark.parametrize("reading", range(5), ids=robot_cell.READINGS)
def test_the_right_grip_depends_on_every_reading(reading):
    parts = simulate().one_per_part()
    swapped = parts.actual.copy()
    swapped[:, reading] = swapped[::-1, reading]
    assert np.mean(robot_cell.suitability(swapped).argmax(axis=1) != parts.grip) > 0.03


def test_drift_moves_only_the_current():
    moved = holding_checks(drift=0.1).readings - holding_checks().readings
    assert np.allclose(moved[:, CURRENT], 0.1)
    assert not moved[:, GAP].any()


@quick
@given(seeds)
def test_one_part_in_ten_is_cracked(seed):
    assert crack_checks(seed).answers.sum() == 24


def test_each_success_includes_the_one_before_and_the_right_grip_helps():
    parts = simulate().one_per_part()
    right, wrong = attempts(parts, parts.grip), attempts(parts, (parts.grip + 1) % 3)
    assert (wrong["lifted"] >= wrong["placed"]).all()
    assert (wrong["placed"] >= wrong["unmarked"]).all()
    assert all(right[success].mean() > wrong[success].mean() for success in robot_cell.SUCCESSES)


def test_a_larger_pick_of_parts_holds_the_smaller_one():
    cell = simulate()
    few, more = cell.some_parts(4), cell.some_parts(16)
    assert (len(few), len(more)) == (48, 192)
    assert set(few.part) < set(more.part)
    with pytest.raises(ValueError, match="241 parts from 240"):
        cell.some_parts(241)
