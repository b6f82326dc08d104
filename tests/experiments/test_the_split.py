import pytest
from hypothesis import given
from hypothesis import strategies as st

from experiments.data.robot_cell import simulate
from experiments.methods.splits import split
from experiments.the_split import chance_to_win, dealt


@pytest.mark.parametrize(("better", "cases", "chance"), [(0.8, 20, 76.6), (0.8, 160, 98.1), (0.75, 320, 92.2)])
def test_how_often_the_better_model_wins(better, cases, chance):
    assert chance_to_win(better, 0.7, cases) == pytest.approx(chance, abs=0.05)


@given(st.floats(0.01, 0.99), st.floats(0.01, 0.99), st.integers(1, 200))
def test_the_two_models_share_every_contest(one, other, cases):
    assert chance_to_win(one, other, cases) + chance_to_win(other, one, cases) == pytest.approx(100)


@pytest.mark.parametrize(("unit", "parts", "trays"), [("frame", 100, 100), ("part", 0, 100), ("tray", 0, 0)])
def test_what_training_has_met_of_the_test_set(unit, parts, trays):
    shown = dealt(split(simulate(), unit))
    assert (shown["known_parts"], shown["known_trays"]) == (parts, trays)
    assert sum(shown["frames"].values()).tolist() == [12] * 24
