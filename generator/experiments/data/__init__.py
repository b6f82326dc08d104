"""Data sets that experiments share."""
