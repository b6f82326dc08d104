"""Named values side by side. The chart is its own table: a row for each name, with a bar or an interval under it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from markupsafe import Markup, escape

from callthecurve.figures.chart import x_labels
from callthecurve.figures.marks import checked_color
from callthecurve.figures.numerals import num
from callthecurve.figures.scales import Axis, Scale


@dataclass(frozen=True)
class Bar:
    """`between` is an interval around the value, as (low, high)."""

    label: str
    value: float
    _: KW_ONLY
    between: Sequence[float] = ()
    color: str = "blue"


def draw_bars(bars: Sequence[Bar], x: Axis | str, places: int | None, *, filled: bool) -> Markup:
    """Bars grow from zero. On an axis that does not reach zero their lengths would mislead, so they become dots."""
    values = [value for bar in bars for value in (bar.value, *bar.between)]
    scale = Scale.fit(x, np.array([*values, 0] if filled else values, dtype=float), margin=0.06)
    filled = filled and scale.holds(0) and not scale.axis.log
    title = escape(scale.axis.title) + (" (log scale)" if scale.axis.log else "")
    return Markup(
        f'<div class="ctc-chart"><table class="ctc-bars">{"".join(_row(bar, scale, places, filled) for bar in bars)}'
        f'</table><svg class="ctc-ticks" aria-hidden="true">{x_labels(scale, scale.ticks(5), flush=True)}</svg>'
        f'<div class="ctc-x-title">{title}</div></div>'
    )


def _row(bar: Bar, scale: Scale, places: int | None, filled: bool) -> str:
    def shape(look: str, *ends: float) -> str:
        left, right = scale.percent(min(ends)), scale.percent(max(ends))
        return f'<i class="ctc-{look}" style="left:{left:g}%;width:{right - left:.4g}%"></i>'

    shapes = shape("bar", 0, bar.value) if filled else shape("point", bar.value)
    reading = f"<b>{num(bar.value, places)}{escape(scale.axis.unit)}</b>"
    if bar.between:
        shapes = shape("whisker", *bar.between) + shapes
        reading += f" ({' to '.join(num(end, places) for end in bar.between)})"
    track = f'<span class="ctc-{checked_color(bar.color)}">{shapes}</span>'
    return f"<tr><th>{escape(bar.label)}</th><td>{reading}{track}</td></tr>"
