"""Marks on two axes, with their ticks and labels."""

import dataclasses
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from markupsafe import Markup, escape

from callthecurve.errors import CourseError
from callthecurve.figures import svg
from callthecurve.figures.marks import COLORS, Band, Dots, Line, Mark, Rule
from callthecurve.figures.numerals import brief
from callthecurve.figures.scales import Axis, Scale

# Longer labels than this would squeeze the plot on a phone, so they go in a key above it.
DIRECT_LABEL_LENGTH = 10
TEXT_HEIGHT = 15


class Chart:
    def __init__(
        self, marks: Sequence[Mark], x: Axis | str, y: Axis | str, height: int = 200, *, square: bool = False
    ) -> None:
        if not marks or not all(isinstance(mark, Mark) for mark in marks):
            raise CourseError("A chart takes one or more marks, such as line(…) or dots(…).")
        self.marks = list(_coloured(marks))
        self.height = height
        self.square = square
        ends = [mark.diverged_at for mark in marks if isinstance(mark, Line) and mark.diverged_at is not None]
        xs, ys = np.concatenate([*(mark.xs for mark in marks), ends]), np.concatenate([mark.ys for mark in marks])
        has_dots = any(isinstance(mark, Dots) for mark in marks)
        self.x = Scale.fit(x, xs[np.isfinite(xs)], margin=0.04 if has_dots else 0)
        self.y = Scale.fit(y, ys[np.isfinite(ys)], margin=0.06)

    @property
    def curves(self) -> list[Line]:
        """The labelled lines that have a value at each x, which a player reads out."""
        return [mark for mark in self.marks if isinstance(mark, Line) and mark.label and mark.is_curve]

    def html(self, *, playing: bool = False, overlay: str = "") -> Markup:
        """While `playing`, the key holds read-outs, and no label stands at a line's end to give it away."""
        named = [mark for mark in self.marks if mark.is_keyed]
        direct = [] if playing else self._directly_labelled()
        marks = dict(zip(self.marks, _styled(self.marks, direct), strict=True))
        x_ticks, y_ticks = self.x.ticks(4 if direct else 5), self.y.ticks(max(3, self.height // 34))
        left = max(map(len, y_ticks.values()), default=0) + 1.2
        right = max((len(mark.label) + 1.5 for mark in direct), default=1)

        read_out = self.curves if playing else []
        key = "".join(_key_entry(marks[mark], mark in read_out) for mark in named if mark not in direct)
        paths = "".join(_path(mark, self.x, self.y) for mark in marks.values())
        levels = [mark for mark in marks.values() if isinstance(mark, Rule) and mark.ys.size]
        notes = self._notes([mark for mark in marks.values() if mark not in levels])
        if key and "▲" in notes and not playing:
            key += "<span>▲ Off the top</span>"
        labels = self._notes(levels) + self._end_labels(direct)
        return Markup(
            f'<div class="ctc-chart{" ctc-even" if self.square else ""}" '
            + f'style="--left:{left:.1f}ch;--right:{right:g}ch;--height:{self.height}px">'
            + (f'<div class="ctc-key">{key}</div>' if key else "")
            + f'<div class="ctc-y-title">{_title(self.y)}</div><div class="ctc-plot" aria-hidden="true">'
            + f'<svg class="ctc-guides">{self._guides(x_ticks, y_ticks)}</svg>'
            + f'<div class="ctc-window"><div>{svg.stretched(paths)}{_layer(notes)}</div></div>'
            + f'{_layer(labels)}{overlay}</div><div class="ctc-x-title">{_title(self.x)}</div>'
            + f"{self._second_axis(x_ticks)}</div>"
        )

    def _directly_labelled(self) -> list[Line]:
        curves = self.curves
        reach_the_end = all(curve.xs.size and self.x.percent(curve.xs[-1]) > 90 for curve in curves)
        fit = all(len(curve.label) <= DIRECT_LABEL_LENGTH and "faint" not in curve.style for curve in curves)
        return curves if len(curves) > 1 and reach_the_end and fit else []

    def _end_labels(self, curves: list[Line]) -> str:
        """Each label stands level with its line's end, moved just enough to clear its neighbours."""
        gap = 100 * TEXT_HEIGHT / self.height
        curves = sorted(curves, key=lambda curve: -curve.ys[-1])
        offsets = gap * np.arange(len(curves))
        wanted = np.array([100 - self.y.percent(curve.ys[-1]) for curve in curves]) - offsets
        pushed_down, pushed_up = np.maximum.accumulate(wanted), np.minimum.accumulate(wanted[::-1])[::-1]
        tops = np.minimum((pushed_down + pushed_up) / 2, 98 - offsets.max(initial=0)).clip(0) + offsets
        return "".join(
            svg.text(curve.label, 100, top, dx=6, dy=4, look=f"ctc-{curve.color}")
            for curve, top in zip(curves, tops, strict=True)
        )

    def _guides(self, x_ticks: dict[float, str], y_ticks: dict[float, str]) -> str:
        tops = {100 - self.y.percent(value): label for value, label in y_ticks.items()}
        across = "".join(svg.level(top) + svg.text(label, 0, top, "end", dx=-6, dy=4) for top, label in tops.items())
        return across + "".join(svg.upright(self.x.percent(value)) for value in x_ticks) + x_labels(self.x, x_ticks)

    def _notes(self, marks: Sequence[Mark]) -> str:
        return "".join(f'<g class="{mark.look}">{notes}</g>' for mark in marks if (notes := mark.notes(self.x, self.y)))

    def _second_axis(self, ticks: dict[float, str]) -> str:
        if self.x.axis.also is None:
            return ""
        title, multiplier = self.x.axis.also
        labels = x_labels(self.x, {value: brief(value * multiplier) for value in ticks})
        return f'<svg class="ctc-ticks" aria-hidden="true">{labels}</svg><div class="ctc-x-title">{escape(title)}</div>'


def x_labels(x: Scale, ticks: dict[float, str], *, flush: bool = False) -> str:
    """Tick labels under the box that holds them. At either end a long one is pulled in or, if `flush`, any one."""

    def label(words: str, left: float) -> str:
        anchor = "middle" if (len(words) < 4 and not flush) or 3 < left < 97 else svg.inward(left)
        overhang = 0 if flush else {"start": -6, "end": 8}.get(anchor, 0)
        return svg.text(words, left, 100, anchor, dx=overhang, dy=16)

    return "".join(label(words, x.percent(value)) for value, words in ticks.items())


def _coloured(marks: Sequence[Mark]) -> Iterator[Mark]:
    """Labelled marks take the free colours in turn. One without a label takes the colour of the next that has one."""
    free = itertools.cycle([color for color in COLORS if all(mark.color != color for mark in marks)] or COLORS)
    color = next(free)
    for mark in marks:
        yield mark if mark.color else dataclasses.replace(mark, color=color)
        if mark.label and not mark.color and not isinstance(mark, Band) and "faint" not in mark.style:
            color = next(free)


def _styled(marks: Sequence[Mark], direct: Sequence[Mark]) -> Iterator[Mark]:
    """Lines and dots that only a key names get a dash or a shape of their own."""
    seen: Counter[str] = Counter()
    for mark in marks:
        if isinstance(mark, Line | Dots) and mark.label and mark not in direct and "faint" not in mark.style:
            shapes = mark.styles[:4]
            if not any(style in shapes for style in mark.style.split()):
                mark = dataclasses.replace(mark, style=f"{mark.style} {shapes[seen[mark.kind] % 4]}")
            seen[mark.kind] += 1
        yield mark


def _path(mark: Mark, x: Scale, y: Scale) -> str:
    return _stroked(mark, mark.path(x, y))


def _stroked(mark: Mark, data: str) -> str:
    # A hollow dot is a solid one with a smaller one, in the colour of the page, on top.
    looks = [mark.look, f"{mark.look} ctc-hole"] if {"ring", "frame"} & {*mark.style.split()} else [mark.look]
    return "".join(f'<path class="{look}" d="{data}"/>' for look in looks) if data else ""


def _key_entry(mark: Mark, reads_out: bool) -> str:
    swatch = _stroked(
        mark, {"line": "M1 7h20", "rule": "M1 7h3m5 0h3m5 0h3", "dots": "M11 7h.01"}.get(mark.kind, "M2 1h18v12H2z")
    )
    value = "<b data-reading></b>" if reads_out else ""
    return f'<span><svg aria-hidden="true">{swatch}</svg>{escape(mark.label)}{value}</span>'


def _title(scale: Scale) -> str:
    return escape(scale.axis.title) + (" (log scale)" if scale.axis.log else "")


def _layer(elements: str) -> str:
    return f'<svg class="ctc-notes">{elements}</svg>' if elements else ""
