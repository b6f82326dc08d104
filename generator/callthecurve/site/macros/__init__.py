"""What an author can write between double braces."""

from collections.abc import Callable
from typing import Any

from callthecurve.figures import marks
from callthecurve.figures.bars import Bar
from callthecurve.figures.network import Layer
from callthecurve.figures.numerals import num, pct
from callthecurve.figures.scales import Axis
from callthecurve.site.macros import clinic, figures, forms, lookups, pages, players, questions
from callthecurve.site.macros.recordings import provenance

Macro = Callable[..., Any]


def _named(*macros: Macro) -> dict[str, Macro]:
    return {macro.__name__.lower(): macro for macro in macros}


FILTERS = _named(num, pct)
MACROS = _named(
    *(Axis, marks.line, marks.band, marks.spread, marks.dots, marks.columns, marks.region, marks.rule, marks.text),
    *(figures.chart, Bar, figures.bars, figures.intervals, figures.picture, figures.table, figures.side_by_side),
    *(figures.network, Layer),
    *(players.player, players.Guess, players.marked),
    *(lookups.lookup, lookups.slider, lookups.choices, lookups.spot),
    *(questions.Option, questions.predict, questions.gate, questions.recall),
    *(questions.number, questions.choice, questions.answer, questions.hints, questions.check, questions.reveal),
    *(forms.form, forms.Blank),
    *(clinic.clinic, clinic.Specimens),
    *(pages.takeaway, pages.note, pages.listing, pages.example, provenance, zip),
)
