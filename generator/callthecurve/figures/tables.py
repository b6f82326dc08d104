"""Tables: of any values, and of what a chart shows."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from markupsafe import Markup, escape

from callthecurve.figures.chart import Chart
from callthecurve.figures.marks import Band, Columns, Line, Mark, Region, Text
from callthecurve.figures.numerals import brief, num
from callthecurve.figures.scales import Floats

ROWS = 7
LISTED_POINTS = 12


def table(head: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    """The first cell of each row is its heading. Numbers are formatted, and text is escaped unless it is `Markup`."""
    top = "".join(f"<th>{cell}</th>" if cell else "<td></td>" for cell in map(_cell, head))
    body = "".join(
        f"<tr><th>{first}</th>{''.join(f'<td>{cell}</td>' for cell in rest)}</tr>"
        for first, *rest in (map(_cell, row) for row in rows)
    )
    top = f"<thead><tr>{top}</tr></thead>" if top else ""
    # A table that scrolls sideways must be within the keyboard's reach.
    return Markup(f'<div class="ctc-scroll" tabindex="0"><table class="ctc-table">{top}{body}</table></div>')


def values_of(chart: Chart) -> Markup:
    """Curves at a few shared xs, then the other marks' points or extents."""
    x_title, y_title = chart.x.axis.title or "x", chart.y.axis.title or "y"
    lines = [mark for mark in chart.marks if isinstance(mark, Line) and mark.is_curve]
    # Where some lines have names, the others are their background.
    curves = chart.curves or lines[:3]
    others = [row for mark in chart.marks if mark not in lines and not isinstance(mark, Text) for row in _rows(mark)]
    tables = Markup()
    if curves:
        head = [x_title, *(curve.label or y_title for curve in curves)]
        tables += table(head, ([_x(x), *(_at(curve, x) for curve in curves)] for x in _shared_xs(curves)))
    return tables + (table(["", x_title, y_title], others) if others else "")


def sample(values: Floats, count: int) -> Floats:
    """Up to `count` of `values`, evenly spread from the first to the last."""
    return values.take(np.linspace(0, len(values) - 1, min(count, len(values))).round().astype(int))


def _shared_xs(curves: Sequence[Line]) -> list[float]:
    chosen: set[float] = set()
    for curve in sorted(curves, key=lambda curve: len(curve.xs)):
        if len(chosen.intersection(curve.xs.tolist())) < min(3, len(curve.xs)):
            chosen.update(sample(curve.xs, ROWS if len(curve.xs) > LISTED_POINTS else LISTED_POINTS).tolist())
    return sorted(chosen | {curve.diverged_at for curve in curves if curve.diverged_at is not None})


def _at(curve: Line, x: float) -> str:
    if curve.diverged_at is not None and x >= curve.diverged_at:
        return "diverged"
    return next((curve.reading(value) for value in curve.ys[curve.xs == x].tolist()), "")


def _rows(mark: Mark) -> Iterator[tuple[str, str, str]]:
    name = mark.label or ("Guide line" if mark.kind == "rule" else mark.kind.capitalize())
    if isinstance(mark, Columns):
        centres, heights = (mark.xs[1::5] + mark.xs[2::5]) / 2, mark.ys[1::5]
        yield from ((name, _x(x), _x(y)) for x, y in zip(centres.tolist(), heights.tolist(), strict=True))
    elif isinstance(mark, Band):
        count = len(mark.xs) // 2
        for k in map(int, sample(np.arange(float(count)), 3)):
            yield name, _x(mark.xs[k]), _extent(mark.ys[[k, -2 - k]])
    elif isinstance(mark, Region) or len(mark.xs) != len(mark.ys):
        yield name, _extent(mark.xs), _extent(mark.ys)
    elif len(mark.xs) > LISTED_POINTS:
        yield f"{name} ({len(mark.xs):,} points)", _extent(mark.xs), _extent(mark.ys)
    else:
        yield from ((name, _x(x), _x(y)) for x, y in zip(mark.xs.tolist(), mark.ys.tolist(), strict=True))


def _extent(values: Floats) -> str:
    known = values[np.isfinite(values)]
    return " to ".join(dict.fromkeys(_x(end) for end in (known.min(), known.max()))) if known.size else ""


def _x(value: float) -> str:
    return brief(value) if float(value).is_integer() else num(value)


def _cell(value: object) -> str:
    return num(value) if isinstance(value, int | float) else escape(value)
