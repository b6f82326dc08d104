"""Fetching the runtime, from stand-ins for its two downloads, and building with and without it."""

import hashlib
import json
import shutil
import zipfile

import pytest

from benchmarks.phone import hosting
from callthecurve.errors import CourseError
from callthecurve.lab import fetch
from support import BuildFailed

PAGE = """{{ lab("mine", "falling.py", chart(line(recording("demo").run("a").loss, "Loss")), output="<b>1</b>") }}"""


@pytest.fixture
def folder(course):
    course.write("experiments/falling.py", "losses = [1, 0.5]")
    return course.folder / ".cache/pyodide"


@pytest.fixture
def registry(course, monkeypatch):
    for name in fetch.CORE:
        course.write(f"npm/package/{name}", '{"packages": {"scipy": {}}}')
    served = course.folder / "registry"
    shutil.make_archive(served / "pyodide", "gztar", course.folder / "npm", "package")
    with zipfile.ZipFile(served / "numpy-0.whl", "w") as wheel:
        for name in "numpy/__init__.py", "numpy/__init__.pyi", "numpy/tests/test_all.py":
            wheel.writestr(name, "")
    monkeypatch.setattr(fetch, "can_precompile", lambda: False)
    with hosting(course=served) as host:
        for pin, name in {"PYODIDE": "pyodide.tar.gz", "NUMPY": "numpy-0.whl"}.items():
            checksum = hashlib.sha256((served / name).read_bytes()).hexdigest()
            monkeypatch.setattr(fetch, pin, fetch.Pinned(host.url(name), checksum))
        yield served


def test_without_the_runtime_a_lab_shows_its_code_and_recorded_output(course, folder):
    lab = course.build(PAGE).css_first("ctc-lab")
    assert lab.css_first(".ctc-listing code").text().strip() == "losses = [1, 0.5]"
    assert lab.css_first("[data-printed]").text() == "<b>1</b>"
    assert not lab.css("button")
    assert not (course.site / "assets/pyodide").exists()


def test_a_fetched_runtime_is_trimmed_and_shipped_but_not_saved_with_the_course(course, folder, registry):
    fetch.fetch(folder)
    lab = course.build(PAGE).css_first("ctc-lab")
    shipped = course.site / lab.attrs["data-runtime"]
    assert {path.name: path.stat().st_size for path in shipped.iterdir()} == json.loads(lab.attrs["data-sizes"])
    assert zipfile.ZipFile(shipped / "numpy-0.whl").namelist() == ["numpy/__init__.py"]
    assert "scipy" not in (shipped / "pyodide-lock.json").read_text()
    assert "pyodide" not in (course.site / "assets/offline.json").read_text()


@pytest.mark.parametrize(("fault", "cause"), [("altered", "does not match the known hash"), ("missing", "404")])
def test_a_bad_download_leaves_the_old_runtime(folder, registry, fault, cause):
    fetch.fetch(folder)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    shutil.rmtree(folder.with_name("pyodide-downloads"))
    (registry / "numpy-0.whl").unlink()
    if fault == "altered":
        (registry / "numpy-0.whl").write_text("Something else")
    with pytest.raises(CourseError, match=cause):
        fetch.fetch(folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_folder_of_other_files_is_left_alone(course, folder, registry):
    with pytest.raises(CourseError, match="holds other files"):
        fetch.fetch(course.folder / "experiments")
    assert (course.folder / "experiments/falling.py").exists()


def test_a_damaged_runtime_stops_the_build(course, folder, registry):
    fetch.fetch(folder)
    (folder / "pyodide.asm.wasm").write_text("Cut")
    with pytest.raises(BuildFailed, match=r"is damaged.*callthecurve pyodide"):
        course.build(PAGE)
