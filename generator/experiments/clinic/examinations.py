"""Trains plans, and takes every measurement that a test or a sign can ask for."""

import copy
import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import torch
from torch.func import functional_call
from torch.nn.functional import cross_entropy

from callthecurve.training import Curve, Examples, History, Probe, Setup, evidence, probes, train
from callthecurve.training.streams import epochs
from experiments.clinic.plans import STEPS, Plan, network, sets, setup

EVERY, ONE_BATCH, WATCHED_STEPS = 8, 16, 4
INSIDE: dict[str, Probe] = {
    "gradients": evidence.gradient_norms,
    "spreads": evidence.activation_spreads,
    "dead": evidence.dead_shares,
    "saturated": evidence.saturated_shares,
}


@dataclass(frozen=True)
class Run:
    plan: Plan
    history: History

    def settled(self, name: str) -> float:
        """Where a curve ends: the mean of its last five points, or infinity if it diverged."""
        return float(np.nan_to_num(self.history[name].values[-5:].mean(), nan=np.inf, posinf=np.inf))

    @torch.no_grad()
    def outputs(self, inputs: torch.Tensor) -> torch.Tensor:
        scores: torch.Tensor = functional_call(network(self.plan), self.history.weights, (inputs,))
        return scores

    def final_loss(self, examples: Examples) -> float:
        return float(cross_entropy(self.outputs(examples.inputs), examples.targets))


@dataclass(frozen=True)
class Examination(Run):
    """A run under suspicion."""

    start: dict[str, np.ndarray]  # Each of INSIDE, by layer.
    end: dict[str, np.ndarray]
    trial: History  # The same set-up, trained on one batch alone.

    @property
    def loss(self) -> np.ndarray:
        """The whole-set loss, with infinity from where it diverged."""
        values = self.history["loss"].values
        return np.where(np.isnan(values), np.inf, values)

    @property
    def one_batch(self) -> Curve:
        return Curve(*(part[::EVERY] for part in self.trial["batch_loss"]))

    @property
    def stuck(self) -> tuple[np.ndarray, np.ndarray]:
        """By hidden layer, the share that passes no gradient, at the start and at the end."""
        how = "saturated" if self.plan.activation == "tanh" else "dead"
        return self.start[how][: self.plan.ward.depth], self.end[how][: self.plan.ward.depth]

    def first_steps(self) -> tuple[np.ndarray, np.ndarray]:
        """On the one batch, the lengths of the gradient that each step applied, and of a freshly computed one."""
        applied = np.diff(self.trial["weights"].values, axis=0) / self.plan.rate
        return np.linalg.norm(applied, axis=1), np.linalg.norm(self.trial["gradient"].values[:-1], axis=1)

    def batches(self) -> list[list[int]]:
        """The labels of each batch in the first epoch."""
        labels = sets(self.plan).training.targets
        order = next(epochs(len(labels), self.plan.seed, shuffle=not self.plan.sorted_by_class))
        return [batch.tolist() for batch in torch.split(labels[order], self.plan.batch_size)]


def run_all(plans: Iterable[Plan], **measures: Probe) -> dict[Plan, Run]:
    distinct = list(dict.fromkeys(plans))
    measures["validation"] = probes.validation_loss
    histories = train([setup(plan) for plan in distinct], STEPS, every=EVERY, probes=measures)
    return {plan: Run(plan, history) for plan, history in zip(distinct, histories, strict=True)}


def examine(plans: Iterable[Plan]) -> dict[Plan, Examination]:
    runs = run_all(plans, loss=probes.training_loss)
    starts = _look_inside([setup(plan) for plan in runs])
    ends = _look_inside([_trained(run) for run in runs.values()])
    watching = {"weights": evidence.flat_weights, "gradient": evidence.flat_gradient}
    trials = train([_on_one_batch(plan) for plan in runs], STEPS, every=range(WATCHED_STEPS + 1), probes=watching)
    return {
        plan: Examination(plan, runs[plan].history, start, end, trial)
        for plan, start, end, trial in zip(runs, starts, ends, trials, strict=True)
    }


def _look_inside(setups: list[Setup]) -> list[dict[str, np.ndarray]]:
    return [{name: seen[name].values[0] for name in INSIDE} for seen in train(setups, 1, every=[0], probes=INSIDE)]


def _trained(run: Run) -> Setup:
    model = copy.deepcopy(network(run.plan))
    model.load_state_dict(run.history.weights)
    return dataclasses.replace(setup(run.plan), model=model)


def _on_one_batch(plan: Plan) -> Setup:
    inputs, labels = sets(plan).training
    # Evenly spaced rows hold several classes even when the data is sorted.
    rows = torch.linspace(0, len(labels) - 1, ONE_BATCH).long()
    return dataclasses.replace(setup(plan), data=Examples(inputs[rows], labels[rows]), batch_size=None, validation=None)
