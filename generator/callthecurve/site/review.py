"""What the review page can bring back: every lesson's checks, and the clinic's kinds of case."""

import re
from dataclasses import dataclass

from mkdocs.structure.pages import Page

from callthecurve.site.assets import Assets
from callthecurve.site.catalogue import Catalogue

Parts = dict[str, dict[str, list[str]]]

_CHECK = re.compile(r'<ctc-check data-id="([^"]+)"(.*?)<noscript>', re.DOTALL)
_CLINIC = re.compile(r'<ctc-clinic data-id="clinic"( data-src="[^"]*" data-kinds="[^"]*")')


@dataclass(frozen=True)
class Topic:
    """`part` holds a copy of the check that keeps its own record, so that reviewing never disturbs a lesson's round."""

    check: str
    lesson: Page
    part: str


@dataclass(frozen=True)
class Review:
    page: Page
    course: Catalogue
    assets: Assets
    parts: Parts

    def topics(self) -> list[Topic]:
        lessons = [lesson.page for part in self.course.parts().values() for lesson in part]
        return [topic for lesson in lessons for topic in self._topics_in(lesson)]

    def clinic(self) -> str:
        """The attributes that say where the clinic's cases are, if the course has one."""
        element = self.course.elements.get("clinic")
        found = element and _CLINIC.search(element.page.content or "")
        return found[1] if found else ""

    def _topics_in(self, lesson: Page) -> list[Topic]:
        parts = self.parts[lesson.url]
        pieces = [lesson.content or "", *(row for rows in parts.values() for row in rows)]
        topics = []
        for id, rest in dict(found for piece in pieces for found in _CHECK.findall(piece)).items():
            # The cases may need the maths font, styles or scripts, which a page gets for the parts that it holds.
            self.parts[self.page.url] |= {name: rows for name, rows in parts.items() if name in rest}
            copy = f'<ctc-check data-id="review:{id}" data-of="{id}"{rest}</ctc-check>'
            topics.append(Topic(id, lesson, self.assets.add_json([copy], self.page.url)))
        return topics
