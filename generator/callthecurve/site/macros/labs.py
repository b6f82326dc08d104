"""A program that the learner can edit and run."""

from pathlib import Path

from callthecurve.errors import CourseError
from callthecurve.figures.scales import Scale
from callthecurve.lab.runtime import Runtime
from callthecurve.site.macros.figures import ChartFigure
from callthecurve.site.macros.snippets import code
from callthecurve.site.templating import element


def lab(
    folder: Path,
    runtime: Runtime | None,
    id: str,
    file: str,
    figure: ChartFigure,
    *,
    output: str,
    draws: str = "losses",
) -> str:
    """`file`, with its recorded `output`. After a run, its variable `draws` is drawn over the chart."""
    if not isinstance(figure, ChartFigure):
        raise CourseError("A lab takes an ID, a file and a chart(…), in that order.")
    chart = figure.chart
    curves = {curve.label: [curve.xs.tolist(), curve.ys.tolist()] for curve in chart.curves}
    return element(
        "lab",
        id=id,
        listing=code(folder, file),
        figure=figure,
        output=output,
        runtime=runtime,
        sizes={path.name: path.stat().st_size for path in runtime.files} if runtime else {},
        chart={"draws": draws, "x": _limits(chart.x), "y": _limits(chart.y), "curves": curves},
    )


def _limits(scale: Scale) -> dict[str, float]:
    return {"low": scale.low, "high": scale.high, "log": scale.axis.log}
