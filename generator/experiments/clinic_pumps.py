"""The clinic's ward of pump sensors: three hidden ReLU layers."""

from callthecurve.recording import LabBook
from experiments.clinic.plans import Ward
from experiments.clinic.wards import record_ward
from experiments.data.pumps import CONDITIONS, SENSORS, pumps


def record(book: LabBook) -> None:
    job = "tell which of 4 conditions a pump is in, from 8 sensors"
    ward = Ward(
        "pumps", job, pumps(1800), tuple(SENSORS), len(CONDITIONS), depth=3, width=16, activation="ReLU", rate=0.12
    )
    record_ward(book, ward)
