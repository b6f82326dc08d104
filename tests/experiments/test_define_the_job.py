import numpy as np
import pytest

from callthecurve.recording import LabBook
from experiments import define_the_job
from experiments.data.robot_cell import WIDTH, Checks


def values_of(section):
    book = LabBook()
    section(book)
    assert not book.false_claims
    return book.recording.values


def test_wilson_intervals_for_a_seventy_per_cent_model():
    rows = values_of(define_the_job.trials)["intervals"]
    assert {(row["right"], row["trials"]): (round(row["low"], 1), round(row["high"], 1)) for row in rows} == {
        (14, 20): (48.1, 85.5),
        (42, 60): (57.5, 80.1),
        (140, 200): (63.3, 75.9),
        (420, 600): (66.2, 73.5),
    }


def test_first_layer_weights_at_sixteen_units():
    assert values_of(define_the_job.inputs)["inputs"] == {
        "readings": {"numbers": 5, "weights": 80},
        "picture": {"numbers": 150_528, "weights": 2_408_448},
        "pictures": {"numbers": 602_112, "weights": 9_633_792},
    }


def test_a_change_of_unit_touches_one_reading_and_the_range_check_names_it():
    seen = np.array([[20, 10, 10, 0.1, 0.1], [80, 70, 300, 0.9, 0.9]])
    fed = define_the_job.in_unit(np.array([[50, 30, 90, 0.5, 0.5]]), WIDTH, 10)
    assert fed.tolist() == [[5, 30, 90, 0.5, 0.5]]
    assert define_the_job.out_of_range(fed, seen).tolist() == [[True, False, False, False, False]]
    assert not define_the_job.out_of_range(seen, seen).any()


def test_a_tally_keeps_misses_apart_from_false_alarms():
    cracked, reported = np.array([[1, 1, 1, 0, 0, 0, 0, 0, 0, 0], [1, 0, 0, 1, 1, 1, 0, 0, 0, 0]])
    assert define_the_job.tally(reported, Checks(np.zeros((10, 1)), cracked)) == pytest.approx(
        {"found": 1, "missed": 2, "false_alarms": 3, "passed": 4, "accuracy": 50, "recall": 100 / 3}
    )
