"""What lets a course work with no network: a stamp in each page, an inventory of the deployment, and the worker."""

import posixpath
import re
import zlib
from pathlib import Path
from urllib.parse import quote, unquote

import msgspec
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File

from callthecurve.site.assets import FOLDER, Assets, bundles, digest

# A visited lesson is kept with all its parts. Any other page is, only if they are this small.
SMALL_PARTS = 200_000

_EMBEDDED = re.compile(r'(?:<(?:script|img)\b[^>]*? src="|<link\b[^>]*? href="|url\()(?![a-z]+:|[/#"\'])([^"?#)]+)')


class KeptPage(msgspec.Struct):
    stamp: str
    parts: list[str]


class Inventory:
    """`site_js/offline/copy.js` reads what this writes."""

    def __init__(self, site: Path, assets: Assets) -> None:
        self._site, self._assets = site, assets
        self._pages: dict[str, KeptPage] = {}
        # What each page and file costs to download.
        self._sizes: dict[str, int] = {}

    def stamped(self, html: str, lazy_html: str, page_url: str, is_lesson: bool) -> str:
        """Note a finished page, and tell the worker in its head which version it is and what it loads at once."""
        if "</head>" not in html:
            return html
        at_once = self._embedded(html, page_url)
        parts = sorted({*self._assets.used_by.get(page_url, ()), *self._embedded(lazy_html, page_url)} - {*at_once})
        # An author's pictures and styles keep their names when they change.
        unhashed = [self._read(path) for path in at_once + parts if not path.startswith(FOLDER)]
        stamp = digest(b"".join([html.encode(), *unhashed]))
        for path in {*at_once, *parts}.difference(self._sizes):
            self._sizes[path] = len(zlib.compress(self._read(path)))
        if not is_lesson and sum(self._sizes[path] for path in parts) > SMALL_PARTS:
            parts = []
        address = page_url.removesuffix("index.html")
        self._pages[address] = KeptPage(stamp, parts)
        self._sizes[address] = len(zlib.compress(html.encode()))
        return html.replace("</head>", f'<meta name="ctc-offline" content="{" ".join([stamp, *at_once])}"></head>', 1)

    def write(self) -> None:
        # Scripts load each other by name, so all of them are kept.
        scripts = {path for path in self._assets.files if path.startswith(self._assets.bundle) and path.endswith(".js")}
        for path in scripts.difference(self._sizes):
            self._sizes[path] = len(zlib.compress(self._read(path)))
        files = sorted(self._sizes.keys() - self._pages.keys())
        edition = digest(msgspec.json.encode([self._pages, files]))
        inventory = {"edition": edition, "bytes": sum(self._sizes.values()), "pages": self._pages, "files": files}
        (self._site / "assets/offline.json").write_bytes(msgspec.json.encode(inventory))
        (self._site / "sw.js").write_bytes(f'self.edition="{edition}";'.encode() + bundles()["worker.js"])

    def _embedded(self, html: str, page_url: str) -> list[str]:
        """The site's own scripts, styles, fonts and pictures that `html` loads."""
        folder = posixpath.dirname(page_url)
        paths = {posixpath.normpath(posixpath.join(folder, unquote(link))) for link in _EMBEDDED.findall(html)}
        return sorted(quote(path) for path in paths if not path.startswith("..") and (self._site / path).is_file())

    def _read(self, path: str) -> bytes:
        return (self._site / unquote(path)).read_bytes()


def manifest(config: MkDocsConfig) -> File:
    """What a phone needs to add the course to its home screen."""
    icons = [
        {"src": f"assets/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    look = {"display": "standalone", "background_color": "#faf8f4", "icons": icons}
    about = {"name": config.site_name, "description": config.site_description or "", "start_url": "."}
    return File.generated(config, "manifest.json", content=msgspec.json.encode(about | look))
