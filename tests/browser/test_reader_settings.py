"""A phone on its side, large text, reduced motion, forced colours and screen readers."""

import io
import itertools

import pytest
from PIL import Image
from playwright.sync_api import expect

from devices import settle
from hands import LESSON, Thumb, answer, call, solve_case

RUN = LESSON + "?play=grid&run=large/32&step=0"
PAGES = ["", RUN, "learn/choosing-a-size/?at=size-numbers", "clinic/", "clinic/atlas/", "progress/", "search/?q=rate"]
# A screen reader speaks changes only in a live region that was there before them.
LISTEN = """() => {
  window.heard = [];
  for (const region of document.querySelectorAll("[role=status]")) {
    const hear = () => region.checkVisibility() && heard.push(region.textContent);
    new MutationObserver(hear).observe(region, {childList: true, subtree: true, characterData: true});
  }
}"""


def with_large_text(page):
    """As a browser's own setting does it, which media queries follow too."""
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    return page


def overlap(a, b):
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in [("x", "width"), ("y", "height")])


def hears(page, words):
    page.wait_for_function("(words) => heard.some((text) => text.includes(words))", arg=words)


@pytest.mark.parametrize(("width", "height", "is_large"), [(740, 360, False), (320, 640, True)])
def test_pages_fit_in_landscape_and_at_twice_the_text_size(phone, host, width, height, is_large):
    page = phone(viewport={"width": width, "height": height})
    if is_large:
        with_large_text(page)
    for path in PAGES:
        page.goto(host.url(path))
        settle(page)
        if path == "clinic/":
            solve_case(Thumb(page))
        assert page.locator("main").evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= (
            32 if is_large else 16
        )
        assert page.evaluate("Math.max(innerWidth, document.documentElement.scrollWidth)") == width, path
        assert page.locator(".ctc-header").bounding_box()["height"] < 60, path


def test_in_landscape_the_whole_plot_shows_beside_its_play_button(phone, host):
    page = phone(host.url(RUN), viewport={"width": 740, "height": 360})
    player = page.locator('ctc-player[data-run="large/32"]')
    play = player.get_by_role("button", name="Play")
    play.evaluate("e => e.scrollIntoView({block: 'end'})")
    expect(play).to_be_in_viewport(ratio=0.9)
    expect(player.locator(".ctc-plot")).to_be_in_viewport(ratio=0.9)


def test_large_text_leaves_tick_labels_and_controls_apart(phone, host):
    page = with_large_text(phone())
    page.goto(host.url(RUN))
    ticks = page.locator('ctc-player[data-run="large/32"] .ctc-ticks text')
    expect(ticks.first).to_be_visible()
    for group in ticks, page.locator("[data-id=trace-weight] :is(input, button)"):
        boxes = [each.bounding_box() for each in group.all()]
        assert not any(overlap(a, b) for a, b in itertools.combinations(boxes, 2))


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_gets_steps(phone, host, motion, glides):
    is_gliding = "document.getAnimations().some((each) => each.playState === 'running' && each.effect.getKeyframes()"
    is_gliding += ".some((frame) => frame.translate || frame.transform))"
    page = phone(host.url(RUN), reduced_motion=motion)
    player = page.locator('ctc-player[data-run="large/32"]')
    player.get_by_role("button", name="Play").tap()
    assert page.evaluate(is_gliding) == glides
    expect(player.get_by_role("slider", name="Step")).not_to_have_value("0")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_leave_marks_visible(visit, scheme):
    page = visit(
        """
        {{ bars(bar("Half", 50), x=axis("", 0, 100)) }}
        {{ chart(line(([0, 1], [1, 1]), color="ink", style="bold"), x=axis("x", 0, 1), y=axis("y", 0, 2)) }}
        """,
        forced_colors="active",
        color_scheme=scheme,
    )
    for mark in ".ctc-bar", ".ctc-marks":
        shot = Image.open(io.BytesIO(page.locator(mark).screenshot())).convert("L")
        paper = 255 if scheme == "light" else 0
        assert abs(shot.getpixel((shot.width // 3, shot.height // 2)) - paper) > 120, mark


def test_a_lessons_results_are_announced(phone, host):
    page = phone(host.url(RUN.replace("step=0", "step=595")))
    step = page.locator('ctc-player[data-run="large/32"]').get_by_role("button", name="Step forward")
    step.wait_for()
    page.evaluate(LISTEN)
    hands = Thumb(page)
    hands.press(step)
    hears(page, "The run gave")
    hands.choose(page.get_by_role("radio", name="Xavier"))
    hears(page, "The figure below has changed")
    answer(hands, "trace-weight", "0.125")
    hears(page, "Not yet")
    call(hands, rightly=True)
    hears(page, "Right")
    hears(page, "1 right")
    hands.type(page.locator("ctc-note textarea"), "Mine.")
    hears(page, "Kept on this device")


def test_a_clinic_verdict_takes_the_focus_and_the_tally_is_announced(phone, host):
    page = phone(host.url("clinic/"))
    page.evaluate(LISTEN)
    case = solve_case(Thumb(page))
    expect(case.locator(":focus").get_by_role("status")).to_contain_text("Right")
    hears(page, "Right first time: 1 of 1")
