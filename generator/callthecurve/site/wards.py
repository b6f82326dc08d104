"""Draws the cases of one recording: their loss curves, their evidence and the runs with each fix."""

import math
import re
from collections.abc import Sequence

import msgspec
from markupsafe import Markup, escape

from callthecurve.errors import CourseError
from callthecurve.figures import tables
from callthecurve.figures.chart import Chart
from callthecurve.figures.marks import Mark, line, rule
from callthecurve.figures.numerals import num
from callthecurve.figures.scales import Axis, Scale
from callthecurve.recording.casebook import Case, Casebook, Cell, Column
from callthecurve.recording.format import Recording, Series

# A curve that climbs past this many times the loss of guessing gets a log axis, which stops at CEILING.
LINEAR_UP_TO, CEILING = 3, 1e4
LOG_BARS = Markup('<p class="ctc-caption">Bars under sizes are on a log scale.</p>')

_UNWIELDY = re.compile(r"\d(?:\.\d+)?e[+-]\d+|\d{4,}\.\d+")
_HYPHEN_FOR_MINUS = re.compile(r"(?<![\w%])-(?=\d)")


class Ward:
    def __init__(self, name: str, recording: Recording) -> None:
        try:
            self.book = msgspec.convert(recording.values.get("casebook"), Casebook)
        except msgspec.ValidationError as error:
            raise CourseError(f"The recording '{name}' has no value 'casebook' that holds cases ({error}).") from None
        self._runs = recording.runs
        # A case is drawn again wherever it is another's look-alike.
        self._findings: dict[tuple[str, str], Markup] = {}

    def curve(self, case: Case) -> Markup:
        """What a learner sees for nothing."""
        run = self._runs[case.run]
        batch = line(run["batch_loss"], "Each batch", color="blue", style="faint")
        whole = line(run["loss"], "All training rows", color="blue", style="bold")
        return self._chart([batch, whole], self._axis("Loss", [run["loss"]]))

    def thumbnails(self, *cases: Case) -> list[Markup]:
        """Small loss curves on one scale."""
        losses = [self._runs[case.run]["loss"] for case in cases]
        x, y = Axis("Step", ticks=[0, losses[0].steps[-1]]), self._axis("Loss", losses)
        return [Chart([rule(y=self.book.chance), line(loss, color="blue")], x, y, 100).html() for loss in losses]

    def finding(self, case: Case, test: str) -> Markup:
        if (case.run, test) not in self._findings:
            self._findings[case.run, test] = self._finding(case, test)
        return self._findings[case.run, test]

    def cure(self, case: Case, run: str) -> Markup:
        """Validation loss in the case's run and in `run`, on one chart."""
        before, after = (self._runs[name]["validation"] for name in (case.run, run))
        marks = [line(before, "Before", color="orange", style="bold"), line(after, "After", color="green")]
        return self._chart(marks, self._axis("Validation loss", [before, after]))

    def _finding(self, case: Case, test: str) -> Markup:
        evidence, columns = case.evidence[test], self.book.tests[test].columns
        note = Markup("<p>{}</p>").format(typeset(evidence.note)) if evidence.note else Markup()
        if not evidence.curves:
            rows = ([_cell(*pair) for pair in zip(row, columns, strict=True)] for row in evidence.rows)
            scale = LOG_BARS if any(column.log for column in columns) else Markup()
            return note + tables.table([column.title for column in columns], rows) + scale
        curves = {label: self._runs[case.run][series] for label, series in evidence.curves.items()}
        marks = [line(series, label.capitalize()) for label, series in curves.items()]
        return note + self._chart(marks, self._axis("Loss", list(curves.values())))

    def _chart(self, marks: Sequence[Mark], y: Axis) -> Markup:
        # Drawn last, since a run that learns nothing lies right on it.
        chart = Chart([*marks, rule("Guessing", y=self.book.chance, style="keyed")], "Step", y, height=170)
        values = Markup('<details class="ctc-values"><summary>Values</summary>{}</details>')
        return chart.html() + values.format(tables.values_of(chart))

    def _axis(self, title: str, curves: Sequence[Series]) -> Axis:
        """Fitted to the curves alone, so that it tells no more than they do."""
        peak = max(1.15 * self.book.chance, *(max(curve.values, default=0) for curve in curves))
        if peak <= LINEAR_UP_TO * self.book.chance:
            return Axis(title, 0, math.ceil(2 * peak) / 2)
        least = min(min(curve.values, default=1) for curve in curves)
        return Axis(title, 0.1 if least >= 0.1 else 0.01, min(10 ** math.ceil(math.log10(peak)), CEILING), log=True)


def typeset(text: str) -> str:
    """Turn Python's 1.2e-05, 36057.31 and -3 into the forms that the rest of a course uses."""
    return _HYPHEN_FOR_MINUS.sub("−", _UNWIELDY.sub(lambda found: num(float(found[0])), text))


def _cell(cell: Cell, column: Column) -> Markup:
    if isinstance(cell, list):
        return escape(" ".join(map(str, cell)))
    if isinstance(cell, str):
        return escape(cell)
    reading = escape(typeset(format(cell, column.style).removesuffix(".")))
    if not column.span:
        return reading
    width = Scale(Axis(log=column.log), *column.span).percent(cell)
    return Markup(f'{reading}<i style="width:{width:.0f}%"></i>')
