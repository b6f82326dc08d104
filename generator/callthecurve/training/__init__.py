"""The one trainer, with its starts, probes and random streams. The only part of the kit that uses torch."""

from callthecurve.training.setups import Curve, Examples, History, Probe, Setup, Snapshot
from callthecurve.training.trainer import train

__all__ = ["Curve", "Examples", "History", "Probe", "Setup", "Snapshot", "train"]
