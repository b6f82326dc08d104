"""Scales and marks, drawn as SVG and HTML that stay legible at any width."""
