import math

import numpy as np
import pytest

from experiments.baselines import SIZES, crossing, disagreement, formula
from experiments.data.robot_cell import SHINE, simulate, squeeze
from experiments.methods.splits import draws


def test_the_formula_is_exact_for_parts_with_no_shine():
    parts = simulate().one_per_part().actual.copy()
    assert (formula(parts) < squeeze(parts))[parts[:, SHINE] > 0].all()
    parts[:, SHINE] = 0
    assert formula(parts) == pytest.approx(squeeze(parts))


def test_a_crossing_is_the_last_climb_past_the_level():
    scores = np.array([50, 75, 60, 80, *[90] * (len(SIZES) - 4)])
    assert crossing(scores, 70) == (SIZES[2] + SIZES[3]) / 2


@pytest.mark.parametrize("cell", draws(range(3)))
def test_a_neighbour_case_can_be_worked_by_hand_from_what_it_shows(cell):
    case = disagreement(cell)
    by_hand = {grip: math.hypot(*(row - case["new"]) / case["spreads"]) for grip, row in case["stored"].items()}
    assert by_hand == pytest.approx(case["distances"]["scaled"])
    assert min(by_hand, key=by_hand.get) == case["nearest"]["scaled"] != case["nearest"]["raw"]
