import pytest
from typer.testing import CliRunner

from callthecurve.cli import app
from callthecurve.scaffold import start_course
from installing import Machine, needs_a_shell

INSTALLS = {
    "wheel": "python -m pip wheel --no-deps -w ../dist . && python -m pip install ../dist/*.whl",
    "git": 'git init && git add . && git commit -m Kit && python -m pip install "git+file://$PWD"',
}


@needs_a_shell
@pytest.mark.parametrize("source", INSTALLS)
def test_the_installed_kit_starts_builds_and_records_a_course(tmp_path, source):
    machine = Machine(tmp_path)
    machine.make_venv()
    copy = machine.copy_of_the_kit()
    machine.run(f"{INSTALLS[source]} && rm -rf '{copy}'", within=copy)

    machine.run("callthecurve new course && cd course && mkdocs build")
    site = tmp_path / "course/site"
    lesson = (site / "learning-rate/index.html").read_text(encoding="utf-8")
    assert all(part in lesson for part in ("<ctc-player", "<math", ".ctc-chart"))
    assert {"course.js", "continue.js", "sw.js"} <= {path.name for path in site.rglob("*.js")}
    assert (tmp_path / "course/.github/workflows/pages.yml").is_file()

    refusal = machine.run("callthecurve record", within="course", status=1)
    assert "python -m pip install torch" in refusal and "Traceback" not in refusal

    machine.provide("torch")
    machine.run("callthecurve record --check && rm -r recordings && callthecurve record && mkdocs build", "course")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ["mkdocs.yml", "docs/index.md", "recordings/learning_rate.json", "docs", ".github"])
def test_new_writes_nothing_if_a_name_is_taken(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    result = CliRunner().invoke(app, ["new", str(tmp_path)])
    assert result.exit_code == 1 and str(tmp_path / name) in result.output
    assert contents(tmp_path) == before


@needs_a_shell
def test_new_does_not_write_through_a_broken_link(tmp_path):
    (tmp_path / "mkdocs.yml").symlink_to(tmp_path / "elsewhere")
    assert CliRunner().invoke(app, ["new", str(tmp_path)]).exit_code == 1
    assert [path.name for path in tmp_path.iterdir()] == ["mkdocs.yml"]


def test_new_leaves_other_files_as_they_are(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/notes.md").write_text("mine")
    assert "docs/index.md" in start_course(tmp_path)
    assert (tmp_path / "docs/notes.md").read_text() == "mine"
