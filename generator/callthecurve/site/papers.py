"""A lesson on paper: a worksheet with empty axes to draw on, and an answer key with the same numbers."""

import itertools
import json
import random
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from markupsafe import Markup
from mkdocs.utils import get_relative_url
from selectolax.lexbor import LexborHTMLParser, LexborNode

from callthecurve.site import theme
from callthecurve.site.assets import bundles
from callthecurve.site.catalogue import Lesson
from callthecurve.site.templating import render

KINDS = {"worksheet": "Worksheet", "answers": "Answer key"}
_AS_THEY_STAND = ("ctc-predict", "ctc-answer", "ctc-note")
# A look-up of runs prints each of them, if there are this few.
MOST_RUNS = 9

_SCREEN_ONLY = (
    "link, noscript, script, style, ctc-recall,"
    ".ctc-live, .ctc-values, .ctc-status, .ctc-mark, .ctc-unseen, .ctc-overview"
)
_GIVEAWAYS = ".ctc-solution, .ctc-why, .ctc-drawn .ctc-window, .ctc-drawn .ctc-frame"

# The rows of a page's lazy parts, by the parts' names.
Parts = Mapping[str, list[str]]


@dataclass(frozen=True)
class Piece:
    """A task, which is numbered; text that leads up to tasks; or the working that the last hint gives."""

    kind: str
    html: str


def address(lesson_url: str, kind: str) -> str:
    return f"print/{lesson_url.removesuffix('.html').strip('/') or 'index'}/{kind}/"


def files(lesson: Lesson, parts: Parts, language: str) -> Iterator[tuple[str, str]]:
    """The path and the HTML of each of a finished lesson's papers. They need no script, and no theme."""
    html = lesson.page.content or ""
    styles = "".join(re.findall(r"<style>.*?</style>", html, re.DOTALL))
    styles += f"<style>{bundles()['extras/paper.css'].decode()}</style>"
    for kind, body in _bodies(html, parts).items():
        here = address(lesson.page.url, kind)
        base = get_relative_url(lesson.page.url, here)
        paper = render("paper", lesson=lesson, kind=KINDS[kind], body=body, base=base, language=language, styles=styles)
        yield f"{here}index.html", theme.with_styles(paper)


def _bodies(html: str, parts: Parts) -> dict[str, Markup]:
    pieces = list(_pieces(_parsed(html), parts, is_gated=False))
    last = max((k for k, piece in enumerate(pieces) if piece.kind != "text"), default=len(pieces))
    asked = "".join(piece.html for piece in pieces[: last + 1] if piece.kind != "working")
    answered = "".join(piece.html for piece in pieces if piece.kind not in ("text", "note"))
    return {"worksheet": _blank(_on_paper(asked)), "answers": _solved(_on_paper(answered))}


def _pieces(parent: LexborNode, parts: Parts, *, is_gated: bool) -> Iterator[Piece]:
    """Behind a gate, text tells results. It is kept only from a heading, or an answer, up to the next task."""
    lead: list[Piece] | None = None if is_gated else []
    for node in parent.iter():
        if node.tag == "ctc-gate":
            found = list(_pieces(node.css("details")[0], parts, is_gated=True))
        elif node.tag == "ctc-hints":
            found = [Piece("working", f'<div class="ctc-card">{node.css(".ctc-hint")[-1].inner_html}</div>')]
        elif not (found := list(_tasks(node, parts))):
            if is_gated and node.tag in ("h2", "h3"):
                lead = []
            if lead is not None and node.tag not in ("h1", "summary"):
                lead.append(Piece("text", node.html or ""))
            continue
        if not is_gated or any(piece.kind != "working" for piece in found):
            yield from lead or []
        yield from found
        lead = [] if not is_gated or node.tag == "ctc-answer" else None
    if not is_gated:
        yield from lead or []


def _tasks(node: LexborNode, parts: Parts) -> Iterator[Piece]:
    data = {name.removeprefix("data-"): value or "" for name, value in node.attributes.items()}
    if node.tag == "ctc-check":
        sources = data["srcs"].split()
        for source in random.Random(data["id"]).sample(sources, int(data["draw"])):
            yield _task("task", f"<form>{parts[source][0]}</form>")
    elif node.tag == "ctc-lookup" and "plays" in data:
        controls = [box for box in node.css("[data-names]") if box.parent and box.parent.parent == node]
        settings = itertools.product(*map(_settings, controls))
        runs = [
            f'<div><div class="ctc-title">{Markup(" · ").join(setting)}</div>{_axes(player, parts)}</div>'
            for setting, row in zip(settings, parts[data["src"]], strict=True)
            for player in _parsed(row).css("ctc-player")[:1]
        ]
        shown = runs if len(runs) <= MOST_RUNS else [runs[k] for k in (0, len(runs) // 2, -1)]
        yield _task(
            "task",
            f'<p class="ctc-ask">Draw each run as you expect it.</p><div class="ctc-runs">{"".join(shown)}</div>',
        )
    elif node.tag == "ctc-player":
        if any(child.attrs.get("class") == "ctc-chart" for child in node.iter()):
            yield _task("task", f'<p class="ctc-ask">Draw the run as you expect it.</p>{_axes(node, parts)}')
    elif data.get("kind") == "takeaway":
        yield _task("note", '<label><b>What will you take away?</b><textarea rows="3"></textarea></label>')
    elif node.tag in _AS_THEY_STAND:
        yield _task("note" if node.tag == "ctc-note" else "task", node.inner_html or "")


def _task(kind: str, html: str) -> Piece:
    return Piece(kind, f'<section class="ctc-card ctc-{kind}">{html}</section>')


def _settings(control: LexborNode) -> list[str]:
    label = control.css("legend, span")[0].text()
    return [f"{label}: {name}" for name in json.loads(control.attrs["data-names"] or "")]


def _axes(player: LexborNode, parts: Parts) -> str:
    for frame in player.css(".ctc-frame"):
        frame.inner_html = parts[player.attrs["data-src"] or ""][-1]
    return f'<div class="ctc-drawn">{player.inner_html}</div>'


def _on_paper(html: str) -> LexborNode:
    body = _parsed(html)
    _remove(body, _SCREEN_ONLY)
    _remove(body, "h2:has(+ h2), .ctc-runs .ctc-question, .ctc-runs .ctc-caption")
    for link in body.css("a"):
        link.unwrap()
    return body


def _blank(body: LexborNode) -> Markup:
    _remove(body, _GIVEAWAYS)
    for box in body.css("textarea"):
        box.inner_html = ""
    return Markup(body.inner_html)


def _solved(body: LexborNode) -> Markup:
    for reason in body.css(".ctc-why[data-right]"):
        del reason.attrs["hidden"]
    for option in body.css("label:has(+ [data-right]) > input"):
        option.attrs["checked"] = ""
    _remove(body, "fieldset > label:not(:has(+ [data-right])), .ctc-why[hidden], fieldset + .ctc-solution")
    _remove(body, ".ctc-entry, summary, .ctc-ask, .ctc-reveal ctc-player")
    for solution in body.css(".ctc-solution"):
        solution.unwrap(delete_empty=True)
    return Markup(body.inner_html)


def _remove(body: LexborNode, selector: str) -> None:
    for node in reversed(body.css(selector)):
        node.decompose()


def _parsed(html: str) -> LexborNode:
    body = LexborHTMLParser(f"<body>{html}").body
    assert body
    return body
