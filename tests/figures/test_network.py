import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from callthecurve.errors import CourseError
from callthecurve.figures.network import Layer, Network

INPUTS = Layer("In", ["a", "b"], values=[1, "?"])
OUTPUTS = Layer("Out", ["c", "d"], notes=[0.5, None], weights=[[1, -4], ["w", 2]])


def parsed(html):
    return LexborHTMLParser(str(html))


def percent(element, name):
    return float(element.attributes[name].rstrip("%"))


def style(element):
    """The number in its one inline style."""
    return float(element.attributes["style"].partition(":")[2].rstrip("%em"))


def test_each_weight_is_drawn_from_its_column_to_its_row():
    drawing = parsed(Network([INPUTS, OUTPUTS]).html())
    edges = {
        label.text(): (percent(edge, "y1"), percent(edge, "y2"), edge.attributes.get("class"))
        for edge, label in zip(drawing.css("line"), drawing.css(".ctc-edges b"), strict=True)
    }
    assert edges == {
        "1": (25, 25, "ctc-blue"),
        "−4": (75, 25, "ctc-orange"),
        "w": (25, 75, None),
        "2": (75, 75, "ctc-blue"),
    }
    one, four, two = (float(edge.attributes["stroke-width"]) for edge in drawing.css("line[class]"))
    assert one < two < four


def test_a_path_lights_its_nodes_and_only_the_edges_between_them():
    drawing = parsed(Network([INPUTS, OUTPUTS], path=["b", "c"]).html())
    assert [node.text(deep=False) for node in drawing.css("span.ctc-lit")] == ["b", "c"]
    assert [label.text() for label in drawing.css("b[class]")] == ["−4"]


def test_the_table_holds_all_that_the_drawing_shows():
    values = parsed(Network([INPUTS, OUTPUTS], path=["b", "c"], notes="Bias", places=1).values())
    assert [[cell.text() for cell in row.iter()] for row in values.css("tr")] == [
        ["In", "a", "b"],
        ["Value", "1.0", "?"],
        ["Out", "c", "d"],
        ["Bias", "0.5", ""],
        ["From a", "1.0", "w"],
        ["From b", "−4.0", "2.0"],
    ]
    assert values.css_first("p").text() == "Highlighted: b, c."


@given(st.integers(1, 8), st.integers(1, 8))
def test_edge_labels_stand_a_line_apart(fan_in, width):
    before = Layer("In", [f"x{k}" for k in range(fan_in)])
    after = Layer("Out", [f"y{k}" for k in range(width)], weights=[[1] * fan_in] * width)
    drawing = parsed(Network([before, after]).html())
    lines = style(drawing.css_first("ctc-network"))
    tops = sorted(style(label) / 100 * lines for label in drawing.css(".ctc-edges b"))
    assert len(tops) == fan_in * width
    assert all(lower - upper > 1.25 for upper, lower in itertools.pairwise(tops))


def test_names_and_values_stay_text():
    tag = "<u>x</u>"
    network = Network([Layer(tag, [tag], values=[tag]), Layer("Out", ["y"], notes=[tag], weights=[[tag]])], path=[tag])
    assert not parsed(network.html() + network.values()).css("u")


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: Network([INPUTS]), "2 to 4 layer"),
        (lambda: Network([INPUTS, "Out"]), "2 to 4 layer"),
        (lambda: Network([INPUTS, INPUTS]), "two nodes named 'a'"),
        (lambda: Network([INPUTS, OUTPUTS], path=["e"]), "node.*'e'"),
        (lambda: Network([Layer("In", ["a"]), OUTPUTS]), "weights in 'Out' needs 1"),
        (lambda: Layer("Wide", list("abcdefghi")), "'Wide' has 9 nodes"),
        (lambda: Layer("In", ["a"], values=[1, 2]), "1 nodes but 2 values"),
    ],
)
def test_a_diagram_that_cannot_be_drawn_names_the_cause(draw, cause):
    with pytest.raises(CourseError, match=cause):
        draw()
