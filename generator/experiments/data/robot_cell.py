"""A made-up robot cell: parts arrive on trays, sensors read them, and an arm must choose how to grip each one."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

SEED = 0
TRAYS, PARTS_PER_TRAY, FRAMES_PER_PART = 40, 6, 12
READINGS = ("width", "height", "mass", "shine", "flatness")
UNITS = ("mm", "mm", "g", "", "")
GRIPS, SURFACES, TOPS = ("pinch", "wrap", "suction"), ("matt", "shiny"), ("curved", "flat")
WIDTH, HEIGHT, MASS, SHINE, FLATNESS = range(len(READINGS))
PINCH, WRAP, SUCTION = range(len(GRIPS))

# The parts: plastic to aluminium, and small enough for one hand.
WIDTH_MM, HEIGHT_TO_WIDTH, DEPTH_MM, DENSITY_G_PER_CM3 = (20, 80), (0.45, 1.05), 30, (1.0, 2.2)
# A surface is matt or shiny, and a top curved or flat. Each reads near one of two levels.
LOW_LEVEL, HIGH_LEVEL, LEVEL_SPREAD = 0.28, 0.72, 0.12

# Standard deviations, in the order of READINGS. Each tray sits at its own distance from the camera, under its own
# light, on a scale zeroed afresh, so all its parts read wrong by the same amount. Frames only flicker.
TRAY_SHIFT = (5.0, 4.0, 8.0, 0.07, 0.07)
FRAME_NOISE = (0.3, 0.3, 0.5, 0.01, 0.01)

# Two rubber pads hold a part by friction, and they slip more easily on a shiny one.
GRAVITY, SAFETY_FACTOR, MATT_FRICTION, FRICTION_LOST_TO_SHINE = 9.81, 1.5, 0.8, 0.3


@dataclass(frozen=True)
class Frames:
    """One row a frame. A model sees `readings` and nothing else; the rest is what only a simulation can know."""

    readings: np.ndarray
    tray: np.ndarray
    part: np.ndarray
    actual: np.ndarray  # What perfect sensors would read.
    shift: np.ndarray  # What the tray adds to each reading.
    suitability: np.ndarray  # How well each of GRIPS suits the part.
    force: np.ndarray  # The squeeze that the part needs, in newtons.

    @property
    def grip(self) -> np.ndarray:
        """The right grip, as an index into GRIPS."""
        return np.asarray(self.suitability.argmax(axis=1))

    @property
    def examples(self) -> tuple[np.ndarray, np.ndarray]:
        """What a method learns the grip from: readings, and the right answers."""
        return self.readings, self.grip

    @property
    def clarity(self) -> np.ndarray:
        """How far the right grip is ahead of the next best. Near zero, the case is borderline."""
        ranked = np.sort(self.suitability, axis=1)
        return np.asarray(ranked[:, -1] - ranked[:, -2])

    @property
    def surface(self) -> np.ndarray:
        """An index into SURFACES."""
        return (self.actual[:, SHINE] > 0.5).astype(int)

    @property
    def top(self) -> np.ndarray:
        """An index into TOPS."""
        return (self.actual[:, FLATNESS] > 0.5).astype(int)

    def __len__(self) -> int:
        return len(self.readings)

    def __getitem__(self, rows: Any) -> "Frames":
        """The frames that a mask, a slice or an array of row numbers picks."""
        return Frames(*(getattr(self, column.name)[rows] for column in fields(self)))

    def of_parts(self, parts: Any) -> "Frames":
        return self[np.isin(self.part, parts)]

    def of_trays(self, trays: Any) -> "Frames":
        return self[np.isin(self.tray, trays)]

    def some_parts(self, count: int, seed: int = SEED) -> "Frames":
        """Every frame of `count` parts picked at random. With one seed, a larger pick holds every smaller one."""
        parts = np.unique(self.part)
        if count > len(parts):
            raise ValueError(f"Cannot pick {count} parts from {len(parts)}.")
        return self.of_parts(np.random.default_rng([seed, 5]).permutation(parts)[:count])

    def one_per_part(self) -> "Frames":
        return self[np.unique(self.part, return_index=True)[1]]


def simulate(seed: int = SEED, *, trays: int = TRAYS, shifted: bool = True) -> Frames:
    """Every frame of every part, in order. With `shifted=False` the same parts arrive without trays to shift them."""
    generator = np.random.default_rng(seed)
    actual = make_parts(generator, trays * PARTS_PER_TRAY)
    shifts = generator.normal(0, TRAY_SHIFT, (trays, len(READINGS))) * shifted

    part = np.repeat(np.arange(len(actual)), FRAMES_PER_PART)
    tray = part // PARTS_PER_TRAY
    readings = generator.normal(actual[part] + shifts[tray], FRAME_NOISE).clip(0, [np.inf, np.inf, np.inf, 1, 1])
    return Frames(readings, tray, part, actual[part], shifts[tray], suitability(actual)[part], squeeze(actual)[part])


def make_parts(generator: np.random.Generator, count: int) -> np.ndarray:
    width = generator.uniform(*WIDTH_MM, count)
    height = width * generator.uniform(*HEIGHT_TO_WIDTH, count)
    mass = width * height * DEPTH_MM / 1000 * generator.uniform(*DENSITY_G_PER_CM3, count)
    shine, flatness = generator.normal(generator.choice([LOW_LEVEL, HIGH_LEVEL], (2, count)), LEVEL_SPREAD).clip(0, 1)
    return np.column_stack([width, height, mass, shine, flatness])


def suitability(parts: np.ndarray) -> np.ndarray:
    width, height, mass, shine, flatness = parts.T
    # Fingertips want a narrow part, or else a light one that is not slippery.
    pinch = np.maximum((38 - width) / 8, (105 - mass) / 45 + 5 * (0.3 - shine))
    # A whole hand wants something tall to close around.
    wrap = (height - 32) / 25
    # A cup needs a flat top to seal on. A smooth one helps, and weight does not.
    suction = 7 * (flatness - 0.55) + 2 * (shine - 0.5) + (150 - mass) / 200
    return np.column_stack([pinch, wrap, suction])


def squeeze(parts: np.ndarray) -> np.ndarray:
    friction = MATT_FRICTION - FRICTION_LOST_TO_SHINE * parts[:, SHINE]
    return np.asarray(SAFETY_FACTOR * parts[:, MASS] / 1000 * GRAVITY / (2 * friction))


class Checks(NamedTuple):
    """A yes-or-no side job: a row of readings for each check, and 1 where the answer is yes."""

    readings: np.ndarray
    answers: np.ndarray


# Is the gripper holding something? Empty fingers are shut, wide open or on their way. Pairs are (mean, deviation).
GAP, CURRENT = range(2)
SHUT_MM, OPEN_MM, HELD_MM, GAP_NOISE_MM = 0.6, 36.0, (3, 32), 0.3
EMPTY_AMPS, HOLDING_AMPS = (0.30, 0.055), (0.66, 0.075)


def holding_checks(seed: int = SEED, *, count: int = 1000, drift: float = 0.0) -> Checks:
    """Finger gap in mm and motor current in A. An ageing current sensor reads `drift` amps too high."""
    generator = np.random.default_rng([seed, 1])
    holding = generator.permutation(count) < count / 2
    moving = generator.uniform(SHUT_MM, OPEN_MM, count)
    empty_gap = np.choose(generator.integers(3, size=count), [SHUT_MM, OPEN_MM, moving])
    gap = generator.normal(np.where(holding, generator.uniform(*HELD_MM, count), empty_gap), GAP_NOISE_MM).clip(0)
    current = np.where(holding, generator.normal(*HOLDING_AMPS, count), generator.normal(*EMPTY_AMPS, count))
    return Checks(np.column_stack([gap, current + drift]), holding.astype(int))


# Is the part cracked? Tapped, a cracked part stops ringing sooner.
CRACKED_SHARE, SOUND_RING_MS, CRACKED_RING_MS = 0.1, (120, 15), (80, 16)


def crack_checks(seed: int = SEED, *, count: int = TRAYS * PARTS_PER_TRAY) -> Checks:
    """How long each part rings, in ms. Exactly one part in ten is cracked."""
    generator = np.random.default_rng([seed, 2])
    cracked = generator.permutation(count) < round(CRACKED_SHARE * count)
    ring = np.where(cracked, generator.normal(*CRACKED_RING_MS, count), generator.normal(*SOUND_RING_MS, count))
    return Checks(ring[:, None], cracked.astype(int))


# The chance of passing each stage of an attempt, with (the wrong grip, the right grip).
LIFTS, STAYS_HELD, LEAVES_NO_MARK = (0.7, 0.98), (0.25, 0.95), (0.6, 0.95)
SUCCESSES = ("lifted", "placed", "unmarked")


def attempts(frames: Frames, chosen_grips: np.ndarray, seed: int = SEED) -> dict[str, np.ndarray]:
    """Try each frame's chosen grip once, and judge it by each of SUCCESSES. Each includes the ones before it."""
    generator = np.random.default_rng([seed, 3])
    is_right = (chosen_grips == frames.grip).astype(int)
    chances = np.array([LIFTS, STAYS_HELD, LEAVES_NO_MARK])[:, is_right]
    return dict(zip(SUCCESSES, np.logical_and.accumulate(generator.random(chances.shape) < chances), strict=True))
