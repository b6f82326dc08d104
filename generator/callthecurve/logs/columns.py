"""What a column's name says about its part in a log."""

import re
from collections.abc import Iterable

# In order of preference, each with what it counts. "_step" counts W&B's calls to log(), so the trainer's own wins.
_COUNTERS = {
    r"(trainer/|train/)?global[ _]?step": "step",
    r"(train(ing)?[ _/])?steps?": "step",
    r"iter(ation)?s?": "iteration",
    r"_step": "step",
    r"batch([ _](idx|index))?": "batch",
    r"epochs?": "epoch",
}
_LABELS = re.compile(
    r"(run|trial|model|experiment|metric)([ _]?(id|name))?"
    r"|seed|fold|rank|name|split|set|subset|phase|stage|mode|tag|key|variable",
    re.I,
)


def counters(names: Iterable[str]) -> dict[str, str]:
    """The names that count progress, best first, each with its unit."""
    names = list(names)
    return {name: unit for form, unit in _COUNTERS.items() for name in names if re.fullmatch(form, name, re.I)}


def is_label(name: str) -> bool:
    """Whether the column says which run or measure each row belongs to."""
    return bool(_LABELS.fullmatch(name))


def wandb_measures(names: Iterable[str]) -> dict[str, str]:
    """For a W&B chart's export, each "run - measure" column and its series' name. Empty for any other table."""
    names = list(names)
    lines = [name for name in names if f"{name}__MIN" in names and " - " in name]
    is_one_run = len({line.rpartition(" - ")[0] for line in lines}) == 1
    return {line: line.rpartition(" - ")[2] if is_one_run else line for line in lines}
