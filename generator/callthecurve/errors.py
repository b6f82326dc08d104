"""The one error that the kit shows to people, and a helper for its commonest cause."""

import difflib
from collections.abc import Iterable


class CourseError(Exception):
    """A fault that the author can mend. The message names the cause and the remedy."""


def unknown(kind: str, name: object, known: Iterable[object]) -> CourseError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = [str(each) for each in known]
    if nearest := difflib.get_close_matches(str(name), names, n=1):
        advice = f"Did you mean '{nearest[0]}'?"
    elif names:
        advice = f"Choose from: {', '.join(names[:12])}{', …' if len(names) > 12 else '.'}"
    else:
        advice = "There are none yet."
    return CourseError(f"There is no {kind} named '{name}'. {advice}")
