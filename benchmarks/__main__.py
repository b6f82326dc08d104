"""Prints each timed budget beside its baseline. A benchmark is a module here with a function `measure`."""

import importlib
import sys
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

from callthecurve.errors import unknown

known = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py") if "\ndef measure(" in path.read_text())
if strangers := {*sys.argv[1:]}.difference(known):
    sys.exit(str(unknown("benchmark", strangers.pop(), known)))

console = Console(width=130)
for name in sys.argv[1:] or known:
    numbers = (Column(head, justify="right") for head in ("Ours", "Baseline"))
    table = Table(name.capitalize(), *numbers, "Unit", Column("Ratio", justify="right"), "Budget", "Met")
    with console.status(f"Measuring {name}"):
        for row in importlib.import_module(f"benchmarks.{name}").measure():
            ours, baseline = (f"{float(f'{figure:.3g}'):g}" for figure in (row.ours, row.baseline))
            ratio = f"{row.ours / row.baseline:.3f}" if row.baseline else ""
            table.add_row(row.what, ours, baseline, row.unit, ratio, row.budget, "yes" if row.met else "[red]NO")
    console.print(table)
