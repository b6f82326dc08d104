"""A small network from left to right: columns of nodes in HTML, and between them edges that stretch to fit."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from markupsafe import Markup, escape

from callthecurve.errors import CourseError, unknown
from callthecurve.figures.numerals import num
from callthecurve.figures.tables import table

# A number, or text such as "w₁" or "?". None shows nothing.
Value = float | str | None

# No more columns fit on a phone, and no more nodes fit on its screen at once.
MOST_LAYERS, MOST_NODES = 4, 8
# Heights in lines of text, so that the diagram grows with the reader's text size.
NODE_HEIGHT, NOTE_HEIGHT, LABEL_HEIGHT = 3.8, 0.8, 1.4
LIT, POSITIVE, NEGATIVE = (f' class="ctc-{look}"' for look in ("lit", "blue", "orange"))


@dataclass(frozen=True)
class Layer:
    """`weights` has a row for each node and a column for each node of the layer before, as in `nn.Linear`."""

    title: str
    names: Sequence[str]
    _: KW_ONLY
    values: Sequence[Value] = ()
    notes: Sequence[Value] = ()
    weights: Sequence[Sequence[Value]] = ()

    def __post_init__(self) -> None:
        if not 0 < len(self.names) <= MOST_NODES:
            raise CourseError(f"The layer '{self.title}' has {len(self.names)} nodes. Give it 1 to {MOST_NODES}.")
        for kind, given in ("values", self.values), ("notes", self.notes), ("rows of weights", self.weights):
            if len(given) not in (0, len(self.names)):
                raise CourseError(f"The layer '{self.title}' has {len(self.names)} nodes but {len(given)} {kind}.")


@dataclass(frozen=True)
class Network:
    """`path` names nodes to highlight, with the edges between them. `notes` says what stands under the nodes."""

    layers: Sequence[Layer]
    path: Sequence[str] = ()
    notes: str = "Note"
    places: int | None = None

    def __post_init__(self) -> None:
        if not 2 <= len(self.layers) <= MOST_LAYERS or not all(isinstance(each, Layer) for each in self.layers):
            raise CourseError(f"A network takes 2 to {MOST_LAYERS} layer(…)s.")
        names = Counter(name for layer in self.layers for name in layer.names)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise CourseError(f"The network has two nodes named '{repeated[0]}'. Rename one.")
        for name in self.path:
            if name not in names:
                raise unknown("node", name, names)
        for fan_in, layer in zip([0, *(len(each.names) for each in self.layers)], self.layers, strict=False):
            if any(len(row) != fan_in for row in layer.weights):
                raise CourseError(f"Each row of weights in '{layer.title}' needs {fan_in}: one for each node before.")

    def html(self) -> Markup:
        columns = self._nodes(self.layers[0])
        for before, layer in itertools.pairwise(self.layers):
            columns += self._edges(before, layer) + self._nodes(layer)
        return Markup(f'<ctc-network aria-hidden="true" style="--height:{self._height:.3g}em">{columns}</ctc-network>')

    def values(self) -> Markup:
        """A table for each layer, with a column for each node."""
        tables = Markup()
        for sources, layer in zip([(), *(each.names for each in self.layers)], self.layers, strict=False):
            incoming = zip((f"From {name}" for name in sources), zip(*layer.weights, strict=True), strict=False)
            rows = [("Value", layer.values), (self.notes, layer.notes), *incoming]
            cells = [[name, *map(self._text, row)] for name, row in rows if len(row)]
            tables += table([layer.title, *layer.names], cells)
        return tables + (Markup("<p>Highlighted: {}.</p>").format(", ".join(self.path)) if self.path else "")

    @property
    def _height(self) -> float:
        nodes = (len(layer.names) * (NODE_HEIGHT + 2 * NOTE_HEIGHT * bool(len(layer.notes))) for layer in self.layers)
        labels = (LABEL_HEIGHT * len(row) * (len(layer.names) + 1) for layer in self.layers for row in layer.weights)
        return max(*nodes, *labels)

    def _nodes(self, layer: Layer) -> str:
        def node(name: str, value: Value, note: Value) -> str:
            parts = ((tag, self._text(part)) for tag, part in (("b", value), ("i", note)))
            inside = "".join(f"<{tag}>{escape(words)}</{tag}>" for tag, words in parts if words)
            return f"<span{LIT if name in self.path else ''}>{escape(name)}{inside}</span>"

        nodes = itertools.starmap(node, itertools.zip_longest(layer.names, layer.values, layer.notes))
        return f'<span>{escape(layer.title)}</span><div class="ctc-nodes">{"".join(nodes)}</div>'

    def _edges(self, before: Layer, layer: Layer) -> str:
        # This far along, the edges are evenly spaced, so their labels have the most room.
        along = len(layer.names) / (len(layer.names) + 1)
        largest = max((abs(each) for row in layer.weights for each in row if isinstance(each, int | float)), default=0)
        lines, labels = "", ""
        for (row, target), (column, source) in itertools.product(enumerate(layer.names), enumerate(before.names)):
            weight = layer.weights[row][column] if len(layer.weights) else None
            start, end = 100 * (column + 0.5) / len(before.names), 100 * (row + 0.5) / len(layer.names)
            look, width = "", 1.0
            if source in self.path and target in self.path:
                look, width = LIT, 4
            elif isinstance(weight, int | float) and weight and not self.path:
                look, width = POSITIVE if weight > 0 else NEGATIVE, 0.7 + 2.5 * abs(weight) / largest
            lines += f'<line{look} x2="100%" y1="{start:.3g}%" y2="{end:.3g}%" stroke-width="{width:.2g}"/>'
            if words := self._text(weight):
                labels += f'<b{look} style="top:{start + along * (end - start):.3g}%">{escape(words)}</b>'
        return f'<div class="ctc-edges" style="--along:{along:.0%}"><svg>{lines}</svg>{labels}</div>'

    def _text(self, value: Value) -> str:
        return "" if value is None else value if isinstance(value, str) else num(value, self.places)
