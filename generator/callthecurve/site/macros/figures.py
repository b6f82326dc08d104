"""Drawings with their captions and tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup
from numpy.typing import ArrayLike

from callthecurve.figures import tables
from callthecurve.figures.bars import Bar, draw_bars
from callthecurve.figures.chart import Chart
from callthecurve.figures.marks import Mark
from callthecurve.figures.network import Layer, Network
from callthecurve.figures.pictures import draw_picture
from callthecurve.figures.scales import Axis
from callthecurve.site import weave
from callthecurve.site.templating import element


@dataclass(frozen=True)
class ChartFigure:
    """Prints as a figure, or goes into a player or a map."""

    chart: Chart
    caption: str
    title: str
    table: bool | Sequence[Sequence[object]]

    @property
    def values(self) -> Markup:
        if not self.table:
            return Markup()
        return tables.values_of(self.chart) if self.table is True else tables.table(self.table[0], self.table[1:])

    def __str__(self) -> str:
        return figure(self.chart.html(), self.caption, self.title, self.values)


def figure(drawing: Markup, caption: str = "", title: str = "", values: str = "") -> str:
    return element("figure", drawing=drawing, caption=caption, title=title, values=values)


def chart(
    *marks: Mark | Iterable[Mark],
    x: Axis | str = "",
    y: Axis | str = "",
    caption: str = "",
    title: str = "",
    height: int = 200,
    square: bool = False,
    table: bool | Sequence[Sequence[object]] = True,
) -> ChartFigure:
    return ChartFigure(Chart(list(flattened(marks)), x, y, height, square=square), caption, title, table)


def bars(
    *rows: Bar | Iterable[Bar], x: Axis | str = "", places: int | None = None, caption: str = "", title: str = ""
) -> str:
    return figure(draw_bars(list(flattened(rows)), x, places, filled=True), caption, title)


def intervals(
    *rows: Bar | Iterable[Bar], x: Axis | str = "", places: int | None = None, caption: str = "", title: str = ""
) -> str:
    return figure(draw_bars(list(flattened(rows)), x, places, filled=False), caption, title)


def picture(
    rows: ArrayLike, alt: str, *, caption: str = "", signed: bool = False, limit: float | None = None, size: int = 112
) -> str:
    return figure(draw_picture(rows, alt, signed=signed, limit=limit, size=size), caption)


def network(
    *layers: Layer | Iterable[Layer],
    path: Sequence[str] = (),
    notes: str = "Note",
    places: int | None = None,
    caption: str = "",
    title: str = "",
    table: bool = True,
) -> str:
    diagram = Network(list(flattened(layers)), path, notes, places)
    return figure(diagram.html(), caption, title, diagram.values() if table else "")


def table(head: Iterable[object], rows: Iterable[Iterable[object]], *, caption: str = "", title: str = "") -> str:
    def cells(row: Iterable[object]) -> list[object]:
        return [weave.inline(cell) if isinstance(cell, str) else cell for cell in row]

    return figure(tables.table(cells(head), map(cells, rows)), caption, title)


def side_by_side(*parts: object, width: int = 90, caption: str = "") -> str:
    """As many to a row as fit at `width` pixels each."""
    cells = Markup().join(Markup("<div>{}</div>").format(weave.prose(part)) for part in flattened(parts))
    return figure(Markup('<div class="ctc-row" style="--width:{}px">{}</div>').format(width, cells), caption)


def flattened(items: Iterable[Any]) -> Iterator[Any]:
    """Lets a macro take its parts one by one or in lists, which is what a Jinja loop builds."""
    for item in items:
        yield from flattened(item) if isinstance(item, list | tuple) else [item]
