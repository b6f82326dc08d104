"""Predictions, gates, answers, hints and checks."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from callthecurve.errors import CourseError
from callthecurve.figures.numerals import num
from callthecurve.site import weave
from callthecurve.site.macros.figures import flattened
from callthecurve.site.templating import element

RUNGS = ("A question", "A narrowing", "A worked piece", "The answer")
FIELD = '<div class="ctc-field"'


@dataclass(frozen=True)
class Option:
    """Progress is stored by `id`, so the wording and the order of options can change."""

    id: str
    text: str
    feedback: str = ""
    right: bool = False


def predict(
    id: str,
    question: str,
    *options: Option | list[Option],
    reveal: str = "Show the result",
    caller: Callable[[], str] | None = None,
) -> str:
    """With a body, the result follows behind a gate, beside the learner's own prediction."""
    asked = element("predict", id=id, question=question, options=_options(question, options))
    return asked + (gate(reveal, after=id, caller=lambda: _with_recall(id, caller())) if caller else "")


def gate(label: str, *, after: str | Sequence[str] = (), caller: Callable[[], str]) -> str:
    """Keeps its body closed until the elements whose IDs are in `after` are done."""
    return element("gate", label=label, after=flattened([after]), body=caller())


def recall(id: str, *, after: str | Sequence[str] = ()) -> str:
    """The learner's prediction, with that option's feedback. It shows once the elements in `after` are done."""
    return element("recall", ids=flattened([id, after]))


def _with_recall(id: str, body: str) -> str:
    """Feedback would give away a run or a look-up that opens the body, so it goes under that, and waits for it."""
    opening = re.match(rf'[^{weave.TO_HTML}]*{weave.TO_HTML}<ctc-([a-z]+) data-(?:id|of)="([^"]*)"', body)
    if not opening or opening[1] not in ("player", "lookup"):
        return recall(id) + body
    end = f"</ctc-{opening[1]}>{weave.TO_MARKDOWN}"
    return str(body).replace(end, end + recall(id, after=opening[2]), 1)


def number(
    question: str,
    value: float,
    *,
    within: float = 0,
    unit: str = "",
    why: str = "",
    slips: Iterable[tuple[float, str]] = (),
) -> str:
    """A typed number. `slips` pairs likely wrong values with feedback that names the mistake."""
    if not isinstance(value, int | float) or not math.isfinite(value) or within < 0:
        raise CourseError(f"'{question}' has no right answer: give a number, and a tolerance of zero or more.")
    places = max(0, 1 - math.floor(math.log10(within))) if within else None
    shown = num(value, places) if within else f"{value:,.12g}".replace("-", "−")
    if places:
        shown = shown.rstrip("0").removesuffix(".")
    return element(
        "number", question=question, value=value, within=within, unit=unit, why=why, slips=slips, shown=shown
    )


def choice(question: str, *options: Option | list[Option], row: bool = False) -> str:
    """With `row`, short options stand side by side."""
    listed = _options(question, options)
    if not any(option.right for option in listed):
        raise CourseError(f"'{question}' has no right answer. Add right=true to an option.")
    return element("choice", question=question, options=listed, row=row, name=f"q{zlib.crc32(question.encode()):x}")


def answer(id: str, field: str) -> str:
    if str(field).count(FIELD) != 1:
        raise CourseError(f"The answer '{id}' takes one number(…) or choice(…).")
    return element("answer", id=id, field=field)


def hints(*texts: str, counting: str | Sequence[str], after: Sequence[int] = (1, 2, 3, 4)) -> str:
    """Four rungs, opened by new answers and finished runs in the elements that `counting` names."""
    if not len(texts) == len(after) == len(RUNGS):
        raise CourseError("Hints have four rungs: a question, a narrowing, a worked piece and the answer.")
    return element("hints", rungs=zip(RUNGS, after, texts, strict=True), counting=list(flattened([counting])))


def check(
    id: str,
    cases: Iterable[Any],
    *,
    draw: int = 3,
    need: int = 2,
    unless_played: Mapping[Any, tuple[str, str]] | None = None,
    caller: Callable[[Any], str],
) -> str:
    """The body is rendered for each of `cases`, which are names or numbers that stay the same from build to build."""
    keys = list(cases)
    if not all(isinstance(key, str | int) for key in keys) or len({*map(str, keys)}) < len(keys):
        raise CourseError(f"The cases of the check '{id}' must be different names or whole numbers.")
    if not 0 < need <= draw <= len(keys):
        raise CourseError(f"The check '{id}' needs {need} right of {draw}, drawn from only {len(keys)} cases.")
    bodies = {key: str(caller(key)) for key in keys}
    for key, body in bodies.items():
        names = re.findall(r'<fieldset name="([\w-]+)"', body)
        if FIELD not in body or len(names) > len({*names}):
            raise CourseError(f"Case '{key}' of the check '{id}' needs a number(…) or choice(…), each worded apart.")
    spoilers = {str(key): played for key, played in (unless_played or {}).items()}
    rows = {str(key): weave.prose(body) for key, body in bodies.items()}
    return element("check", id=id, cases=rows, draw=draw, need=need, spoilers=spoilers)


def reveal(*, caller: Callable[[], str]) -> str:
    """The part of a check's case that shows once it has been answered."""
    return element("reveal", body=caller())


def _options(question: str, options: Iterable[Option | list[Option]]) -> list[Option]:
    listed = list(flattened(options))
    if len(listed) < 2 or not all(isinstance(option, Option) for option in listed):
        raise CourseError(f"'{question}' needs two or more option(…)s.")
    repeated, count = Counter(str(option.id) for option in listed).most_common(1)[0]
    if count > 1:
        raise CourseError(f"'{question}' has two options with the ID '{repeated}'. Rename one.")
    return listed
