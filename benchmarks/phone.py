"""A phone-sized Chromium, and a server that behaves like GitHub Pages. Browser tests and benchmarks share them."""

import contextlib
import gzip
import mimetypes
import shutil
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 740},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
    "service_workers": "block",
}
# No name resolves, so a page that reaches for another host gets nothing.
FLAGS = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"]


@dataclass
class Host:
    """Each site is served under its name, as a project's site is on github.io."""

    sites: dict[str, Path]
    origin: str = ""
    # The gzipped size of each file sent, by its path.
    sent: dict[str, int] = field(default_factory=dict)
    # Sent with every file.
    headers: dict[str, str] = field(default_factory=dict)

    def url(self, page: str = "", site: str = "course") -> str:
        return f"{self.origin}/{site}/{page}"

    def find(self, address: str) -> Path | None:
        site, _, rest = unquote(urlsplit(address).path).removeprefix("/").partition("/")
        if site not in self.sites or ".." in rest.split("/"):
            return None
        path = self.sites[site] / rest.lstrip("/")
        path = path / "index.html" if path.is_dir() else path
        return path if path.is_file() else None


@contextlib.contextmanager
def hosting(**sites: Path) -> Iterator[Host]:
    host = Host(sites)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if not (path := host.find(self.path)):
                self.send_error(404)
                return
            body = gzip.compress(path.read_bytes(), 6 if path.stat().st_size < 1e6 else 1)
            host.sent[self.path] = len(body)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            for header in host.headers.items():
                self.send_header(*header)
            self.end_headers()
            with contextlib.suppress(ConnectionError):
                self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        host.origin = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


def wait_for_layout(page: Page) -> None:
    """What is off screen has no true size or colour until a moment after the page has loaded."""
    page.wait_for_selector("html:not(.ctc-arriving)", state="attached")
