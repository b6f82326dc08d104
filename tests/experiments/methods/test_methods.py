import numpy as np
import pytest

from experiments.data.robot_cell import PINCH, SUCTION, WRAP, simulate
from experiments.methods.baselines import most_common, neighbour, written_rule
from experiments.methods.networks import networks
from experiments.methods.scores import accuracy, clearly_above, grip_score, over_draws, recall, wilson
from experiments.methods.splits import draws, split


@pytest.mark.parametrize(("by", "sizes"), [("tray", [24, 8, 8]), ("part", [144, 48, 48])])
def test_a_split_keeps_each_group_whole(by, sizes):
    groups = [set(getattr(frames, by)) for frames in split(simulate(), by)]
    assert [len(group) for group in groups] == sizes
    assert len(set.union(*groups)) == sum(sizes)


def test_a_frame_split_puts_the_same_parts_on_both_sides():
    training, _, test = split(simulate(), "frame")
    assert (len(training), len(test)) == (1728, 576)
    assert set(test.part) <= set(training.part)


def test_the_written_rule_tries_suction_then_pinch_then_wrap():
    readings = np.array([[20, 10, 9, 0.5, 0.9], [20, 10, 9, 0.5, 0.2], [60, 40, 90, 0.5, 0.2]])
    assert written_rule(readings).tolist() == [SUCTION, PINCH, WRAP]


def test_most_common_ignores_the_readings():
    assert most_common(np.array([2, 1, 2]))(np.zeros((2, 5))).tolist() == [2, 2]


def test_scaling_stops_large_units_from_choosing_the_neighbour():
    stored, answers, new = np.array([[100, 0.0], [200, 1.0]]), np.array([0, 1]), np.array([[140, 1.0]])
    assert neighbour(stored, answers, scaled=False)(new) == 0
    assert neighbour(stored, answers, scaled=True)(new) == 1


def test_each_network_learns_its_own_training_set():
    readings = np.random.default_rng(0).normal(500, 100, (96, 2))
    answers = [(readings[:, column] > 500).astype(int) for column in (0, 1)]
    for network, own in zip(networks([(readings, each) for each in answers], classes=2), answers, strict=True):
        assert accuracy(network(readings), own) > 95


def test_a_network_can_learn_an_amount():
    readings = np.linspace(0, 100, 96)[:, None]
    (network,) = networks([(readings, readings[:, 0] / 50)], classes=None)
    assert network(np.array([[25.0], [75.0]])) == pytest.approx([0.5, 1.5], abs=0.05)


def test_scores():
    calls, answers = np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1])
    assert (accuracy(calls, answers), recall(calls, answers, 1)) == (75, 50)
    assert wilson(14, 20) == pytest.approx((48.1, 85.5), abs=0.05)
    assert over_draws(range(11)) == {"mean": 5, "low": 1, "high": 9}


def test_each_draw_has_its_own_parts_and_its_own_split():
    first, second = draws([0, 1])
    assert np.array_equal(first.test.readings, split(simulate()).test.readings)
    assert set(first.test.tray) != set(second.test.tray)
    assert not np.isin(first.test.actual[:, 0], second.training.actual[:, 0]).any()


def test_a_grip_score_counts_frames():
    cell = simulate()
    assert grip_score(most_common(cell.grip), cell) == pytest.approx(100 * np.bincount(cell.grip).max() / 2880)


def test_a_steady_small_lead_is_clear_and_a_lucky_large_one_is_not():
    scores = np.array([60, 70, 80, 90, 75])
    assert clearly_above(np.add(scores, [1, 1.1, 0.9, 1, 1.2]), scores)
    assert not clearly_above(np.add(scores, [20, -3, 0, 2, -1]), scores)
