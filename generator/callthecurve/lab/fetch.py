"""Fetching Pyodide and NumPy, and cutting them down to what the lab needs."""

import hashlib
import importlib.util
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

import msgspec
import pooch

from callthecurve.errors import CourseError
from callthecurve.lab.runtime import MANIFEST, Manifest


class Pinned(NamedTuple):
    url: str
    sha256: str


PYODIDE = Pinned(
    "https://registry.npmjs.org/pyodide/-/pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = Pinned(
    "https://files.pythonhosted.org/packages/03/bb/0b255999cbec85fd50dbfcbc231f2a4c2ad074e5684621e172ecb3740c42/"
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
# Bytecode suits only the release of Python that wrote it.
PYTHON = (3, 14)
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


def can_precompile() -> bool:
    return sys.version_info[:2] == PYTHON and importlib.util.find_spec("pyodide_build") is not None


def fetch(folder: Path) -> Manifest:
    """Put the runtime in `folder`. One that was there stays until the new one is whole."""
    if folder.exists() and any(not _is_ours(path.name) for path in folder.iterdir()):
        raise CourseError(f"{folder} holds other files. Give the plugin's 'pyodide' option a folder of its own.")
    downloads = folder.with_name(f"{folder.name}-downloads")
    pyodide, numpy = _downloaded(PYODIDE, downloads), _downloaded(NUMPY, downloads)
    with tempfile.TemporaryDirectory(dir=downloads) as scratch:
        draft = Path(scratch, "runtime")
        _unpack_core(pyodide, draft)
        _copy_without_tests(numpy, draft / numpy.name)
        if can_precompile():
            subprocess.run([sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", draft], check=True)
        manifest = _manifest(draft)
        (draft / MANIFEST).write_bytes(msgspec.json.encode(manifest))
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    return manifest


def _is_ours(name: str) -> bool:
    return name in (*CORE, MANIFEST) or name.startswith(("numpy-", ".DS_Store"))


def _downloaded(file: Pinned, folder: Path) -> Path:
    try:
        return Path(pooch.retrieve(file.url, f"sha256:{file.sha256}", file.url.rpartition("/")[2], folder))
    except (OSError, ValueError) as error:
        raise CourseError(f"{file.url} could not be fetched, so nothing was changed. {error}") from None


def _unpack_core(tarball: Path, folder: Path) -> None:
    folder.mkdir()
    with tarfile.open(tarball) as archive:
        for name in CORE:
            member = archive.extractfile(f"package/{name}")
            assert member, "the checksum has vouched for what the archive holds"
            (folder / name).write_bytes(member.read())
    # The lock lists hundreds of packages that the site does not carry, and Pyodide would offer to install them.
    lock = folder / "pyodide-lock.json"
    lock.write_text(json.dumps(json.loads(lock.read_bytes()) | {"packages": {}}), encoding="utf-8")


def _copy_without_tests(wheel: Path, copy: Path) -> None:
    with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(copy, "w") as trimmed:
        for entry in whole.infolist():
            if "/tests/" not in entry.filename and not entry.filename.endswith(".pyi"):
                trimmed.writestr(entry, whole.read(entry))


def _manifest(folder: Path) -> Manifest:
    files = {path.name: path.read_bytes() for path in sorted(folder.iterdir())}
    return Manifest(
        digest=hashlib.sha256(b"".join(files.values())).hexdigest(),
        sizes={name: len(content) for name, content in files.items()},
        download=sum(len(zlib.compress(content)) for content in files.values()),
    )
