"""The files that the kit adds to a site. Each is named by its content, so an old page never meets new data."""

import functools
import hashlib
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

import msgspec
from mkdocs.utils import get_relative_url

FOLDER = "assets/course"
BUNDLES = Path(__file__).parent / "assets"

_RELATIVE_LINK = re.compile(r'(<(?:a|img) [^>]*?\b(?:href|src)=")(?![a-z]+:|[/?])([^"#]*)')


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


@functools.cache
def bundles() -> dict[str, bytes]:
    """The built scripts and styles, by their path under `assets/`."""
    paths = sorted(path for path in BUNDLES.rglob("*") if path.is_file())
    return {path.relative_to(BUNDLES).as_posix(): path.read_bytes() for path in paths}


class Assets:
    def __init__(self) -> None:
        # Scripts import each other by name, so the hash is in their folder's.
        self.bundle = f"{FOLDER}/{digest(b''.join(bundles().values()))}"
        self.files = {f"{self.bundle}/{name}": content for name, content in bundles().items()}
        # For each page's address, the files that it may fetch.
        self.used_by: dict[str, set[str]] = {}

    def add_part(self, rows: list[str], page_url: str) -> str:
        """Save a lazy part and return its name. Its links start from the site's root, so any page can show it."""

        def from_root(link: re.Match[str]) -> str:
            path = posixpath.join(posixpath.dirname(page_url), link[2]) if link[2] else page_url
            return link[1] + posixpath.normpath(path) + ("/" if path.endswith("/") else "")

        return self.add_json([_RELATIVE_LINK.sub(from_root, row) for row in rows], page_url)

    def add_json(self, rows: Sequence[object], page_url: str) -> str:
        """Save rows for `fetchPart`, and return the name to give it."""
        content = msgspec.json.encode(rows)
        name = digest(content)
        path = f"{FOLDER}/{name}-part.json"
        self.files[path] = content
        self.used_by.setdefault(page_url, set()).add(path)
        return name

    def extras_for(self, html: str, page_url: str) -> str:
        """Tags for the scripts and styles under `extras/` whose element, <ctc-NAME>, is in `html`."""
        tags = ""
        for name in sorted({*re.findall(r"<ctc-([a-z-]+)", html)}):
            if style := bundles().get(f"extras/{name}.css"):
                tags += f"<style>{style.decode()}</style>"
            if f"extras/{name}.js" in bundles():
                script = f"{self.bundle}/extras/{name}.js"
                self.used_by.setdefault(page_url, set()).add(script)
                tags += f'<script type="module" src="{get_relative_url(script, page_url)}"></script>'
        return tags
