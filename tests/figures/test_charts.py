import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from callthecurve.figures import svg
from callthecurve.figures.bars import Bar, draw_bars
from callthecurve.figures.chart import Chart
from callthecurve.figures.marks import line, spread
from callthecurve.figures.numerals import brief, num, pct
from callthecurve.figures.scales import Axis, Scale
from callthecurve.figures.tables import values_of
from callthecurve.recording.format import Series
from callthecurve.site.macros.figures import chart as chart_figure

sizes = st.floats(1e-6, 1e9)
readings = st.lists(sizes | sizes.map(lambda size: -size) | st.just(0.0), min_size=2, max_size=40)


def points_of(path):
    return np.array(re.findall(r"-?\d+", path.replace("l.1 0", "")), dtype=int).reshape(-1, 2).cumsum(axis=0)


@given(readings, st.booleans())
def test_a_fitted_scale_holds_its_values_and_has_distinct_ticks(values, log):
    scale = Scale.fit(Axis(log=log), np.array(values), margin=0.06)
    assert all(scale.holds(value) for value in values if value > 0 or not log)
    labels = [*scale.ticks(5).values()]
    assert labels and len({*labels}) == len(labels)


@given(readings)
def test_a_line_is_drawn_through_its_values(values):
    chart = Chart([line((range(len(values)), values))], "x", "y")
    drawn = points_of(LexborHTMLParser(chart.html()).css_first(".ctc-marks path").attrs["d"])
    heights = chart.y.low + (1 - drawn[:, 1] / svg.HEIGHT) * (chart.y.high - chart.y.low)
    assert heights == pytest.approx(values, abs=(chart.y.high - chart.y.low) / svg.HEIGHT)
    assert (drawn[0, 0], drawn[-1, 0]) == (0, svg.WIDTH)


def test_a_line_of_counts_reads_without_decimals():
    assert line(([1, 2], [3, 10])).reading(10.0) == "10"
    assert line(([1, 2], [3.5, 10])).reading(10.0) == "10.0"


def test_a_chart_can_be_square_and_bring_its_own_table():
    figure = chart_figure(line(([1, 2], [3, 4])), square=True, table=[["Tray", "Parts"], ["<A>", 6]])
    assert [cell.text() for cell in LexborHTMLParser(figure.values).css("th, td")] == ["Tray", "Parts", "<A>", "6"]
    assert "ctc-even" in figure.chart.html()


def test_spikes_and_divergence_are_marked():
    chart = Chart([line(Series.of(range(5), [1, 50, 1, 1, np.inf], 4), "Loss")], "Step", Axis("Loss", 0, 2))
    drawn = LexborHTMLParser(chart.html())
    assert [note.text() for note in drawn.css("text") if note.text()[0] in "▲✕"] == ["▲", "✕ diverged"]
    assert "▲ Off the top" in drawn.css_first(".ctc-key").text()
    assert LexborHTMLParser(values_of(chart)).css("tr")[-1].text(separator=" ") == "4 diverged"


def test_a_spread_runs_from_the_lowest_run_to_the_highest():
    band = spread([Series.of([0, 1], values, 4) for values in ([1, 5], [2, 3], [4, 4])])
    assert band.ys[:4].tolist() == [1, 3, 5, 4]


def test_labels_stay_text():
    name = "<b>&"
    chart = Chart([line(([0, 1], [0, 1]), name), line(([0, 1], [1, 0]), "other")], name, name)
    for html in chart.html(), values_of(chart), draw_bars([Bar(name, 1)], name, None, filled=True):
        assert name not in html and name in LexborHTMLParser(html).text()


def test_bars_that_would_not_start_at_zero_become_dots():
    assert "ctc-point" not in draw_bars([Bar("A", 80)], Axis("", 0, 100), None, filled=True)
    assert "ctc-point" in draw_bars([Bar("A", 80)], Axis("", 50, 100), None, filled=True)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (num(1200), "1,200"),
        (num(-0.001755), "−0.00176"),
        (num(0.99996), "1.00"),
        (num(-0.001, 1), "0.0"),
        (num(2.5e-7), "2.5×10⁻⁷"),
        (pct(0.257, 1), "25.7%"),
        (brief(720000), "720k"),
    ],
)
def test_numerals(written, expected):
    assert written == expected
