"""Charts, drawn at build time."""
