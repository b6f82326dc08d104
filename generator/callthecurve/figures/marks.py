"""What can be drawn on a chart. Authors call the functions; each kind of mark knows its path and its labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from callthecurve.errors import CourseError, unknown
from callthecurve.figures import svg
from callthecurve.figures.numerals import num
from callthecurve.figures.scales import Floats, Scale
from callthecurve.recording.format import Series

COLORS = ("blue", "orange", "green", "purple", "red", "grey", "ink")
NOWHERE: Floats = np.empty(0)


def checked_color(color: str) -> str:
    if color and color not in COLORS:
        raise unknown("color", color, COLORS)
    return color


@dataclass(frozen=True, eq=False)
class Mark:
    kind: ClassVar[str]
    # The first ones are handed out in turn, so that colour is never all that tells two marks apart.
    styles: ClassVar[tuple[str, ...]] = ()

    xs: Floats
    ys: Floats
    label: str = ""
    color: str = ""
    style: str = ""

    def __post_init__(self) -> None:
        checked_color(self.color)
        for style in self.style.split():
            if style not in self.styles:
                raise unknown(f"{self.kind} style", style, self.styles)

    @property
    def is_keyed(self) -> bool:
        """Whether its label belongs in the key, rather than on the plot."""
        return bool(self.label)

    @property
    def look(self) -> str:
        return " ".join(f"ctc-{part}" for part in (self.kind, self.color, *self.style.split()))

    def path(self, x: Scale, y: Scale) -> str:
        """Path data in the stretched box."""
        return ""

    def notes(self, x: Scale, y: Scale) -> str:
        """Elements placed by percentage."""
        return ""


@dataclass(frozen=True, eq=False)
class Line(Mark):
    kind = "line"
    styles = ("solid", "dashed", "dotted", "dashdot", "bold", "thin", "faint")

    diverged_at: float | None = None

    @property
    def is_curve(self) -> bool:
        """Whether it has one value for each x, as against a route that doubles back."""
        return bool((np.diff(self.xs) > 0).all())

    def reading(self, value: float) -> str:
        """One of its values in words. A line of counts shows no decimals."""
        return num(value, 0 if (self.ys == self.ys.round()).all() else None)

    def path(self, x: Scale, y: Scale) -> str:
        return svg.polyline(x.share(self.xs), y.share(self.ys), coarse="faint" in self.style)

    def notes(self, x: Scale, y: Scale) -> str:
        # A triangle marks where the line leaves the top, at most one in each fortieth of the width.
        spikes = np.unique((40 * x.share(self.xs[y.share(self.ys) > 1.01])).round()) * 2.5
        notes = "".join(svg.text("▲", left, 0, "middle") for left in spikes if 0 <= left <= 100)
        if self.diverged_at is not None:
            left = x.percent(self.diverged_at)
            notes += svg.upright(left) + svg.text("✕ diverged", left, 0, svg.inward(left), dy=16)
        return notes


class Region(Mark):
    """Rings of points, with a NaN after each."""

    kind = "region"
    styles = ("plain", "outlined")

    def path(self, x: Scale, y: Scale) -> str:
        shares = np.column_stack([x.share(self.xs), y.share(self.ys)]).clip(0, 1)
        rings = np.split(shares, np.flatnonzero(np.isnan(self.xs)) + 1)[:-1]
        return "".join(svg.polyline(*ring[:-1].T) + "z" for ring in rings)


class Band(Region):
    """One ring: along the low edge and back along the high edge."""

    kind = "band"


class Columns(Region):
    """One ring of four corners for each column."""

    kind = "columns"


class Dots(Mark):
    kind = "dots"
    styles = ("round", "square", "ring", "frame", "small", "large")

    def path(self, x: Scale, y: Scale) -> str:
        across, up = x.share(self.xs), y.share(self.ys)
        inside = (abs(across - 0.5) < 0.501) & (abs(up - 0.5) < 0.501)
        return svg.specks(across[inside], up[inside])


class Rule(Mark):
    kind = "rule"
    styles = ("left", "right", "above", "below", "keyed")

    @property
    def is_keyed(self) -> bool:
        return bool(self.label) and "keyed" in self.style

    def notes(self, x: Scale, y: Scale) -> str:
        below, label = "below" in self.style, "" if self.is_keyed else self.label
        if self.ys.size:
            top = 100 - y.percent(self.ys[0])
            edge, anchor = (1, "start") if "left" in self.style else (99, "end")
            return svg.level(top) + svg.text(label, edge, top, anchor, dy=15 if below else -5)
        left = x.percent(self.xs[0])
        anchor, dx = ("end", -4) if "left" in self.style or (left > 65 and "right" not in self.style) else ("start", 4)
        return svg.upright(left) + svg.text(label, left, 100 * below, anchor, dx=dx, dy=-6 if below else 13)


class Text(Mark):
    kind = "text"
    styles = ("left", "right", "above", "below")

    @property
    def is_keyed(self) -> bool:
        return False

    def notes(self, x: Scale, y: Scale) -> str:
        left, top = x.percent(self.xs[0]), 100 - y.percent(self.ys[0])
        anchor, dx = ("end", -8) if "left" in self.style else ("start", 8) if "right" in self.style else ("", 0)
        dy = -9 if "above" in self.style else 18 if "below" in self.style else 4
        return svg.text(self.label, left, top, anchor or svg.inward(left), dx=dx, dy=dy)


def line(data: Series | tuple[ArrayLike, ArrayLike], label: str = "", *, color: str = "", style: str = "") -> Line:
    """A recorded series, or a pair of lists (xs, ys)."""
    if isinstance(data, Series):
        return Line(*_points(data.steps, data.values), label, color, style, data.diverged_at)
    return Line(*_pair(data), label, color, style)


def dots(data: tuple[ArrayLike, ArrayLike], label: str = "", *, color: str = "", style: str = "") -> Dots:
    return Dots(*_pair(data), label, color, style)


def band(data: tuple[ArrayLike, ArrayLike, ArrayLike], label: str = "", *, color: str = "") -> Band:
    """The area between two curves, given as (xs, lows, highs)."""
    (xs, lows), (_, highs) = _points(data[0], data[1]), _points(data[0], data[2])
    return Band(np.r_[xs, xs[::-1], np.nan], np.r_[lows, highs[::-1], np.nan], label, color)


def spread(series: Sequence[Series], label: str = "", *, color: str = "") -> Band:
    """The band from the lowest to the highest of several runs, for as long as all of them last."""
    shortest = min(series, key=lambda each: len(each.values))
    values = np.array([each.values[: len(shortest.values)] for each in series])
    return band((shortest.steps, values.min(axis=0), values.max(axis=0)), label, color=color)


def columns(data: tuple[ArrayLike, ArrayLike], label: str = "", *, color: str = "", width: float = 0) -> Columns:
    """Upright bars from zero, centred on each x."""
    xs, heights = _pair(data)
    half = (width or 0.85 * np.diff(np.unique(xs)).min(initial=np.ptp(xs) or 1)) / 2
    corners = xs[:, None] + half * np.array([-1, -1, 1, 1, np.nan]), heights[:, None] * np.array([0, 1, 1, 0, np.nan])
    return Columns(corners[0].ravel(), corners[1].ravel(), label, color)


def region(rings: Sequence[Sequence[Sequence[float]]], label: str = "", *, color: str = "", style: str = "") -> Region:
    """The area inside rings of [x, y] points, such as `outline` records."""
    points = np.array([point for ring in rings for point in (*ring, (np.nan, np.nan))], dtype=float).reshape(-1, 2)
    return Region(points[:, 0], points[:, 1], label, color, style)


def rule(label: str = "", *, x: float | None = None, y: float | None = None, color: str = "", style: str = "") -> Rule:
    """A line right across the chart, at one x or one y."""
    if (x is None) == (y is None):
        raise CourseError("A rule needs x= or y=, and not both.")
    xs, ys = (NOWHERE if at is None else np.array([at], dtype=float) for at in (x, y))
    return Rule(xs, ys, label, color or "grey", style)


def text(words: object, x: float, y: float, *, color: str = "", style: str = "") -> Text:
    return Text(*_points([x], [y]), str(words), color or "ink", style)


def _pair(data: Any) -> tuple[Floats, Floats]:
    if not isinstance(data, list | tuple) or len(data) != 2:
        raise CourseError("Give a mark its points as one pair of lists: (xs, ys).")
    return _points(*data)


def _points(xs: Any, ys: Any) -> tuple[Floats, Floats]:
    across, up = (np.fromiter(each, dtype=float) for each in (xs, ys))
    if len(across) != len(up):
        raise CourseError(f"A mark has {len(across)} xs but {len(up)} ys.")
    known = np.isfinite(across) & np.isfinite(up)
    return across[known], up[known]
