"""Every page of the course keeps to the budgets of bytes, width and accessibility."""

import pytest

from devices import settle
from hands import LESSON
from legibility import assert_legible
from support import ROOT

TOTAL, SCRIPTS = 58_000, 15_000
PAGES = sorted(
    f"{path.relative_to(ROOT / 'docs').with_suffix('').as_posix()}/".removesuffix("index/")
    for path in (ROOT / "docs").rglob("*.md")
)
PAPERS = [
    f"print/{page}{kind}/"
    for page in PAGES
    if page.startswith(("learn/", "plan/"))
    for kind in ("worksheet", "answers")
]

# Axe and the rulers see only what shows, so this does everything that a learner could.
SHOW_ALL = """async () => {
  const all = (selector) => document.querySelectorAll(selector);
  const slide = (input) => { input.value = input.max; input.dispatchEvent(new Event("input", {bubbles: true})); };
  for (const prediction of all("ctc-predict")) prediction.querySelector("input").click();
  for (const start of all("ctc-check [name=next]")) start.click();
  all("[name=mark]").forEach(slide);
  all("[name=clock]").forEach(slide);
  for (const cover of all("details")) cover.open = true;
}"""


@pytest.mark.parametrize("path", [*PAGES, "search/", *PAPERS])
def test_a_page_keeps_to_its_budgets(phone, host, path):
    page, asked = phone(), []
    page.on("request", lambda request: asked.append(request.url))
    assert page.goto(host.url(path)).ok
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    settle(page)
    if path not in PAPERS:
        # What a real phone fetches on top, for offline use and the home screen.
        for file in "sw.js", "manifest.json", "assets/icon-192.png":
            assert page.request.get(host.url(file)).ok
    assert sum(host.sent.values()) <= TOTAL
    assert sum(size for file, size in host.sent.items() if file.endswith("js")) <= SCRIPTS

    page.evaluate(SHOW_ALL)
    page.wait_for_function("!document.querySelector('[aria-busy]')")
    assert [url for url in asked if not url.startswith("data:") and not host.find(url)] == []
    assert {url.startswith((host.url(), "data:")) for url in asked} == {True}

    assert_legible(page)


def test_what_a_closed_gate_hides_is_never_laid_out(phone, host):
    hidden = phone(host.url(LESSON)).locator(".ctc-gate:not([open]) input")
    assert set(hidden.evaluate_all("(all) => all.map((each) => each.getClientRects().length)")) == {0}
