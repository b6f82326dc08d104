"""Turning the log of a real training run into a recording."""
