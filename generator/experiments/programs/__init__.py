"""Stand-alone programs that lessons offer for copying. None imports the course."""
