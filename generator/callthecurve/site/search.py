"""What the search page looks through: the course's sections, without anything that would give an answer away."""

import posixpath
import re
from collections.abc import Iterable, Iterator

import msgspec
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from selectolax.lexbor import LexborHTMLParser

_PAGE = '---\nsearch: {exclude: true}\n---\n# Search\n\n{{ listing("search") }}\n'

_UNSEARCHED = "[data-search-exclude], [hidden], .ctc-solution, .ctc-chart, .ctc-bars, .headerlink, script, style, svg"
_HEADING = re.compile(r'<h[123]\b[^>]*? id="([^"]+)"[^>]*>(.*?)</h[123]>', re.DOTALL)
_BLOCK_END = re.compile(r"</(?:p|li|t[dh]|div|h\d|summary|figcaption)>|<br>")


class Section(msgspec.Struct, omit_defaults=True):
    url: str
    title: str
    text: str
    # The page's title, unless this section is the top of the page.
    within: str = ""
    # The glossary's terms that a page uses anywhere, behind gates too. They are matched, and never shown.
    terms: str = ""


def page_among(files: Files, config: MkDocsConfig) -> File:
    """The search page, which makes way for an author's page of the same name."""
    is_taken = any(file.dest_uri in ("search/index.html", "search.html") for file in files)
    name = "course-search.md" if is_taken else "search.md"
    return File.generated(config, name, content=_PAGE, inclusion=InclusionLevel.NOT_IN_NAV)


def index(pages: Iterable[Page], glossary: Page | None) -> list[Section]:
    return [section for page in pages if not _opts_out(page) for section in _sections(page, glossary)]


def _opts_out(page: Page) -> bool:
    """By the front matter that Material's own search obeys."""
    return isinstance(wish := page.meta.get("search"), dict) and bool(wish.get("exclude"))


def _sections(page: Page, glossary: Page | None) -> Iterator[Section]:
    tree = LexborHTMLParser(page.content or "")
    for node in reversed(tree.css(f"h1, {_UNSEARCHED}")):
        node.decompose()
    opening, *rest = _HEADING.split(tree.html or "")
    title = _text(str(page.title))
    about = [str(page.meta.get("description", "")), *page.meta.get("objectives", []), _text(opening)]
    yield Section(page.url, title, " ".join(filter(None, about)), terms=_terms(page, glossary))
    for anchor, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield Section(f"{page.url}#{anchor}", _text(heading), _text(body), within=title)


def _terms(page: Page, glossary: Page | None) -> str:
    if not glossary:
        return ""
    name = re.escape(posixpath.basename(glossary.url.rstrip("/")))
    return " ".join(sorted({*re.findall(rf'href="[^"]*\b{name}/?#([^"]+)"', page.content or "")}))


def _text(html: str) -> str:
    return " ".join(LexborHTMLParser(_BLOCK_END.sub(r"\g<0> ", html)).text().split())
