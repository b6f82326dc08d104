"""The clinic's ward of spirals on a map: four hidden tanh layers."""

from callthecurve.recording import LabBook
from experiments.clinic.plans import Ward
from experiments.clinic.wards import record_ward
from experiments.data.spirals import ARMS, spirals


def record(book: LabBook) -> None:
    job = "tell which of 3 spiral arms a point on a map lies in"
    ward = Ward(
        "spirals",
        job,
        spirals(1800),
        ("east", "north"),
        ARMS,
        depth=4,
        width=16,
        activation="tanh",
        rate=0.12,
        spared=("dead-relus",),
    )
    record_ward(book, ward)
