"""Starting a course: the files in starter/, and a copy of the kit for its Pages workflow to install."""

import base64
import hashlib
import importlib.metadata
import io
import os
import zipfile
from pathlib import Path

from callthecurve.errors import CourseError

PACKAGE = Path(__file__).parent
METADATA_FILES = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")


def start_course(folder: Path) -> list[str]:
    """Write the course and return its files' names. If any of them is taken, write nothing."""
    wheel_name, wheel = _kit_as_wheel()
    files = _files_in(PACKAGE / "starter") | {f"kit/{wheel_name}": wheel}
    paths = [folder / name for name in files]
    parents = {parent for path in paths for parent in path.parents if not parent.is_dir()}
    if taken := sorted(str(path) for path in {*paths, *parents} if os.path.lexists(path)):
        raise CourseError(f"Nothing was written, since these exist already: {', '.join(taken)}. Choose another folder.")
    try:
        for path, content in zip(paths, files.values(), strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
    except OSError as error:
        raise CourseError(f"{error.filename or folder} cannot be written: {error.strerror}.") from None
    return list(files)


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path.parent.name != "__pycache__")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _kit_as_wheel() -> tuple[str, bytes]:
    """The installed kit, packed up again: a workflow cannot reach the path or private URL that it came from."""
    kit = importlib.metadata.distribution("call-the-curve")
    stem = f"call_the_curve-{kit.version}"
    files = {f"{PACKAGE.name}/{name}": content for name, content in _files_in(PACKAGE).items()}
    files |= {f"{stem}.dist-info/{name}": text.encode() for name in METADATA_FILES if (text := kit.read_text(name))}
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_hash(content)},{len(content)}\n" for name, content in files.items()]
    files[record] = "".join([*rows, f"{record},,\n"]).encode()
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return f"{stem}-py3-none-any.whl", packed.getvalue()


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
