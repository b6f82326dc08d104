"""Fetching is tried on small stand-in files and a local server, never on the real mirror."""

import functools
import gzip
import hashlib
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from callthecurve.errors import CourseError
from experiments.data import mnist

IMAGES, LABELS = "train-images-idx3-ubyte.gz", "train-labels-idx1-ubyte.gz"
FILES = {IMAGES: gzip.compress(bytes(16) + bytes(range(196)) * 8), LABELS: gzip.compress(bytes(8) + bytes([3, 7]))}


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    """The folder that the stand-in mirror serves. The cache starts empty."""
    (served := tmp_path / "mirror").mkdir()
    for name, content in FILES.items():
        (served / name).write_bytes(content)
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        monkeypatch.setattr(mnist, "MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(mnist, "SHA256", {name: hashlib.sha256(each).hexdigest() for name, each in FILES.items()})
        monkeypatch.setenv("CALLTHECURVE_DATA", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served
        server.shutdown()


def test_files_are_downloaded_once_into_the_named_folder(mirror, tmp_path):
    images, labels = mnist.digits("train")
    assert (images.shape, images[0, 1, 2], labels.tolist()) == ((2, 28, 28), 30, [3, 7])
    assert (tmp_path / "cache/mnist" / IMAGES).read_bytes() == FILES[IMAGES]
    for name in FILES:
        (mirror / name).unlink()
    assert mnist.digits("train")[0].equal(images)


def test_a_failed_download_says_where_to_put_the_files(mirror):
    (mirror / IMAGES).unlink()
    with pytest.raises(CourseError, match=rf"{IMAGES} could not be fetched.*CALLTHECURVE_DATA") as raised:
        mnist.digits("train")
    assert str(mnist.folder()) in str(raised.value)


def test_a_wrong_download_is_not_kept(mirror):
    (mirror / IMAGES).write_text("<html>Sign in to use this network</html>")
    with pytest.raises(CourseError, match="what arrived had the wrong checksum"):
        mnist.digits("train")
    assert list(mnist.folder().iterdir()) == []


def test_a_damaged_file_is_named_and_left_alone():
    path = mnist.fetch(IMAGES)
    path.write_bytes(FILES[IMAGES][:-1])
    with pytest.raises(CourseError, match=rf"{IMAGES} is damaged.*Delete it"):
        mnist.digits("train")
    assert path.read_bytes() == FILES[IMAGES][:-1]


def test_without_the_data_record_keeps_the_old_recording_and_finishes_the_rest(course, mirror):
    (mirror / IMAGES).unlink()
    source = Path(mnist.__file__).read_text(encoding="utf-8")
    course.write("experiments/_mnist.py", f"{source}\nMIRROR = {mnist.MIRROR!r}\n")
    course.write("experiments/digits.py", "from ._mnist import digits\ndef record(book): digits('train')")
    course.write("experiments/other.py", "def record(book): book.value('one', 1)")
    course.write("recordings/digits.json", "the old recording")
    course.write("docs/index.md", "")
    command = [sys.executable, "-c", "from callthecurve.cli import app; app()", "record", "-f", course.config]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "CALLTHECURVE_DATA" in done.stdout
    assert "Traceback" not in done.stdout + done.stderr
    assert course.shelf.path("digits").read_text() == "the old recording"
    assert course.shelf.read("other").values == {"one": 1}
