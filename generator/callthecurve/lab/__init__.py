"""Python in the browser: fetching the runtime, shipping it, and running a learner's program in it."""
