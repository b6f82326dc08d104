"""What an import tells the author: the series, the choices made, and a player to paste."""

import json

from callthecurve.logs.importer import RUN, Reading
from callthecurve.recording.format import Series

MAX_LINES = 4
# A curve that spans more than this factor is flat on a plain axis.
LOG_AXIS_SPAN = 1000


def report(name: str, reading: Reading) -> str:
    width = min(max(map(len, reading.curves)), 40)
    series = [f"  {label:<{width}}  {_summary(curve, reading.unit)}" for label, curve in reading.curves.items()]
    notes = ["", "Notes:", *(f"  - {note}" for note in reading.notes)] if reading.notes else []
    heading = f"Imported '{name}' with {len(series)} series:"
    return "\n".join([heading, *series, *notes, "", "Paste this into a lesson:", "", macro(name, reading)])


def macro(name: str, reading: Reading) -> str:
    losses = [label for label in reading.curves if "loss" in label.lower()]
    shown = losses[:MAX_LINES] or list(reading.curves)[:1]
    lines = ", ".join(f"line(log[{_quoted(label)}], {_quoted(label)})" for label in shown)
    x = _quoted(reading.unit[0].upper() + reading.unit[1:])
    y = _quoted("Loss" if losses else shown[0])
    values = [value for label in shown for value in reading.curves[label].values]
    if 0 < min(values) < max(values) / LOG_AXIS_SPAN:
        y = f"axis({y}, log=true)"
    # A caption is Markdown, so no name from the log goes into it.
    caption = _quoted("The loss of a real training run." if losses else "A real training run.")
    return (
        f"{{% set log = recording({_quoted(name)}).run({_quoted(RUN)}) %}}\n"
        f"{{{{ player({_quoted(name)}, chart({lines}, x={x}, y={y}, caption={caption})) }}}}"
    )


def _summary(curve: Series, unit: str) -> str:
    count = len(curve.values)
    span = f"{curve.first:g} at {unit} {curve.steps[0]} to {curve.last:g} at {curve.steps[-1]}"
    ending = "" if curve.diverged_at is None else f"; diverged at {unit} {curve.diverged_at}"
    return f"{count} point{'s' * (count != 1)}, from {span}{ending}"


def _quoted(text: str) -> str:
    """Jinja reads JSON's strings as they are meant."""
    return json.dumps(text, ensure_ascii=False)
