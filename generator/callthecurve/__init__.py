"""A kit for courses in which learners predict real training runs, then watch them."""
