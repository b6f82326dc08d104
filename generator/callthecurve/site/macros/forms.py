"""A form that the learner fills in, keeps, prints and exports."""

import re
from collections import Counter
from dataclasses import dataclass

from callthecurve.errors import CourseError
from callthecurve.site.macros.figures import flattened
from callthecurve.site.templating import element


@dataclass(frozen=True)
class Blank:
    """What is typed is stored by `id`, so the wording and the order of blanks can change."""

    id: str
    label: str
    hint: str = ""


def form(id: str, title: str, *parts: Blank | str | list[Blank | str]) -> str:
    """A string among the blanks is a heading."""
    listed = list(flattened(parts))
    ids = Counter(str(part.id) for part in listed if isinstance(part, Blank))
    if not ids or not all(isinstance(part, Blank | str) for part in listed):
        raise CourseError(f"The form '{id}' takes a title, then one or more blank(…)s and any headings.")
    for name, count in ids.items():
        if count > 1 or not re.fullmatch(r"[\w.-]+", name):
            raise CourseError(
                f"Each blank of the form '{id}' needs an ID of its own, "
                f"made of letters, digits, '-', '_' and '.'. Rename '{name}'."
            )
    return element("form", id=id, title=title, parts=listed)
