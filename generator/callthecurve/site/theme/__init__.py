"""The course theme: a light page frame around Material's typography. All that depends on Material is in here."""

import functools
import re
from pathlib import Path

import material
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.pages import Page

from callthecurve.site.assets import bundles
from callthecurve.site.theme.trimming import Stylesheet

FILES = Path(__file__).parent / "files"
MATERIAL = Path(material.__file__).parent / "templates"
STYLE_SLOT = "/*styles*/"
# A menu this short keeps pages the same weight however large the course grows.
NEARBY = 7


def install(config: MkDocsConfig) -> None:
    """Put the theme's files after the author's own overrides and before Material's."""
    if str(FILES) not in config.theme.dirs:
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(FILES))
    if config.theme.get("favicon") == "assets/images/favicon.png":
        config.theme["favicon"] = "assets/icon.svg"


def is_unused(source: str | None) -> bool:
    """Whether a file is one of Material's scripts or styles, which no page of this theme loads."""
    return Path(source or "").is_relative_to(MATERIAL)


def nearby(page: Page) -> list[StructureItem]:
    """The page and its nearest neighbours in its section."""
    siblings = page.parent.children if page.parent else []
    at = next((k for k, sibling in enumerate(siblings) if sibling is page), 0)
    first = max(0, min(at - NEARBY // 2, len(siblings) - NEARBY))
    return siblings[first : first + NEARBY]


def with_scrollers(html: str) -> str:
    """Let wide tables and code scroll, by keyboard too. Under the stock theme, Material's script does this."""
    html = re.sub(r"<table>.*?</table>", r'<div class="ctc-scroll" tabindex="0">\g<0></div>', html, flags=re.DOTALL)
    return re.sub(r"(<pre\b[^>]*>(?:<span></span>)?<code)", r'\1 tabindex="0"', html)


def with_styles(html: str, lazy_html: str = "") -> str:
    """Inline the rules of Material's that the page can use, and the kit's own, to save a round trip."""
    markup = html + lazy_html
    # The kit's own <details> would only have to undo Material's many rules for them.
    if not re.search(r'<details(?![^>]* class="[^"]*ctc-)', markup):
        markup = markup.replace("<details", "").replace("<summary", "")
    styles = _material().trimmed(markup) + (bundles()["theme.css"] + bundles()["course.css"]).decode()
    return html.replace(STYLE_SLOT, styles, 1)


@functools.cache
def _material() -> Stylesheet:
    return Stylesheet(next(MATERIAL.glob("assets/stylesheets/main.*.min.css")).read_text(encoding="utf-8"))
