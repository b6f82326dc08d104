"""Which fixes a case can fairly offer, judged by the real run with each."""

import math
import random

from callthecurve.recording.casebook import Treatment
from experiments.clinic.examinations import Run
from experiments.clinic.faults import FAULTS, HEALTHY, flattery
from experiments.clinic.fixes import FIXES
from experiments.clinic.plans import sets

OFFERED = 5
# Of the harm that the remedy undoes, a fix that works undoes at least this share, and one that fails at most that.
WORKS, FAILS = 0.85, 0.5
# As shares of the loss of guessing: the least that a remedy must undo, and a change too small to matter.
HARMFUL, SLIGHT = 0.15, 0.05


def is_cured(kind: str, before: Run, after: dict[str, Run]) -> bool:
    """The remedy clearly helps. Of a healthy run, the opposite: no fix does."""
    harm, chance = FAULTS[kind].harm, before.plan.ward.chance
    if kind == HEALTHY:
        return all(harm(before) - harm(run) < HARMFUL * chance for run in after.values())
    cured = harm(after[FAULTS[kind].remedy])
    return harm(before) - cured > HARMFUL * chance and cured < chance / 2


def works(kind: str, before: Run, after: dict[str, Run], fix: str) -> bool | None:
    """None where it is arguable, and such a fix is not offered."""
    fault = FAULTS[kind]
    if fix == fault.remedy:
        return True
    if after[fix].plan == before.plan:
        return False
    undone = fault.harm(before) - fault.harm(after[fix])
    if kind == HEALTHY:
        return False if undone < SLIGHT * before.plan.ward.chance else None
    share = undone / (fault.harm(before) - fault.harm(after[fault.remedy]))
    # A network that has memorised less hides a leak without mending it.
    if share >= WORKS and not after[fix].plan.leaks:
        return True
    return False if share <= FAILS and fix not in fault.sensible else None


def offer(kind: str, before: Run, after: dict[str, Run], rivals: list[str], dice: random.Random) -> list[str]:
    """The remedy for each diagnosis on offer, and then other fixes that change the run."""
    chosen = {FAULTS[diagnosis].remedy for diagnosis in (kind, *rivals)}
    others = [fix for fix in FIXES if fix not in chosen and after[fix].plan != before.plan]
    dice.shuffle(others)
    failing, working = ([fix for fix in others if works(kind, before, after, fix) is it] for it in (False, True))
    # Remedies for other faults often change nothing, so there is always room for a wrong fix worth watching.
    chosen.update(failing[:1])
    chosen.update([*working[:1], *failing[1:]][: max(0, OFFERED - len(chosen))])
    # In the order of the diagnoses, the fixes could be picked by their place.
    return dice.sample(sorted(chosen), len(chosen))


def treatment(kind: str, name: str, before: Run, after: dict[str, Run], fix: str) -> Treatment:
    """`name` is that of the untreated run."""
    cures = bool(works(kind, before, after, fix))
    run = name if after[fix].plan == before.plan else f"{name}/{fix}"
    return Treatment(run, cures, _outcome(kind, fix, before, after[fix], cures))


def _outcome(kind: str, fix: str, before: Run, after: Run, works: bool) -> str:
    old, new, chance = before.settled("validation"), after.settled("validation"), before.plan.ward.chance
    if after.plan == before.plan:
        if works:
            return f"The run was sound: validation loss ends near {old:.2f}, where guessing gives {chance:.2f}."
        return f"It is the same run: {FIXES[fix].already or 'the fault is still there'}."
    if math.isinf(new):
        return "The run diverges: its loss overflows and becomes NaN."
    if FAULTS[kind].harm is flattery:
        if works:
            return f"Validation loss rises from {old:.2f} to {new:.2f}, and now tells the truth: the network overfits."
        real = after.final_loss(sets(after.plan).new)
        return f"The sets still share rows. Validation loss ends near {new:.2f}, and really new rows give {real:.2f}."
    change = f"ends near {new:.2f}" + ("" if math.isinf(old) else f", against {old:.2f} before")
    if works:
        aside = "" if fix == FAULTS[kind].remedy else " It is not the direct cure, but it undoes most of the harm."
        return f"Validation loss {change}.{aside}"
    if kind == HEALTHY:
        return f"There was little to gain: validation loss {change}."
    if abs(new - old) < SLIGHT * chance:
        return f"It makes little difference: validation loss {change}."
    if new > old:
        return f"It makes things worse: validation loss {change}."
    return f"It helps, but far less than the real cure would: validation loss {change}."
