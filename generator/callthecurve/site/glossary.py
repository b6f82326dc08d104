"""Lets a link to a term in the glossary be read in place."""

import re

from markupsafe import escape
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from selectolax.lexbor import LexborHTMLParser


def definitions(glossary: Page) -> dict[str, str]:
    """For each heading's anchor, the text of the paragraph under it."""
    tree = LexborHTMLParser(glossary.content or "")
    headings, paragraphs = tree.css(":is(h2, h3)[id]:has(+ p)"), tree.css(":is(h2, h3)[id] + p")
    return {heading.id or "": paragraph.text() for heading, paragraph in zip(headings, paragraphs, strict=True)}


def with_definitions(html: str, page: Page, glossary: Page, defined: dict[str, str]) -> str:
    address = re.escape(get_relative_url(glossary.url, page.url))

    def define(link: re.Match[str]) -> str:
        return f'{link[0]} class="ctc-term" title="{escape(defined[link[1]])}"' if link[1] in defined else link[0]

    return re.sub(rf'<a href="{address}#([^"]+)"', define, html)
