"""Recordings: their format, how an experiment fills one, and where a course keeps them."""

from callthecurve.recording.labbook import LabBook
from callthecurve.recording.outlines import class_outlines, outline

__all__ = ["LabBook", "class_outlines", "outline"]
