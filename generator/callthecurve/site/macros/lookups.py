"""The look-up: controls that select one of many rows, all drawn at build time."""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from callthecurve.errors import CourseError, unknown
from callthecurve.figures.numerals import brief
from callthecurve.site import weave
from callthecurve.site.macros.figures import ChartFigure, flattened
from callthecurve.site.templating import element

MOST_ROWS = 5000
Options = Iterable[Any] | Mapping[Any, str]


@dataclass(frozen=True)
class Control:
    kind: str
    label: str
    values: list[Any]
    names: list[str]
    start: int
    # For the two sliders of a map: the map, and where on it each value lies, in percent.
    map: ChartFigure | None = None
    spots: Sequence[float] = ()


def slider(label: str, options: Options, *, start: object = None, unit: str = "") -> Control:
    return _control("slider", label, options, start, unit)


def choices(label: str, options: Options, *, start: object = None) -> Control:
    return _control("choices", label, options, start, "")


def spot(figure: ChartFigure, xs: Sequence[float], ys: Sequence[float], *, start: Sequence[float]) -> list[Control]:
    """A tap on the chart picks the nearest of `xs` and of `ys`. Two sliders do the same."""
    return [
        replace(slider(scale.axis.title, values, start=at), map=figure, spots=spots)
        for scale, values, at in zip((figure.chart.x, figure.chart.y), (xs, ys), start, strict=True)
        for spots in [[round(scale.percent(value), 1) for value in values]]
    ]


def lookup(id: str, *parts: Control | list[Control], caller: Callable[..., str]) -> str:
    """The body is rendered for each combination of the controls' values."""
    controls: list[Control] = list(flattened(parts))
    if not 0 < (count := math.prod(len(control.values) for control in controls)) <= MOST_ROWS or not controls:
        raise CourseError(f"A look-up needs a control, and at most {MOST_ROWS:,} rows. '{id}' has {count:,}.")
    rows = [weave.prose(caller(*values)) for values in itertools.product(*(each.values for each in controls))]
    first = 0
    for control in controls:
        first = first * len(control.values) + control.start
    # Lets a link to a player's run find the row that holds it.
    players = (re.search(r'<ctc-player data-id="([^"]*)" data-run="([^"]*)"', row) for row in rows)
    plays = [Markup(f"{found[1]} {found[2]}").unescape() if found else "" for found in players]
    return element("lookup", id=id, controls=controls, rows=rows, first=first, plays=plays if any(plays) else None)


def _control(kind: str, label: str, options: Options, start: object, unit: str) -> Control:
    if not isinstance(options, Mapping):
        options = {value: (value if isinstance(value, str) else brief(value)) + unit for value in options}
    values = list(options)
    if start is not None and start not in values:
        raise unknown(f"value of '{label}'", start, values)
    return Control(kind, label, values, [*map(str, options.values())], 0 if start is None else values.index(start))
