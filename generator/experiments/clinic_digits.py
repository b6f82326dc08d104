"""The clinic's ward of handwritten digits: two hidden ReLU layers."""

from callthecurve.recording import LabBook
from experiments.clinic.plans import Ward
from experiments.clinic.wards import record_ward
from experiments.data.small_digits import small_digits


def record(book: LabBook) -> None:
    job = "read handwritten digits, 8\u00a0×\u00a08 pixels each"
    pixels = tuple(f"pixel {pixel}" for pixel in range(64))
    # Sorted, each of ten classes fills only three batches, which does too little harm to make a fair case.
    spared = ("sorted-data",)
    ward = Ward(
        "digits",
        job,
        small_digits(),
        pixels,
        classes=10,
        depth=2,
        width=16,
        activation="ReLU",
        rate=0.15,
        spared=spared,
    )
    record_ward(book, ward)
