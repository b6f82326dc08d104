"""Double taps, reloads in mid-play, a turned phone and a network that comes and goes."""

import itertools
import random

import pytest
from playwright.sync_api import expect

from benchmarks.sites import LESSONS
from hands import LESSON, gate

LANDSCAPE, PORTRAIT = {"width": 740, "height": 360}, {"width": 360, "height": 740}
# Each number picks a control that shows, and a place on it if it is a slider.
FIDGET = """async (picks) => {
  for (const pick of picks) {
    const controls = [...document.querySelectorAll("main :is(button, summary, [type=radio], [type=range])")]
      .filter((each) => each.checkVisibility() && !each.closest(":disabled, ctc-form, .ctc-values, .highlight"));
    const control = controls[Math.floor(pick * controls.length)];
    if (control.type === "range") {
      control.value = Math.round(control.max * ((pick * 1000) % 1));
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}));
    } else {
      control.click();
      if (control.localName === "button") control.click();
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
}"""
STORED = "Object.values(localStorage).flatMap((list) => JSON.parse(list))"


@pytest.fixture
def playing(phone, host):
    page = phone(host.url(LESSON))
    page.get_by_role("radio", name="It never moves at all").tap()
    gate(page, "Go on to the runs").tap()
    player = page.locator('ctc-player[data-run="zeros/32"]')
    # On the handle, so that nothing moves.
    player.get_by_role("slider", name="Your mark").tap()
    player.get_by_role("button", name="Play").tap()
    page.wait_for_function("document.querySelector('[name=clock]').valueAsNumber > 3")
    return player


def test_a_reload_in_mid_play_keeps_the_mark_fixed_and_the_result_hidden(playing):
    mark = playing.get_by_role("slider", name="Your mark")
    marked = mark.input_value()
    playing.page.reload()
    expect(mark).to_have_value(marked)
    expect(mark).to_be_disabled()
    expect(playing.get_by_role("button", name="Play")).to_be_enabled()
    expect(playing.locator(".ctc-status")).to_be_empty()


def test_turning_the_phone_keeps_the_same_share_of_the_run_uncovered(playing):
    playing.get_by_role("slider", name="Step").fill("60")
    share = """(player) => {
      const box = (selector) => player.querySelector(selector).getBoundingClientRect();
      return (box(".ctc-window").right - box(".ctc-plot").left) / box(".ctc-plot").width;
    }"""
    upright = playing.evaluate(share)
    playing.page.set_viewport_size(LANDSCAPE)
    assert playing.evaluate(share) == pytest.approx(upright, abs=0.02) == pytest.approx(0.5, abs=0.04)


def test_a_double_tap_on_check_costs_one_case(phone, host):
    check = phone(host.url(LESSON)).locator("ctc-check")
    check.locator("[name=next]").dblclick()
    expect(check.locator(".ctc-tally")).to_contain_text("Case 1 of 3")
    expect(check.get_by_role("button", name="Check", exact=True)).to_be_visible()
    for group in check.locator("fieldset").all():
        group.locator("label:has(+ [data-right]) input").first.tap()
    check.get_by_role("button", name="Check", exact=True).dblclick(delay=60)
    expect(check.locator("> .ctc-status")).to_contain_text("Right")
    expect(check.locator(".ctc-tally")).to_contain_text("Case 1 of 3 · 1 right")


@pytest.mark.parametrize("lesson", LESSONS)
def test_fidgeting_raises_no_error_and_loses_no_finished_work(phone, host, lesson):
    chance, page, finished = random.Random(lesson), phone(), 0
    fails = itertools.cycle([False, False, True])
    page.route("**/*-part.json", lambda route: route.abort() if next(fails) else route.continue_())
    for size in PORTRAIT, LANDSCAPE, PORTRAIT:
        page.goto(host.url(lesson))
        assert sum(entry["key"] == "done" for entry in page.evaluate(STORED)) >= finished
        page.set_viewport_size(size)
        page.evaluate(FIDGET, [chance.random() for _ in range(60)])
        finished = sum(entry["key"] == "done" for entry in page.evaluate(STORED))
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert finished
    page.unroute_all(behavior="ignoreErrors")
