"""Each tool's log, as the tool writes it."""

import csv
import json
import shutil

import pytest
from torch.utils.tensorboard import SummaryWriter

from callthecurve.errors import CourseError
from callthecurve.logs.importer import read_log
from callthecurve.logs.table import Layout
from support import ROOT

SAMPLES = ROOT / "tests/logs/samples"
STEPS = range(10, 61, 10)
LOSS = dict(zip(STEPS, [1.204, 0.871, 0.655, 0.542, 0.478, 0.441], strict=True))
VALIDATION = dict(zip(STEPS, [1.113, 0.842, 0.701, 0.668, 0.683, 0.719], strict=True))


def points(reading):
    return {name: dict(zip(curve.steps, curve.values, strict=True)) for name, curve in reading.curves.items()}


def sample(name):
    return read_log(SAMPLES / name, Layout())


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "plain.csv": {"loss": LOSS, "val_loss": VALIDATION},
        "lightning-metrics.csv": {"train_loss": LOSS, "val_loss": VALIDATION},
        "keras-no-validation.csv": {"loss": dict(enumerate(LOSS.values()))},
        "resumed.csv": {"Value": LOSS},
        "trainer_state.json": {"loss": LOSS, "eval_loss": VALIDATION},
        "tensorboard-2.22.csv": {"Value": {3: 2.24196, 7: 2.14139, 11: 1.98309}},
    }.items(),
)
def test_samples_have_their_known_readings(name, expected):
    reading = sample(name)
    assert points(reading) == expected
    assert all(curve.diverged_at is None for curve in reading.curves.values())


def test_a_resumed_run_says_what_was_replaced():
    assert "later rows replace the earlier ones from 30 to 40" in sample("resumed.csv").notes[0]


def test_a_diverged_run_says_where():
    loss = sample("diverged.csv").curves["loss"]
    assert (loss.values, loss.diverged_at) == ([1.204, 3.9, 81000], 40)


@pytest.mark.parametrize(("name", "counter"), [("keras-3.16.csv", "epoch"), ("lightning-2.6.csv", "step")])
def test_every_point_that_a_tool_logged_is_read(name, counter):
    rows = list(csv.DictReader((SAMPLES / name).read_text().splitlines()))
    measures = rows[0].keys() - {"epoch", "step", "test_loss"}
    reading = sample(name)
    assert reading.unit == counter
    assert points(reading) == {
        key: pytest.approx({int(row[counter]): float(row[key]) for row in rows if row[key] not in ("", "NA")}, rel=1e-5)
        for key in measures
    }


def test_event_folders_agree_with_the_same_runs_other_log():
    assert points(sample("lightning-2.6")) == points(sample("lightning-2.6.csv"))
    events, state = points(sample("transformers-5.27")), points(sample("transformers-5.27.json"))
    assert {name.removeprefix("train/").replace("/", "_"): curve for name, curve in events.items()} == state
    assert state["eval_loss"] == {4: 2.24781, 8: 1.83795, 12: 1.71895}


def test_the_best_checkpoints_score_does_not_replace_the_last_point(read):
    state = json.loads((SAMPLES / "trainer_state.json").read_text())
    state["log_history"].append({"step": 60, "eval_loss": 0.668})
    assert points(read(json.dumps(state), "trainer_state.json"))["eval_loss"] == VALIDATION


def test_a_wandb_chart_loses_its_bands_and_counters(read):
    def export(*runs):
        names = [f"{run} - {key}{end}" for run in runs for key in ("_step", "loss") for end in ("", "__MIN", "__MAX")]
        rows = [[step, *([step // 10] * 3 + [loss] * 3) * len(runs)] for step, loss in LOSS.items()]
        return "\n".join(",".join(f'"{cell}"' for cell in row) for row in [["trainer/global_step", *names], *rows])

    assert points(read(export("calm-sun-1"))) == {"loss": LOSS}
    assert points(read(export("a", "b"))) == {"a - loss": LOSS, "b - loss": LOSS}


def test_json_lines_may_nest_and_diverge(read):
    rows = [{"step": step, "train": {"loss": loss}} for step, loss in (LOSS | {70: float("nan")}).items()]
    reading = read("\n".join(map(json.dumps, rows)), "log.jsonl")
    assert points(reading) == {"train/loss": LOSS}
    assert reading.curves["train/loss"].diverged_at == 70


def test_a_saved_keras_history_counts_its_rows(read):
    assert points(read('{"loss": [0.9, 0.5]}', "history.json")) == {"loss": {1: 0.9, 2: 0.5}}


@pytest.mark.parametrize("as_tensors", [False, True])
def test_each_event_folder_is_a_run(tmp_path, as_tensors):
    for run, curve in {"train": LOSS, "validation": VALIDATION}.items():
        with SummaryWriter(tmp_path / run) as writer:
            writer.add_text("remark", "Not a curve.")
            for step, value in curve.items():
                writer.add_scalar("loss", value, step, new_style=as_tensors)
    assert points(read_log(tmp_path, Layout())) == {"train/loss": LOSS, "validation/loss": VALIDATION}


def test_a_cut_event_file_is_noted_and_a_damaged_one_refused(tmp_path):
    file = tmp_path / "events.out.tfevents.0"
    whole = shutil.copy(SAMPLES / "lightning-2.6" / file.name, file).read_bytes()
    file.write_bytes(whole[:-3])
    assert "cut short" in read_log(tmp_path, Layout()).notes[0]
    file.write_bytes(whole[:500] + bytes([whole[500] ^ 1]) + whole[501:])
    with pytest.raises(CourseError, match="is damaged"):
        read_log(tmp_path, Layout())
