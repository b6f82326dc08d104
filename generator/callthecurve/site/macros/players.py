"""The player: a chart uncovered from left to right, and frames that change on the same clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from callthecurve.errors import CourseError
from callthecurve.figures.chart import Chart
from callthecurve.figures.marks import Line
from callthecurve.figures.numerals import brief, num
from callthecurve.figures.tables import sample
from callthecurve.site import weave
from callthecurve.site.macros.figures import ChartFigure
from callthecurve.site.templating import element

STOPS = 121


@dataclass(frozen=True)
class Guess:
    """Asks for a mark on one axis before the run plays. `truth` is where it belonged."""

    question: str
    truth: float
    on: Literal["x", "y"] = "y"

    def __post_init__(self) -> None:
        if self.on not in ("x", "y"):
            raise CourseError(f'A guess is on="x" or on="y", not {self.on!r}.')


def player(
    id: str,
    figure: ChartFigure | None = None,
    *,
    run: object = "",
    guess: Guess | None = None,
    result: str = "",
    frames: Sequence[float | str] = (),
    clock: str = "",
    seconds: float = 6,
    caller: Callable[[int], str] | None = None,
) -> str:
    if bool(frames) != bool(caller):
        raise CourseError("A player with frames is written {% call(k) player(…, frames=…) %} … {% endcall %}.")
    if not isinstance(figure, ChartFigure) and (figure or guess or not frames):
        raise CourseError("A player takes an ID, then a chart(…). Only one with frames and no guess can do without.")
    stops = list(frames) if frames or not figure else _stops(figure.chart)
    if len(stops) < 2:
        raise CourseError("A player needs at least two steps or frames.")
    timeline: dict[str, object] = {"labels": [stop if isinstance(stop, str) else _label(stop) for stop in stops]}
    if figure:
        xs = np.array(stops, dtype=float)
        timeline["lefts"] = (100 * figure.chart.x.share(xs).clip(0, 1)).round(1).tolist()
        timeline["readings"] = [_readings(curve, xs, figure.chart.y.axis.unit) for curve in figure.chart.curves]
    return element(
        "player",
        id=id,
        run=run,
        figure=figure,
        timeline=timeline,
        last=len(stops) - 1,
        clock=clock or (figure and figure.chart.x.axis.title) or "Step",
        seconds=seconds,
        guess=_guess(guess, figure.chart) if guess and figure else None,
        result=result,
        frames=[weave.prose(caller(k)) for k in range(len(stops))] if caller else [],
    )


def marked(id: str, run: object = "") -> str:
    """The learner's mark in a player, in running text or a table."""
    return f'<ctc-marked data-of="{id}" data-run="{run}">none</ctc-marked>'


def _stops(chart: Chart) -> list[float | str]:
    """The xs at which the player can rest: those of the sparsest curve, carried on to the end of the longest."""
    curves = chart.curves or [mark for mark in chart.marks if isinstance(mark, Line) and mark.is_curve]
    if not curves:
        raise CourseError("A player's chart needs a line that runs from left to right, or frames.")
    xs = np.empty(0)
    for curve in sorted(curves, key=lambda curve: (len(curve.xs) < 10, len(curve.xs))):
        own = np.append(curve.xs, [] if curve.diverged_at is None else curve.diverged_at)
        xs = np.concatenate([own[own < xs[0]][:1], xs, own[own > xs[-1]]]) if xs.size else own
    return list(sample(xs[[chart.x.holds(x) for x in xs]], STOPS).tolist())


def _readings(curve: Line, xs: np.ndarray, unit: str) -> list[str]:
    """At each x, the latest value that the curve has reached."""
    latest = np.searchsorted(curve.xs, xs, side="right") - 1
    ended = xs >= (np.inf if curve.diverged_at is None else curve.diverged_at)
    return [
        "diverged" if gone else "–" if k < 0 else curve.reading(curve.ys[k]) + unit
        for k, gone in zip(latest, ended, strict=True)
    ]


def _guess(guess: Guess, chart: Chart) -> dict[str, object]:
    scale = chart.x if guess.on == "x" else chart.y
    if not scale.holds(guess.truth):
        raise CourseError(f"The guess's truth, {guess.truth}, is off its axis, so nobody could mark it.")
    stops = [[value, round(scale.percent(value), 1)] for value in scale.stops()]
    return {**vars(guess), "stops": stops, "unit": scale.axis.unit, "truth": _label(guess.truth) + scale.axis.unit}


def _label(value: float) -> str:
    return num(int(value)) if float(value).is_integer() else brief(float(f"{value:.3g}"))
