"""The course as the progress page needs it: which page each stored ID belongs to."""

from collections.abc import Callable
from typing import NotRequired, TypedDict

from markupsafe import Markup
from mkdocs.structure.pages import Page

from callthecurve.site.catalogue import Catalogue

CLINIC, ATLAS = "clinic/index.md", "clinic/atlas.md"
# Its results, and the work on each case.
CLINIC_IDS = ["clinic", "clinic:notes"]


class Place(TypedDict):
    url: str
    title: str
    ids: list[str]
    # Only a lesson has this.
    checks: NotRequired[list[str]]


class Outline:
    def __init__(self, course: Catalogue) -> None:
        self._course = course
        pages = {page.file.src_uri: page for page in course.order}
        self.clinic, self._atlas = pages.get(CLINIC), pages.get(ATLAS)

    def lessons(self) -> list[Place]:
        pages = [lesson.page for part in self._course.parts().values() for lesson in part]
        return [{**self._place(page), "checks": self._course.ids_on(page, "check")} for page in pages]

    def trail(self) -> list[Place]:
        """Where a learner can be sent on to."""
        return self.lessons() + ([{**self._place(self.clinic), "ids": CLINIC_IDS}] if self.clinic else [])

    def whole(self, link: Callable[[Page], str]) -> dict[str, object]:
        lessons = self.lessons()
        urls = {lesson["url"] for lesson in lessons}
        others = [self._place(page) for page in self._course.order if page.url not in urls]
        return {
            "places": lessons + [place for place in others if place["ids"]],
            "notes": [id for id, element in self._course.elements.items() if element.kind == "note"],
            "atlas": link(self._atlas) if self._atlas else "",
            "kinds": self._kinds(),
        }

    def _kinds(self) -> dict[str, str]:
        """A kind of fault is named by its anchor in the atlas."""
        headings = list(self._atlas.toc) if self._atlas else []
        for heading in headings:
            headings.extend(heading.children)
        return {heading.id: Markup(heading.title).striptags() for heading in headings}

    def _place(self, page: Page) -> Place:
        return {"url": page.url, "title": Markup(page.title).striptags(), "ids": self._course.ids_on(page)}
