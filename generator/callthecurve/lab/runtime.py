"""A fetched runtime, as a build sees it."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from callthecurve.errors import CourseError

MANIFEST = "manifest.json"
HARNESS = Path(__file__).with_name("harness.py")


class Manifest(msgspec.Struct):
    digest: str
    sizes: dict[str, int]
    # What all the files come to from a host that compresses them.
    download: int


@dataclass(frozen=True)
class Runtime:
    """`address` is a folder of the site, named by its content so that no cache mixes two runtimes."""

    address: str
    files: list[Path]
    download: int

    @classmethod
    def at(cls, folder: Path) -> "Runtime | None":
        if not folder.exists():
            return None
        try:
            manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
            is_whole = all((folder / name).stat().st_size == size for name, size in manifest.sizes.items())
        except (OSError, ValueError):
            is_whole = False
        if not is_whole:
            raise CourseError(f"The lab's runtime in {folder} is damaged. Delete it, or run: callthecurve pyodide")
        digest = hashlib.sha256(manifest.digest.encode() + HARNESS.read_bytes()).hexdigest()[:10]
        return cls(f"assets/pyodide/{digest}", [*map(folder.joinpath, manifest.sizes), HARNESS], manifest.download)
