"""What all that shows on a page must meet: the narrowest phone, readable charts, and WCAG in light and dark."""

from support import ROOT

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
SMALL_TEXT = """() => [...document.querySelectorAll("svg text")]
  .filter((text) => text.checkVisibility())
  .filter((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < 11.99)
  .map((text) => text.textContent)"""


def assert_legible(page):
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("Math.max(innerWidth, document.documentElement.scrollWidth)") == 320
    assert page.evaluate(SMALL_TEXT) == []

    page.evaluate(AXE.read_text(encoding="utf-8"))
    # Only contrast depends on the colours.
    for scheme, rules in ("light", WCAG), ("dark", ["color-contrast", "link-in-text-block"]):
        page.emulate_media(color_scheme=scheme)
        # Links fade to their new colour, and axe would measure them on the way.
        page.wait_for_function("!document.getAnimations().some((each) => each instanceof CSSTransition)")
        found = page.evaluate("rules => axe.run({runOnly: rules, resultTypes: ['violations']})", rules)["violations"]
        assert not found, (
            scheme,
            [(node["html"][:120], node["failureSummary"]) for rule in found for node in rule["nodes"]],
        )
