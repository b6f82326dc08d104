"""Polynomials from a line to a curve through every point, fitted to ten noisy temperatures."""

import numpy as np
from numpy.polynomial import Polynomial

from callthecurve.recording import LabBook

READINGS, NEW_READINGS, NOISE = 10, 30, 1.2
FIRST_HOUR, LAST_HOUR = 2, 22
DEGREES = range(1, READINGS)
LINE, SMOOTH, THROUGH_ALL = 1, 4, READINGS - 1
SEEDS = range(200)

Readings = tuple[np.ndarray, np.ndarray]


def day(seed: int) -> tuple[Readings, Readings]:
    """Evenly spaced readings to fit, and new ones at other times. The day is coolest at 4 and warmest at 16."""
    random = np.random.default_rng(seed)

    def read(hours: np.ndarray) -> Readings:
        return hours, 15 + 5 * np.cos(2 * np.pi * (hours - 16) / 24) + random.normal(0, NOISE, len(hours))

    return read(np.linspace(FIRST_HOUR, LAST_HOUR, READINGS)), read(random.uniform(FIRST_HOUR, LAST_HOUR, NEW_READINGS))


def typical_miss(curve: Polynomial, readings: Readings) -> float:
    """The root of the mean squared error."""
    hours, degrees = readings
    return float(np.sqrt(np.mean((curve(hours) - degrees) ** 2)))


def misses(seed: int) -> list[list[float]]:
    """For each degree, the miss on the fitted readings and on the new ones."""
    fitted, new = day(seed)
    curves = (Polynomial.fit(*fitted, degree) for degree in DEGREES)
    return [[typical_miss(curve, fitted), typical_miss(curve, new)] for curve in curves]


def record(book: LabBook) -> None:
    book.settings(seeds=SEEDS, degrees=DEGREES, line=LINE, smooth=SMOOTH, through_all=THROUGH_ALL)
    # Indexed [day, degree]. Rounding removes what is left of zero for the curve through every point.
    on_fitted, on_new = np.array([misses(seed) for seed in SEEDS]).round(6).transpose(2, 0, 1)
    book.value("average", {"fitted": on_fitted.mean(axis=0), "new": on_new.mean(axis=0)})

    # The lesson pictures the day that is most like the average.
    shown = int(np.abs(on_new - on_new.mean(axis=0)).sum(axis=1).argmin())
    fitted, new = day(SEEDS[shown])
    hours = np.linspace(FIRST_HOUR, LAST_HOUR, 101)
    book.value("readings", {"fitted": fitted, "new": new}, digits=4)
    book.value("hours", hours)
    book.value("curves", {degree: Polynomial.fit(*fitted, degree)(hours) for degree in DEGREES}, digits=4)
    book.value("shown", {"fitted": on_fitted[shown], "new": on_new[shown]})

    line, smooth, through_all = (on_new[:, DEGREES.index(degree)] for degree in (LINE, SMOOTH, THROUGH_ALL))
    wins = (smooth < np.minimum(line, through_all)).mean()
    book.value("smooth_wins", wins)

    book.claim("More flexibility never fits the training readings worse.", (np.diff(on_fitted) <= 0).all())
    book.claim("The most flexible curve passes through every training reading.", not on_fitted[:, -1].any())
    book.claim("On new readings, the smooth curve beats both extremes on over 90% of days.", wins > 0.9)
    book.claim("It does so on the day that is pictured.", smooth[shown] < min(line[shown], through_all[shown]))
