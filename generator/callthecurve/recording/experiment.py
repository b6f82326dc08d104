"""Running one experiment file, and noting which of the course's files it read."""

import contextlib
import functools
import importlib
import importlib.metadata
import os
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from callthecurve.errors import CourseError
from callthecurve.recording.format import Trained
from callthecurve.recording.labbook import LabBook
from callthecurve.recording.shelf import fingerprint

LIBRARIES = ("numpy", "scikit-learn", "scipy", "torch")


def perform(folder: Path, name: str) -> LabBook:
    """Import `name` afresh from the package `folder`, and let it fill a lab book."""
    book = LabBook()
    with _fresh_package(folder), _files_read(folder) as sources:
        module = importlib.import_module(f"{folder.name}.{name}")
        if not hasattr(module, "record"):
            raise CourseError(f"{name}.py has no function record(book). Start a helper file's name with '_'.")
        module.record(book)
    if book.false_claims:
        raise CourseError("These claims do not hold:" + "".join(f"\n  - {claim}" for claim in book.false_claims))
    book.recording.origin = Trained(dict(sorted(sources.items())), dict(_library_versions()))
    return book


def _library_versions() -> Iterator[tuple[str, str]]:
    for library in LIBRARIES:
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            yield library, importlib.metadata.version(library)


@contextlib.contextmanager
def _fresh_package(folder: Path) -> Iterator[None]:
    """Make Python read the package's source again, whatever this process imported before."""
    for module in [module for module in sys.modules if module.partition(".")[0] == folder.name]:
        del sys.modules[module]
    importlib.invalidate_caches()
    # Cached bytecode can outlive an edit made within the same second.
    for cached in folder.rglob("__pycache__/*.pyc"):
        cached.unlink(missing_ok=True)
    if not (folder / "__init__.py").exists():
        # Python would prefer any installed package of the same name to a bare folder.
        sys.modules[folder.name] = types.ModuleType(folder.name)
        sys.modules[folder.name].__path__ = [str(folder)]
    sys.path.insert(0, str(folder.parent))
    try:
        yield
    finally:
        sys.path.remove(str(folder.parent))


_watched: dict[Path, dict[str, str]] = {}


@contextlib.contextmanager
def _files_read(folder: Path) -> Iterator[dict[str, str]]:
    """Fingerprints of the modules and data files in `folder`, each taken at the moment it is opened."""
    _install_audit_hook()
    _watched[folder] = {}
    try:
        yield _watched[folder]
    finally:
        del _watched[folder]


@functools.cache
def _install_audit_hook() -> None:
    def note(event: str, details: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(details[0], int) or details[2] & (os.O_WRONLY | os.O_RDWR):
            return
        for folder, sources in _watched.items():
            path = Path(os.fsdecode(details[0])).absolute()
            if path.parent.name == "__pycache__":
                path = path.parent.parent / f"{path.name.partition('.')[0]}.py"
            path = Path(os.path.normpath(path))
            if not (path.is_relative_to(folder) and path.is_file()):
                continue
            source = path.relative_to(folder).as_posix()
            if source not in sources:
                # Claim the name first: taking the fingerprint opens the file again.
                sources[source] = ""
                sources[source] = fingerprint(path)

    sys.addaudithook(note)
