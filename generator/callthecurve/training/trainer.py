"""Trains many runs at once by stacking those that are alike."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping

import torch

from callthecurve.errors import CourseError
from callthecurve.training.batches import batches
from callthecurve.training.checks import blaming, check_settings, check_whole_number
from callthecurve.training.likeness import likeness
from callthecurve.training.log import Log
from callthecurve.training.models import borrowed
from callthecurve.training.planning import Engine, plan
from callthecurve.training.probes import training_loss
from callthecurve.training.setups import History, Probe, Setup
from callthecurve.training.stack import shares

BATCH_LOSS = "batch_loss"


def train(
    setups: Iterable[Setup],
    steps: int,
    *,
    every: int | Iterable[int] = 5,
    probes: Mapping[str, Probe] = {"loss": training_loss},
) -> list[History]:
    """Train each setup for `steps` updates, and return their histories in the same order.

    Probes measure at the start, after each `every` updates and at the end, or at the steps that `every` lists.
    """
    if isinstance(setups, Setup):
        raise CourseError("train takes a list of setups. For one run, write train([setup], steps).")
    if BATCH_LOSS in probes:
        raise CourseError(f"Every history has a curve named '{BATCH_LOSS}'. Give the probe another name.")
    setups, stops = list(setups), _stops(steps, every)
    groups: dict[Hashable, list[Setup]] = defaultdict(list)
    for number, setup in enumerate(setups):
        with blaming(f"setups[{number}]"):
            check_settings(setup)
        groups[likeness(setup)].append(setup)

    plans = []
    for group in groups.values():
        with blaming(f"setups[{setups.index(group[0])}]"):
            plans.append(plan(group))

    histories: dict[Setup, History] = {}
    for group, (build, runs_at_once) in zip(groups.values(), plans, strict=True):
        for runs in shares(len(group), runs_at_once):
            stack = group[runs]
            culprit = f"setups[{setups.index(stack[0])}]{' or a run stacked with it' if len(stack) > 1 else ''}"
            with blaming(culprit), borrowed(stack[0]):
                trained = _follow(build(stack), stack, steps, stops, probes, len(setups))
            histories.update(zip(stack, trained, strict=True))
    return [histories[setup] for setup in setups]


def _stops(steps: int, every: int | Iterable[int]) -> set[int]:
    check_whole_number("steps", steps, 0)
    if not isinstance(every, Iterable):
        check_whole_number("every", every, 1)
        return {*range(0, steps, every), steps}
    stops = {int(step) for step in every}
    if not stops or min(stops) < 0 or max(stops) > steps:
        raise CourseError(f"every must list one or more steps from 0 to {steps}, not {sorted(stops)}.")
    return stops


def _follow(
    engine: Engine, stack: list[Setup], steps: int, stops: set[int], probes: Mapping[str, Probe], runs_in_all: int
) -> list[History]:
    logs = {
        name: Log(stops if name in probes else range(steps), len(stack), runs_in_all) for name in (BATCH_LOSS, *probes)
    }
    upcoming = batches(engine.data, stack)
    for step in range(steps + 1):
        if step in stops:
            for name, probe in probes.items():
                with blaming(f"The probe '{name}' failed"), torch.no_grad():
                    logs[name].add(engine.measure(probe))
        if step < steps:
            logs[BATCH_LOSS].add(engine.step(next(upcoming)))
    curves = zip(*(log.curves() for log in logs.values()), strict=True)
    return [History(dict(zip(logs, each, strict=True)), engine.state_of_run(run)) for run, each in enumerate(curves)]
