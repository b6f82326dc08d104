import itertools

import numpy as np
import pytest

from experiments.data.robot_cell import GRIPS, READINGS, simulate
from experiments.rule_or_model import as_python, is_holding, remeasure, search, searched_scores, side_views


def test_holding_needs_all_three_conditions():
    checks = np.array([[20, 0.6], [20, 0.4], [1, 0.6], [35, 0.6]])
    assert is_holding(checks).tolist() == [True, False, False, False]
    assert not is_holding(checks, amps=0.7).any()


@pytest.mark.parametrize("conditions", [1, 5, 20])
def test_a_search_finds_as_many_conditions_as_asked(conditions):
    assert search(simulate().examples, conditions).get_n_leaves() == conditions + 1


def test_no_conditions_score_the_share_of_the_most_common_answer():
    examples = np.array([[1], [2], [3], [4]]), np.array([0, 1, 1, 1])
    assert searched_scores(examples, examples, 1) == [75, 100]


def test_side_views_are_as_large_as_their_readings_and_stand_apart():
    views = list(side_views(simulate().of_trays([3]).one_per_part()))
    outlines = [np.array(view["outline"]) for view in views]
    for view, outline in zip(views, outlines, strict=True):
        assert np.ptp(outline, axis=0) == pytest.approx([view["width"], view["height"]])
    assert all(left[:, 0].max() < right[:, 0].min() for left, right in itertools.pairwise(outlines))


def test_a_searched_rule_printed_as_python_answers_as_the_tree_does():
    parts = simulate().one_per_part()
    tree = search(parts.examples, 3)
    program = compile("\n".join(as_python(tree.tree_)), "rule", "exec")
    agreed = []
    for row, call in zip(parts.readings, tree.predict(parts.readings), strict=True):
        names = dict(zip(READINGS, row, strict=True))
        exec(program, names)
        agreed.append(names["grip"] == GRIPS[call])
    # Thresholds are printed to three digits, which can move a part that sits on one.
    assert np.mean(agreed) > 0.98


def test_a_remeasured_threshold_falls_between_the_drifted_currents():
    assert 0.30 + 0.5 < remeasure(seed=0, drift=0.5) < 0.66 + 0.5
