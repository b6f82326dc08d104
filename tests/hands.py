"""Working through the initialisation-and-batches lesson, by touch or by keyboard."""

import pytest
from playwright.sync_api import expect

LESSON = "learn/initialisation-and-batches/"
TRACE = {"trace-weight": "0,0625", "trace-output": "0.547", "trace-gradient": "−0.0018"}


class Thumb:
    def __init__(self, page):
        self.page = page

    def press(self, control):
        control.tap()

    choose = press

    def mark(self, player):
        player.locator(".ctc-plot").tap(position={"x": 150, "y": 150})

    def type(self, field, text):
        field.tap()
        field.fill(text)


class Keys:
    """Reaches every control by Tab and the arrow keys."""

    def __init__(self, page):
        self.page = page

    def reach(self, control):
        control.wait_for()
        is_here = "e => e === document.activeElement || (e.type === 'radio' && e.form === document.activeElement.form "
        is_here += "&& e.name === document.activeElement.name)"
        is_ahead = "e => document.activeElement.compareDocumentPosition(e) & Node.DOCUMENT_POSITION_FOLLOWING"
        element = control.element_handle()
        for _ in range(150):
            if element.evaluate(is_here):
                return
            self.page.keyboard.press("Tab" if element.evaluate(is_ahead) else "Shift+Tab")
        pytest.fail(f"The keyboard cannot reach {control}")

    def press(self, control):
        self.reach(control)
        self.page.keyboard.press("Enter")

    def choose(self, radio):
        self.reach(radio)
        self.page.keyboard.press("Space")
        for _ in range(4):
            if not radio.is_checked():
                self.page.keyboard.press("ArrowDown")

    def mark(self, player):
        self.reach(player.get_by_role("slider", name="Your mark"))
        self.page.keyboard.press("ArrowLeft")

    def type(self, field, text):
        self.reach(field)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)


def gate(page, label):
    return page.locator("summary", has_text=label)


def play(hands, run):
    player = hands.page.locator(f'ctc-player[data-run="{run}"]')
    button = player.get_by_role("button", name="Play")
    expect(button).to_be_disabled()
    hands.mark(player)
    hands.press(button)
    hands.page.clock.fast_forward(7000)
    expect(player.locator(".ctc-status")).to_contain_text("You marked")
    expect(player.locator(".ctc-mark")).to_be_visible()
    expect(player.get_by_role("slider", name="Your mark")).to_be_disabled()


def answer(hands, id, text):
    question = hands.page.locator(f'[data-id="{id}"]')
    hands.type(question.get_by_role("textbox"), text)
    hands.press(question.get_by_role("button", name="Check"))
    return question.locator(".ctc-status")


def call(hands, *, rightly):
    check = hands.page.locator("ctc-check")
    hands.press(check.locator("[name=next]"))
    expect(check.get_by_role("button", name="Check", exact=True)).to_be_visible()
    for group in check.locator("fieldset").all():
        options = "label:has(+ [data-right]) input" if rightly else "label:not(:has(+ [data-right])) input"
        hands.choose(group.locator(options).first)
    hands.press(check.get_by_role("button", name="Check", exact=True))
    expect(check.locator("> .ctc-status")).to_contain_text("Right" if rightly else "Not yet")
    return check.locator("ctc-player").get_attribute("data-run")


def solve_case(hands):
    """Take a case in the clinic, run a test, and call it rightly. Returns the case."""
    page = hands.page
    hands.press(page.get_by_role("button", name="Take a case"))
    case = page.locator("ctc-case")
    hands.press(case.locator(".ctc-tests button").first)
    expect(case.locator(".ctc-findings > :visible")).to_have_count(1)
    for group in case.locator("fieldset").all():
        hands.choose(group.locator("label:has(+ [data-right]) input").first)
    hands.press(case.get_by_role("button", name="Run the fix"))
    expect(case.locator(".ctc-outcome .ctc-status")).to_contain_text("Right")
    return case
