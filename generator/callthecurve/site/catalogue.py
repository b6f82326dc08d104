"""What the whole course holds: its lessons, and the elements that progress is stored under."""

import re
from collections import defaultdict
from dataclasses import dataclass

from mkdocs.structure.pages import Page

from callthecurve.errors import CourseError, unknown

_ELEMENT = re.compile(r'<ctc-([a-z]+) data-id="([^"]*)"(?: data-run="([^"]*)")?')
_REFERENCE = re.compile(r'<ctc-[a-z]+ data-of="([^"]*)"')
_ID = re.compile(r"[\w.-]+")


@dataclass(frozen=True)
class Element:
    kind: str
    page: Page


@dataclass(frozen=True)
class Lesson:
    """A page whose front matter lists objectives."""

    page: Page
    objectives: list[str]
    minutes: int | None
    needs: list[str]


class Catalogue:
    def __init__(self) -> None:
        self.elements: dict[str, Element] = {}
        self.lessons: dict[str, Lesson] = {}
        # The pages of the navigation, in order.
        self.order: list[Page] = []
        self._runs: set[tuple[str, str]] = set()
        self._references: dict[str, set[str]] = {}

    def add(self, page: Page, html: str, lazy_parts: list[list[str]]) -> None:
        """Note a page's lesson and elements. An element may stand both on the page and in a part that replaces it."""
        if objectives := page.meta.get("objectives"):
            needs = page.meta.get("needs", [])
            if not all(
                isinstance(each, list) and all(isinstance(item, str) for item in each) for each in (objectives, needs)
            ):
                raise CourseError(
                    "'objectives' and 'needs' are lists of text. Put quotes round any that holds a colon."
                )
            self.lessons[page.file.src_uri] = Lesson(page, objectives, page.meta.get("minutes"), needs)
        rows = [row for part in lazy_parts for row in part]
        for piece in html, *rows:
            self._references.setdefault(page.file.src_uri, set()).update(" ".join(_REFERENCE.findall(piece)).split())
        in_rows = [found for row in rows for found in _ELEMENT.findall(row)]
        on_page = _ELEMENT.findall(html)
        for found in {*in_rows} & {*on_page}:
            on_page.remove(found)
        for kind, id, run in on_page + in_rows:
            self._claim(Element(kind, page), id, run)

    def check_references(self, page: Page) -> None:
        """Gates, hints and recalls name elements on their own page."""
        ids = self.ids_on(page)
        for id in sorted(self._references.get(page.file.src_uri, set()).difference(ids)):
            raise unknown("ID on this page", id, ids)

    def ids_on(self, page: Page, kind: str = "") -> list[str]:
        return [id for id, each in self.elements.items() if each.page is page and kind in ("", each.kind)]

    def needs_of(self, lesson: Lesson) -> list[Lesson]:
        for path in lesson.needs:
            if path not in self.lessons:
                raise unknown("lesson", path, self.lessons)
        return [self.lessons[path] for path in lesson.needs]

    def parts(self) -> dict[str, list[Lesson]]:
        """The lessons in order, under the titles of their sections."""
        parts = defaultdict(list)
        for page in self.order:
            if lesson := self.lessons.get(page.file.src_uri):
                parts[page.parent.title if page.parent else ""].append(lesson)
        return dict(parts)

    def _claim(self, element: Element, id: str, run: str) -> None:
        if not _ID.fullmatch(id):
            raise CourseError(f"'{id}' cannot be an ID. Use letters, digits, '-', '_' and '.'.")
        first = self.elements.setdefault(id, element)
        if first.kind != element.kind or first.page is not element.page or (id, run) in self._runs:
            advice = " Players can share an ID if each has its own run=." if element.kind == "player" else ""
            raise CourseError(f"The ID '{id}' is already used in {first.page.file.src_uri}. Choose another.{advice}")
        self._runs.add((id, run))
