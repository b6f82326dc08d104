"""One build of a course: each page is read, and then finished with what only the whole course can tell."""

import re
from dataclasses import dataclass, field

import jinja2
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from callthecurve.errors import CourseError, unknown
from callthecurve.site import faults, glossary, maths, papers, search, weave
from callthecurve.site.assets import Assets
from callthecurve.site.catalogue import Catalogue, Lesson
from callthecurve.site.progress import Outline
from callthecurve.site.review import Review
from callthecurve.site.templating import render, template_names

_LISTING = re.compile(r"<!--listing ([\w-]+)-->")


@dataclass
class Build:
    name: str
    assets: Assets
    course: Catalogue = field(default_factory=Catalogue)
    # For each page's address, the rows of its lazy parts, by the parts' names.
    parts: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    # The name of the part that the search page fetches.
    search_index: str = ""

    def read(self, page: Page, html: str) -> str:
        """Typeset the page's maths, cut out its lazy parts and note its elements."""
        parts = self.parts[page.url] = {}

        def save(rows: list[str]) -> str:
            name = self.assets.add_part(rows, page.url)
            parts[name] = rows
            return name

        html = weave.cut_lazy(maths.typeset(html), save)
        if weave.SLOT in html:
            raise CourseError("A macro stands inside raw HTML or a code block. Give it a line of its own.")
        self.course.add(page, html, list(parts.values()))
        self.course.check_references(page)
        if page.file.src_uri in self.course.lessons:
            before, heading, after = html.partition("</h1>")
            html = f"{before}{heading}<!--listing overview-->{after}" if heading else f"<!--listing overview-->{html}"
        return html

    def index_for(self, searcher: Page, pages: list[Page], terms: Page | None) -> None:
        self.search_index = self.assets.add_json(search.index(pages, terms), searcher.url)

    def finish(self, pages: list[Page], terms: Page | None) -> None:
        defined = glossary.definitions(terms) if terms else {}
        for page in pages:
            with faults.blaming(page):
                page.content = self._with_listings(page)
        glyphs = {page.url: maths.characters(f"{page.content}{self.lazy_html(page)}") for page in pages}
        every_glyph = frozenset().union(*glyphs.values())
        for page in pages:
            html = page.content or ""
            if terms:
                html = glossary.with_definitions(html, page, terms, defined)
            needs = self.assets.extras_for(html + self.lazy_html(page), page.url)
            if glyphs[page.url]:
                needs += maths.font(every_glyph)
            # What the page needs comes first, so that nothing is styled or laid out twice.
            page.content = needs + html

    def lazy_html(self, page: Page) -> str:
        return "".join(row for rows in self.parts.get(page.url, {}).values() for row in rows)

    def _with_listings(self, page: Page) -> str:
        def link(other: Page) -> str:
            return get_relative_url(other.url, page.url)

        def papers_of(lesson: Lesson) -> dict[str, str]:
            paths = {name: papers.address(lesson.page.url, kind) for kind, name in papers.KINDS.items()}
            return {name: get_relative_url(path, page.url) for name, path in paths.items()}

        def fill(slot: re.Match[str]) -> str:
            lesson = self.course.lessons.get(page.file.src_uri)
            review = Review(page, self.course, self.assets, self.parts)
            whole = {"course": self.course, "outline": Outline(self.course), "review": review}
            try:
                return render(f"listings/{slot[1]}", build=self, lesson=lesson, link=link, papers=papers_of, **whole)
            except jinja2.TemplateNotFound:
                raise unknown("listing", slot[1], template_names("listings")) from None

        return _LISTING.sub(fill, page.content or "")
