"""The initialisation-and-batches lesson, from its first prediction to its takeaway."""

import json
import re

import pytest
from playwright.sync_api import expect

from hands import LESSON, TRACE, Keys, Thumb, answer, call, gate, play


@pytest.mark.parametrize("Hands", [Thumb, Keys])
def test_the_whole_lesson(phone, host, Hands):
    page = phone()
    page.clock.install()
    page.goto(host.url(LESSON))
    hands = Hands(page)

    hands.press(gate(page, "Go on to the runs"))
    expect(page.get_by_text("Make your prediction first")).to_be_visible()
    expect(page.locator("ctc-player").first).to_be_hidden()
    hands.choose(page.get_by_role("radio", name="It never moves at all"))
    hands.press(gate(page, "Go on to the runs"))

    play(hands, "zeros/32")
    hands.choose(page.get_by_role("radio", name="Xavier"))
    play(hands, "xavier/32")

    first_hint = page.locator(".ctc-hint summary").first
    expect(first_hint).to_contain_text("opens at 3")
    expect(answer(hands, "trace-weight", "0.125")).to_contain_text(re.compile("^Not yet.*one more factor"))
    hands.press(first_hint)
    expect(page.get_by_text("Which of the three gradients has a zero")).to_be_visible()
    for id, text in TRACE.items():
        expect(answer(hands, id, text)).to_contain_text("Right")
    expect(page.locator("[data-id=trace-weight] .ctc-count")).to_have_text("2 attempts")
    hands.press(gate(page, "Show all three steps"))
    expect(page.get_by_role("cell", name="0.1686")).to_be_visible()

    hands.press(gate(page, "Compare all nine"))
    expect(page.locator("ctc-recall")).to_contain_text("It never moves at all")
    expect(page.locator('ctc-marked[data-run="xavier/32"]')).to_have_text(re.compile(r"\d"))

    failed = [call(hands, rightly=rightly) for rightly in (True, False, False)]
    expect(page.locator(".ctc-tally")).to_have_text("1 of 3 right · 2 needed")
    passed = [call(hands, rightly=rightly) for rightly in (True, False, True)]
    expect(page.locator(".ctc-tally")).to_have_text("2 of 3 right · passed")
    assert len({*failed, *passed}) == 6

    hands.type(page.locator("ctc-note textarea"), "Look at the start first.")
    page.reload()
    expect(page.locator("ctc-note textarea")).to_have_value("Look at the start first.")
    expect(page.locator("ctc-recall")).to_be_visible()
    expect(page.locator("[data-id=trace-weight] .ctc-count")).to_have_text("2 attempts")
    page.goto(host.url())
    expect(page.locator(".ctc-course li", has_text="Starts and batches")).to_contain_text("Passed")


def test_the_lesson_reads_without_scripts(phone, host):
    page = phone(host.url(LESSON), java_script_enabled=False)
    for label in "Go on to the runs", "Show all three steps", "Compare all nine":
        gate(page, label).tap()
    expect(page.get_by_role("button", name="Play")).to_have_count(0)
    assert page.locator("ctc-player .ctc-window").first.evaluate("e => getComputedStyle(e).translate") == "none"
    page.locator("[data-id=trace-output] summary").tap()
    expect(page.get_by_text("The answer is 0.5467.")).to_be_visible()
    expect(page.get_by_text("Large starts fall furthest")).to_be_visible()


def test_zeros_at_full_batch_leaves_the_check_once_played(phone, host):
    page = phone(host.url(LESSON + "?play=grid&run=zeros/all&step=595"))
    page.get_by_role("button", name="Step forward").tap()
    cases = json.loads(page.locator("ctc-check").get_attribute("data-cases"))
    assert cases[0] == "zeros/all/1"
    page.evaluate("Math.random = () => 0")
    assert call(Thumb(page), rightly=True) == cases[1]


def test_the_home_page_asks_for_a_prediction_on_its_first_screen(phone, host):
    page = phone(host.url())
    expect(page.get_by_role("radio").last).to_be_in_viewport(ratio=1)
