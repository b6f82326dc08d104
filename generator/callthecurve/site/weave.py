"""Lets macros nest HTML and Markdown to any depth, while each page still goes through Markdown once.

Macros switch between the two with Unicode noncharacters. `unweave` lifts the HTML out before MkDocs renders the page,
and `reweave` puts it back. So links in captions and feedback are resolved and validated like any others.
"""

import inspect
import re
from collections.abc import Callable, Iterable

from markupsafe import Markup, escape

TO_HTML, TO_MARKDOWN, SLOT, INLINE, END_INLINE, LAZY, NEXT_ROW, END_LAZY = map(chr, range(0xFDD0, 0xFDD8))

_SEAM = re.compile(rf"{TO_MARKDOWN}\s*{TO_HTML}")
_HTML = re.compile(rf"{TO_HTML}([^{TO_MARKDOWN}]*){TO_MARKDOWN}")
_SLOT = re.compile(rf"<p>{SLOT}(\d+)</p>\n?")
_INLINE = re.compile(rf"{INLINE}(?:<p>)?(.*?)(?:</p>)?\s*{END_INLINE}", re.DOTALL)
_LAZY_EDGE = re.compile(rf"([{LAZY}{END_LAZY}])")
# Most short texts hold no Markdown, and skipping it for them makes large look-ups several times faster to build.
_PLAIN = re.compile(rf"[^*_`\[<&$\\#|{{~^\n{TO_HTML}]*")


def block(html: str) -> str:
    """HTML, to stand in Markdown."""
    return f"{TO_HTML}{html}{TO_MARKDOWN}"


def prose(markdown: object) -> Markup:
    """Markdown, or what a macro returned, to stand in HTML."""
    text = inspect.cleandoc(str(markdown))
    if text[:1].isalpha() and _PLAIN.fullmatch(text):
        return Markup("<p>{}</p>").format(text)
    return Markup(f"{TO_MARKDOWN}{text}{TO_HTML}")


def inline(markdown: object) -> Markup:
    """One paragraph of Markdown without its <p>, to stand in a label or a caption."""
    text = " ".join(str(markdown).split())
    return escape(text) if _PLAIN.fullmatch(text) else Markup(f"{INLINE}{TO_MARKDOWN}{text}{TO_HTML}{END_INLINE}")


def lazy(rows: Iterable[str]) -> Markup:
    """Becomes the address of a file that holds these pieces of HTML, for the page to fetch when they are wanted."""
    return Markup(f"{LAZY}{NEXT_ROW.join(rows)}{END_LAZY}")


def unweave(woven: str) -> tuple[str, list[str]]:
    """Markdown with a numbered paragraph in place of each stretch of HTML, and those stretches."""
    stretches: list[str] = []

    def lift(html: re.Match[str]) -> str:
        stretches.append(html[1])
        return f"\n\n{SLOT}{len(stretches) - 1}\n\n"

    return _HTML.sub(lift, _SEAM.sub("", woven)), stretches


def reweave(rendered: str, stretches: list[str]) -> str:
    return _INLINE.sub(r"\1", _SLOT.sub(lambda slot: stretches[int(slot[1])], rendered))


def cut_lazy(html: str, save: Callable[[list[str]], str]) -> str:
    """Replace each lazy part, innermost first, with the address that `save` gives its rows."""
    open_parts: list[list[str]] = [[]]
    for piece in _LAZY_EDGE.split(html):
        if piece == LAZY:
            open_parts.append([])
        elif piece == END_LAZY:
            address = save("".join(open_parts.pop()).split(NEXT_ROW))
            open_parts[-1].append(address)
        else:
            open_parts[-1].append(piece)
    return "".join(open_parts[0])
